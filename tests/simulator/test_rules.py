import pytest
from hypothesis import given
from oracle import SAMPLES, fields, play
from strategies import raw_cases

from snake_dummy import Case, Game, simulate

LAP = {1: "D", 2: "D", 3: "D"}
# fmt: off
TABLE = {
    "sample 1": (*SAMPLES[0], (9, "wall", (7, 4), 2)),
    "sample 2": (*SAMPLES[1], (21, "wall", (1, 0), 5)),
    "sample 3": (*SAMPLES[2], (13, "body", (1, 8), 6)),
    "one cell": (1, [], {}, (1, "wall", (1, 2), 1)),
    "top wall": (5, [], {2: "L"}, (3, "wall", (0, 3), 1)),
    "enters the tail's cell": (2, [(1, 2), (2, 2), (2, 1)], LAP, (4, "body", (1, 1), 4)),
    "returns to the start": (2, [(1, 2), (2, 2)], LAP, (5, "wall", (0, 1), 3)),
    "crosses eaten apples": (
        2, [(1, 2), (2, 2)], dict.fromkeys(range(1, 10), "D"), (11, "wall", (3, 2), 3)),
    "turn at the crash's second": (3, [], {3: "D"}, (3, "wall", (1, 4), 1)),
    "turns left unused": (3, [], {4: "D", 10**18: "L"}, (3, "wall", (1, 4), 1)),
    "grows just before a near miss": (
        5, [(1, 3), (2, 2)], {2: "D", 3: "D", 4: "D"}, (6, "wall", (0, 2), 3)),
    "grows just enough to be hit": (
        5, [(1, 3), (2, 3), (2, 2)], {2: "D", 3: "D", 4: "D"}, (5, "body", (1, 2), 4)),
    "chases its tail round the edge": (
        3, [(1, 2), (1, 3), (2, 3), (3, 3), (3, 2), (3, 1)],
        dict.fromkeys(range(2, 17, 2), "D"), (19, "wall", (1, 4), 7)),
}
# fmt: on


@pytest.mark.parametrize("name", TABLE)
def test_table(name):
    *case, expected = TABLE[name]
    assert play(*case) == expected
    assert fields(Case(*case).outcome()) == expected
    assert simulate(*case) == expected[0]


@given(raw_cases())
def test_every_way_to_play_agrees_with_the_oracle(case):
    expected = play(*case)
    stepped, advanced = Game(*case), Game(*case)
    while stepped.step():
        pass
    assert advanced.advance(expected[0] - 1)
    assert not advanced.advance(1)
    for outcome in Case(*case).outcome(), Game(*case).run(), stepped.outcome, advanced.outcome:
        assert fields(outcome) == expected
    assert simulate(*case) == expected[0]
