"""Where the system cannot confine: macOS, Windows, or a Linux whose Landlock is made to fail."""

import json
import sys

import pytest
import without_landlock
from helpers import python, right

WITHOUT_LANDLOCK = f"""
import runpy
runpy.run_path({without_landlock.__file__!r})["deny_landlock"]()
"""
COMMAND = """
import contextlib, io, json, sys
from snake_dummy._cli import main
with contextlib.redirect_stdout(io.StringIO()) as out, contextlib.redirect_stderr(out):
    status = main()
print(json.dumps([status, out.getvalue()]))
"""
NOTICE = "It ran with your own rights, as this system has no sandbox."


def run(code):
    return python((WITHOUT_LANDLOCK if sys.platform == "linux" else "") + code)


def command(*arguments):
    return json.loads(run(f"import sys; sys.argv[1:] = {list(map(str, arguments))}\n{COMMAND}"))


@pytest.fixture
def solution(save, tmp_path):
    """It leaves the file `ran` beside itself."""
    return save(f"open({str(tmp_path / 'ran')!r}, 'w')\n{right()}", "class/kim/main.py")


def test_one_solution_runs_and_its_report_says_so(solution):
    few = [solution, "--count", 2, "-t", 30]
    assert command("check", *few) == [0, f"AC: passed all 2 cases\n{NOTICE}\n"]
    assert command("check", *few, "--no-sandbox") == [0, "AC: passed all 2 cases\n"]


@pytest.mark.parametrize("name", ["grade", "check"])
def test_several_are_refused_before_any_is_run(name, solution, save, tmp_path):
    save(right(), "class/lee/main.py")
    few = [name, tmp_path / "class", "--count", 2, "-t", 30]
    status, printed = command(*few)
    assert (status, (tmp_path / "ran").exists(), len(printed.splitlines())) == (2, False, 1)
    assert all(words in printed for words in ("no sandbox", "WSL", "newer Linux", "--no-sandbox"))
    assert (command(*few, "--no-sandbox")[0], (tmp_path / "ran").exists()) == (0, True)


def test_true_raises_and_so_does_grading_one_but_functions_still_run(solution):
    code = f"""
path = {str(solution)!r}
for job in lambda: sd.check(path, sandbox=True), lambda: sd.grade([path]):
    try:
        job()
    except OSError as error:
        print("no sandbox" in str(error))
print(len(sd.grade([sd.simulate, sd.simulate], count=2)))
"""
    assert run(code).split() == ["True", "True", "2"]


def test_the_environment_is_a_short_list_there_too():
    code = """
import os
os.environ["TEACHERS_TOKEN"] = "hunter2"
source = sd.Source("import os; print(os.environ.get('TEACHERS_TOKEN'))")
print(sd.check(source, count=1, timeout=30).actual)
"""
    assert run(code) == "None"
