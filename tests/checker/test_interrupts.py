"""One interrupt, at any moment, stops a grade and leaves the process as it was."""

import pytest
from helpers import ROOT, posix_only, python

pytestmark = posix_only

PRESSES = """
import builtins, os, signal, sys, threading, time
from random import Random

def bare(n, a, t):
    try:
        return sd.simulate(n, a, t) + (n > 50)
    except:
        return 0

def retries(*case):
    try:
        while True:
            pass
    except:
        return retries(*case)

def sleeps(*case):
    while True:
        try:
            try:
                time.sleep(100)
            except:
                time.sleep(100)
        except:
            pass

def script():
    print(sd.Case.parse(sys.stdin.read()).outcome().time)

def state():
    handlers = [signal.getsignal(number) for number in (signal.SIGINT, signal.SIGURG)]
    streams = sys.stdin, sys.stdout, sys.stderr, builtins.input, builtins.open
    return streams, sys.gettrace(), handlers

def tracer(*event):
    return None

sd.grade([bare], count=60)  # loads all that explaining needs
dice, stopped = Random(1), 0
for press in range(COUNT):
    sys.settrace(tracer if press % 5 == 0 else None)
    before, solution = state(), dice.choice(SOLUTIONS)

    def interrupt(delay):
        while signal.getsignal(signal.SIGINT) is signal.default_int_handler:
            time.sleep(0.001)
        time.sleep(delay)
        os.kill(os.getpid(), signal.SIGINT)

    presser = threading.Thread(target=interrupt, args=[dice.random() * LATEST])
    presser.start()
    try:
        sd.grade(dict.fromkeys(range(5000), solution), count=60, timeout=1000)
    except KeyboardInterrupt:
        stopped += 1
    presser.join()
    assert state() == before and not sys.stderr.closed and sys.exc_info()[1] is None
print(stopped)
"""


def stopped(count, solutions, latest):
    """A press that does not stop its grade makes the process outlast its time."""
    settings = {"COUNT": count, "SOLUTIONS": solutions, "LATEST": latest}
    script = PRESSES
    for name, value in settings.items():
        script = script.replace(name, str(value))
    return int(python(script))


@pytest.mark.parametrize("count", [30, pytest.param(300, marks=pytest.mark.slow)])
def test_every_press_stops_a_grade_of_functions(count):
    assert stopped(count, "[bare, bare, bare, sd.simulate, script, retries, sleeps]", 0.08) == count


@pytest.mark.slow
def test_every_press_stops_a_grade_of_programs():
    assert stopped(20, [str(ROOT / "examples/wrong.py")], 0.5) == 20


@pytest.mark.parametrize(
    "call", ["sd.grade([sd.simulate], cases=cases())", "sd.check(sd.simulate, cases=cases())"]
)
def test_a_press_that_a_finalizer_swallows_before_the_first_run_is_not_lost(call):
    said = python(f"""
        import signal

        class Swallows:
            def __del__(self):
                signal.raise_signal(signal.SIGINT)

        def cases():
            Swallows()
            yield from sd.suite(3)

        try:
            {call}
        except KeyboardInterrupt:
            print("stopped")
    """)
    assert said == "stopped"


def test_a_press_ends_the_wait_for_solutions():
    said = python("""
        import os, signal, threading, time

        def replies():
            threading.Timer(0.1, os.kill, [os.getpid(), signal.SIGINT]).start()
            yield time.sleep(1000)

        try:
            sd.grade(replies())
        except KeyboardInterrupt as interrupt:
            print(len(interrupt.grades))
    """)
    assert said == "0"
