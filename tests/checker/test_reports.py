"""What reports say of programs with the faults that people make, and what they must not say."""

import re

import pytest
from helpers import NEEDS, ROOT, need_program, right, said

from snake_dummy import Source, check, grade
from snake_dummy._words import Words

SOLUTIONS = ROOT / "tests" / "solutions"
LATE = "only after the last turn"
# The names, what the report says, and what it does not.
REPORTS = {
    "one-too-high-by-chance.py": ("", [], ["too high"]),
    "turn-count-as-time.py": ("", [], ["too high"]),
    "hard-coded-case.py": ("", ["wrong - The file never reads standard input"], ["at line"]),
    "work-queue.java": ("", [], ["`todo` holds"]),
    "last-leg-no-growth.java": ("never-grows", [LATE], ["Lines that ran", "never runs into"]),
    "wall-test-reversed.py": ("same-answer", ["safe on that cell", "line 20 was never true"], []),
    "count-and-tail.py": ("", ["On the case below, `r, c` follows"], ["only the count"]),
    "last-leg-bound.py": ("stops-too-early", [LATE, "about second n * n."], []),
    "last-leg-bound-prints.py": ("stops-too-early", [LATE, "about second n."], []),
    "last-leg-cap.cpp": ("stops-too-early", [LATE], []),
    "last-leg-cap-prints.cpp": ("stops-too-early", [LATE], []),
    "tail-not-cleared.cpp": ("tail-never-leaves", [], [LATE, "and yours 2"]),
    "marks-before-testing.py": ("tail-never-leaves", ["line 24 was never true"], ["Lines that"]),
    "apples-of-another-type.py": ("never-grows", ["line 23 was never true"], ["keep its tail"]),
    "no-equals.java": ("never-grows", ["line 24 was never true", "by identity"], []),
    "recursion-limit.py": ("", ["one call for each second", "recursion limit"], ["at line"]),
    "glued-debug-mark.cpp": ("extra-output", ["Apart from this it passes all"], ["right game"]),
    "panic.rs": ("", ["line 3: index out of bounds"], ["RUST_BACKTRACE"]),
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
    assert len(str(report).splitlines()) <= (14 if mistakes == "extra-output" else 45)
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


def test_a_function_has_its_tests_watched_and_gets_its_code_back():
    def solve(n, apples, turns):
        body, down, right, time = [(1, 1)], 0, 1, 0
        while True:
            time += 1
            head = body[-1][0] + down, body[-1][1] + right
            if min(head) < 1 or max(head) > n or head in body:
                return time
            body = [*body, head] if list(head) in apples else [*body[1:], head]
            if letter := dict(turns).get(time):
                down, right = (right, -down) if letter == "D" else (-right, down)

    code = solve.__code__
    assert re.search(r"never true, [^.]*: `list\(head\) in apples`", said(check(solve)))
    assert solve.__code__ is code


@pytest.mark.parametrize(
    "path",
    [
        pytest.param(path, id=path.name, marks=pytest.mark.slow)
        for path in sorted((SOLUTIONS / "styles").iterdir())
        if path.is_file()
    ],
)
@pytest.mark.slow
def test_a_right_program_has_no_test_that_is_stuck(path):
    """Only its answer is spoilt here, so that its tests are watched."""
    need_program(NEEDS.get(path.suffix[1:], "python3"))
    text = re.sub(r"\b(print(?:ln)?)\((?=\w)", r"\1(7 + ", path.read_text())
    text = text.replace("return time", "return 7 + time") if text == path.read_text() else text
    report = check(Source(text, path.suffix), timeout=30)
    assert (report.verdict, "was never" in said(report)) == ("WA", False)


@pytest.mark.parametrize("language", ["py", "cpp", "java", "js", "rs", "kt"])
def test_code_with_no_language_is_taken_for_what_it_plainly_is(language):
    text = (SOLUTIONS / f"right.{language}").read_text()
    for reply in text, f"Here it is:\n```\n{text}```", f"```text\n{text}```":
        assert Source(reply).language == language
    assert Source(text, "py").language == "py"


@pytest.mark.parametrize(
    ("addition", "language"),
    [
        ("int *cell(void) { int *made = malloc(4); return made; }", "c"),
        ("int *cell(void) { return calloc(1, 4); }", "c"),
        ("int moved(int old) { int new = old + 1; return new; }", "c"),
        ("int *cell() { return (int *) malloc(4); }", "cpp"),
        ("bool same(int &a) { int *b = new int(a); return a == *b; }", "cpp"),
        ("struct Cell { Cell(Cell &) = delete; };  // int *made = malloc(4);", "cpp"),
        ("template <class, class> struct Pair;", "cpp"),
    ],
)
def test_code_with_no_language_is_c_only_where_cpp_would_refuse_it(addition, language):
    need_program("g++")
    source = Source(f"#include <stdlib.h>\n{(SOLUTIONS / 'right.c').read_text()}\n{addition}\n")
    assert (source.language, check(source, count=3).verdict) == (language, "AC")


def test_a_block_in_another_language_is_not_run():
    source = Source("```go\npackage main\nfunc main() {}\n```")
    assert "not run" in str(check(source))
    with pytest.warns(UserWarning, match="tagged as go"):
        assert "not run" in str(grade([source]))
    assert check(Source(f"```go\nfunc main() {{}}\n```\n```\n{right()}```"), count=3).passed


def test_counts_read_well():
    words = Words("en")
    assert words("report.no_time", seconds=1.0) == "no answer after 1 second"
    assert words("report.no_time", seconds=0.5) == "no answer after 0.5 seconds"
    assert (
        words("grades.summary", passed=1, count=1, cases=1)
        == "1 of 1 solutions passed the one case."
    )
