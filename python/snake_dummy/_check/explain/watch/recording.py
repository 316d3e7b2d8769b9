"""One recorded run, and ways to read a path out of its variables.

Every recorder writes the same events, as a JSON line each:

- `[line, place, depth, function, changes]`, before a line or a statement runs, and as a function
  returns. `line` is negative in another file. `place` orders the statements of a function. `depth`
  counts the different functions that are running, so recursion adds nothing. `changes` lists
  `[function, name, value]` for each variable that has changed since the event before; a global's
  function is "". A value is an int, or the start of a collection, as lists two deep at most.
- `["full"]`, after which variables are no longer recorded.
- `["stopped", lines]`, if the recorder ended the run as endless, with the lines that ran last.
- `["ended", line, test, held, values]`, from Python, for the test at which the game ended.
"""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from itertools import pairwise
from typing import Any, NamedTuple

from snake_dummy._check.explain.games import Moment, right_game
from snake_dummy._check.explain.probe import Probe
from snake_dummy._check.process.verdicts import Attempt
from snake_dummy._check.report.findings import EndedAt
from snake_dummy._native import Case
from snake_dummy._puzzle.geometry import START, Cell

SECONDS_TO_RECORD = 4  # more than a recorder takes before it stops a run itself

Variable = tuple[str, str]  # the function, and the name
Place = tuple[int, int]  # the depth, and the place within the function


class Event(NamedTuple):
    """One event, as the recorder gives it."""

    line: int
    place: int
    depth: int
    function: str
    changes: dict[Variable, Any]

    @property
    def where(self) -> Place:
        return self.depth, self.place


def _as_tuples(value: Any) -> Any:
    return tuple(map(_as_tuples, value)) if type(value) is list else value


def as_pair(value: Any) -> Cell | None:
    """The two numbers of a cell, which may be stored with a direction or a second."""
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
    def __init__(self, attempt: Attempt) -> None:
        self.case = attempt.case
        self.answer = attempt.answer
        self.verdict = attempt.verdict
        self.events: list[Event] = []
        self.is_complete = attempt.run.ending == "exit"
        self.last_lines: list[int] = []
        self.ending: EndedAt | None = None
        for first, *rest in attempt.run.events:
            if type(first) is int:
                changes = {(scope, name): _as_tuples(value) for scope, name, value in rest[3]}
                self.events.append(Event(first, rest[0], rest[1], rest[2], changes))
            elif first == "ended":
                self.ending = EndedAt(*rest)
            else:
                self.is_complete = False
                self.last_lines = list(rest[0]) if rest else []
        self.changed_at: dict[Variable, list[int]] = defaultdict(list)
        for index, event in enumerate(self.events):
            for variable in event.changes:
                self.changed_at[variable].append(index)

    @cached_property
    def truth(self) -> list[Moment]:
        """The right game. `run` records cases whose games are too long to list, and never asks."""
        return right_game(self.case)

    def value(self, variable: Variable, event: int) -> Any:
        changes = self.changed_at.get(variable, [])
        count = bisect_right(changes, event)
        return self.events[changes[count - 1]].changes[variable] if count else None

    def values(self, variable: Variable) -> list[Any]:
        return [self.events[at].changes[variable] for at in self.changed_at.get(variable, [])]

    def readings(self, head: Head) -> Iterator[tuple[int, Cell | None]]:
        changes = {index for name in head.variables for index in self.changed_at.get(name, [])}
        return ((index, self._read(head, index)) for index in sorted(changes))

    def path(self, head: Head, one_move_a_pass: bool = False) -> Path:
        """Each new value is a second. That is the clock, since the solution's own may be wrong.

        With `one_move_a_pass`, all the changes before its loop goes round are one move.
        """
        if head.steps:
            return self._stepped_path(head)
        ran = (at + 1 for at, event in enumerate(self.events[:-1]) if event.where == head.mover)
        first = next(ran, None)
        if first is None or self._read(head, first) != (1, 2):
            return Path([START], [0])
        path = Path([START, (1, 2)], [0, first])
        moved = self._changed(head, first)
        for index, cell in self.readings(head):
            if index <= first or cell in (None, path.cells[-1]) or self._only_shrank(head, index):
                continue
            assert cell
            # The row and the column are often set on two lines in a row, as halves of one move.
            is_other_half = (
                index - path.events[-1] <= 2 and moved and not moved & self._changed(head, index)
            )
            if is_other_half or (
                one_move_a_pass and not self._went_round(path.events[-1] - 1, index - 1)
            ):
                path.cells[-1] = cell
                path.events[-1] = index
                moved = set()
            else:
                path.cells.append(cell)
                path.events.append(index)
                moved = self._changed(head, index)
        return path

    def end_of_second(self, path: Path, second: int) -> int | None:
        """The event at which its outermost loop goes round. Before that, the body may be half
        moved.
        """
        stop = path.events[second + 1] if second + 1 < len(path.events) else len(self.events) - 1
        return min(
            self._went_round(path.events[second] - 1, stop),
            key=lambda at: self.events[at].where,
            default=None,
        )

    def _went_round(self, start: int, stop: int) -> list[int]:
        """The events after `start` and up to `stop` that lie earlier in the code than the one
        before.
        """
        return [
            at
            for at in range(start + 1, stop + 1)
            if self.events[at].where < self.events[at - 1].where
        ]

    def _changed(self, head: Head, event: int) -> set[Variable]:
        return {*head.variables} & self.events[event].changes.keys()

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
        """When a snake of one cell drops its tail first, the end of the sequence is not a move."""
        if head.end is None:
            return False
        before, after = (self.value(head.variables[0], index) for index in (event - 1, event))
        return type(before) is tuple and len(after) < len(before)


def record(probe: Probe, cases: list[Case]) -> list[Recording]:
    """One for each case, or none at all."""
    if not (subject := probe.subject.recorded()):
        return []
    # It is slower when recorded, so its time is no verdict.
    limits = subject.limits._replace(seconds=SECONDS_TO_RECORD + probe.limits.seconds)

    def has_failed(attempt: Attempt) -> bool:
        events = attempt.run.events
        return not events or (attempt.run.ending == "time" and events[-1][0] != "stopped")

    new = [case for case in cases if case not in probe.recorded]
    probe.recorded |= {attempt.case: attempt for attempt in subject.ask(new, has_failed, limits)}
    if any(case not in probe.recorded or has_failed(probe.recorded[case]) for case in cases):
        return []
    return [Recording(probe.reading(probe.recorded[case])) for case in cases]
