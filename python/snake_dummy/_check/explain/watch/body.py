"""Finding the variable that holds the body, once the head is known.

It is one whose size is the right length at the end of every second, while the snake grows. A body
of the wrong size is believed only if it is plainly the snake: the cells that the head was last on.
"""

from collections.abc import Iterator
from typing import Any, NamedTuple

from snake_dummy._check.explain.watch.head import followed
from snake_dummy._check.explain.watch.recording import (
    FRAMES,
    Frame,
    Head,
    Recording,
    Variable,
    as_pair,
)
from snake_dummy._check.languages.hosts.recorder import GRID_SIDE
from snake_dummy._puzzle.geometry import Cell

ENOUGH_SECONDS = 20  # in all the games. In fewer, many a variable matches by chance
ENOUGH_LENGTHS = 4  # different ones, which no flag or constant matches
MOSTLY = 0.9  # of the seconds, since the one in which the game ends may be half done


class Body(NamedTuple):
    """A collection of cells, the cells of a grid that hold `mark`, a collection of anything, or a
    count.
    """

    variable: Variable
    kind: str  # "cells", "grid", "items" or "count"
    frame: Frame
    mark: Any = None
    behind_the_head: bool = False  # it holds all but the head

    @property
    def has_cells(self) -> bool:
        return self.kind in ("cells", "grid")

    def cells(self, value: Any) -> list[Cell] | None:
        if type(value) is not tuple or not self.has_cells:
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
        if self.kind == "items":  # such as cells packed into one number each
            return len(value) if type(value) is tuple else None
        if self.kind == "grid" and recording.case.n + 2 > GRID_SIDE:
            return None
        cells = self.cells(value)
        return None if cells is None else len(cells) + self.behind_the_head


class Sample(NamedTuple):
    known: Recording
    event: int
    trail: list[Cell]  # its head's path so far
    right_length: int | None  # while it is still on the right path

    def cells(self, body: Body) -> list[Cell] | None:
        return body.cells(self.known.value(body.variable, self.event))


def find_body(known_games: list[Recording], head: Head) -> Body | None:
    samples = []
    for known in known_games:
        path = known.path(head)
        on_track = min(followed(known, path), len(known.truth) - 1)
        lived = len(path.cells) - (known.answer != len(path.cells))
        for second in range(1, min(lived, len(known.truth))):
            if (event := known.end_of_second(path, second)) is not None:
                length = known.truth[second - 1].length if second <= on_track else None
                samples.append(Sample(known, event, path.cells[: second + 1], length))
    if len(samples) < ENOUGH_SECONDS:
        return None
    candidates = list(_candidate_bodies(samples[0], head.frame))
    if right := next((body for body in candidates if _has_the_right_length(body, samples)), None):
        return right
    with_cells = [body for body in candidates if body.has_cells and not body.behind_the_head]
    wrong = next((body for body in with_cells if _is_plainly_the_snake(body, samples)), None)
    if wrong and all((wrong.length(s.known, s.event) or 0) <= 1 for s in samples):
        # It may be a list of work that holds just the head, if something else grows with the snake.
        others = (body for body in with_cells if body.variable != wrong.variable)
        return None if any(_grows_with_the_head(body, samples) for body in others) else wrong
    return wrong


def _is_mostly_a_trail(body: Body, samples: list[Sample]) -> bool:
    return body.has_cells and sum(_is_a_trail(body, s) for s in samples) >= MOSTLY * len(samples)


def _has_the_right_length(body: Body, samples: list[Sample]) -> bool:
    on_track = [sample for sample in samples if sample.right_length]
    if any(body.length(s.known, s.event) != s.right_length for s in on_track):
        return False
    grows = len({sample.right_length for sample in on_track}) >= ENOUGH_LENGTHS
    return grows or (not body.behind_the_head and _is_mostly_a_trail(body, samples))


def _is_plainly_the_snake(body: Body, samples: list[Sample]) -> bool:
    """A wrong length is believed only of the snake itself, and not of its whole history."""
    lengths = [(body.length(s.known, s.event), s) for s in samples]
    starts_right = all(length == 1 for length, s in lengths if len(s.trail) == 2)
    drops_cells = any(length and length < len(s.trail) - 2 for length, s in lengths)
    if starts_right and drops_cells and _is_mostly_a_trail(body, samples):
        return True
    # Or it keeps cells that it should have dropped, and the game ends on one of them.
    return any(_dies_on(body, s) for s in samples) and all(_has_the_head(body, s) for s in samples)


def _grows_with_the_head(body: Body, samples: list[Sample]) -> bool:
    has_the_head = sum(_has_the_head(body, s) for s in samples) >= MOSTLY * len(samples)
    return has_the_head and any(len(sample.cells(body) or []) > 1 for sample in samples)


def _candidate_bodies(first: Sample, frame: Frame) -> Iterator[Body]:
    """The most direct come first."""
    values = {name: first.known.value(name, first.event) for name in first.known.changed_at}
    frames = sorted(FRAMES, key=lambda other: other != frame)
    sequences = [name for name in values if type(values[name]) is tuple]
    for behind in False, True:
        yield from (Body(name, "cells", f, None, behind) for name in sequences for f in frames)
    for name in sequences:
        for frame in frames:
            row, col = frame.pair(first.trail[-1])
            cells = values[name][row] if 0 <= row < len(values[name]) else None
            if type(cells) is tuple and 0 <= col < len(cells) > 4:
                yield Body(name, "grid", frame, cells[col])
    yield from (Body(name, "items", frame) for name in sequences if len(values[name]) == 1)
    yield from (Body(name, "count", frame) for name in values if values[name] == 1)


def _is_a_trail(body: Body, sample: Sample) -> bool:
    """Whether it holds just the last cells that the head was on."""
    cells = sample.cells(body)
    trail = sample.trail[:-1] if body.behind_the_head else sample.trail
    if not cells:
        return cells is not None and body.behind_the_head
    return {*cells} == {*trail[-len(cells) :]}


def _has_the_head(body: Body, sample: Sample) -> bool:
    """Whether the cells hold the head, and are no more than a snake could have."""
    cells = sample.cells(body) or []
    return sample.trail[-1] in cells and len(cells) <= len(sample.trail) + 1


def _dies_on(body: Body, sample: Sample) -> bool:
    """Whether it ends its game, too early, as the head comes to a cell that this still holds."""
    known = sample.known
    second = len(sample.trail)
    if not (known.answer == second < len(known.truth) and sample.right_length):
        return False
    return known.truth[second - 1].head in (sample.cells(body) or [])
