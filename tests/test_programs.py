"""`check` on real programs, from Python and from the command."""

import json
import os
import signal
import subprocess
import sys
import time

import pytest
from helpers import COMMAND, ROOT, command, linux_only, need_program, on_terminal, posix_only

from snake_dummy import Case, check

SOLUTIONS = ROOT / "tests" / "solutions"
RIGHT = (SOLUTIONS / "right.py").read_text()
NEEDS = {
    ".py": sys.executable,
    ".c": "gcc",
    ".cpp": "g++",
    ".java": "javac",
    ".rs": "rustc",
    ".js": "node",
}


@pytest.fixture
def save(tmp_path):
    def save(source, name="my solution.py", encoding="utf-8"):
        (tmp_path / name).write_text(source, encoding=encoding)
        return tmp_path / name

    return save


@pytest.mark.parametrize("suffix", NEEDS)
def test_right_and_broken_programs_in_each_language(suffix, save):
    need_program(NEEDS[suffix])
    source = (SOLUTIONS / f"right{suffix}").read_text()
    if suffix != ".py":
        source += "// 뱀 똠\n"
    report = check(save(source, f"내 풀이{suffix}", "cp949"), count=12, timeout=30)
    assert report.passed, str(report)
    report = check(save(source + "\n) oops (", f"broken{suffix}"))
    assert (report.verdict, report.cases_run, report.case) == ("CE", 0, None)
    assert "oops" in str(report)


@pytest.mark.parametrize(
    ("suffix", "old", "new", "mistake"),
    [
        (".cpp", "apples.erase(head)", "apples.count(head)", "apple-not-removed"),
        (
            ".java",
            "List.of(in.nextInt(), in.nextInt())",
            "List.of(in.nextInt() - 1, in.nextInt() - 1)",
            "apples-off-by-one",
        ),
    ],
)
def test_mistakes_in_compiled_programs(suffix, old, new, mistake, save):
    need_program(NEEDS[suffix])
    source = (SOLUTIONS / f"right{suffix}").read_text().replace(old, new)
    assert check(save(source, f"wrong{suffix}"), timeout=30).mistake == mistake


def test_the_report_does_not_depend_on_the_workers(save):
    path = save(RIGHT.replace("print(t)", "print(t + (t % 7 == 6))"))
    assert check(path, workers=1, timeout=30) == check(
        [sys.executable, path], workers=5, timeout=30
    )


def test_debug_prints_get_a_hint(save):
    report = check(save(RIGHT.replace("    t += 1", "    t += 1; print('at', r, c)")), timeout=30)
    assert (report.verdict, report.mistake) == ("WA", None)
    assert "debug prints" in " ".join(str(report).split())


def test_noise_on_standard_error_is_allowed_and_its_end_is_shown_on_a_crash(save):
    noise = "import sys; print('x' * 10**6, file=sys.stderr)\n"
    assert check(save(noise + RIGHT), count=3, timeout=30)
    report = check(save(noise + "raise KeyError('the end')"), timeout=30)
    assert report.verdict == "RE"
    assert report.actual.endswith("KeyError: 'the end'\n(exit status 1)")
    assert len(report.actual) < 3000


@posix_only
def test_a_signal_is_named(save):
    assert check(save("import os; os.kill(os.getpid(), 9)")).actual == "(killed by SIGKILL)"


def test_endless_output_is_cut_off(save):
    report = check(save("while True: print(9)"), timeout=60)
    assert report.verdict == "WA"
    assert "cut off" in " ".join(str(report).split())
    assert len(report.actual) < 3000


def test_what_a_program_prints_stays_text(save):
    report = check(save(r"print('\x1b[2J\r<script>alert(1)</script>')"), timeout=30)
    assert r"\x1b[2J\r<script>" in str(report)
    assert "&lt;script&gt;alert" in report._repr_html_()
    assert "<script>alert" not in report._repr_html_()


def sleeper(log):
    return f"""
import os, time
os.fork()
with open({str(log)!r}, "a") as log:
    print(os.getpid(), file=log)
time.sleep(600)
"""


def assert_all_ended(log):
    def running(pid):
        try:
            with open(f"/proc/{pid}/stat") as stat:
                return stat.read().rpartition(")")[2].split()[0] not in "ZX"
        except (FileNotFoundError, ProcessLookupError):
            return False

    pids = log.read_text().split()
    assert len(pids) >= 2
    assert not list(filter(running, pids))


@linux_only
def test_a_time_out_ends_the_program_and_its_children(save, tmp_path):
    assert check(save(sleeper(tmp_path / "pids")), timeout=0.5).verdict == "TLE"
    assert_all_ended(tmp_path / "pids")


@linux_only
@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM"])
def test_stopping_the_command_ends_the_programs(name, save, tmp_path):
    log = save("", "pids")
    with subprocess.Popen([*COMMAND, "check", "-t", "600", save(sleeper(log))]) as process:
        while process.poll() is None and len(log.read_text().split()) < 2:
            time.sleep(0.05)
        process.send_signal(getattr(signal, name))
        assert process.wait() == 130
    assert_all_ended(log)


def test_a_missing_compiler_is_a_usage_error():
    done = command("check", SOLUTIONS / "right.cpp", env=os.environ | {"PATH": ""})
    assert done.returncode == 2
    assert "needs g++" in done.stderr


def test_a_file_name_is_not_given_to_a_shell(save, tmp_path):
    path = save(RIGHT, "a & echo b; $(echo c).py")
    done = command("check", path, "--count", 3, "-t", 30)
    assert (done.returncode, done.stdout) == (0, "AC: passed all 3 cases\n")


def test_marking_a_class(save, tmp_path):
    paths = [save("print(0)", "ann.py"), "missing.py", save("(", "bo.py"), save(RIGHT, "cy.py")]
    options = ["--count", 3, "-t", 30, "-o", tmp_path / "out"]
    done = command("check", *paths, *options)
    assert done.returncode == 2
    verdicts = [line.split()[1] for line in done.stdout.splitlines()]
    assert verdicts == ["verdict", "WA", "error", "CE", "AC"]

    done = command(
        "check", paths[0], "-c", f'"{sys.executable}" -m snake_dummy', "--json", *options
    )
    wrong, right = map(json.loads, done.stdout.splitlines())
    assert (done.returncode, wrong["actual"], right["passed"]) == (1, "0", True)
    saved = {path.name: path.read_text() for path in (tmp_path / "out").iterdir()}
    assert saved.keys() == {
        f"{stem}.{end}" for stem in ("ann", "ann-2") for end in ("in", "out", "html")
    }
    assert Case.parse(saved["ann.in"]) == Case(**wrong["case"])
    assert saved["ann.out"] == f"{wrong['expected']}\n"


def test_own_cases_come_first(save, tmp_path):
    save("77\n0\n1\n5 D\n", "mine.in")
    path = save(RIGHT.replace("print(t)", "print(t + (n == 77))"))
    report = json.loads(command("check", path, "-d", tmp_path, "--json", "-t", 30).stdout)
    assert (report["cases_run"], report["case"]["n"]) == (1, 77)


@posix_only
def test_a_bar_on_a_terminal():
    assert "0/5" in on_terminal([*COMMAND, "check", SOLUTIONS / "right.py", "--count", "5"])
