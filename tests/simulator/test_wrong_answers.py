"""`wrong_answers` against programs that really have each mistake, and against a plain player."""

import pytest
import wrong_player
from helpers import posix_only, python
from hypothesis import given
from hypothesis import strategies as st
from strategies import raw_cases

from snake_dummy import Case, CaseError, evaluate, generate, suite, wrong_answers
from snake_dummy._native import wrong_answer, wrong_game
from snake_dummy._puzzle.mistakes import WAYS, Bound, Quirks, together

PROGRAM = """
def solve(n, listed, turns):
    apples = {(r, c) for r, c in listed}
    due = {second: letter for second, letter in turns}
    body, snake = [(1, 1)], {(1, 1)}
    r, c, down, right, t = 1, 1, 0, 1, 0
    while True:
        letter = due.pop(t, None)
        if letter:
            down, right = (right, -down) if letter == "D" else (-right, down)
        t += 1
        r, c = head = r + down, c + right
        if not (1 <= r <= n and 1 <= c <= n):
            return t
        eats = head in apples
        if head in snake:
            return t
        if eats:
            apples.remove(head)
        else:
            tail = body.pop(0)
            snake.discard(tail)
        body.append(head)
        snake.add(head)
"""
BITE, WALLS, APPLES = "if head in snake:", "1 <= r <= n and 1 <= c <= n", "{(r, c) for"
KEEPS = {"apples.remove(head)": "pass"}
HIDES = {BITE: "if head in snake and not eats:"}
WIPES = {"snake.discard(tail)": "snake.discard(tail); apples.discard(tail)"}
UP_LEFT, EARLY = {APPLES: "{(r - 1, c - 1) for"}, {"{second:": "{second - 1:"}
EDITS = {
    "apple-not-removed": KEEPS,
    "apple-not-removed/hides-body": KEEPS | HIDES,
    "apple-not-removed/hides-body-in-a-list": KEEPS | {BITE: "if head in body and not eats:"},
    "apple-not-removed/until-the-tail-passes": KEEPS | HIDES | WIPES,
    "tail-moves-first": {BITE: "if head in snake and (eats or head != body[0]):"},
    "tail-moves-first/always": {BITE: "if head in snake - {body[0]}:"},
    "tail-moves-first/always-in-a-list": {BITE: "if head in body[1:]:"},
    "tail-never-leaves": {"snake.discard(tail)": "pass"},
    "start-cell-not-body": {"{(1, 1)}": "set()"},
    "start-cell-not-body/in-a-list": {"[(1, 1)]": "[None]", BITE: "if head in body:"},
    "apple-cell-not-body": {"snake.add(head)": "eats or snake.add(head)"},
    "never-grows": {"head in apples": "False"},
    "never-grows/no-collision": {BITE: "if False:"},
    "row-col-swapped": {APPLES: "{(c, r) for"},
    "apples-off-by-one": {APPLES: "{(r + 1, c + 1) for"},
    "apples-off-by-one/up-left": UP_LEFT,
    "apples-off-by-one/down": {APPLES: "{(r + 1, c) for"},
    "apples-off-by-one/right": {APPLES: "{(r, c + 1) for"},
    "apples-off-by-one/up": {APPLES: "{(r - 1, c) for"},
    "apples-off-by-one/left": {APPLES: "{(r, c - 1) for"},
    "apples-off-by-one/lost-under-the-start": UP_LEFT | {"in listed}": "in listed} - {(1, 1)}"},
    "apples-off-by-one/covers-the-start": UP_LEFT | HIDES | WIPES,
    "left-right-swapped": {'== "D"': '== "L"'},
    "turns-off-by-one": EARLY,
    "turns-off-by-one/late": {"{second:": "{second + 1:"},
    "turns-off-by-one/first-lost": EARLY | {"if letter:": "if letter and t:"},
    "turns-off-by-one/all-lost": EARLY | {"if letter:": "if letter and turns[0][0] > 1:"},
    "relative-times": {"{second:": "{sum(s for s, _ in turns if s <= second):"},
    "never-turns": {"due.pop(t, None)": "due.pop(str(t), None)"},
    "stops-after-last-turn": {"        t += 1": "        if not due: return t\n        t += 1"},
    "stops-after-last-turn/a-second-later": {"t += 1": "t += 1\n        if not due: return t"},
    "time-off-by-one": {"return t": "return t - 1"},
    "time-off-by-one/high": {"return t": "return t + 1"},
    "wall-off-by-one": {WALLS: "1 <= r < n and 1 <= c < n"},
    "wall-off-by-one/far-out": {WALLS: "1 <= r <= n + 1 and 1 <= c <= n + 1"},
    "wall-off-by-one/near-out": {WALLS: "0 <= r <= n and 0 <= c <= n"},
    "wall-off-by-one/near-out-far-in": {WALLS: "0 <= r < n and 0 <= c < n"},
    "wall-off-by-one/both-out": {WALLS: "0 <= r <= n + 1 and 0 <= c <= n + 1"},
}
CASES = [
    *suite(45),
    *generate(1200, n=(2, 5), apple_count=(0, 12), turn_count=(0, 25)),
    *generate(20, turn_count=0),
    *generate(20, n=(2, 9), apple_count=0),
    *generate(20, n=(120, 140), turn_count=(5, 20)),
    Case(1),
]


