"""What reports say of programs with the faults that people make, and what they must not say."""

import pickle
import re
import sys
import tempfile
from contextlib import suppress

import pytest
from helpers import NEEDS, ROOT, need_program, right, said

from snake_dummy import Source, check, grade
from snake_dummy._check.languages.hosts.last_test import LastTest
from snake_dummy._check.languages.hosts.recorder import Recorder
from snake_dummy._words import Words

SOLUTIONS = ROOT / "tests" / "solutions"
LATE = "only after the last turn"
# The names, what the report says, and what it does not.
REPORTS = {
    "one-too-high-by-chance.py": ("", [], ["too high"]),
    "turn-count-as-time.py": ("", [], ["too high", "once a turn is added"]),
    "hard-coded-case.py": ("", ["wrong - The file never reads standard input"], ["at line"]),
    "work-queue.java": ("", [], ["`todo` holds"]),
    "last-leg-no-growth.java": ("never-grows", [LATE], ["Lines that ran", "never runs into"]),
    "wall-test-reversed.py": ("same-answer", ["safe on that cell", "ended at line 20"], []),
    "count-and-tail.py": (
        "time-off-by-one",
        ["something else is wrong", "On the case below, `r, c` follows"],
        ["only the count"],
    ),
    "last-leg-bound.py": ("stops-too-early", [LATE, "about second n * n."], []),
    "last-leg-bound-prints.py": ("stops-too-early", [LATE, "about second n."], []),
    "last-leg-cap.cpp": ("stops-too-early", [LATE], []),
    "last-leg-cap-prints.cpp": ("stops-too-early", [LATE], []),
    "tail-not-cleared.cpp": ("tail-never-leaves", [], [LATE, "and yours 2"]),
    "marks-before-testing.py": ("tail-never-leaves", [], ["Lines that"]),
    "apples-of-another-type.py": ("never-grows", [], ["keep its tail"]),
    "no-equals.java": ("never-grows", ["by identity"], []),
    "recursion-limit.py": ("", ["one call for each second", "recursion limit"], ["at line"]),
    "glued-debug-mark.cpp": ("extra-output", ["Apart from this it passes all"], ["right game"]),
    "panic.rs": ("", ["line 3: index out of bounds"], ["RUST_BACKTRACE"]),
    "early-turn-and-body.c": ("turns-off-by-one", ["no apples", "something else is wrong"], []),
    "ends-early.py": ("", ["What we saw", "ended at line 10", "`plan = {1: 'L'}`"], ["only when"]),
    "first-step-down.py": ("same-answer", ["`row, col` at (1, 0)"], ["at (1, 2)"]),
    "last-leg-miscounts.cpp": ("", ["once a turn is added", "once the turns have run out"], []),
    "short-table.java": ("", ["at line 12", "Print the index"], ["What we saw"]),
    "start-cell-and-overread.cpp": ("start-cell-not-body", ["Line 22, found by"], ["What we saw"]),
}


@pytest.mark.parametrize("name", REPORTS)
@pytest.mark.slow
def test_what_a_report_says(name):
    need_program(NEEDS.get(name.partition(".")[2], "python3"))
    mistakes, present, absent = REPORTS[name]
    report = check(SOLUTIONS / "wrong" / name, timeout=30)
    assert (report.passed, " ".join(report.mistakes)) == (False, mistakes)
    assert [text for text in present if text not in said(report)] == []
    assert [text for text in absent if text in said(report)] == []
    above_the_fix = str(report).partition("- With this change")[0]
    assert len(above_the_fix.splitlines()) <= (14 if mistakes == "extra-output" else 45)
    page = report.to_html()
    marked = len(re.findall(r"<mark> *\d", page))
    assert (marked <= 5, "Marked: " in page) == (True, marked > 0)


def test_a_variable_named_open_or_input_reads_nothing():
    text = (SOLUTIONS / "variable_named_open.py").read_text()
    for name in "open", "input":
        assert check(Source(text.replace("open", name)), count=9, timeout=30).passed


