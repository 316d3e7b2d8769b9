"""Habits, clues, sanitizers and the watcher; and that nothing false is said of mutants."""

import os
import re
import sys
from itertools import pairwise

import pytest
from helpers import ROOT, right, said
from oracle import Oracle, play

from snake_dummy import Case, Source, check, grade, simulate
from snake_dummy._check.solution.function import Function

sys.path.append(str(ROOT / "benchmarks"))
import instrumented
import mutants
import truth

LEAVES_APPLES = {"apple[r][c] = False": "pass"}
FEW = {"count": 20, "timeout": 30}


def line_of(text, part):
    return text[: text.index(part)].count("\n") + 1


@pytest.mark.parametrize(
    "edits",
    [{"    t += 1": "    t += 1; print('at', r, c)"}, {"print(t)": "print('time:', t)"},
     {"print(t)": "print(t); print('took', 3, 'ms')"}],
)  # fmt: skip
@pytest.mark.slow
def test_extra_output_is_set_aside(edits):
    report = check(Source(right("py", edits)), **FEW)
    assert (report.verdict, report.mistakes) == ("WA", ("extra-output",))
    assert "Apart from this it passes all 20 cases" in said(report)


@pytest.mark.slow
def test_a_mistake_behind_extra_output_and_runs_that_are_cut_off():
    edits = LEAVES_APPLES | {"    t += 1": "    t += 1; print('.' * 120)"}
    report = check(Source(right("py", edits)), count=53, timeout=30)
    assert report.mistakes == ("extra-output", "apple-not-removed")
    assert report.second == 5
    # Of the three longest games, its mistake ends the two with apples early.
    assert "cut off, and not judged: 1." in said(report)


@pytest.mark.parametrize(
    ("language", "old", "opens"),
    [
        ("py", "n = int", "import sys; sys.stdin = open('input.txt')\n"),
        ("py", "n = int", "import os, sys; sys.stdin = open(os.path.join('/no', 'such', 'x'))\n"),
        ("c", 'scanf("%d %d", &n', 'freopen("C:\\\\뱀\\\\in.txt", "r", stdin);\n'),
        ("java", "Scanner in", 'try { System.setIn(new java.io.FileInputStream("a/b.txt")); }'
         " catch (Exception e) { throw new Error(e); }\n"),
    ],
)  # fmt: skip
@pytest.mark.slow
def test_a_file_is_supplied_by_any_path(language, old, opens):
    text = right(language, {old: opens + old})
    report = check(Source(text, language), **FEW)
    assert (report.mistakes, report.line) == (("reads-a-file",), line_of(text, opens))
    assert "Apart from this it passes all 20 cases" in said(report)


@pytest.mark.slow
def test_a_mistake_behind_a_file_that_exists_and_is_left_alone(save):
    sample = save("9\n0\n1\n5 D\n", "input.txt")
    opens = f"import sys; sys.stdin = open({str(sample)!r})\n"
    report = check(save(opens + right("py", LEAVES_APPLES)), **FEW)
    assert (report.mistakes, report.line) == (("reads-a-file", "apple-not-removed"), 1)
    assert sample.read_text() == "9\n0\n1\n5 D\n"


def test_a_file_that_cannot_be_supplied_is_only_named():
    report = check([sys.executable, "-c", "open('no such file')"], **FEW)
    assert report.mistakes == ("reads-a-file",)
    assert "Apart from" not in said(report)


@pytest.mark.parametrize(
    "opens",
    [
        "import os, sys\nif os.path.exists('in.txt'): sys.stdin = open('in.txt')\n",
        "import sys\nopen('tmp', 'w').write(sys.stdin.read()); sys.stdin = open('tmp')\n",
    ],
)
@pytest.mark.slow
def test_a_guarded_or_a_scratch_file_is_no_habit(opens):
    text = opens + right("py", {"print(t)": "print(t + 1)"})
    assert check(Source(text), **FEW).mistakes == ("time-off-by-one",)


def turns_left_going_up(case):
    game = Oracle(*case)
    headings = [game.heading]
    while game.step():
        headings.append(game.heading)
    return (3, 2) in pairwise(headings)


