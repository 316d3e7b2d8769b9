"""`check` on one ordinary solution, edited into each mistake. It runs in-process, for speed."""

import pytest
from helpers import right, said
from oracle import SAMPLES, Oracle, play

from snake_dummy import Case, CaseError, check, generate, simulate, suite, wrong_answers
from snake_dummy._check.cases.tricky import TRICKY
from snake_dummy._puzzle.mistakes import MISTAKES

LOOK, EAT, TURN = "if snake[r][c]:", "        apple[r][c] = False", "turns[0][0] == t:"
PLACE, WALLS, TICK = "apple[r][c] = True", "1 <= r <= n and 1 <= c <= n", "    t += 1\n"
SET_UP = {"body = ": "fed = tr = tc = 0; body = "}
NAMED = [
    ("apple-not-removed", {EAT: "        pass"}),
    ("apple-not-removed", {EAT: "        pass", LOOK: "if snake[r][c] and not apple[r][c]:"}),
    ("tail-moves-first", {LOOK: "if snake[r][c] and (r, c) != body[0]:"}),
    ("tail-never-leaves", {"snake[tr][tc] = False": "pass"}),
    ("start-cell-not-body", {"snake[1][1] = True": ""}),
    ("start-cell-not-body", {LOOK: "if (r, c) in list(body)[t == len(body):]:"}),
    (
        "apple-cell-not-body",
        {"    snake[r][c] = True": "    snake[r][c] = fed != t", EAT: EAT + "; fed = t", **SET_UP},
    ),
    ("never-grows", {LOOK: "if False:"}),
    ("never-grows", {"if apple[r][c]:": "if False:"}),
    ("row-col-swapped", {PLACE: "apple[c][r] = True"}),
    ("apples-off-by-one", {PLACE: "apple[r - 1][c - 1] = True"}),
    ("apples-off-by-one", {PLACE: "apple[r + 1][c + 1] = True"}),
    ("apples-off-by-one", {PLACE: "apple[r + 1][c + 1] = True", "n + 2": "n + 1"}),
    ("left-right-swapped", {'== "D"': '== "L"'}),
    ("turns-off-by-one", {TURN: "turns[0][0] == t - 1:"}),
    ("turns-off-by-one", {TURN: "turns[0][0] == t + 1:"}),
    ("relative-times", {"(int(x), letter)": "(int(x) + (turns[-1][0] if turns else 0), letter)"}),
    ("never-turns", {TURN: "turns[0][0] == str(t):"}),
    ("stops-after-last-turn", {"while True:": "while turns:"}),
    ("stops-after-last-turn", {TICK: TICK + "    if not turns: break\n"}),
    ("time-off-by-one", {"print(t)": "print(t - 1)"}),
    ("time-off-by-one", {"print(t)": "print(t + 1)"}),
    ("wall-off-by-one", {WALLS: "0 <= r <= n and 0 <= c <= n"}),
    ("wall-off-by-one", {WALLS: "1 <= r < n and 1 <= c < n"}),
    ("wall-off-by-one", {WALLS: "0 <= r < n and 0 <= c < n"}),
    ("wall-off-by-one", {WALLS: "1 <= r <= n + 1 and 1 <= c <= n + 1"}),
]
UNNAMED = {
    "a mistake but for one board": {"print(t)": "print(t + (n != 60))"},
    "one wall only": {WALLS: "0 <= r <= n and 1 <= c <= n"},
    "board of 99": {"n + 2": "100"},
    "short clock": {"while True:": "while t < 9999:"},
    "table of seconds too short": {"turns.append(": "[0][int(x) // 10000] or turns.append("},
    "room for 99 apples": {PLACE: "apple[r][c] = _ < 99"},
    "room for 99 turns": {"turns = deque()": "turns = deque(maxlen=99)"},
    "body of 99": {"deque([(1, 1)])": "deque([(1, 1)], maxlen=99)"},
    "three-digit seconds": {"int(x)": "int(x[:3])"},
    "turns sorted as text": {"body = ": "turns = deque(sorted(turns, key=str)); body = "},
    "negative heading": {"(d - 1) % 4": "d - 1"},
    "no turn while eating": {EAT: EAT + "; fed = t", TURN: "turns[0][0] == t != fed:", **SET_UP},
    "start cell stays body": {"snake[tr][tc] = False": "snake[tr][tc] = (tr, tc) == (1, 1)"},
    "tail is a second late": {LOOK: "if snake[r][c] or (r, c) == (tr, tc):", **SET_UP},
    "far corner has no apple": {PLACE: "apple[r][c] = (r, c) != (100, 100)"},
}


