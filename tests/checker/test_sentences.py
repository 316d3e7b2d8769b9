"""A report says what was observed and no more, and its advice follows from that."""

import re

import pytest
from helpers import ROOT, command, right, said

from snake_dummy import Source, check, simulate

LEAVES_APPLES = {"apple[r][c] = False": "pass"}
PRINT, WALLS = "print(t)", "1 <= r <= n and 1 <= c <= n"
IN_THE_LOOP = {"        break\n": "        print(t); break\n", "\nprint(t)": ""}
NO_ADVICE = ["Check the start cell", "walls"]
# The edits, the names, what must be said, and what must not.
PYTHON = {
    "gives up at 100": ({"while True:": "while t < 100:"}, "stops-too-early", ["second 100."], []),
    "gives up in silence": (
        IN_THE_LOOP | {"while True:": "while t <= n * n:"},
        "stops-too-early",
        ["second n * n + 1.", "although it answers others"],
        ["Print the second"],
    ),
    "gives up, and leaves apples": (
        LEAVES_APPLES | {"while True:": "while t < n * n:"},
        "apple-not-removed stops-too-early",
        ["second n * n."],
        [],
    ),
    "its last run is too short": (
        {
            "while True:": "last = turns[-1][0]\nwhile t < last + n - 1:",
        },
        "stops-too-early",
        ["only after the last turn", "fewer than n seconds"],
        [],
    ),
    "two sets fit": (
        {"== t:": "== str(t):", PRINT: "print(t - 1)"},
        "never-turns",
        ["something more is wrong"],
        [],
    ),
    "no near walls": ({WALLS: "r <= n and c <= n"}, "", [], ["one cell away"]),
    "only the count": (
        {PRINT: "print(t + 2)"},
        "",
        ["2 too high in all 9", "yet that is not the answer given"],
        NO_ADVICE,
    ),
    "eats after its last turn": (
        {"if apple[r][c]:": "if apple[r][c] and turns:"},
        "never-grows",
        ["does not grow on an apple. It does so only after the last turn"],
        ["body is not checked", "different types"],
    ),
    "runs straight to the wall after its last turn": (
        {"if snake[r][c]:": "if snake[r][c] and turns:"},
        "never-grows",
        ["fails to crash into its own body. It does so only after the last turn"],
        ["does not grow"],
    ),
    "a jump": (
        {"    if not (": "    if t == 30: r += 1\n    if not ("},
        "",
        ["At second 30 `r, c` puts"],
        ["up to second 31", "At second 31"],
    ),
    "a crash besides": (
        LEAVES_APPLES | {"if turns and ": "if ", "    t += 1": "    t += 1; print('at', r)"},
        "extra-output apple-not-removed",
        ["printed at line 18", "[apple-not-removed]", "an error at line 31"],
        [],
    ),
    "the start cell is never cleared": (
        {"deque([(1, 1)])": "deque([(1, 2)])"},
        "",
        ["a cell that its tail has already left", "how the tail follows"],
        [],
    ),
    "it dies on any diagonal cell": (
        {"if snake[r][c]:": "if snake[r][c] or r == c:"},
        "",
        [],
        ["tail"],
    ),
    "a list": ({PRINT: "print([t])"}, "", ["wrong form"], ["more than the answer"]),
    "a cell": ({PRINT: "print(c, r)"}, "", ["wrong form"], ["more than the answer"]),
    "empty": ({right(): ""}, "", ["The file is empty"], NO_ADVICE),
}


@pytest.mark.parametrize("name", PYTHON)
@pytest.mark.slow
def test_what_is_said(name):
    edits, names, true, false = PYTHON[name]
    report = check(Source(right("py", edits)), timeout=30)
    assert (report.passed, report.mistakes) == (False, tuple(names.split()))
    assert [words for words in true if words not in said(report)] == []
    assert [words for words in false if words in said(report)] == []