@pytest.mark.parametrize(
    ("has", "event"),
    [
        (turns_left_going_up, "the snake turns left while heading up"),
        (lambda case: play(*case)[0] > 100, "the game lasts over 100 seconds"),
        (lambda case: play(*case)[2][1] == 0, "the snake hits the left wall"),
        (lambda case: 0 in play(*case)[2], "the snake hits the top or the left wall"),
        (lambda case: case.n > 50, "n is over 50"),
        (lambda case: not case.apples, "there are no apples"),
    ],
)
def test_a_clue_and_its_counts_are_true(has, event, monkeypatch):
    failed = {}

    def solve(*given):
        case = Case(*given)
        failed[case] = has(case) and (case.n + len(case.turns)) % 7 != 0
        return simulate(*case) + 1000 * failed[case]

    monkeypatch.setattr(Function, "recorded", lambda _, **__: None)  # the watcher asks more
    report = check(solve)
    passed = [case for case in failed if not failed[case]]
    counts = sum(failed.values()), sum(map(has, passed)), len(passed)
    sentence = "In all {} failing cases that we tried, {}. That is so in {} of {} passing cases."
    assert report.clue == sentence.format(counts[0], event, *counts[1:])


def test_apples_are_blamed_by_taking_them_away(monkeypatch):
    failed = {}

    def solve(*given):
        case = Case(*given)
        failed[case] = sum(map(sum, case.apples)) % 3 == 1
        return simulate(*case) + 1000 * failed[case]

    monkeypatch.setattr(Function, "recorded", lambda _, **__: None)
    clue = check(solve).clue
    passed = [case for case in failed if not failed[case]]
    counts = sum(failed.values()), sum(bool(case.apples) for case in passed), len(passed)
    assert clue.startswith(
        "In all {} failing cases that we tried, there are apples. That is so in {} of {} passing"
        " cases. With the apples taken away, it passed all 30".format(*counts)
    )


@pytest.mark.slow
def test_failing_a_straight_run_is_said_in_any_language():
    report = check(Source(right("c", {"right = 1,": "right = 2,"}), "c"), timeout=30)
    assert "runs straight to the wall" in said(report)
    assert report.clue is None


def test_there_is_no_clue_where_nothing_stands_out():
    report = check(lambda *case: simulate(*case) + 7 * (sum(map(ord, str(case))) % 4 == 0))
    assert (report.verdict, report.clue, report.mistakes) == ("WA", None, ())


@pytest.mark.slow
def test_a_sanitizer_gives_the_line():
    text = right("cpp", {"? 1 : 3": "? 1 : -1"})
    report = check(Source(text, "cpp"), timeout=30)
    assert report.line == line_of(text, "dr[d]")
    assert "index -1 out of bounds" in said(report)


def test_a_sanitizer_and_the_compiler_warn_on_a_pass():
    edits = {"turn[10002];": "turn[10002], last[100];\nint unused(int x) { if (x) return 1; }"}
    text = right("c", edits | {"    int down": "    last[n] = 0;\n    int down"})
    report = check(Source(text, "c"), count=3, timeout=30)
    assert (report.verdict, report.line) == ("AC", None)
    sanitizer, compiler = report.warnings
    assert re.match(rf"Line {line_of(text, 'last[n]')}, .*index 100 out of bounds", sanitizer)
    assert re.match(rf"Line {line_of(text, 'unused')}, .*non-void", compiler)


@pytest.mark.parametrize(
    ("style", "old", "new", "sentence"),
    [
        (
            "top_level",
            "[1, 0, -1, 0]",
            "[1, 0, 1, 0]",
            r"`nx, ny` puts the head at \(2, 3\).*In your code, \(2, 3\) is \(1, 2\)",
        ),
        ("head_first_list", "apples.remove(head)", "pass", "`snake` holds 4 cells, and the right"),
        ("loop_per_turn", "(-dc, dr)", "(dc, dr)", "`r, c` puts"),
        ("recursive", "way -= 1", "way -= 2", "`ny, nx` puts"),
        ("grid_only", "or grid[hi][hj] == 1", "or hi == 3", "your game ends with `hi, hj`"),
        ("with_a_class", "(0, -1)]", "(1, 0)]", "`y, x` puts"),
        ("end_of_a_deque", "= 0, 1, 0", "= 1, 1, 0", r"second 1 `snake\[-1\]` holds \(2, 2\)"),
        ("head_first_list", "(head) < 1", "(head) < 2", r"1 your game ends with `head` at \(1, 2"),
        ("loop_per_turn", "= 1, 1, 0,", "= 1, 2, 0,", r"second 1 .*`r, c` \w+ \(1, 3\)"),
        ("recursive", "not food[ny][nx]", "True", "`snake` holds 1 cell, and the right snake 2"),
        ("recursive", "go(ny, nx,", "go(ny, ny,", r"second 2 `ny, nx` puts the head at \(1, 2\)"),
        ("grid_only", "grid[ti][tj] = 0", "grid[ti][ti] = 0", "`grid` holds 2 cells"),
    ],
)
@pytest.mark.slow
def test_the_watcher_follows_each_style(style, old, new, sentence):
    text = (mutants.SOLUTIONS / "styles" / f"{style}.py").read_text().replace(old, new)
    report = check(Source(text), timeout=30)
    assert re.search(sentence, said(report))
    (game,) = instrumented.real_games(Source(text), [report.case])
    assert (report.second, report.line) == (truth.real_second(game), None)


