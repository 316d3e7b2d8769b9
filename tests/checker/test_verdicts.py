"""What counts as the solution, and whose fault a failure is."""

import errno
import json
import os
import sys
import tempfile
from types import SimpleNamespace

import pytest
from helpers import ROOT, posix_only, right, said

from snake_dummy import Source, check, grade
from snake_dummy._check.languages import building
from snake_dummy._check.process import meter, sweeper

FEW = {"count": 3, "timeout": 30}
RIGHT = right()
FUNCTION = (ROOT / "tests/solutions/styles/end_of_a_deque.py").read_text()
AS_METHOD = FUNCTION.replace("def solution(", "def play(self, ")
AS_METHOD = (
    AS_METHOD[: AS_METHOD.index("def ")]
    + "class Solution:\n "
    + AS_METHOD[AS_METHOD.index("def ") :].replace("\n", "\n ")
)
READS = """
n = int(R())
apples = [tuple(map(int, R().split())) for _ in range(int(R()))]
print(solution(n, apples, [(int(x), c) for x, c in (R().split() for _ in range(int(R())))]))
"""


@pytest.mark.parametrize(
    ("text", "call"),
    [
        (FUNCTION, "solution"),
        (FUNCTION.replace("solution", "simulate") + "def other(a, b, c): pass", "simulate"),
        (FUNCTION.replace("solution", "dummy") + "def helper(a): pass", "dummy"),
        (AS_METHOD, "Solution().play"),
        (f"{FUNCTION}from sys import stdin as s\nR = s.readline{READS}", None),
        (f"{FUNCTION}R = open(0).readline{READS}", None),
    ],
)
def test_script_or_function(text, call):
    report = check(Source(text), **FEW)
    assert (report.verdict, report.warnings) == ("AC", ())
    assert (f"called as a function: `{call}(" in said(report)) == bool(call)


def test_a_main_that_is_never_called_and_a_solution_that_imports_the_package():
    report = check(Source(f"{FUNCTION}def main():\n R = input" + READS.replace("\n", "\n ")), **FEW)
    assert report.verdict == "WA"
    assert "`main` is defined, but never called" in said(report)
    imports = Source("import snake_dummy as s\ndef solve(a, b, c): return s.simulate(a, b, c)")
    report = check(imports, sandbox=False, **FEW)
    assert report
    assert "imports snake_dummy" in report.warnings[0]


DRAFT, PROSE = RIGHT.replace("print(t)", "print(t + 1)  # longer"), "a word\n" * 300


@pytest.mark.parametrize(
    "reply",
    [
        f"<think>\n```python\n{RIGHT}```\n</think>```py\n{RIGHT}```\n<think>```py\n{DRAFT}",
        f"```python\n{DRAFT}```\n</think>\n{RIGHT}",
        f"```python\n{DRAFT}```\nBetter:\n```\n{RIGHT}```\n```python\nprint(f(6, [], []))\n```",
        f"```python\n{RIGHT}```\n```text\n{PROSE}```",
        f"{RIGHT}```\n{PROSE}",
        f"{RIGHT}```\nFor example:\n```\n6\n```",
        f"Here it is:\n```\n{RIGHT}",
    ],
)
def test_the_code_in_a_reply(reply):
    assert Source(reply).text.strip() == RIGHT.strip()


def test_a_program_as_it_stands_is_not_markdown():
    for text, name in (
        (f'"""Snake\n~~~~~\n"""\n{RIGHT}', "py"),
        ("/*\n```\n6\n```\n*/ int main() {}", "c"),
    ):
        assert Source(text, name).text == text


def test_notebooks_and_text_files(save):
    cells = ["!pip list\n%matplotlib inline", "%%bash\nls -l", f"%%time\n{RIGHT}"]
    notebook = [{"cell_type": "code", "source": cell.splitlines(True)} for cell in cells]
    notebook.append({"cell_type": "markdown", "source": "My solution"})
    files = {
        "a.ipynb": json.dumps({"cells": notebook}),
        "b.py.txt": RIGHT,
        "c.txt": RIGHT,
        "d.txt": right("js"),
    }
    assert all(grade([save(text, name) for name, text in files.items()], **FEW).values())
    for name in "e.txt", "e.ipynb":
        with pytest.raises(ValueError, match=name):
            check(save("I used a deque. int main() is short.", name))


