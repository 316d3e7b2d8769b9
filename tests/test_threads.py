"""Sharing objects among threads. These bite hardest on a free-threaded Python."""

import sysconfig
from concurrent.futures import ThreadPoolExecutor

import pytest
from helpers import python
from oracle import fields, play

from snake_dummy import Case, Game, evaluate, generate, simulate


def in_threads(work):
    with ThreadPoolExecutor(4) as pool:
        return list(pool.map(work, range(4)))


@pytest.mark.skipif(not sysconfig.get_config_var("Py_GIL_DISABLED"), reason="this Python has a GIL")
def test_the_module_does_not_bring_the_gil_back():
    assert python("import sys; print(sys._is_gil_enabled())") == "False"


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
    apples = [(2, col) for col in range(1, 1000)]

    def work(thread):
        for _ in range(500):
            if thread % 2:
                apples[:] = [[3, col] if col % 2 else (3, col) for col in range(1, 500 * thread)]
            else:
                assert simulate(5000, apples) == 5000

    in_threads(work)
