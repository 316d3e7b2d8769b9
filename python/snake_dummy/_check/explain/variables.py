"""Finding, by their values in games made for it, the variables that hold the head and the body."""

import re
from collections.abc import Iterator
from itertools import pairwise, permutations, takewhile
from typing import Any, NamedTuple

from snake_dummy._check.explain.recording import (
    FRAMES,
    Frame,
    Head,
    Path,
    Recording,
    Variable,
    as_pair,
)
from snake_dummy._check.languages.hosts.recorder import GRID_SIDE
from snake_dummy._check.tricky import walk
from snake_dummy._geometry import Cell

# Each wall, a bite and a near miss. The first runs are long, for a snake that cannot turn.
LESSONS = [
    walk(11, ">10", [3, 6, 7, 9], unused=[30]),
    walk(12, ">7 v5 <4 v3 >6 ^4 <2 ^1", [2, 4, 9, 13, 18]),
    walk(9, ">6 v2 <1 ^2", range(2, 8)),
    walk(10, ">5 v2 <2 ^2 >5 v6 <3", [2, 3, 4, 6]),
    walk(8, ">4 v4 >2 v1", [2, 3, 6], unused=[40]),
]
# Unrelated counters follow a straight run by chance, and sometimes one turn.
BEYOND_CHANCE = 12  # seconds followed after the first turns
FIRST_RUNS = 20  # seconds followed in all, by what is written as a cell


def followed(recording: Recording, path: Path) -> int:
    pairs = zip(path.cells[1:], recording.truth, strict=False)
    return sum(1 for _ in takewhile(lambda pair: pair[0] == pair[1].head, pairs))


def follows_turns(lessons: list[Recording], paths: list[Path]) -> bool:
    turned = (
        followed(a, path) - a.case.turns[0][0] for a, path in zip(lessons, paths, strict=True)
    )
    return sum(max(0, seconds) for seconds in turned) >= BEYOND_CHANCE


def find_head(lessons: list[Recording], code: str) -> Head | None:
    scored = []
    for head in _candidate_heads(lessons[0]):
        paths = [lesson.path(head) for lesson in lessons]
        seconds = list(map(followed, lessons, paths))
        is_a_cell = len(head.variables) == 1 or bool(written_as_a_cell(head.variables, code))
        keeps_time = all(map(_keeps_time, lessons, paths))
        fits = all(map(_fits_the_answer, lessons, paths))
        if not (keeps_time or is_a_cell) or not (fits or (is_a_cell and _is_clock(lessons, paths))):
            continue
        has_a_clock = keeps_time and any(lesson.answer for lesson in lessons)
        runs_straight = is_a_cell and sum(seconds) >= FIRST_RUNS
        if (keeps_time and follows_turns(lessons, paths)) or (
            runs_straight and (has_a_clock or all(map(_walks, paths)))
        ):
            # The one that moves first shows the cell struck, and comes before the body moves.
            scored.append((-sum(seconds), not is_a_cell, paths[0].events[1:2], head.label, head))
    return min(scored, key=lambda score: score[:4])[-1] if scored else None


def _candidate_heads(lesson: Recording) -> Iterator[Head]:
    """Those that make the first three moves."""
    values = {variable: lesson.values(variable) for variable in lesson.changed_at}
    ints = [name for name in values if any(type(value) is int for value in values[name])]
    shapes: list[tuple[tuple[Variable, ...], int | None, list[Frame]]] = [
        ((row, col), None, FRAMES[:2])
        for row, col in permutations(ints, 2)
        if {2, 3} <= {*values[col]} and {0, 1} & {*values[row]}
        if row[0] == col[0] or "" in (row[0], col[0])
    ]
    sequences = [name for name in values if any(type(value) is tuple for value in values[name])]
    shapes += [((name,), end, FRAMES) for name in sequences for end in (None, 0, -1)]
    for variables, end, frames in shapes:
        for frame in frames:
            head = Head(variables, end, frame)
            moves = (at for at, cell in lesson.readings(head) if cell == (1, 2) and at)
            for mover in dict.fromkeys(lesson.events[at - 1][:2] for at in moves):
                if followed(lesson, lesson.path(head._replace(mover=mover))) >= 3:
                    yield head._replace(mover=mover)


def _keeps_time(lesson: Recording, path: Path) -> bool:
    """A head moves about as often as the answer says."""
    return lesson.answer is None or -2 <= len(path.cells) - 1 - lesson.answer <= 1


def _is_clock(lessons: list[Recording], paths: list[Path]) -> bool:
    """Whether every answer, some of them wrong, is the count of its moves in the same way."""
    answered = [(a.answer, p) for a, p in zip(lessons, paths, strict=True) if a.answer is not None]
    wrong = sum(lesson.answer not in (None, len(lesson.truth)) for lesson in lessons)
    return wrong >= 2 and len({answer - len(path.cells) for answer, path in answered}) == 1


def _fits_the_answer(lesson: Recording, path: Path) -> bool:
    """A right answer to a game with turns comes, all but always, from the right path."""
    if lesson.answer != len(lesson.truth) or lesson.answer == lesson.case.n:
        return True
    return len(path.cells) - 1 == followed(lesson, path) >= lesson.answer - 1


def _walks(path: Path) -> bool:
    """Unlike the counters of a loop over the board, which jump at the end of each row."""
    return all(abs(a[0] - b[0]) + abs(a[1] - b[1]) == 1 for a, b in pairwise(path.cells))