def edited(edits):
    code = compile(right("py", edits), "solution.py", "exec")

    def solution(n, apples, turns):
        case = Case(n, apples, turns)
        assert case.within_contest_limits
        assert (apples, turns) == (list(case.apples), list(case.turns))
        printed = []
        exec(code, {"input": iter(str(case).splitlines()).__next__, "print": printed.append})
        return printed[0]

    return solution


def test_a_right_solution_passes():
    report = check(edited({}))
    assert (bool(report), report.passed, report.verdict) == (True, True, "AC")
    assert (report.cases_run, report.case, report.mistake) == (200, None, None)


def test_every_mistake_is_tried():
    assert {name for name, _ in NAMED} == set(MISTAKES)


@pytest.mark.parametrize(("name", "edits"), NAMED)
def test_a_named_mistake_is_caught_shrunk_and_named(name, edits):
    solution = edited(edits)
    report = check(solution)
    assert (bool(report), report.verdict, report.mistake) == (False, "WA", name)
    n, apples, turns = report.case
    assert report.expected == play(n, apples, turns)[0]
    assert str(report.expected) != report.actual == str(solution(n, list(apples), list(turns)))
    assert len(str(report.case).splitlines()) <= 14
    assert f"solution({n}, {list(apples)}, {list(turns)})" in str(report)
    assert (report.second is None) == (name == "time-off-by-one")


@pytest.mark.parametrize(("name", "edits"), NAMED[::3])
@pytest.mark.slow
def test_a_large_case_of_the_users_shrinks_as_well(name, edits):
    own = generate(60, seed=5, n=(20, 100), turn_count=(50, 100))
    report = check(edited(edits), cases=own)
    assert report.mistake == name
    assert len(str(report.case).splitlines()) <= 14


@pytest.mark.parametrize("fault", UNNAMED)
@pytest.mark.slow
def test_other_faults_are_caught_and_not_named(fault):
    report = check(edited(UNNAMED[fault]))
    assert (report.passed, report.mistake) == (False, None)
    assert "AssertionError" not in report.actual


def test_the_report_says_where_the_games_part():
    report = check(edited(NAMED[2][1]))
    assert report.case == Case(2, [(1, 2), (2, 2), (2, 1)], {1: "D", 2: "D", 3: "D"})
    assert (report.second, report.line, report.clue, report.warnings) == (4, None, None, ())
    assert "At second 4 the snake crashes at (1, 1), but `r, c` goes there" in said(report)
    assert len(str(report).splitlines()) < 35


LEAVES_APPLES, SWAPS, LATE = (
    {EAT: "        pass"},
    {'== "D"': '== "L"'},
    {"print(t)": "print(t + 1)"},
)
TAIL_FIRST = {LOOK: "if (r, c) in list(body)[1:]:"}


@pytest.mark.parametrize(
    ("edits", "names"),
    [
        (LEAVES_APPLES | TAIL_FIRST, "apple-not-removed tail-moves-first"),
        (SWAPS | LEAVES_APPLES, "apple-not-removed left-right-swapped"),
        (SWAPS | {"snake[1][1] = True": ""}, "start-cell-not-body left-right-swapped"),
        (
            {PLACE: "apple[c][r] = True", TURN: "turns[0][0] == t - 1:"} | LATE,
            "row-col-swapped turns-off-by-one time-off-by-one",
        ),
        (SWAPS | TAIL_FIRST | LATE, "tail-moves-first left-right-swapped time-off-by-one"),
    ],
)
@pytest.mark.slow
def test_several_mistakes_at_once(edits, names):
    report = check(edited(edits))
    assert (report.mistakes, report.mistake) == (tuple(names.split()), names.split()[0])


@pytest.mark.slow
def test_passing_through_itself_is_said_only_where_it_does():
    assert "pass through its own body" not in said(check(edited(NAMED[0][1])))
    assert "pass through its own body" in said(check(edited(NAMED[1][1])))


@pytest.mark.parametrize(("constant", "walls"), [(1, True), (9, False)])
def test_one_answer_to_everything_gets_no_other_name(constant, walls):
    report = check(lambda n, apples, turns: constant)
    assert (report.mistakes, "near walls" in said(report)) == (("same-answer",), walls)


def test_the_first_fifteen_cases_catch_every_variant():
    right_answers = [play(*case)[0] for case in suite(15)]
    for key, answers in wrong_answers(suite(15)).items():
        assert answers.tolist() != right_answers, key


def test_our_cases_are_tried_however_many_come_first():
    own = [Case(5, [], {1: "D"})] * 200
    assert check(edited(LEAVES_APPLES), cases=own).mistake == "apple-not-removed"
    assert check(simulate, cases=own).cases_run == 253


