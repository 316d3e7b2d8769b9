"""Sharing objects among threads. These bite hardest on a free-threaded Python."""

import sysconfig
import threading
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from helpers import python
from oracle import fields, play

from snake_dummy import Case, Game, evaluate, generate


def in_threads(work):
    with ThreadPoolExecutor(4) as pool:
        return list(pool.map(work, range(4)))


@pytest.mark.parametrize("work", ["evaluate(cases, workers=1)", "games.step()"])
def test_long_work_lets_other_threads_run(work):
    """With so long a switch interval, another thread runs only if the GIL is given up."""
    code = f"""
        import sys, threading, time
        cases = [sd.Case(9, [], dict.fromkeys(range(2, 200, 2), "D"))] * 20_000
        games, ticks = sd.Games(cases), []

        def tick():
            while True:
                ticks.append(time.sleep(0.0001))

        (evaluate := sd.evaluate)([])
        sys.setswitchinterval(1000)
        threading.Thread(target=tick, daemon=True).start()
        before = len(ticks)
        for _ in range(10_000):
            if len(ticks) == before:
                {work}
        print(len(ticks) > before, getattr(sys, "_is_gil_enabled", lambda: True)())
    """
    has_gil = not sysconfig.get_config_var("Py_GIL_DISABLED")  # and importing us must not bring it
    assert python(code) == f"True {has_gil}"


def test_threads_that_share_cases_get_right_answers():
    cases = generate(500)
    expected = [play(*case) for case in cases]

    def work(_):
        ways = (
            [case.outcome() for case in cases],
            [case.game().run() for case in cases],
            evaluate(cases),
        )
        return [list(map(fields, outcomes)) for outcomes in ways]

    assert in_threads(work) == [[expected] * 3] * 4


def test_threads_that_share_a_game_get_right_answers_or_a_clean_error():
    raw = 3, [(1, 2)], dict.fromkeys(range(2, 200_001, 2), "D")
    game = Game(*raw)

    def work(thread):
        seconds, survived = [1, 1, 7, 30_000][thread], 0
        while True:
            try:
                if not game.advance(seconds):
                    return survived
                survived += seconds
            except RuntimeError as error:
                assert "borrowed" in str(error)

    end = Case(*raw).outcome()
    assert end.time - 30_000 <= sum(in_threads(work)) < end.time
    assert game.outcome == end


def test_a_list_may_change_while_it_is_read():
    """Each version has its own number of apples in the snake's way, and a mixture has another."""
    versions = [[[1, col] if col % 2 else (1, col) for col in range(2, end)] for end in (500, 1500)]
    apples = versions[0][:]

    def work(thread):
        lengths = set()
        for turn in range(500):
            if thread % 2:
                apples[:] = versions[turn % 2]
            else:
                lengths.add(Case(5000, apples).outcome().length)
        return lengths

    assert set() < set().union(*in_threads(work)) <= {499, 1499}


@pytest.mark.parametrize("workers", [1, 2])
def test_an_array_that_another_thread_changes_gives_results(workers):
    apples = np.tile([3, 4], (20_000, 40, 1))
    turns = np.tile([[2, 1], [3, 1], [4, 1], [5, -1]], (20_000, 1, 1))
    arrays = {"n": np.full(20_000, 6), "apples": apples, "turns": turns}
    done = threading.Event()

    def meddle():
        while not done.is_set():
            for row in 10**8, 3:
                apples[-50:, :, 0] = row

    (meddler := threading.Thread(target=meddle)).start()
    try:
        for _ in range(60):
            results = evaluate(arrays, errors="collect", workers=workers)
            assert set(results.time.tolist()) <= {-1, 7}
    finally:
        done.set()
        meddler.join()
