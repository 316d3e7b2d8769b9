"""A fix is applied by `patch`, and the result is held to the oracle on new cases."""

import importlib
import json
import subprocess
import sys
from zlib import crc32

import pytest
from helpers import NEEDS, ROOT, command, need_program, right, said
from oracle import play

from snake_dummy import Source, check, generate, grade

sys.path.append(str(ROOT / "benchmarks"))
from planted import EARLY, EATEN, PRINTS, START, STAYS, SWAPPED, every_plant, planted

NEW_CASES = [
    *generate(80, seed=3190),
    *generate(80, seed=3191, n=(2, 5), apple_count=(1, 12), turn_count=(4, 14), min_time=4),
]
# The mistake is not named in these, or no edit fits.
NO_FIX = {
    ("grid_only.py", EATEN),
    ("grid_only.py", STAYS),
    ("static_grid.java", EATEN),
    ("head_first_list.py", SWAPPED),
    ("deque_of_arrays.java", START),
}
SAVED_AS = [
    lambda text: text,
    lambda text: text.replace("\n", "\r\n"),
    lambda text: text.replace("    ", "\t").rstrip("\n"),
    lambda text: "\ufeff" * text.endswith(")\n") + text.replace("    ", "\t").replace("\n", "\r\n"),
]


def patched(path, fix):
    subprocess.run([need_program("patch"), "--binary", "-F0", path], input=fix.encode(), check=True)
    return path


def assert_right(path):
    grades = grade([path], cases=NEW_CASES, timeout=30, explain=False)
    printed = [actual for _, actual, _ in grades._rows[str(path)][1]]
    assert printed == [str(play(*case)[0]) for case in NEW_CASES]


def changed(report):
    return [
        line[0] + line[1:].strip() for line in report.fix.split("\n")[2:] if line[:1] in ("+", "-")
    ]


@pytest.mark.slow
@pytest.mark.parametrize(("style", "mistake"), [*every_plant()])
def test_each_mistake_in_each_style(style, mistake, save):
    need_program(NEEDS.get(style.partition(".")[2], "python3"))
    text = SAVED_AS[crc32(f"{style}{mistake}".encode()) % 4](planted(style, mistake))
    path = save(text, f"my {style}")
    report = check(path, timeout=30)
    assert path.read_bytes() == text.encode()
    assert (report.passed, report.fix is None) == (False, (style, mistake) in NO_FIX)
    if report.fix:
        assert len(changed(report)) <= 4
        assert_right(patched(path, report.fix))
        lines = path.read_bytes().split(b"\n")[:-1]
        assert len({line.endswith(b"\r") for line in lines}) == 1


@pytest.mark.slow
@pytest.mark.parametrize(
    ("style", "mistakes"),
    [
        ("top_level.py", [START, SWAPPED, PRINTS]),
        ("recursive.py", [STAYS, EARLY]),
        ("two_grids.cpp", [START, STAYS]),
        ("deque_of_arrays.java", ["equals", STAYS]),
    ],
)
def test_one_fix_for_several_mistakes(style, mistakes, save):
    need_program(NEEDS.get(style.partition(".")[2], "python3"))
    path = save(planted(style, *mistakes), style)
    assert_right(patched(path, check(path, timeout=30).fix))


FREOPEN = 'freopen("input.txt", "r", stdin);\n    freopen("output.txt", "w", stdout);\n    '
# The language, the edits, the names, and the lines of the fix.
FIXES = {
    "a debug function": (
        "py",
        {"while True:\n": "def show():\n    print(r)\nwhile 1:\n    if t < 3:\n        show()\n"},
        "extra-output",
        ["-if t < 3:", "-show()"],
    ),
    "an idle comparison": (
        "py",
        {"snake[tr][tc] = False": "snake[tr][tc] == False"},
        "tail-never-leaves",
        ["-snake[tr][tc] == False", "+snake[tr][tc] = False"],
    ),
    "the count": (
        "py",
        {"print(t)": "print(t - 1)"},
        "time-off-by-one",
        ["-print(t - 1)", "+print(t)"],
    ),
    "the last turn": (
        "py",
        {"while True:": "while turns:"},
        "stops-after-last-turn",
        ['+turns.append((20000, "D"))'],
    ),
    "gives up with 0": (
        "py",
        {"while True:": "while t < n * n:", "\nprint(t)": "\nelse:\n    t = 0\nprint(t)"},
        "stops-too-early",
        ["-while t < n * n:", "+while True:"],
    ),
    "two files": (
        "c",
        {"int n, count": FREOPEN + "int n, count"},
        "reads-a-file writes-a-file",
        ['-freopen("input.txt", "r", stdin);', '-freopen("output.txt", "w", stdout);'],
    ),
    "a log": (
        "c",
        {"int n, count": 'FILE* log = fopen("/no/log", "w");\nfputs("a", log);\nint n, count'},
        "writes-a-file",
        ['-FILE* log = fopen("/no/log", "w");', '-fputs("a", log);'],
    ),
    "a header and a mistake": (
        "c",
        {
            "#include <stdio.h>": '#include "pch.h"\n#include <stdio.h>',
            "apple[r][c] = 0;\n        ": "",
        },
        "apple-not-removed",
        ['-#include "pch.h"', "+apple[r][c] = 0;"],
    ),
    "the walls": (
        "js",
        {"(r, c) > n": "(r, c) >= n"},
        "wall-off-by-one",
        None,
    ),
}


@pytest.mark.slow
@pytest.mark.parametrize("name", FIXES)
def test_habits_and_other_mistakes(name, save):
    language, edits, mistakes, lines = FIXES[name]
    report = check(path := save(right(language, edits), f"a.{language}"), timeout=30)
    assert (" ".join(report.mistakes), changed(report)) == (mistakes, lines or changed(report))
    assert_right(patched(path, report.fix))


@pytest.mark.slow
def test_an_edit_that_only_mends_the_named_mistake_is_not_shown():
    edits = {"apple[r][c] = False": "pass", "print(t)": "print(t + (n == 77))"}
    assert check(Source(right("py", edits)), count=60, timeout=30).fix is None


@pytest.mark.slow
def test_a_file_in_another_encoding_is_patched_too(save):
    text = right("py", {"snake[1][1] = True\n": "# 시작\n"})
    path = save(text, "a.py", "cp949")
    assert "# 시작".encode("cp949") in patched(path, check(path, timeout=30).fix).read_bytes()
    assert_right(path)


def test_a_function_gets_a_fix_of_its_file(save, tmp_path, monkeypatch):
    path = save(planted("end_of_a_deque.py", STAYS), "a_module.py")
    monkeypatch.syspath_prepend(tmp_path)
    report = check(importlib.import_module("a_module").solution)
    assert changed(report) == ["-pass", "+apples.remove(snake[-1])"]
    assert_right(patched(path, report.fix))


@pytest.mark.slow
def test_where_a_fix_is_shown(save):
    path = save(right("py", {"apple[r][c] = False": "pass  # </pre>\x1b"}), "a.py")
    report = check(path, timeout=30)
    assert (
        "\n+        apple[r][c] = False  # </pre>\\x1b\n" in str(report).partition("What to do")[2]
    )
    page = report.to_html()
    assert '<details class="fix">' in page
    assert ("<mark>  25" in page, "# </pre>" in page) == (True, False)
    assert json.loads(command("check", path, "--json", "-t", 30).stdout)["fix"] == report.fix
    assert grade([path], count=20, timeout=30, explain=False)[str(path)].fix is None
    assert "Print the head" not in said(report)
