"""The same programs through a host and through a plain process."""

import os
import subprocess
import sys
from contextlib import closing, contextmanager

import pytest
from helpers import CAN_CONFINE, right
from oracle import play

from snake_dummy import Source, check, grade, suite
from snake_dummy._check.process.runs import Limits
from snake_dummy._check.process.sandbox import Sandbox
from snake_dummy._check.process.scheduler import Scheduler
from snake_dummy._check.process.workspace import Workspace
from snake_dummy._check.solution.loading import code_of, subject_of

CASES = [*suite(3), max(suite(53), key=lambda case: case.outcome().time)]
FEW = {"count": 3, "timeout": 30, "explain": False}
IS_HOSTED = "'serve' in sys.orig_argv"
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
WRONG_OUTSIDE = {
    "py": ("WA", ending("py", f"import sys; print(t + (not {IS_HOSTED}))")),
    "java unflushed": (
        "WA",
        ending("java", 'for (char k : ("" + t).toCharArray()) System.out.write(k);'),
    ),
    "java int main": (
        "RE",
        ("java", {"void main": "int main", PRINT["java"]: PRINT["java"] + "return 0;"}),
    ),
    "js exit code": ("RE", ending("js", "console.log(t); process.exitCode = 1;")),
    "js detached write": ("RE", ending("js", "const { write } = process.stdout; write(`${t}`);")),
}


@contextmanager
def built(language, edits):
    code = code_of(Source(right(language, edits), language))
    with closing(Workspace(sandbox=Sandbox() if CAN_CONFINE else None)) as workspace:
        scheduler = Scheduler(1, workspace.stopping)
        with closing(subject_of(code, Limits(30, 1024), scheduler, workspace)) as program:
            yield program


@pytest.mark.parametrize("name", IN_A_HOST | BEYOND_A_HOST)
@pytest.mark.slow
def test_both_ways_give_the_right_answers(name):
    language, edits = (IN_A_HOST | BEYOND_A_HOST)[name]
    with built(language, edits) as program:
        for attempts in program.ask(CASES), map(program.confirm, CASES):
            assert [(a.verdict, a.answer) for a in attempts] == [("AC", play(*c)[0]) for c in CASES]
        has_a_host = language != "py" or hasattr(os, "fork")
        assert program.uses_a_host == (name in IN_A_HOST and has_a_host)


@pytest.mark.parametrize("name", WRONG_OUTSIDE)
@pytest.mark.slow
def test_a_program_that_only_a_host_would_pass_gets_a_plain_process_verdict(name):
    verdict, (language, edits) = WRONG_OUTSIDE[name]
    with built(language, edits) as program:
        assert program.confirm(CASES[0]).verdict == verdict
    assert grade([Source(right(language, edits), language)], **FEW)[0].verdict == verdict


def test_the_passes_of_a_failing_solution_are_confirmed_too():
    text = right("py", {"print(t)": f"import sys; print(t + (n == 10 or not {IS_HOSTED}))"})
    assert "0/3" in str(grade([Source(text)], **FEW))


def test_a_solution_may_recurse_exactly_as_deep_as_in_plain_python(save):
    probe = "def f(k):\n try: return f(k + 1)\n except RecursionError: return k\n"
    for text in f"{probe}print(f(0))", f"import sys; sys.setrecursionlimit(77)\n{probe}print(f(0))":
        plain = subprocess.check_output([sys.executable, save(text)], text=True).strip()
        with built("py", {right(): text}) as program:
            attempts = *program.ask(CASES[:1]), program.confirm(CASES[0])
        assert [attempt.run.output for attempt in attempts] == [plain] * 2


@pytest.mark.parametrize(
    ("language", "code"),
    [("py", "[][t]"), ("java", "System.out.println(dr[t + 9]);"), ("js", "null.x;")],
)
@pytest.mark.slow
def test_both_ways_give_the_line_of_an_exception(language, code):
    line = right(language).split(PRINT[language])[0].count("\n") + 1
    with built(*ending(language, code)) as program:
        for run in program.ask(CASES[:1])[0].run, program.confirm(CASES[0]).run:
            assert (run.status, run.line) == (1, line)
            assert "Error" in run.error or "Exception" in run.error
            assert f"solution.{language}" in run.errors


def test_a_failure_of_the_hosts_own_sends_the_solution_to_plain_processes():
    text = right("py", {"print(t)": "import sys; print(t + ('serve' in sys.orig_argv))"})
    assert check(Source(text), count=8, timeout=30)
