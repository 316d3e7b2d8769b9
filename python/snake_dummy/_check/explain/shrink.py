"""Making a failing case small enough to follow, and never leaving the contest's limits."""

from bisect import bisect_left
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import pairwise
from typing import NamedTuple

from snake_dummy._check.explain.habits.logic import Logic
from snake_dummy._check.explain.name.candidates import Candidates
from snake_dummy._check.explain.probe import Budget, Judged, Probe
from snake_dummy._check.process.verdicts import OVER_A_LIMIT, Attempt
from snake_dummy._check.report.findings import Finding, WithoutHabits
from snake_dummy._native import Case, CaseError
from snake_dummy._puzzle.geometry import Cell

Turn = tuple[int, str]
Sketch = tuple[int, Sequence[Cell], Sequence[Turn]]  # may not be a valid case

# Most cases need under 200 runs. The seconds stop only a slow solution, so that for any other the
# result does not depend on the machine.
RUNS = 500
SECONDS = 12
TIME_OUTS = 4


def size(case: Case) -> tuple[int, int, int]:
    """The lines of its text come first."""
    return 3 + len(case.apples) + len(case.turns), case.n, sum(second for second, _ in case.turns)


class Example(NamedTuple):
    shown: Attempt | None  # the run for the report: of the solution as it is, in a plain process
    failure: Attempt | None  # the one to explain, with its habits set aside
    probe: Probe | None  # None if its answers have turned out to vary
    findings: tuple[Finding, ...] = ()

    @property
    def shown_failure(self) -> Attempt | None:
        """`failure`, if it is on the case that the report shows."""
        is_shown = self.failure and self.shown and self.failure.case == self.shown.case
        return self.failure if is_shown else None


def smallest_example(judged: Judged, logic: Logic, candidates: Candidates | None) -> Example | None:
    """A smaller case is shown only if it fails again as a judge would run it."""
    first = judged.failure
    # A function's first call has waited so long already that the verdict should not wait more.
    if not first or first.run.allowed or not (logic.probe or logic.habits):
        return None
    failure = logic.first_failure(judged)
    if logic.probe and failure:
        smallest = shrink(_smallest_explained(failure, logic.probe, candidates), logic.probe)
    else:  # the habit is all that is wrong
        smallest = shrink(first, logic.as_given)
    again = first if smallest.case == first.case else judged.subject.confirm(smallest.case)
    if logic.habits and failure:
        found = WithoutHabits.of(smallest)
        return Example(again, smallest, logic.probe, (found,)) if again.verdict != "AC" else None
    if smallest.verdict in OVER_A_LIMIT and again.verdict != smallest.verdict:
        return None  # it only needed the whole time
    if varies := judged.subject.nondeterminism(smallest, again, judged.judgement.attempts[:3]):
        return Example(first, None, None, (varies,))
    return Example(again, smallest if failure else None, logic.probe)


def _smallest_explained(failure: Attempt, probe: Probe, candidates: Candidates | None) -> Attempt:
    """The suspects explain their wrong answers, so the smallest of those is the best example."""
    if not (candidates and candidates.suspects) or failure.answer is None:
        return failure
    wrong = (a for a in candidates.answers() if a.verdict == "WA" and a.answer is not None)
    repeated = (a for a in wrong if a.agrees_with(probe.seen.get(a.case, a)))
    return min(repeated, key=lambda attempt: size(attempt.case), default=failure)


def shrink(failure: Attempt, probe: Probe) -> Attempt:
    """The smallest case found that fails in the same way."""
    budget = Budget(SECONDS, RUNS, TIME_OUTS)

    def manner(attempt: Attempt) -> tuple[object, ...]:
        return attempt.verdict, attempt.run.ending, attempt.run.line, attempt.answer is None

    def improve(sketches: Callable[[Case], Iterator[Sketch]]) -> bool:
        nonlocal failure
        cases = _smaller_cases(failure.case, sketches)
        found = probe.ask(cases, budget, lambda attempt: manner(attempt) == manner(failure))
        failure = found or failure
        return found is not None

    before = None
    while failure is not before:
        before = failure
        for sketches in _leaps, _fewer_turns, _fewer_apples, _squeezed, _earlier_turns:
            while improve(sketches):
                pass
    return failure


