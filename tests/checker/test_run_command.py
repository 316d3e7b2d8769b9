"""`snake-dummy run`: a solution on one's own cases."""

import re
from html import unescape

import pytest
from helpers import command, posix_only, right

RIGHT = right()


@pytest.mark.slow
def test_run_gives_just_these_cases(save, tmp_path):
    log = save("", "log")
    path = save(
        right("py", {"print(t)": f"print(n, file=open({str(log)!r}, 'a')); print(t + (n > 100))"})
    )
    cases = save("9 0 1 5 D\n150 0 0\n4 0 1 9 L", "mine.in")
    done = command("run", path, cases, "-t", 30, "-o", tmp_path / "out", "--no-sandbox")
    assert [line.split()[-3:] for line in done.stdout.splitlines()[1:4]] == [
        ["AC", "14", "14"],
        ["WA", "150", "151"],
        ["AC", "4", "4"],
    ]
    assert all(
        words in done.stdout
        for words in ("outside the contest's limits", "WA: wrong answer on case 2", "Input:\n150")
    )
    assert (done.returncode, set(log.read_text().split())) == (1, {"9", "150", "4"})
    assert len(list((tmp_path / "out").iterdir())) == 3
    page = unescape(next((tmp_path / "out").glob("*.html")).read_text(encoding="utf-8"))
    assert all(
        words in page
        for words in ("beyond the contest's limits", "failed 1 of 3", f"wrong answer on {cases}:2")
    )
    assert "check SOLUTION -d" not in page  # which would refuse such a case
    done = command("run", save(right()), "--lang", "ko", "-t", 30, stdin="9 0 1 5 D")
    assert (done.returncode, "맞았습니다" in done.stdout) == (0, True)
    assert command("run", path).returncode == 2


@posix_only
@pytest.mark.slow
def test_check_points_to_run(save):
    for name in "my.in", "my.txt":
        done = command("check", save(RIGHT), save("9 0 1 5 D", name))
        assert (done.returncode, "snake-dummy run '" in done.stderr) == (2, True)
    done = command("check", save(RIGHT), "--count", 1, "-t", 30, stdin="9 0 1 5 D")
    assert (done.returncode, "snake-dummy run" in done.stderr) == (0, True)


def test_saving_a_pass_says_what_happened(save, tmp_path):
    path, case = save(RIGHT, "mine.py"), save("9 0 1 5 D", "mine.in")
    done = command("run", path, case, "-t", 30, "-o", tmp_path / "run")
    assert (done.returncode, "mine.html" in done.stderr) == (0, True)
    assert "mine.in" in (tmp_path / "run/mine.html").read_text(encoding="utf-8")
    done = command("check", path, "--count", 2, "-t", 30, "-o", tmp_path / "check")
    assert (done.returncode, "nothing failed" in done.stderr) == (0, True)
    assert not (tmp_path / "check").exists()


def test_run_shows_the_seconds_around_an_early_answer(save):
    done = command("run", save("print(20)"), "-t", 30, stdin="90 0 0")
    assert re.search(r"19 +\(1, 20\).*\n.*20 +\(1, 21\) +1 +your answer +<-", done.stdout)


def test_after_a_compile_error_runs_page_lists_no_case(save, tmp_path):
    command("run", save("if", "mine.py"), "-o", tmp_path / "out", stdin="9 0 1 5 D")
    page = (tmp_path / "out/mine.html").read_text(encoding="utf-8")
    assert ("did not compile" in page, "were tried" in page) == (True, False)
