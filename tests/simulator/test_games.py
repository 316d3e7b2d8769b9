"""`Games`, against single games and the oracle."""

import contextlib
import copy
import itertools
import pickle
from random import Random

import numpy as np
import pytest
from helpers import linux_only, python
from hypothesis import given, settings
from hypothesis import strategies as st
from oracle import SAMPLES, Oracle
from strategies import raw_cases

from snake_dummy import Case, Game, Games, generate

LETTERS = {0: None, 1: "D", -1: "L"}
DIRECTIONS = ["right", "down", "left", "up"]


def as_a_case(raw):
    return Case(*raw)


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
@given(
    st.lists(raw_cases(), min_size=1, max_size=4), st.lists(raw_cases(), max_size=3), st.integers()
)
def test_each_game_does_what_its_own_would(raws, spares, seed):
    assert_each_game_does_what_its_own_would(list(raws), spares, seed)


def test_so_do_many_games_of_mixed_sizes():
    boards = [tuple(case) for case in generate(400, seed=3, n=(2, 70), turn_count=(0, 9))]
    assert_each_game_does_what_its_own_would(boards[:150], boards[150:], seed=1)


def assert_each_game_does_what_its_own_would(raws, spares, seed):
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
            boards = None
            if spares and dice.random() < 0.7:
                for at in np.flatnonzero(which):
                    raws[at] = dice.choice(spares)
                boards = [dice.choice([tuple, as_a_case])(raws[at]) for at in np.flatnonzero(which)]
            games.reset(dice.choice([which, np.flatnonzero(which) - len(raws)]), cases=boards)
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


@pytest.mark.parametrize(
    ("which", "error"),
    [([0, 3], IndexError), ([True, False], ValueError), ([0.0], TypeError), ([0, True], TypeError)],
)
def test_a_bad_reset_resets_none(which, error):
    games = Games(SAMPLES)
    games.step()
    with pytest.raises(error):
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


@pytest.mark.parametrize(
    ("cases", "message"),
    [
        ([Case(9)], "each of the 2 games that are reset, not 1"),
        ([Case(9)] * 5, "not 5"),
        (itertools.repeat(Case(9)), "not 3 or more"),
        ([Case(9), (0, [], [])], r"cases\[1\]"),
    ],
)
def test_bad_new_boards_change_no_game(cases, message):
    games = Games(SAMPLES)
    games.step()
    with pytest.raises(ValueError, match=message):
        games.reset([0, 2], cases=cases)
    assert (games.time.tolist(), [game.n for game in games]) == ([1] * 3, [6, 10, 10])


def test_new_boards_stay_and_the_pictures_follow_the_largest():
    games = Games(SAMPLES)
    games.reset([2, 1], cases={"n": np.array([3, 80]), "apples": [[], []], "turns": [[], []]})
    games.step()
    games.reset()
    assert ([game.n for game in games], games.to_numpy().shape) == ([6, 80, 3], (3, 80, 80))
    games.reset([1], cases=["2 0 0"])
    assert games.to_numpy().shape == (3, 6, 6)


def test_a_zero_or_a_one_for_each_game_is_refused():
    games = Games(SAMPLES)
    games.step()
    for which in [0, 0, 1], np.zeros(3, np.uint8), [1, 1, 1]:
        with pytest.raises(ValueError, match="a mask or positions"):
            games.reset(which)
    assert games.time.tolist() == [1, 1, 1]
    games.reset([0, 1])
    assert games.time.tolist() == [0, 0, 1]


class Labelled(Games):
    __slots__ = ("slot",)

    def __init__(self, label):
        super().__init__(SAMPLES)
        self.label, self.slot = [label], 7


@pytest.mark.parametrize(
    "copied", [copy.copy, copy.deepcopy, lambda g: pickle.loads(pickle.dumps(g))]
)
def test_a_subclass_keeps_its_type_and_attributes(copied):
    (games := Labelled("a")).step()
    twin = copied(games)
    assert (type(twin), twin.label, twin.slot, twin.time.tolist()) == (Labelled, ["a"], 7, [1] * 3)
    assert (twin.label is games.label) == (copied is copy.copy)


def test_a_slice_says_what_to_do_instead():
    with pytest.raises(TypeError, match=r"games\[i\] for i in"):
        Games(SAMPLES)[:2]


@linux_only
def test_memory_does_not_grow_over_a_million_new_boards():
    grown = python("""
        import numpy as np
        boards = list(sd.generate(3000, n=(2, 20), uniform=True))
        games, dice = sd.Games(boards[:1000]), np.random.default_rng(0)
        for round in range(1100):
            if round == 100:
                before = peak_megabytes()
            games.reset(cases=boards[(first := dice.integers(2000)) : first + 1000])
        print(peak_megabytes() - before)
    """)
    assert float(grown) < 3


@linux_only
@pytest.mark.parametrize("n", [64, 100])
def test_too_little_memory_raises(n):
    said = python(f"""
        import resource, psutil
        games, boards = sd.Games([sd.Case(2)] * 300_000), [sd.Case({n})] * 300_000
        limit = psutil.Process().memory_info().vms + (500 << 20)
        resource.setrlimit(resource.RLIMIT_AS, (limit, limit))
        for attempt in lambda: sd.Games(boards), lambda: games.reset(cases=boards):
            try:
                attempt()
            except MemoryError:
                print(games.to_numpy().shape)
    """)
    assert said == "(300000, 2, 2)\n(300000, 2, 2)"