def as_a_function(text):
    def solution(n, apples, turns):
        lines = [n, len(apples), *(f"{r} {c}" for r, c in apples), len(turns)]
        lines += [f"{second} {letter}" for second, letter in turns]
        printed = []
        try:
            exec(code, {"input": iter(map(str, lines)).__next__, "print": printed.append})
        except SystemExit:
            return printed[0]
        return printed[0]

    code = compile(text, "two_loops.py", "exec")
    return solution


@pytest.mark.parametrize(
    ("name", "old", "new"),
    [
        ("time-off-by-one", "print(t)", "print(t - 1)"),
        ("wall-off-by-one", "0 < r <= n and 0 < c <= n", "0 <= r < n and 0 <= c < n"),
        ("tail-moves-first", "(r, c) in body", "(r, c) in list(body)[1:]"),
        ("tail-never-leaves", "body.popleft()", "pass"),
        ("never-grows", " or (r, c) in body", ""),
        ("row-col-swapped", "(r, c) not in apples", "(c, r) not in apples"),
    ],
)
@pytest.mark.slow
def test_any_mistake_may_hold_only_after_the_last_turn(name, old, new):
    first, _, second = (SOLUTIONS / "styles/loop_per_turn.py").read_text().partition("while True:")
    assert old in second
    report = check(as_a_function(f"{first}while True:{second.replace(old, new)}"))
    assert (report.mistakes, LATE in said(report)) == ((name,), True)


@pytest.mark.slow
def test_silence_when_the_turns_run_out_is_named():
    text = (SOLUTIONS / "styles/loop_per_turn.py").read_text().partition("while True:")[0]
    assert check(Source(text), timeout=30).mistakes == ("stops-after-last-turn",)


WALL = "not (1 <= r <= n and 1 <= c <= n)"
ENDINGS = {
    "break": f"while True:\n MOVE\n if {WALL} or t == 3:\n  break\n",
    "one line": f"while True:\n MOVE\n if {WALL} or t == 3: break\n if t < 0: break\n",
    "flag": f"go = 1\nwhile go:\n MOVE\n if {WALL} or t == 3:\n  go = 0\n if t < 0:\n  pass\n",
    "else": f"while True:\n MOVE\n if not ({WALL} or t == 3):\n  pass\n else:\n  break\n",
    "call": f"def f():\n if {WALL} or t == 3:\n  return 1\nwhile 1:\n MOVE\n if f():\n  break\n",
    "loop": f"while not ({WALL} or t == 3):\n MOVE\n",
    "exit": f"while True:\n MOVE\n if {WALL} or t == 3:\n  print(t)\n  exit()\n",
}


def last_test_of(ending, save):
    text = f"n = 9\nr, c, t = 1, 1, 0\n{ending}print(t)".replace("MOVE", "c, t = c + 1, t + 1")
    path = str(save(text))
    with suppress(SystemExit), (recorder := Recorder(path, None, LastTest(path))):
        exec(compile(text, path, "exec"), {"exit": sys.exit})
    return text.split("\n"), next((e[1:] for e in recorder.events if e[0] == "ended"), None)


@pytest.mark.parametrize("name", ENDINGS)
def test_the_test_that_ends_a_game_is_found(name, save):
    lines, (line, _, held, values) = last_test_of(ENDINGS[name], save)
    assert ("t == 3" in lines[line - 1], held) == (True, name not in ("else", "loop"))
    assert values == "`r = 1`, `n = 9`, `c = 4`, `t = 3`"


@pytest.mark.parametrize(
    "ending",
    [
        "for _ in range(3):\n MOVE\n while True:\n  if t:\n   break\n",
        "def way():\n if t:\n  return 1\n"
        "try:\n while True:\n  MOVE\n  way()\n  [0, 0][t]\nexcept IndexError:\n pass\n",
    ],
)
def test_no_test_is_blamed_where_none_ends_the_game(ending, save):
    assert last_test_of(ending, save)[1] is None


@pytest.mark.parametrize("comparison", ['turns.get(t) == "D"', '!("D" != turns.get(t))'])
@pytest.mark.slow
def test_java_that_compares_a_letter_by_identity(comparison):
    text = right("java", {'turns.get(t).equals("D")': comparison})
    report = said(check(Source(text, "java"), timeout=30))
    assert "Line 25 compares a turn's letter with `==`" in report
    assert "uses `equals` passes" in report
    interned = text.replace("in.next())", "in.next().intern())").replace(
        "println(t", "println(1 + t"
    )
    assert "equals" not in said(check(Source(interned, "java"), timeout=30))


