"""`Games`, against single games and the oracle."""

import contextlib
import copy
import pickle
from random import Random

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from oracle import SAMPLES, Oracle
from strategies import raw_cases

from snake_dummy import Game, Games, generate

LETTERS = {0: None, 1: "D", -1: "L"}
DIRECTIONS = ["right", "down", "left", "up"]


def assert_same(games, singles, oracles):
    safe, boards = games.safe_turns(), games.to_numpy()
    columns = games.time, games.row, games.col, games.length, games.apples_left, games.over
    for at, (game, oracle) in enumerate(zip(singles, oracles, strict=True)):
        expected = oracle.time, *oracle.body[0], len(oracle.body), len(oracle.apples), game.over
        assert tuple(column[at] for column in columns) == expected
        assert DIRECTIONS[games.heading[at]] == game.direction
        assert {LETTERS[turn] for turn in LETTERS if safe[at, turn]} == set(game.safe_turns())
        beyond = (0, boards.shape[1] - game.n)
        assert np.array_equal(boards[at], np.pad(game.to_numpy(), beyond, constant_values=4))
        assert (games[at].to_case(), games[at].key()) == (game.to_case(), game.key())


@settings(max_examples=60)
@given(st.lists(raw_cases(), min_size=1, max_size=4), st.integers())
def test_each_game_does_what_its_own_would(raws, seed):
    dice, games = Random(seed), Games(raws)
    singles, oracles = [Game(*raw) for raw in raws], [Oracle(*raw) for raw in raws]
    for _ in range(100):
        turns = [
            dice.choice(
                [t for t in LETTERS if LETTERS[t] in game.safe_turns() or dice.random() < 0.05]
                or [1]
            )
            for game in singles
        ]
        for game, oracle, turn in zip(singles, oracles, turns, strict=True):
            with contextlib.suppress(ValueError):
                game.step(LETTERS[turn])
                oracle.heading += 0 if oracle.outcome else turn
                oracle.heading %= 4
            if game.time == oracle.time:  # the turn was refused
                game.step()
            oracle.outcome or oracle.step()
        assert games.step(turns).tolist() == [not oracle.outcome for oracle in oracles]
        if dice.random() < 0.1:
            assert_same(games, singles, oracles)
            games = dice.choice(
                [copy.copy, copy.deepcopy, lambda g: pickle.loads(pickle.dumps(g))]
            )(games)
            which = games.over | (np.arange(len(raws)) == dice.randrange(20))
            games.reset(dice.choice([which, np.flatnonzero(which) - len(raws)]))
            for at in np.flatnonzero(which):
                singles[at], oracles[at] = Game(*raws[at]), Oracle(*raws[at])
    assert_same(games, singles, oracles)


def test_a_game_may_outlast_sixteen_bits():
    games, game = Games([(2, [(1, 2)], [(65_504, "D"), (65_540, "D")])]), Game(2, [(1, 2)])
    for second in range(66_000):
        games.step([1])
        game.step("D" if second else None)
    assert (games.time[0], games[0].to_case()) == (66_000, game.to_case())
    assert pickle.loads(pickle.dumps(games))[0].body == game.body
    games.reset()
    assert games[0].to_case().turns == ((65_504, "D"), (65_540, "D"))


@pytest.mark.parametrize(
    ("turns", "error"),
    [
        ([0, 0], ValueError),
        (0, ValueError),
        ([0, 1, 2], ValueError),
        ([0, 0, 257], ValueError),
        (np.array([0, 0, 255], np.uint8), ValueError),
        (np.array([0, 0, 2**64 - 1], np.uint64), ValueError),
        (np.ma.masked_equal([0, 0, 1], 1), ValueError),
        ([0, 0, True], TypeError),
        ([0, 0, 0.5], TypeError),
        (["L", "D", "D"], TypeError),
    ],
)
def test_bad_turns_move_no_game(turns, error):
    games = Games(SAMPLES)
    with pytest.raises(error, match="turns"):
        games.step(turns)
    assert not games.time.any()


@pytest.mark.parametrize("which", [[0, 3], [True, False], [0.0], [0, True]])
def test_a_bad_reset_resets_none(which):
    games = Games(SAMPLES)
    games.step()
    with pytest.raises((IndexError, TypeError, ValueError)):
        games.reset(which)
    games.reset([])
    assert games.time.all()


def test_what_was_given_out_does_not_change():
    games = Games(generate(5000, n=9, uniform=True))
    given = [games.step(), games.time, games.col, games.to_numpy(), games.safe_turns(), games.over]
    kept, game, twin = copy.deepcopy(given), games[-1], copy.copy(games)
    while games.step().any():
        pass
    assert all(map(np.array_equal, given, kept))
    assert (game.time, twin.time.max()) == (1, 1)


def test_no_games_and_huge_boards():
    assert (Games([]).step([]).shape, Games([]).to_numpy().shape) == ((0,), (0, 0, 0))
    games = Games([(10**9, [], [])] * 5)
    assert repr(games) == "<Games of 5 games: 5 alive, 0 over; seconds 0 to 0; lengths 1 to 1>"
    assert games._repr_html_().count("<img") == 4
    with pytest.raises(MemoryError, match="5 boards of side 1,000,000,000"):
        games.to_numpy()


@given(raw_cases())
def test_next_cell_is_where_a_step_goes(raw):
    game = Game(*raw)
    while not game.over:
        for turn in LETTERS.values():
            try:
                (child := game.copy()).step(turn)
            except ValueError:
                with pytest.raises(ValueError, match="cannot turn"):
                    game.next_cell(turn)
            else:
                assert game.next_cell(turn) == (child.outcome.cell if child.over else child.head)
        game.advance(1 + game.time // 5)
    assert game.next_cell("L") == game.outcome.cell
