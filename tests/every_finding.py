"""Reports that have every kind of finding among them, to be stored with each release."""

import sys
import warnings
from unittest.mock import Mock, patch

from helpers import ROOT, right

from snake_dummy import Source, check, grade, simulate
from snake_dummy._check.solution import confinement
from snake_dummy._cli.magic import check_cell

WRONG = ROOT / "tests/solutions/wrong"
LEAVES_APPLES = {"apple[r][c] = False": "pass"}
PRINTS_MUCH = {"    t += 1": "    t += 1; print('.' * 120)"}
# What each must still say, whichever release stored it.
WORDS = {
    "a watched mistake": "At second 5 `body` holds 4 cells",
    "a mistake behind a habit": "With that set aside, it answers 6",
    "passes some": "cut off",
    "reads a file": "Apart from this it passes all 200 cases",
    "passes through": "pass through its own body",
    "one answer": "That answer is 1",
    "an exception": "IndexError",
    "a wrong first move": "holds (2, 2)",
    "a wrong clock": "all the way",
    "a modelled mistake": "The games part at second 5",
    "straight runs": "straight",
    "warnings": "index 100 out of bounds",
    "another class": "contest.Snake",
    "a header": "no pch.h",
    "scanf_s": "use scanf",
    "C++ in C": "name it .cpp",
    "a line that ends it": "ended at line 20",
    "a far turn": "once a turn is added",
    "no apples": "something else is wrong",
    "by identity": "`equals`",
    "odd spaces": "no-break",
    "asks for input": "in its arguments",
    "denied": "network",
    "not confined": "sandbox",
    "varies": "vary from run to run",
    "keeps state": "earlier calls",
    "apples matter": "With the apples taken away",
    "not run": "missing.py",
    "another cell": "runs alone",
    "writes a file": "+++ solution.py",
}


def style(name, old, new):
    return Source((ROOT / "tests/solutions/styles" / f"{name}.py").read_text().replace(old, new))


def reports():
    def keeps_state(n, *rest, seen={}):  # noqa: B006
        return seen.setdefault(n, simulate(n, *rest))

    def needs_no_apples(n, apples, turns):
        return simulate(n, apples, turns) + 1000 * (sum(map(sum, apples)) % 3 == 1)

    overruns = {"turn[10002];": "turn[10002], last[100];\nint f(int x) { if (x) return 1; }"}
    solutions = {
        "a watched mistake": Source(right("py", LEAVES_APPLES)),
        "a mistake behind a habit": Source(right("py", LEAVES_APPLES | PRINTS_MUCH)),
        "passes some": Source(right("py", PRINTS_MUCH)),
        "reads a file": Source("import sys; sys.stdin = open('input.txt')\n" + right()),
        "passes through": Source(
            right("py", LEAVES_APPLES | {"if snake[r][c]:": "if snake[r][c] and not apple[r][c]:"})
        ),
        "one answer": Source("print(1)"),
        "an exception": style("top_level", "(d + 1) % 4", "(d + 1) % 5"),
        "a wrong first move": style("end_of_a_deque", "= 0, 1, 0", "= 1, 1, 0"),
        "a wrong clock": style("with_a_class", "seconds += 1", "seconds += 0"),
        "a modelled mistake": Source(right("cpp", {"apples.erase(": "apples.count("}), "cpp"),
        "straight runs": Source(right("c", {"right = 1,": "right = 2,"}), "c"),
        "warnings": Source(
            right("c", overruns | {"    int down": "    last[n] = 0;\n    int down"}), "c"
        ),
        "another class": Source(right("java"), "java"),
        "a header": Source('#include "pch.h"\nint main() {}', "cpp"),
        "scanf_s": Source('#include <stdio.h>\nint main() { int n; scanf_s("%d", &n); }', "c"),
        "C++ in C": Source("#include <iostream>\nint main() {}", "c"),
        "varies": [sys.executable, "-c", "import os; print(os.getpid())"],
        "keeps state": keeps_state,
        "never called": Source("def main():\n    print(input())"),
        "called": Source(
            "import snake_dummy\ndef f(n, a, t): return snake_dummy.simulate(n, a, t)"
        ),
        "two arguments": lambda n, apples: n,
        "endless": Source("time = 0\nwhile True:\n    time += 1"),
        "line ends": Source(
            right("js", {".split(/\\s+/)": '.split("\\r\\n").flatMap((line) => line.split(" "))'}),
            "js",
        ),
        "a global": Source("#include <time.h>\nint time;\n" + right("c"), "c"),
        "two files": ROOT / "tests/solutions/two_files/main.c",
        "not all tried": Source("import time; time.sleep(0.3)\n" + right("py", PRINTS_MUCH)),
        "apples matter": needs_no_apples,
        "a second loop": WRONG / "last-leg-bound-prints.py",
        "a line that ends it": WRONG / "wall-test-reversed.py",
        "a guessed entry": WRONG / "hard-coded-case.py",
        "left cells": Source(right("py", {"deque([(1, 1)])": "deque([(1, 2)])"})),
        "a short last run": Source(
            right("py", {"while True:": "last = turns[-1][0]\nwhile t < last + n - 1:"})
        ),
        "a far turn": WRONG / "last-leg-miscounts.cpp",
        "no apples": WRONG / "early-turn-and-body.c",
        "by identity": Source(right("java", {'.equals("D")': ' == "D"'}), "java"),
        "odd spaces": Source("print(\u00a09)"),
        "asks for input": lambda n, apples, turns: input(),
        "denied": Source("import socket; socket.socket()"),
        "writes a file": Source("import sys\nsys.stdout = open('out.txt', 'w')\n" + right()),
        "too deep": WRONG / "recursion-limit.py",
    }
    made = {
        name: check(solution, timeout=1 if name == "endless" else 30)
        for name, solution in solutions.items()
    }
    with patch.object(confinement, "obstacle_to_confining", confinement.Obstacle):
        made["not confined"] = check(Source(right()), count=3, timeout=30)
    with patch("snake_dummy._cli.magic.ipython_shell", lambda: Mock(user_ns={"n": 1})):
        made["another cell"] = check_cell("-t 30", "print(n)")
    with warnings.catch_warnings(action="ignore"):
        return made | {"not run": grade(["missing.py"])["missing.py"]}
