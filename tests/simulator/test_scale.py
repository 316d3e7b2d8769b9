"""Inputs that would never finish, or never fit, if cost followed the board or the clock."""

import itertools

import pytest
from helpers import linux_only, posix_only, python
from oracle import fields, play

from snake_dummy import Case, CaseError, Game, simulate

HUGE = 10**9


def test_laps_of_the_largest_board():
    turns = [(lap * (HUGE - 1), "D") for lap in range(1, 1001)]
    outcome = Case(HUGE, [(HUGE, HUGE), (5, 5), (7, 1)], turns).outcome()
    assert fields(outcome) == (1001 * (HUGE - 1) + 1, "wall", (1, HUGE + 1), 3)


def test_laps_along_a_line_of_eaten_apples():
    turns = [(lap * (HUGE - 1), "D") for lap in range(1, 400_001)]
    apples = [(1, col) for col in range(2, 400_001)]
    assert Case(HUGE, apples, turns).outcome().length == 400_000


@pytest.mark.parametrize("n", [301, HUGE])
@pytest.mark.parametrize("width", [2, 9, 300])
def test_a_long_snake_that_winds_row_by_row_and_then_turns_into_itself(n, width):
    rows = range(1, 301)
    apples = [(row, col) for row in rows for col in range(1, width + 1)][1:]
    turns = [(row * width - late, "LD"[row % 2]) for row in rows[:-1] for late in (1, 0)]
    turns.append((300 * width - 1, "D"))
    assert fields(Case(n, apples, turns).outcome()) == play(n, apples, turns)
    assert simulate(n, apples, turns) == 300 * width


@linux_only
def test_a_million_apples_and_turns_need_under_300_megabytes():
    grown = python("""
        size = 10**6
        apples = [(1, col) for col in range(2, size + 2)]
        turns = [(size + second, "DL"[second % 2]) for second in range(0, size)]
        before = peak_megabytes()
        assert sd.Game(10**9, apples, turns).run().length == size + 1
        print(peak_megabytes() - before)
    """)
    assert float(grown) < 300


def test_an_endless_iterator_stops_at_the_limit():
    with pytest.raises(CaseError, match=r"apples\[10000000\]: over the limit of apples"):
        simulate(5, itertools.repeat((2, 2)))


@posix_only
def test_a_long_run_lets_threads_in_and_answers_ctrl_c():
    printed = python("""
        import os, signal, threading
        size = 2 * 10**6
        game = sd.Game(
            10**9,
            ((1, col) for col in range(2, size)),
            ((size + second, "DL"[second % 2]) for second in range(size)),
        )

        def interrupt_once_running():
            while True:
                try:
                    game.time
                except RuntimeError:  # in use, so the other thread runs without the GIL
                    return os.kill(os.getpid(), signal.SIGINT)

        threading.Thread(target=interrupt_once_running, daemon=True).start()
        try:
            while True:
                try:
                    game.run()
                except RuntimeError:  # with no GIL at all, the other thread may hold the game
                    continue
                break
        except KeyboardInterrupt:
            print(game.over, game.run() == game.to_case().outcome())
    """)
    assert printed == "False True"


def test_advance_takes_any_number_of_seconds():
    game = Game(HUGE)
    assert game.advance(HUGE - 1)
    assert game.body == [(1, HUGE)]
    assert not game.advance(10**50)
    assert game.time == HUGE