@pytest.mark.slow
def test_only_the_neighbours_that_are_needed_are_built_in(save):
    two = ROOT / "tests/solutions/two_files"
    right("c")
    save((two / "walls.c").read_text(), "walls.c")
    save("int on_board; int main() {}", "another.c")
    save("not C at all", "broken.c")
    save("public class Turn { static int by(int d) { return d % 4; } }", "Turn.java")
    save("class Scanner {}", "Scanner.java")
    java = right(
        "java",
        {
            "package contest;": "",
            "class Snake": "abstract class Main",
            "r += dr[d]": "r += dr[Turn.by(d)]",
        },
    )
    paths = [save((two / "main.c").read_text(), "main.c"), save(java, "Main.java")]
    for report, other in zip(
        grade(paths, explain=False, **FEW).values(), ["walls.c", "Turn.java"], strict=True
    ):
        assert (report.verdict, len(report.warnings)) == ("AC", 1)
        assert f"built with {other}, but a judge takes one file" in report.warnings[0]


@pytest.mark.slow
def test_java_is_run_whatever_its_public_type_and_the_machines_options(monkeypatch):
    monkeypatch.setenv("JAVA_TOOL_OPTIONS", "-XX:+UseG1GC")
    report = check(Source(right("java", {"class Snake": "interface Snake"}), "java"), **FEW)
    assert report
    assert "The class is contest.Snake" in report.warnings[0]


@posix_only
@pytest.mark.parametrize(
    ("tools", "says"),
    [
        (["javac", "java"], "Unable to locate a Java Runtime."),
        (["java"], "UnsupportedClassVersionError"),
    ],
)
@pytest.mark.slow
def test_a_broken_tool_is_not_the_solutions_fault(tools, says, save, tmp_path, monkeypatch):
    source = Source(right("java"), "java")
    for tool in tools:
        save(f"#!/bin/sh\necho {says} >&2; exit 1", tool).chmod(0o755)
    monkeypatch.setenv("PATH", f"{tmp_path}{os.pathsep}{os.environ['PATH']}")
    with pytest.warns(UserWarning, match="not run") as warned:
        grades = grade([source, Source(RIGHT), "print(9)\n"], **FEW)
    assert (len(warned), [report.verdict for report in grades.values()]) == (
        2,
        ["not run", "AC", "not run"],
    )
    assert "1 of 1 solutions passed" in str(grades)
    assert all(
        "not run" in text and says in text
        for text in (str(grades), grades._repr_html_(), grades[0].to_html())
    )


@posix_only
def test_trouble_of_our_own_raises(save, tmp_path, monkeypatch):
    save(f"#!/bin/sh\necho {os.strerror(errno.ENOSPC)} >&2; exit 1", "gcc").chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(OSError, match="No space"):
        grade([Source("int main() {}", "c")])
    monkeypatch.setattr(building.BuildDir, "write", lambda *_: int("a bug"))
    with pytest.raises(ValueError, match="a bug"):
        grade([Source(RIGHT)])
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "missing"))
    with pytest.raises(FileNotFoundError):
        grade([Source(RIGHT)])


def test_what_psutil_does_on_macos(monkeypatch, tmp_path):
    def environ():
        raise SystemError

    monkeypatch.setattr("psutil.process_iter", lambda: [SimpleNamespace(environ=environ)])
    sweeper.sweep(str(tmp_path))
    assert not tmp_path.exists()

    monkeypatch.setattr(sys, "platform", "darwin")
    assert meter._cpu_scale.__wrapped__() == 1
    monkeypatch.setattr(
        "psutil.Process.cpu_times", lambda _: (meter.time.process_time() / 41.67, 0)
    )
    assert meter._cpu_scale.__wrapped__() == pytest.approx(41.67, abs=0.01)
    assert building.linked_stack(1024) == ["-Wl,-stack_size,0x20000000"]
