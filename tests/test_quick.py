"""The same programs through a host and through a plain process."""

import os
from contextlib import closing, contextmanager

import pytest
from helpers import right
from oracle import play

from snake_dummy import Source, check, suite
from snake_dummy._check.run.record import Limits
from snake_dummy._check.run.workspace import Workspace
from snake_dummy._check.solution import code_of, prepare

CASES = [*suite(3), max(suite(53), key=lambda case: case.outcome().time)]
HOW = Limits(30, 1024), lambda: False
PRINT = {"py": "print(t)", "java": "System.out.println(t);", "js": "console.log(t);"}
READ_JS = 'const words = require("fs").readFileSync(0, "utf8").trim().split(/\\s+/);'


def ending(language, code):
    return language, {PRINT[language]: code}


def on_events(opening, closing):
    return "js", {READ_JS: opening, PRINT["js"]: closing}


# Each is right, but only if nothing is left of the case before.
IN_A_HOST = {
    "py modules": ending("py", "import math; print(t + hasattr(math, 'k')); math.k = 1"),
    "py files": ending("py", "import os; print(t + len(os.listdir())); open('x', 'w')"),
    "py beside itself": ending("py", "open(__file__ + '.tmp', 'x'); print(t)"),
    "py exit": ending("py", "print(t); exit()"),
    "py at exit": ending("py", "import atexit; atexit.register(print, t)"),
    "py unflushed": ending("py", "out = open(1, 'w', closefd=False); out.write(str(t))"),
    "py thread": ending("py", "import threading; threading.Timer(0.01, print, [t]).start()"),
    "py descriptor": (
        "py",
        {"n = int(input())": "input = open(0).readline; n = int(input())"},
    ),
    "java statics": (
        "java",
        {
            PRINT["java"]: "System.out.println(t + k++); System.out.close();",
            "{}": "{} static int k;",
        },
    ),
    "js globals": ending("js", "Math.k = globalThis.k = (Math.k ?? -1) + 1; console.log(t + k);"),
    "js exit": ending("js", "process.stdout.write(`${t}`); process.exit(); console.log(0);"),
    "js readline": on_events(
        'const words = []; require("readline").createInterface({ input: process.stdin })'
        '.on("line", (line) => words.push(...line.split(" "))).on("close", () => {',
        "console.log(t); process.exit(); });",
    ),
    "js stream": on_events(
        'let text = ""; process.stdin.on("data", (more) => text += more).on("end", () => {'
        "const words = text.trim().split(/\\s+/);",
        "Promise.resolve(t).then(console.log); });",
    ),
    "js recursion": ending(
        "js", "const up = (k) => k && 1 + up(k - 1); console.log(up(5 * t) / 5);"
    ),
}
BEYOND_A_HOST = {
    "java exit": ending("java", "System.out.println(t); System.exit(0);"),
    "java thread": ending("java", "int u = t; new Thread(() -> System.out.println(u)).start();"),
    "java properties": ending(
        "java", 'System.out.println(System.setProperty("k", "") == null ? t : 0);'
    ),
    "js timer": ending("js", "setTimeout(() => console.log(t));"),
    "js buffer": ending("js", "Buffer.k = (Buffer.k ?? -1) + 1; console.log(t + Buffer.k);"),
    "js descriptor": ending("js", 'require("fs").writeSync(1, `${t}`);'),
}


@contextmanager
def built(language, edits):
    source = Source(right(language, edits), language)
    with closing(Workspace()) as workspace:
        yield (program := prepare(source, code_of(source), 1024, workspace))
        program.close()


@pytest.mark.parametrize("name", IN_A_HOST | BEYOND_A_HOST)
def test_both_ways_give_the_right_answers(name):
    language, edits = (IN_A_HOST | BEYOND_A_HOST)[name]
    with built(language, edits) as program:
        for run in program.run, program.run_plainly:
            runs = [run(case, *HOW) for case in CASES]
            assert [(r.status, r.output) for r in runs] == [(0, str(play(*c)[0])) for c in CASES]
        has_a_host = language != "py" or hasattr(os, "fork")
        assert program.quick == (name in IN_A_HOST and has_a_host)


@pytest.mark.parametrize(
    ("language", "code"),
    [("py", "[][t]"), ("java", "System.out.println(dr[t + 9]);"), ("js", "null.x;")],
)
def test_both_ways_give_the_line_of_an_exception(language, code):
    line = right(language).split(PRINT[language])[0].count("\n") + 1
    with built(*ending(language, code)) as program:
        for run in program.run(CASES[0], *HOW), program.run_plainly(CASES[0], *HOW):
            assert (run.status, run.line) == (1, line)
            assert "Error" in run.error or "Exception" in run.error


def test_a_failure_of_the_hosts_own_sends_the_solution_to_plain_processes():
    text = right("py", {"print(t)": "import sys; print(t + ('serve' in sys.orig_argv))"})
    assert check(Source(text), count=8, timeout=30)