def test_a_step_that_fails_is_left_out_and_logged(monkeypatch, caplog):
    monkeypatch.undo()
    monkeypatch.setattr("snake_dummy._check.explain.watch.record", lambda *_: 1 / 0)
    monkeypatch.setattr("snake_dummy._check.explain.clues.events.traits", lambda *_: 1 / 0)
    assert "The games part at second 4" in said(check(edited(NAMED[2][1])))
    report = check(edited(UNNAMED["negative heading"]))
    assert (report.verdict, report.clue, report.second) == ("RE", None, None)
    assert "find_a_clue was left out" in caplog.text


def test_the_order_of_cases_and_the_count():
    def given(**options):
        cases = []
        report = check(lambda *case: cases.append(Case(*case)) or simulate(*case), **options)
        assert report.cases_run == len(cases)
        return cases

    own = [Case(5, [], {1: "D"}), (6, [], ["2 D"]), "7 0 1 3 D"]
    assert [case.n for case in given(cases=own, count=5)] == [5, 6, 7, 6, 10]
    assert len(given(cases=own, count=1)) == 3
    assert given()[: 3 + len(TRICKY)] == [Case(*case) for case in SAMPLES] + list(TRICKY.values())
    assert given(seed=1) == suite(seed=1) != given(seed=2)


@pytest.mark.parametrize(
    ("solution", "verdict", "shown"),
    [
        (lambda n, apples, turns: None, "WA", "must return the second"),
        (lambda n, apples, turns: 1 // 0, "RE", "ZeroDivisionError"),
        (lambda n, apples, turns: exit(3), "RE", "SystemExit: 3"),
    ],
)
def test_functions_that_give_no_number(solution, verdict, shown):
    report = check(solution)
    assert (report.verdict, report.cases_run, report.case.n) == (verdict, 1, 2)
    assert shown in str(report)


@pytest.mark.parametrize(
    ("options", "error", "message"),
    [
        ({"cases": [Case(101, [], {1: "D"})]}, CaseError, r"cases\[0\]: .*limits.*n is 101"),
        ({"cases": [Case(5, [], {10_001: "D"})]}, CaseError, "second 10,001"),
        ({"memory": 0}, ValueError, "memory"),
        ({"lang": "fr"}, ValueError, "lang"),
        ({"solution": "n = int(input())\nprint(n)"}, ValueError, "Source"),
        ({"solution": "print(9)"}, ValueError, "Source"),
        ({"cases": [(5, [(9, 9)], [])]}, CaseError, r"cases\[0\]: apples\[0\]"),
        ({"count": 0}, ValueError, "count"),
        ({"timeout": 0}, ValueError, "timeout"),
        ({"solution": 5}, TypeError, "solution"),
        ({"solution": "solution.go"}, ValueError, r"\.py, \.c"),
        ({"solution": "missing.py"}, FileNotFoundError, "missing.py"),
        ({"solution": ["no-such-program"]}, FileNotFoundError, "no-such-program"),
    ],
)
def test_bad_arguments(options, error, message):
    with pytest.raises(error, match=message):
        check(**{"solution": simulate} | options)


def test_the_suite_reaches_the_contests_extremes():
    endings = {name: play(*case) for name, case in TRICKY.items()}
    assert all(case.within_contest_limits for case in TRICKY.values())
    for n in 2, 100:
        cells = [endings[name][2] for name, case in TRICKY.items() if case.n == n]
        assert {0, n + 1} <= {row for row, _ in cells} & {col for _, col in cells}
    assert {0, 100} <= {len(case.apples) for case in TRICKY.values()}
    assert {1, 100} <= {len(case.turns) for case in TRICKY.values()}
    assert max(ending[0] for ending in endings.values()) == 10_000
    assert endings["latest bite"][:2] == (9_801, "body")
    for name, ending in endings.items():
        if "bite" in name or "miss" in name:
            assert (ending[1] == "body") == ("bite" in name), name

    biter = Oracle(*TRICKY["100 long, bites its tail"])
    while biter.step():
        pass
    assert (len(biter.body), biter.outcome[2]) == (100, biter.body[-1])
    misser, tails = Oracle(*TRICKY["101 long, just misses its tail"]), []
    while misser.step() and misser.body[0] not in tails[-2:-1]:
        tails.append(misser.body[-1])
    assert (len(misser.body), misser.outcome) == (101, None)


def test_a_zip_is_pointed_to_grade(save):
    with pytest.raises(ValueError, match="give it to `grade`"):
        check(save("", "class.ZIP"))
