"""Solutions that run in this process."""

import builtins
import contextlib
import gc
import os
import signal
import sys
import time

import pytest
from helpers import linux_only, posix_only, python, right, said

from snake_dummy import check, grade, simulate
from snake_dummy._check.solution import function


@pytest.fixture(autouse=True)
def a_short_limit(monkeypatch):
    monkeypatch.setattr(function, "JUDGES_LIMIT", 0.1)


def defined(text, name="main"):
    names = {}
    exec(text, names)
    return names[name]


def contest_function(opening="", edits=None):
    body = right("py", edits).replace("\n", "\n    ")
    return defined(f"import sys\n{opening}\ndef main():\n    {body}")


@pytest.mark.parametrize(
    "opening",
    ["", "input = sys.stdin.readline", "from sys import stdin\ninput = lambda: stdin.readline()"],
)
def test_a_function_of_no_arguments_reads_and_prints(opening):
    before = sys.stdin, sys.stdout, sys.stderr, builtins.input
    assert check(contest_function(opening, {"print(t)": "print(t); sys.exit()"}))
    assert (sys.stdin, sys.stdout, sys.stderr, builtins.input) == before


def test_its_prompts_are_extra_output():
    report = check(contest_function(edits={"n = int(input())": "n = int(input('n? '))"}))
    assert report.mistakes == ("extra-output",)
    assert "passes all 200 cases" in said(report)


@pytest.mark.filterwarnings("ignore::ResourceWarning")  # as such solutions do, it closes nothing
def test_a_file_that_it_opens_is_supplied(save):
    path, solve = save("9\n0\n1\n5 D\n", "input.txt"), contest_function()

    def main():
        sys.stdin = open(path)  # noqa: SIM115
        solve()

    report = check(main)
    assert (report.mistakes, report.line) == (("reads-a-file",), main.__code__.co_firstlineno + 1)
    assert "passes all 200 cases" in said(report)
    assert "open" not in globals()


def test_what_it_prints_is_shown_for_the_failing_case_only(capsys):
    def solve(n, apples, turns):
        print("n is", n)
        return simulate(n, apples, turns) + 1

    assert str(check(solve)).count("n is") == 1
    assert capsys.readouterr() == ("", "")


@pytest.mark.parametrize(
    "loop",
    [
        "while True: pass",
        "while True:\n  try:\n   while True: print(1)\n  except: pass",
        "try:\n  while True: pass\n except: return main(n, apples, turns)",
        pytest.param(
            "while True:\n  try: __import__('time').sleep(99)\n  except: pass", marks=posix_only
        ),
    ],
)
def test_a_runaway_is_stopped_even_if_it_catches_everything(loop):
    tracer = sys.gettrace()
    solve = defined(f"def main(n, apples, turns):\n {loop}")
    assert grade([solve], count=2, timeout=0.1, explain=False)[0].verdict == "TLE"
    assert (sys.gettrace(), sys.exc_info()[1]) == (tracer, None)


def test_a_function_that_fills_the_memory_is_stopped():
    def hog(n, apples, turns):
        kept = []
        while True:
            kept.append(bytearray(b"x") * 10**6)

    assert grade([hog], count=1, memory=200, timeout=30, explain=False)[0].verdict == "MLE"


@linux_only
def test_a_peak_that_is_over_at_once_counts_each_time():
    def brief(n, apples, turns):
        return simulate(n, apples, turns) + 0 * len(b"x" * (130 << 20))

    for memory, verdict in (100, "MLE"), (100, "MLE"), (200, "AC"):
        report = grade([brief], count=1, memory=memory, timeout=30, explain=False)[0]
        assert (report.verdict, report.warnings) == (verdict, ())
    assert check(simulate, count=3, memory=100).passed


def test_it_may_wait_and_its_first_call_may_be_slow():
    calls = []

    def solve(*case):
        end = time.process_time() + (0 if calls else 0.25)
        while time.process_time() < end:
            pass
        calls.append(time.sleep(0.25))
        return simulate(*case)

    assert check(solve, count=2, timeout=0.1)


@pytest.mark.parametrize(
    "keeps",
    [
        "def main(n, *rest, seen={}):\n return seen.setdefault(n, simulate(n, *rest))",
        "plan = {}\ndef main(n, a, turns):\n plan.update(turns)\n return simulate(n, a, plan)",
        "t = 0\ndef main(*case):\n global t\n t += simulate(*case)\n return t",
    ],
)
def test_state_kept_between_calls_fails_with_a_warning(keeps):
    report = check(defined(f"from snake_dummy import simulate\n{keeps}"))
    assert (report.verdict, report.mistakes, report.second) == ("WA", (), None)
    assert "earlier calls" in report.warnings[0]


def test_an_exception_gives_its_line():
    def solve(n, apples, turns):
        return [][n]

    report = check(solve)
    assert (report.verdict, report.line) == ("RE", solve.__code__.co_firstlineno + 1)
    assert "return [][n]</mark>" in report.to_html()


def test_ctrl_c_in_a_function_stops_the_check():
    def solve(n, apples, turns):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        check(solve)


def test_ctrl_c_gives_no_verdict_even_if_the_function_swallows_it(capsys):
    def solve(*case):
        while True:
            with contextlib.suppress(BaseException):
                signal.raise_signal(signal.SIGINT)

    gc.collect()  # or the stop may land in the `__del__` of what an earlier test left
    with pytest.raises(KeyboardInterrupt):
        check(solve, timeout=600, progress=True)
    assert "100%" not in capsys.readouterr().err
    assert signal.getsignal(signal.SIGINT) is signal.default_int_handler


@pytest.mark.slow
def test_an_endless_first_call_is_not_repeated_and_its_real_wait_is_given():
    calls = []

    def solve(n, apples, turns):
        calls.append(n)
        while n:
            n += 1

    assert "in 0.4 seconds" in said(check(solve, timeout=0.1))
    assert len(calls) < 15


def test_only_the_last_frames_of_a_recursion_are_formatted():
    def solve(n, apples, turns):
        return solve(n, apples, turns)

    assert "repeated 17 more times" in grade([solve], count=1, explain=False)[0].actual


def test_what_another_thread_prints_is_neither_an_answer_nor_lost():
    said = python("""
        import itertools, sys, threading, time
        count, done = itertools.count(), threading.Event()

        def chatter():
            while not done.is_set():
                print("line", next(count))
                time.sleep(0)

        def answer():
            time.sleep(0.001)
            print(sd.Case.parse(sys.stdin.read()).outcome().time)

        def main():
            (its_own := threading.Thread(target=answer)).start()
            its_own.join()

        (other := threading.Thread(target=chatter)).start()
        report = sd.check(main, count=60)
        done.set(), other.join()
        print(report.verdict, next(count))
    """)
    *lines, last = said.splitlines()
    assert (last, lines) == (f"AC {len(lines)}", [f"line {i}" for i in range(len(lines))])


def test_open_0_is_the_case_and_not_our_own_input():
    opening = "def lines():\n with open(0) as file: return iter(file.readlines()).__next__"
    assert check(
        contest_function(opening, {"n = int(input())": "input = lines(); n = int(input())"})
    )
    assert os.fstat(0)


def test_the_line_in_a_helper_is_shown():
    def helper(n):
        return [][n]

    assert "return [][n]</mark>" in check(lambda n, apples, turns: helper(n)).to_html()