def written_as_a_cell(variables: tuple[Variable, ...], code: str) -> tuple[Variable, ...] | None:
    """The two in an order in which the code has them as `[a][b]` or `(a, b)`."""
    for order in permutations(variables):
        a, b = (rf"\s*{re.escape(name)}\s*(?:[-+]\s*1\s*)?" for _, name in order)
        if re.search(rf"\[{a}\]\[{b}\]|(?<![\w\]])[(\[]{a},{b}[)\]]", code):
            return order
    return None


class Body(NamedTuple):
    """A collection of cells, the cells of a grid that hold `mark`, or a count."""

    variable: Variable
    kind: str  # "cells", "grid" or "count"
    frame: Frame
    mark: Any = None
    behind_the_head: bool = False  # it holds all but the head

    def cells(self, value: Any) -> list[Cell] | None:
        if type(value) is not tuple:
            return None
        if self.kind == "cells":
            pairs = [pair for item in value if (pair := as_pair(item))]
            return list(map(self.frame.cell, pairs)) if len(pairs) == len(value) else None
        rows = ((at, row) for at, row in enumerate(value) if type(row) is tuple)
        marked = ((at, col) for at, row in rows for col in range(len(row)) if row[col] == self.mark)
        return list(map(self.frame.cell, marked))

    def length(self, recording: Recording, event: int | None) -> int | None:
        value = None if event is None else recording.value(self.variable, event)
        if self.kind == "count":
            return value if type(value) is int else None
        if self.kind == "grid" and recording.case.n + 2 > GRID_SIDE:
            return None
        cells = self.cells(value)
        return None if cells is None else len(cells) + self.behind_the_head


class Sample(NamedTuple):
    lesson: Recording
    event: int
    trail: list[Cell]  # its head's path so far
    right_length: int | None  # while it is still on the right path

    def cells(self, body: Body) -> list[Cell] | None:
        return body.cells(self.lesson.value(body.variable, self.event))


def find_body(lessons: list[Recording], head: Head) -> Body | None:
    samples = []
    for lesson in lessons:
        path = lesson.path(head)
        on_track = min(followed(lesson, path), len(lesson.truth) - 1)
        lived = len(path.cells) - (lesson.answer != len(path.cells))
        for second in range(1, min(lived, len(lesson.truth))):
            if (event := lesson.end_of_second(path, second)) is not None:
                length = lesson.truth[second - 1].length if second <= on_track else None
                samples.append(Sample(lesson, event, path.cells[: second + 1], length))
    if len(samples) < FIRST_RUNS:
        return None
    for body in _candidate_bodies(samples[0], head.frame):
        lengths = [(body.length(s.lesson, s.event), s) for s in samples]
        right = [length == s.right_length for length, s in lengths if s.right_length]
        grows = len({length for length, s in lengths if s.right_length}) >= 4
        is_a_trail = body.kind != "count" and sum(
            _is_a_trail(body, s) for s in samples
        ) >= 0.9 * len(samples)
        if all(right) and (grows or (is_a_trail and not body.behind_the_head)):
            return body
        if body.kind == "count" or body.behind_the_head:
            continue
        # A wrong length is believed only of what is plainly the snake, and not its whole history.
        starts_right = all(length == 1 for length, s in lengths if len(s.trail) == 2)
        drops_cells = any(length and length < len(s.trail) - 2 for length, s in lengths)
        if is_a_trail and starts_right and drops_cells:
            return body
        if any(_dies_on(body, s) for s in samples) and all(_has_the_head(body, s) for s in samples):
            return body
    return None


def _candidate_bodies(first: Sample, frame: Frame) -> Iterator[Body]:
    """The most direct come first."""
    values = {name: first.lesson.value(name, first.event) for name in first.lesson.changed_at}
    frames = sorted(FRAMES, key=lambda other: other != frame)
    sequences = [name for name in values if type(values[name]) is tuple]
    for behind in False, True:
        yield from (Body(name, "cells", f, None, behind) for name in sequences for f in frames)
    for name in sequences:
        for frame in frames:
            row, col = frame.pair(first.trail[-1])
            cells = values[name][row] if row < len(values[name]) else None
            if type(cells) is tuple and col < len(cells) > 4:
                yield Body(name, "grid", frame, cells[col])
    yield from (Body(name, "count", frame) for name in values if values[name] == 1)


def _is_a_trail(body: Body, sample: Sample) -> bool:
    """Whether it holds just the last cells that the head was on."""
    cells = sample.cells(body)
    trail = sample.trail[:-1] if body.behind_the_head else sample.trail
    if not cells:
        return cells is not None and body.behind_the_head
    return {*cells} == {*trail[-len(cells) :]}


def _has_the_head(body: Body, sample: Sample) -> bool:
    """And no more cells than a snake could, though it may have failed to drop the right ones."""
    cells = sample.cells(body) or []
    return sample.trail[-1] in cells and len(cells) <= len(sample.trail) + 1


def _dies_on(body: Body, sample: Sample) -> bool:
    """Whether it ends its game, too early, as the head comes to a cell that this still holds."""
    lesson, second = sample.lesson, len(sample.trail)
    if not (lesson.answer == second < len(lesson.truth) and sample.right_length):
        return False
    return lesson.truth[second - 1].head in (sample.cells(body) or [])