@pytest.mark.parametrize("language", ["py", "c", "java"])
@pytest.mark.slow
def test_spaces_from_a_web_page(language):
    text = right(language).replace("\n    ", "\n\u00a0\u00a0\u00a0\u00a0")
    report = check(Source(text, language), count=5, timeout=30)
    assert (report.verdict, "NewSize" in report.actual) == ("CE", False)
    assert all(words in said(report) for words in ("no-break spaces", "passes all 5 cases"))


@pytest.mark.parametrize("sandbox", [None, False])
def test_an_error_in_a_helper_gives_its_file_and_line(sandbox, save, tmp_path):
    save("def play(n):\n    steps = []\n    return steps[n]", "logic.py")
    path = save("import logic\nprint(logic.play(int(input())))")
    report = check(path, timeout=30, sandbox=sandbox)
    assert "error at line 3 of logic.py: IndexError" in said(report)
    assert (report.line, tempfile.gettempdir() in str(report)) == (2, False)


def test_a_function_of_three_arguments_that_reads_input():
    report = check(lambda n, apples, turns: int(input()))
    assert (report.verdict, "its case is in its arguments" in said(report)) == ("RE", True)


@pytest.mark.slow
def test_behind_a_habit_the_table_has_the_answer_of_the_text():
    edits = {"    scanf(": '    freopen("in.txt", "r", stdin); scanf('}
    text = right("c", edits).replace('printf("%d\\n", t)', 'printf("%d\\n", t > 4 ? t - 3 : t)')
    report = str(check(Source(text, "c"), timeout=30))
    answer = re.search(r"it answers (\d+)", " ".join(report.split()))[1]
    assert re.search(rf" {answer}  \(.*your answer", report)


@pytest.mark.parametrize(
    "reply",
    [
        "[PYTHON]\n{}[/PYTHON]",
        "<think>print(1)</think>\n<answer>\n{}</answer>",
        "<answer><code>{}</code></answer> It is <b>done</b>.",
        "<think>hm</think><answer>```python\n{}```</answer>",
        "First:\n```python\nfor _ in input(): print(1)\n```\nFixed: ```python\n{}``` That's it.",
        "I put it in ``` fences.\n```\n{}```",
    ],
)
def test_a_fence_counts_anywhere_and_so_do_tags(reply):
    assert Source(reply.format(right())) == Source(right())


@pytest.mark.parametrize("language", ["py", "cpp", "java", "js", "rs", "kt"])
def test_code_with_no_language_is_taken_for_what_it_plainly_is(language):
    text = (SOLUTIONS / f"right.{language}").read_text()
    for reply in text, f"Here it is:\n```\n{text}```", f"```text\n{text}```":
        assert Source(reply).language == language
    assert Source(text, "py").language == "py"


@pytest.mark.parametrize(
    "addition", ["int *cell(void) { return calloc(1, 4); }", "int this, private;", "int plain;"]
)
def test_code_with_no_language_that_is_no_cpp_is_tried_as_c(addition):
    need_program("g++")
    text = f"#include <stdlib.h>\n{(SOLUTIONS / 'right.c').read_text()}\n{addition}\n"
    assert check(pickle.loads(pickle.dumps(Source(text))), count=3).verdict == "AC"
    assert check(Source(text, "cpp"), count=3).passed == ("plain" in addition)


def test_a_block_in_another_language_is_not_run():
    source = Source("```go\npackage main\nfunc main() {}\n```")
    assert check(source).verdict == "not run"
    with pytest.warns(UserWarning, match="tagged as go"):
        assert "not run" in str(grade([source]))
    assert check(Source(f"```go\nfunc main() {{}}\n```\n```\n{right()}```"), count=3).passed


def test_counts_read_well():
    words = Words("en")
    assert words("report.no_time", seconds=1.0) == "no answer after 1 second"
    assert words("report.no_time", seconds=0.5) == "no answer after 0.5 seconds"
    assert (
        words("grades.solutions_passed", passed=1, count=1, cases=1)
        == "1 of 1 solutions passed the one case."
    )
