"""One watched run, and ways to read a path or a body out of its variables."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise
from typing import Any, NamedTuple

from snake_dummy._check.explain.mistakes import play
from snake_dummy._check.run.verdicts import Attempt
from snake_dummy._geometry import START, Cell

Variable = tuple[str, str]  # the function, and the name
Place = tuple[int, int]  # the line, and the depth


class Event(NamedTuple):
    """As the recorder gives it."""

    line: int
    depth: int
    function: str
    changes: dict[Variable, Any]


def as_pair(value: Any) -> Cell | None:
    """Of a cell, which may come with a direction or a second."""
    if type(value) is tuple and 2 <= len(value) <= 4 and type(value[0]) is type(value[1]) is int:
        return value[0], value[1]
    return None


class Frame(NamedTuple):
    """How a solution counts cells."""

    first: int  # 0 or 1
    flipped: bool = False  # the column comes first

    def cell(self, pair: Cell) -> Cell:
        return pair[self.flipped] + 1 - self.first, pair[not self.flipped] + 1 - self.first

    def pair(self, cell: Cell) -> Cell:
        return cell[self.flipped] - 1 + self.first, cell[not self.flipped] - 1 + self.first


FRAMES = [Frame(first, flipped) for flipped in (False, True) for first in (0, 1)]


class Head(NamedTuple):
    """Two ints, one pair, or the pair at one end of a sequence."""

    variables: tuple[Variable, ...]
    end: int | None
    frame: Frame
    mover: Place | None = None  # makes the first move; before it the variables may hold anything
    steps: frozenset[int] = frozenset()  # in place of that, the lines that make every move

    @property
    def label(self) -> str:
        names = ", ".join(name for _, name in self.variables)
        return names if self.end is None else f"{names}[{self.end}]"

    def read(self, values: list[Any]) -> Cell | None:
        value = tuple(values) if len(values) == 2 else values[0]
        if self.end is not None:
            value = value[self.end] if type(value) is tuple and value else None
        pair = as_pair(value)
        return pair and self.frame.cell(pair)


class Path(NamedTuple):
    cells: list[Cell]  # one for each second from 0
    events: list[int]  # at which each was reached


class Recording:
    def __init__(self, attempt: Attempt, events: list[Any]) -> None:
        self.case, self.answer = attempt.case, attempt.answer
        self.events = list(map(Event._make, events))
        self.truth = play(attempt.case)
        self.changed_at: dict[Variable, list[int]] = defaultdict(list)
        for index, event in enumerate(self.events):
            for variable in event.changes:
                self.changed_at[variable].append(index)

    def value(self, variable: Variable, event: int) -> Any:
        changes = self.changed_at.get(variable, [])
        count = bisect_right(changes, event)
        return self.events[changes[count - 1]].changes[variable] if count else None

    def values(self, variable: Variable) -> list[Any]:
        return [self.events[at].changes[variable] for at in self.changed_at.get(variable, [])]

    def readings(self, head: Head) -> Iterator[tuple[int, Cell | None]]:
        changes = {index for name in head.variables for index in self.changed_at.get(name, [])}
        return ((index, self._read(head, index)) for index in sorted(changes))

    def path(self, head: Head) -> Path:
        """Each new value is a second. That is the clock: the solution's own may be wrong."""
        if head.steps:
            return self._stepped_path(head)
        path = Path([START], [0])
        ran = (at + 1 for at, event in enumerate(self.events[:-1]) if event[:2] == head.mover)
        first = next(ran, None)
        if first is None or self._read(head, first) != (1, 2):
            return path
        readings = [(first, (1, 2)), *(seen for seen in self.readings(head) if seen[0] > first)]
        moved: set[Variable] = set()
        for index, cell in readings:
            changed = {*head.variables} & self.events[index].changes.keys()
            if cell is None or (cell == path.cells[-1] and len(path.cells) > 1):
                continue
            if head.end is not None and self._only_shrank(head, index):
                continue
            if (
                len(path.cells) > 1
                and index - path.events[-1] <= 2
                and moved
                and not changed & moved
            ):
                path.cells[-1], path.events[-1], moved = cell, index, set()  # the other half
            else:
                path.cells.append(cell)
                path.events.append(index)
                moved = changed
        return path

    def end_of_second(self, path: Path, second: int) -> int | None:
        """The event at which its loop goes round. Before that, the body may be half moved."""
        stop = path.events[second + 1] if second + 1 < len(path.events) else len(self.events) - 1
        places = {i: self.events[i][1::-1] for i in range(path.events[second] - 1, stop + 1)}
        back = [i for i in places if i - 1 in places and places[i] < places[i - 1]]
        return min(back, key=places.__getitem__, default=None)

    def _stepped_path(self, head: Head) -> Path:
        path = Path([START], [0])
        for index, (ran, follows) in enumerate(pairwise(self.events), 1):
            has_stepped = ran.line in head.steps and follows.line not in head.steps
            if has_stepped and (cell := self._read(head, index)):
                path.cells.append(cell)
                path.events.append(index)
        return path

    def _read(self, head: Head, event: int) -> Cell | None:
        return head.read([self.value(variable, event) for variable in head.variables])

    def _only_shrank(self, head: Head, event: int) -> bool:
        before, after = (self.value(head.variables[0], index) for index in (event - 1, event))
        return type(before) is tuple and len(after) < len(before)