@pytest.mark.parametrize(
    ("style", "old", "new", "sentence"),
    [
        ("with_a_class", "seconds += 1", "seconds += 0", "follows the right head all the way"),
        ("top_level", "(d + 1) % 4", "(d + 1) % 5", "follows the right head up to second 4"),
        ("grid_only", "grid[0][0] = 1", "grid[1][0] = 1", "second 3 your game ends with `hi, hj`"),
    ],
)
@pytest.mark.slow
def test_what_was_seen_is_said_without_a_second(style, old, new, sentence):
    text = (mutants.SOLUTIONS / "styles" / f"{style}.py").read_text().replace(old, new)
    report = check(Source(text), timeout=30)
    assert sentence in said(report)
    assert report.second is None


@pytest.mark.parametrize(
    "text", ["print(1)", "t = d = 0\nseen = [(t, d)]\nt += 1\nd = (d + 1) % 4\nprint(t)"]
)
@pytest.mark.slow
def test_a_program_with_no_snake_gets_no_second(text):
    report = check(Source(text), **FEW)
    assert (report.mistakes, report.second) == (("same-answer",), None)


@pytest.mark.slow
def test_every_style_is_right():
    right("java")
    assert all(grade(mutants.STYLES + mutants.JAVA_STYLES, count=53, timeout=30).values())


@pytest.mark.slow
def test_nothing_false_is_said_of_mutants():
    each = 3 if hasattr(os, "fork") else 1  # a process for each case takes ten times as long
    texts = [text for style in mutants.STYLES for text in mutants.mutants(style, each, seed=3190)]
    grades = grade(map(Source, texts), count=15, timeout=1)
    assert [truth.falsehoods(Source(texts[at]), grades[at]) for at in grades] == [[]] * len(texts)
    assert sum(report.second is not None for report in grades.values()) >= len(texts) / 2


@pytest.mark.slow
def test_a_wrong_start_is_not_named_for_the_mistakes_that_give_its_answers():
    text = (mutants.SOLUTIONS / "styles" / "head_first_list.py").read_text()
    report = check(Source(text.replace("[[1, 1]]", "[[1, 0]]")), timeout=30)
    assert (report.mistakes, report.second) == ((), 1)


@pytest.mark.slow
def test_a_mistake_that_only_fits_the_few_runs_that_answer_is_not_named():
    text = (mutants.SOLUTIONS / "styles" / "with_a_class.py").read_text()
    report = check(Source(text.replace("if (y + 1, x + 1)", "if (y + 1, x - 1)")), timeout=30)
    assert (report.verdict, report.mistakes) == ("RE", ())


@pytest.mark.slow
def test_a_snake_that_was_seen_to_go_on_is_not_said_to_stop():
    text = mutants.TWO_LOOPS.read_text().replace("True:\n    t += 1", "True:\n    t += 0")
    report = check(Source(text), timeout=30)
    assert (report.mistakes, report.second) == ((), None)
    assert "outlives its last turn" in report.clue
    assert "how the seconds are counted" in said(report)
    stops = check(Source(text.replace("while True:", "while False:")), timeout=30)
    assert stops.mistakes == ("stops-after-last-turn",)


@pytest.mark.slow
def test_no_clue_is_given_if_a_game_that_lacks_it_never_ends():
    text = (mutants.SOLUTIONS / "styles" / "with_a_class.py").read_text()
    source = Source(text.replace("appendleft((x, y))", "appendleft((x, x))"))
    assert truth.falsehoods(source, check(source, timeout=1)) == []


@pytest.mark.slow
@pytest.mark.parametrize(
    ("index", "warning"),
    [("n == 10 ? 7 : 0", "on another case"), ("n < 3 ? 7 : 0", "may not be why")],
)
def test_a_sanitizers_finding_that_is_not_the_cause_is_a_warning(index, warning):
    edits = {
        "char turn": "int seen[7], spare;\nchar turn",
        "        entered[r][c] = t": f"        spare += seen[{index}];\n        entered[r][c] = t",
        '%d\\n", t)': '%d\\n", t + (right < 0 && length > 1))',
    }
    report = check(Source(right("c", edits), "c"), timeout=30)
    assert (report.line, warning in " ".join(report.warnings)) == (None, True)
    assert "sanitizer" not in said(report).partition("Input")[0]
