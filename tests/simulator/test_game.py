from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from oracle import SAMPLES, Oracle
from strategies import raw_cases

from snake_dummy import Case, CaseError, Game


def state(game):
    return game.time, game.body, game.apples, game.direction, game.outcome


@given(raw_cases())
def test_each_second_matches_the_oracle(case):
    game, oracle = Game(*case), Oracle(*case)
    while not game.over:
        assert game.step() == oracle.step()
        direction = ["right", "down", "left", "up"][oracle.heading]
        assert state(game)[:4] == (oracle.time, list(oracle.body), oracle.apples, direction)
        assert (game.head, game.length) == (oracle.body[0], len(oracle.body))


@given(raw_cases(), st.lists(st.sampled_from([None, None, "L", "D"]), max_size=40))
def test_safe_turns_are_those_that_survive_and_steering_replays(case, wishes):
    def survives(turn):
        try:
            return game.copy().step(turn)
        except ValueError:
            return False

    game = Game(*case)
    for wish in wishes:
        safe = game.safe_turns()
        assert safe == [turn for turn in (None, "L", "D") if survives(turn)]
        game.step(wish if wish in safe else next(iter(safe), None))
    replayed = game.to_case().game()
    replayed.advance(game.time)
    assert state(replayed) == state(game)
    assert replayed.run() == game.run()


def test_a_turn_that_could_not_be_listed_changes_nothing():
    game = Game(*SAMPLES[0])
    for seconds, why in (0, "first move is always to the right"), (3, "has just been made"):
        game.advance(seconds)
        before = state(game)
        with pytest.raises(ValueError, match=why):
            game.step("L")
        assert state(game) == before


def test_bad_steps():
    game = Game(5)
    game.step()
    with pytest.raises(CaseError, match="right is D"):
        game.step("R")
    with pytest.raises(TypeError, match="turn: expected the letter"):
        game.step(1)
    with pytest.raises(ValueError, match="seconds: -1 is"):
        game.advance(-1)
    assert game.advance(0)
    assert game.time == 1


def test_nothing_changes_after_the_crash():
    game = Game(*SAMPLES[2])
    game.run()
    before = state(game)
    assert [game.step(), game.step("L"), game.advance(5), game.advance(0)] == [False] * 4
    assert state(game) == before
    assert (game.time, game.head, game.safe_turns()) == (13, (2, 8), [])


def test_reset_forgets_turns_made_by_hand_and_copies_are_independent():
    game = Game(*SAMPLES[0])
    game.step()
    twin = game.copy()
    game.step("d")
    assert (game.head, twin.head) == ((2, 2), (1, 2))
    game.reset()
    assert state(game) == state(Game(*SAMPLES[0]))
    assert game.to_case() == Case(*SAMPLES[0])


def test_to_numpy():
    game = Game(3, [(1, 2), (3, 1)], {1: "D"})
    game.advance(2)
    assert game.to_numpy().tolist() == [[0, 2, 0], [0, 3, 0], [1, 0, 0]]
    assert game.to_numpy().dtype == "uint8"
    with pytest.raises(ValueError, match="n <= 10,000"):
        Game(10_001).to_numpy()


def test_text_board():
    game = Game(3, [(1, 2), (1, 3), (3, 1)], {2: "D"})
    game.run()
    assert str(game).splitlines() == [
        "second 5, length 3: crashed into the wall at (4, 3)",
        "    1  2  3",
        "  +---------+",
        "1 | .  .  v |",
        "2 | .  .  v |",
        "3 | *  .  @ |",
        "  +-------X-+",
    ]


def test_a_large_text_board_is_a_window_around_the_head():
    game = Game(10**9, [(1, 500_000_003)])
    game.advance(500_000_000)
    text = str(game)
    assert "@  .  *" in text
    assert text.endswith("rows 1-24, columns 499999989-500000012 of 1000000000")


def future(game):
    now, turns = game.time, dict(game.to_case().turns)
    is_free = not game.over and now > 0 and now not in turns
    to_come = tuple((second - now, way) for second, way in turns.items() if second > now)
    return game.n, tuple(game.body), game.direction, game.apples, game.over, is_free, to_come


def test_keys_are_equal_exactly_when_the_states_are():
    random, states, keys = Random(1), {}, {}
    for _ in range(3000):
        n = random.choice([2, 3, 3, 200])
        apples = random.choices([(1, 2), (2, 2), (2, 1)], k=random.randrange(4))
        game = Game(n, apples, {random.choice([2, 5, 9, 13]): random.choice("LD") for _ in "ab"})
        for _ in range(14):
            assert game.apples_left == len(game.apples)
            assert states.setdefault(game.key(), future(game)) == future(game)
            assert keys.setdefault(future(game), game.key()) == game.key()
            game.step(random.choice(game.safe_turns() or [None]))
    assert len(keys) > 1000
