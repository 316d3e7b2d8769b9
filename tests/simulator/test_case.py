import json

import pytest
from hypothesis import given
from oracle import SAMPLES
from strategies import raw_cases

import snake_dummy
from snake_dummy import Case, Outcome, simulate


@pytest.mark.parametrize("n", [9, 127, 128])
def test_apples_keep_their_order_and_turns_are_sorted(n):
    case = Case(n, [(n, n), (2, 2), (n, n), (2, 3)], [(9, "l"), (2, "d")])
    assert tuple(case) == (n, ((n, n), (2, 2), (2, 3)), ((2, "D"), (9, "L")))


def test_equality_ignores_the_order_of_apples_and_nothing_else():
    case = Case(5, [(2, 3), (3, 4)], {1: "D"})
    assert len({case, Case(5, [(3, 4), (2, 3)], {1: "D"})}) == 1
    assert case != Case(6, case.apples, case.turns)
    assert case != Case(5, [(2, 4), (3, 3)], case.turns)
    assert case != Case(5, case.apples, {1: "L"})
    assert case != tuple(case)


def test_cases_and_outcomes_are_immutable():
    with pytest.raises(AttributeError):
        Case(5).n = 6
    with pytest.raises(AttributeError):
        Case(5).outcome().time = 6


@given(raw_cases())
def test_round_trips(raw):
    case = Case(*raw)
    assert Case(*case) == Case(**json.loads(json.dumps(case.to_dict()))) == case
    assert case.game().run() == eval(repr(case.outcome()), {"Outcome": Outcome})
    assert simulate(*case) == case.outcome().time
    if len(case.apples) <= 100:
        assert eval(repr(case)) == case


def test_text_dict_and_abridged_repr():
    assert str(Case(*SAMPLES[0])) == "6\n3\n3 4\n2 5\n5 3\n3\n3 D\n15 L\n17 D"
    assert Case(6, ["3 4"], ["3 D"]).to_dict() == {
        "n": 6,
        "apples": [[3, 4]],
        "turns": [{"time": 3, "turn": "D"}],
    }
    large = Case(999, [(2, col) for col in range(1, 1000)])
    assert repr(large) == "Case(999, [(2, 1), (2, 2), (2, 3), <996 more>], [])"


@pytest.mark.parametrize(
    ("n", "apples", "seconds", "within"),
    [
        (2, 0, [1], True),
        (100, 100, range(9901, 10_001), True),
        (1, 0, [1], False),
        (101, 0, [1], False),
        (100, 101, [1], False),
        (100, 0, [], False),
        (100, 0, range(1, 102), False),
        (100, 0, [10_001], False),
    ],
)
def test_contest_limits(n, apples, seconds, within):
    cells = [(2 + index // 50, 1 + index % 50) for index in range(apples)]
    assert Case(n, cells, dict.fromkeys(seconds, "L")).within_contest_limits is within


@pytest.mark.parametrize("takes_arguments", [snake_dummy.simulate, snake_dummy.Game])
def test_a_case_given_as_n_is_told_how_to_be_given(takes_arguments):
    with pytest.raises(TypeError, match=r"\*case.*case\.game\(\)"):
        takes_arguments(Case(6))


@pytest.mark.parametrize("takes_arguments", [snake_dummy.simulate, snake_dummy.Game, Case])
@pytest.mark.parametrize(
    "pasted", ["6\n1\n3 4\n1\n3 D\n", "9 0 0", b"9 0 0", '{"n": 6, "apples": []}']
)
def test_a_pasted_case_is_pointed_to_parse(takes_arguments, pasted):
    with pytest.raises((TypeError, snake_dummy.CaseError), match=r"Case\.parse"):
        takes_arguments(pasted)


@pytest.mark.parametrize("name", ["main.py", "x.gif", ".env", "page.html.bak"])
def test_a_page_is_never_saved_under_another_suffix(name, tmp_path):
    (path := tmp_path / name).write_text("mine")
    for page in Case(6).replay(), snake_dummy.check(snake_dummy.simulate, count=1):
        with pytest.raises(ValueError, match=r"must end in \.html"):
            page.save(path)
    assert path.read_text() == "mine"


@pytest.mark.parametrize("name", ["a.html", "A.HTM", "v1.0/page"])
def test_the_names_that_a_page_may_have(name, tmp_path):
    (tmp_path / "v1.0").mkdir()
    Case(6).replay().save(tmp_path / name)
    assert (tmp_path / name).read_text(encoding="utf-8").startswith("<!DOCTYPE html>")


def test_the_replay_of_a_live_game_opens_where_it_stands():
    game = Case(6).game()
    assert "crashed" in repr(game.replay())
    game.advance(3)
    assert repr(game.replay()).startswith("<Replay alive at second 3,")
    assert "<title>Snake on 6 x 6: alive at second 3" in game.replay().to_html()
    game.run()
    assert repr(game.replay()) == repr(Case(6).replay())