def _smaller_cases(case: Case, sketches: Callable[[Case], Iterator[Sketch]]) -> list[Case]:
    cases = []
    for sketch in sketches(case):
        with suppress(CaseError):
            cases.append(Case(*sketch))
    limit = size(case)
    return [c for c in dict.fromkeys(cases) if c.within_contest_limits and size(c) < limit]


def _stretches(count: int) -> Iterator[tuple[int, int]]:
    """Stretches of a list to leave out: all of it, then halves, and so on down to single items."""
    length = 1 << count.bit_length()
    while length:
        yield from ((start, min(count, start + length)) for start in range(0, count, length))
        length //= 2


def _leaps(case: Case) -> Iterator[Sketch]:
    """The smallest case of all, and this one without what plays no part in the right game."""
    game = case.game()
    end = game.run().time
    uneaten = game.apples
    eaten = [apple for apple in case.apples if apple not in uneaten]
    made = [turn for turn in case.turns if turn[0] < end] or case.turns[:1]
    yield 2, [], [(1, "D")]
    yield case.n, eaten, made
    yield case.n, case.apples, made
    yield case.n, eaten, case.turns


def _fewer_apples(case: Case) -> Iterator[Sketch]:
    for start, stop in _stretches(len(case.apples)):
        yield case.n, case.apples[:start] + case.apples[stop:], case.turns


def _fewer_turns(case: Case) -> Iterator[Sketch]:
    n, apples, turns = case
    laps = [(start, start + 4) for start in range(len(turns) - 4)]
    for start, stop in sorted([*_stretches(len(turns)), *laps], key=lambda s: s[0] - s[1]):
        if stop < len(turns):  # cut their time out too
            yield n, apples, turns[:start] + _sooner(turns[stop:], turns[stop][0] - turns[start][0])
        yield n, apples, turns[:start] + turns[stop:]


def _earlier_turns(case: Case) -> Iterator[Sketch]:
    n, apples, turns = case
    for index, (before, second) in enumerate(pairwise([0, *(second for second, _ in turns)])):
        slack = second - before - 1
        for by in slack, slack // 2, 1:
            yield n, apples, turns[:index] + _sooner(turns[index:], by)


def _sooner(turns: Sequence[Turn], by: int) -> tuple[Turn, ...]:
    return tuple((second - by, letter) for second, letter in turns)


def _squeezed(case: Case) -> Iterator[Sketch]:
    """The same game with rows and columns taken out in which nothing happens."""
    game = case.game()
    corners = [(1, 1)]
    for second, _ in case.turns:
        if game.advance(second - game.time):
            corners.append(game.head)
    rows, cols = (
        sorted(set(range(2, case.n + 1)) - {cell[axis] for cell in [*corners, *case.apples]})
        for axis in (0, 1)
    )
    count = min(len(rows), len(cols))
    while count:
        yield _without_lines(case, corners, rows[:count], cols[:count])
        yield _without_lines(case, corners, rows[-count:], cols[-count:])
        count //= 2
    yield _without_lines(case, corners, rows, [])
    yield _without_lines(case, corners, [], cols)
    for n in case.n // 2, case.n - 1:
        yield n, [apple for apple in case.apples if max(apple) <= n], case.turns


def _without_lines(case: Case, corners: list[Cell], rows: list[int], cols: list[int]) -> Sketch:
    def moved(cell: Cell) -> Cell:
        return cell[0] - bisect_left(rows, cell[0]), cell[1] - bisect_left(cols, cell[1])

    turns = []
    time = 0
    saved = 0
    for (start, stop), (second, letter) in zip(
        pairwise(map(moved, corners)), case.turns, strict=False
    ):
        time += abs(stop[0] - start[0]) + abs(stop[1] - start[1])
        turns.append((time, letter))
        saved = second - time
    unused = _sooner(case.turns[len(turns) :], saved)
    return case.n - min(len(rows), len(cols)), list(map(moved, case.apples)), [*turns, *unused]