@pytest.mark.parametrize(
    ("solution", "advice"),
    [
        (lambda *case: print(simulate(*case)), "as an int"),
        (lambda *case: float(simulate(*case)), "as an int"),
        (lambda n, apples: n, "take (n, apples, turns)"),
    ],
)
def test_a_function_of_the_wrong_shape_is_not_told_to_check_its_walls(solution, advice):
    text = said(check(solution))
    assert advice in text
    assert "walls" not in text


def test_a_recording_that_was_cut_short_says_nothing_of_the_head(monkeypatch):
    monkeypatch.setattr("snake_dummy._check.languages.hosts.recorder.MOST_WORK", 30_000)
    body = right("py", {PRINT: "print(t // (t < 300))"}).replace("\n", "\n ")
    exec(f"def main():\n {body}", names := {})
    report = check(names["main"])
    assert report.verdict == "RE"
    assert "follows the right head" not in said(report)


def test_counts_add_up(monkeypatch):
    monkeypatch.setattr("snake_dummy._check.explain.habits.EVIDENCE_SECONDS", 0.1)
    edits = {PRINT: "import time; time.sleep(0.04); print('t =', t)"}
    report = check(Source(right("py", edits)), timeout=30)
    passed, untried = re.search(r"passes (\d+) cases.*save time: (\d+)", said(report)).groups()
    assert (int(passed) + int(untried), report.line) == (200, None)


@pytest.mark.slow
def test_a_build_that_fails_from_local_habits_is_looked_behind():
    opening = '#include "stdafx.h"\n#include <time.h>\nint time;\n'
    report = check(Source(opening + right("c", {"scanf(": "scanf_s("}), "c"), count=20, timeout=30)
    assert (report.verdict, report.case, report.line) == ("CE", None, None)
    assert all(
        words in said(report)
        for words in ("stdafx.h", "`time`", "passes all 20 cases", "solution.c:1:")
    )
    assert "<mark>   1  #include" in report.to_html()
    report = check(Source(opening + right("c", {"apple[r][c] = 0": ""}), "c"), timeout=30)
    assert (report.verdict, report.mistakes) == ("CE", ("apple-not-removed",))


@pytest.mark.slow
def test_a_file_and_windows_line_ends_are_both_set_aside():
    edits = {
        "(0,": '("in.txt",',
        r".split(/\s+/)": r'.split("\r\n").flatMap((line) => line.split(" "))',
    }
    text = said(report := check(Source(right("js", edits), "js"), count=20, timeout=30))
    assert (report.verdict, report.mistakes, report.line) == ("RE", ("reads-a-file",), 1)
    assert all(words in text for words in ("CRLF", "passes all 20 cases", "Error: ENOENT"))


@pytest.mark.slow
def test_a_sanitizer_speaks_plainly_behind_a_file():
    edits = {
        "    cin >> n": '    freopen("in.txt", "r", stdin); cin >> n',
        "    cout << t": "    body.clear(); body.pop_back(); cout << t",
    }
    text = said(check(Source(right("cpp", edits), "cpp"), count=5, timeout=30))
    assert "Line 26, found by a sanitizer: it takes an item from a queue" in text
    assert "empty()" not in text


@pytest.mark.parametrize(
    ("style", "old", "new", "second", "sentence"),
    [
        ("own_class", "board[tail.r][tail.c] = 0;", "", 4, "your game ends with `next.r, next.c`"),
        ("points", "apples.remove(", "apples.contains(", 5, "`body` holds 4 cells"),
        ("static_grid", "? 3 : 1", "? 2 : 1", 2, "At second 2"),
    ],
)
@pytest.mark.slow
def test_java_is_watched(style, old, new, second, sentence):
    right("java")
    text = (ROOT / f"tests/solutions/styles/{style}.java").read_text().replace(old, new)
    report = check(Source(text, "java"), timeout=30)
    assert report.second == second
    assert sentence in said(report)


@pytest.mark.slow
def test_the_lines_that_an_endless_java_solution_spins_on(save):
    path = save(
        right("java", {"for (; ; t++) {": "for (; ; t++) {\nwhile (t > 1) d += 4;"}), "a.java"
    )
    assert "going round these lines: 20." in command("run", path, "-t", 1, stdin="4 0 1 1 D").stdout