@pytest.mark.parametrize("key", WAYS)
def test_each_key_agrees_with_a_program_that_has_the_mistake(key):
    text, program = PROGRAM, {}
    for old, new in EDITS[key].items():
        assert old in text
        text = text.replace(old, new)
    exec(text, program)
    answers = wrong_answers(CASES)[key]
    assert answers.dtype == "int64"
    assert answers.tolist() == [program["solve"](*case) for case in CASES]
    assert (answers != evaluate(CASES).time).any()


BOUNDS = st.builds(
    Bound,
    st.integers(0, 2),
    st.integers(0, 2),
    st.integers(-3, 30),
    st.booleans(),
    st.sampled_from([None, 0, 1]),
    st.booleans(),
)
ONE_WAY = st.sampled_from(list(WAYS.values())) | BOUNDS.map(lambda bound: Quirks(gives_up=bound))
LATE_WAY = st.sampled_from([way for key, way in WAYS.items() if "turn" not in key]).map(
    lambda way: Quirks(after_last_turn=way)
)


@given(raw_cases(), st.lists(st.lists(ONE_WAY | LATE_WAY, max_size=3), min_size=5, max_size=5))
def test_any_mistakes_together_agree_with_the_plain_player(raw, sets):
    case = Case(*raw)
    for quirks in map(together, sets):
        assert wrong_game(case, quirks) == list(wrong_player.moves(case, quirks))
        assert wrong_answer(case, quirks) == wrong_player.answer(case, quirks)


def test_the_answers_do_not_depend_on_the_threads_or_the_form():
    one, many = wrong_answers(CASES * 3, workers=1), wrong_answers(map(str, CASES * 3), workers=5)
    assert all((one[key] == many[key]).all() for key in WAYS)
    assert {len(answers) for answers in wrong_answers([]).values()} == {0}


@pytest.mark.parametrize("beyond", [Case(10_001), Case(9, [], {1_000_001: "D"})])
def test_a_case_beyond_the_limit_is_refused_by_its_position(beyond):
    assert wrong_answers([Case(10_000, [], {1_000_000: "D"})])["never-turns"].tolist() == [10_000]
    with pytest.raises(CaseError, match=r"cases\[1\]: .*up to 10,000"):
        wrong_answers([Case(3), beyond])


@posix_only
def test_ctrl_c_stops_it():
    code = """
        import itertools, os, signal, threading
        long = sd.Case(101, [], dict.fromkeys(range(100, 10**6, 100), "D"))
        sd.wrong_answers([])
        threading.Timer(0.2, os.kill, [os.getpid(), signal.SIGINT]).start()
        try:
            sd.wrong_answers(itertools.repeat(long))
        except KeyboardInterrupt:
            print("stopped")
    """
    assert python(code) == "stopped"
