"""The named mistakes, and a plain player that can make them.

These are wrong games on purpose, so they do not go through the engine.
"""

from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import accumulate, islice, product
from typing import NamedTuple

from snake_dummy._geometry import START, Cell
from snake_dummy._native import Case, CaseError


class Bound(NamedTuple):
    """The second at which a solution gives up: `plus`, and (n + `side`) squared if there is one."""

    side: int | None
    plus: int
    silent: bool  # it then answers nothing, rather than that second

    def at(self, n: int) -> int:
        return self.plus + (0 if self.side is None else (n + self.side) ** 2)

    def __str__(self) -> str:
        if self.side is None:
            return str(self.plus)
        side = f"(n + {self.side})" if self.side else "n"
        return f"{side} * {side}" + f" {'+' if self.plus > 0 else '-'} {abs(self.plus)}" * bool(
            self.plus
        )


class Quirks(NamedTuple):
    """How a solution plays. The defaults are the rules."""

    transposes_apples: bool = False
    apple_shift: Cell = (0, 0)
    turns: bool = True
    adds_up_seconds: bool = False
    turn_delay: int = 0
    early_turns_lost: str = ""  # "one" that is due before the start, or "all" that queue behind it
    right: str = "D"
    walls: tuple[int, int] = (0, 0)  # how far out the near and the far ones stand
    grows: bool = True
    collides: bool = True
    removes_apples: bool = True
    apple_hides_body: bool = False  # a cell that holds an apple is never taken for body
    tail_wipes_apple: bool = False  # one grid holds both, and the tail clears its cell
    tail_first: str = ""  # "always", or "unless eating"
    marks_start: bool = True
    marks_eaten_cell: bool = True
    counts_marks: bool = False  # a cell entered twice stays body until the tail has left it twice
    stops_after_last_turn: int | None = None
    answer_error: int = 0
    gives_up: Bound | None = None


RULES = Quirks()


def together(variants: Iterable[Quirks]) -> Quirks:
    columns = zip(RULES, *variants, strict=True)
    return Quirks._make(next((v for v in values if v != rule), rule) for rule, *values in columns)


class Moment(NamedTuple):
    head: Cell  # where the head goes at this second
    length: int | None  # None where it is not known
    over: bool


def _turns(case: Case, quirks: Quirks) -> dict[int, str]:
    seconds, letters = zip(*case.turns, strict=True)
    due = accumulate(seconds) if quirks.adds_up_seconds else seconds
    turns = {
        second + quirks.turn_delay: letter for second, letter in zip(due, letters, strict=True)
    }
    if not quirks.turns or (0 in turns and quirks.early_turns_lost == "all"):
        return {}
    if quirks.early_turns_lost:
        turns.pop(0, None)
    return turns


def _moves(case: Case, quirks: Quirks) -> Iterator[tuple[Cell, deque[Cell], set[Cell], bool]]:
    """For each second the head, the body and the apples, which change in place, and the end."""
    (down, right), order = quirks.apple_shift, -1 if quirks.transposes_apples else 1
    placed = ((row + down, col + right)[::order] for row, col in case.apples if quirks.grows)
    apples = {(row, col) for row, col in placed}
    turns, last = _turns(case, quirks), quirks.stops_after_last_turn
    low, high = 1 - quirks.walls[0], case.n + quirks.walls[1]
    stop = None if last is None else max(turns, default=case.turns[-1][0]) + last
    body, marks = deque([START]), {START: 1}
    start_unmarked = not quirks.marks_start
    time, row, col, down, right = 0, 1, 1, 0, 1
    while True:
        if time in turns:
            down, right = (right, -down) if turns[time] == quirks.right else (-right, down)
        time += 1
        head = row, col = row + down, col + right
        eats, in_the_way = head in apples, marks.get(head, 0)
        if in_the_way > 0:
            tail_gone = quirks.tail_first == "always" or (quirks.tail_first and not eats)
            in_the_way -= bool(tail_gone and head == body[0])
            if not quirks.collides or (quirks.apple_hides_body and eats):
                in_the_way = 0
        if head == START and start_unmarked:
            in_the_way, start_unmarked = 0, False
        if in_the_way > 0 or not (low <= row <= high and low <= col <= high) or time == stop:
            yield head, body, apples, True
            return
        if not eats:
            tail = body.popleft()
            marks[tail] = marks[tail] - 1 if quirks.counts_marks else 0
            if quirks.tail_wipes_apple:
                apples.discard(tail)
        elif quirks.removes_apples:
            apples.remove(head)
        body.append(head)
        marks[head] = marks.get(head, 0) + (quirks.marks_eaten_cell or not eats)
        yield head, body, apples, False


def play(case: Case, quirks: Quirks = RULES) -> list[Moment]:
    """A moment for each second from the first."""
    return [Moment(head, len(body), over) for head, body, _, over in _moves(case, quirks)]


def boards(case: Case, quirks: Quirks, seconds: range) -> list[tuple[list[Cell], list[Cell]]]:
    """The body, head first, and the apples at each of those seconds, which count from 1."""
    moves = islice(_moves(case, quirks), seconds.start - 1, seconds.stop - 1)
    return [(list(reversed(body)), sorted(apples)) for _, body, apples, _ in moves]


def answer(case: Case, quirks: Quirks) -> int | None:
    second, bound = sum(1 for _ in _moves(case, quirks)) + quirks.answer_error, quirks.gives_up
    if bound and second > bound.at(case.n):
        return None if bound.silent else bound.at(case.n)
    return second


def disguised(case: Case, quirks: Quirks) -> Case | None:
    """The case on which a solution with these quirks plays the game that `case` means.

    On `case` itself it may die too early to show a second mistake.
    """
    (down, right), order = quirks.apple_shift, -1 if quirks.transposes_apples else 1
    n = case.n - quirks.walls[1]
    apples = [(row - down, col - right) for row, col in (a[::order] for a in case.apples)]
    letters = {"D": quirks.right, "L": "L" if quirks.right == "D" else "D"}
    turns = [(second - quirks.turn_delay, letters[letter]) for second, letter in case.turns]
    if quirks.stops_after_last_turn is not None:
        turns.append((turns[-1][0] + 2 * n, "D"))
    with suppress(CaseError):
        on_board = [apple for apple in apples if 1 <= min(apple) <= max(apple) <= n]
        made = Case(n, [apple for apple in on_board if apple != START], turns)
        return made if made.within_contest_limits else None
    return None


_HIDES = Quirks(removes_apples=False, apple_hides_body=True)
_SHIFTS = [(1, 1), (-1, -1), (1, 0), (0, 1), (-1, 0), (0, -1)]

MISTAKES = {
    "apple-not-removed": [
        Quirks(removes_apples=False),
        _HIDES,
        _HIDES._replace(counts_marks=True),
        _HIDES._replace(tail_wipes_apple=True),
    ],
    "tail-moves-first": [
        Quirks(tail_first="unless eating"),
        Quirks(tail_first="always"),
        Quirks(tail_first="always", counts_marks=True),
    ],
    "start-cell-not-body": [
        Quirks(marks_start=False),
        Quirks(marks_start=False, counts_marks=True),
    ],
    "apple-cell-not-body": [Quirks(marks_eaten_cell=False)],
    # No answer tells these two apart, so neither may be taken for how its snake looks.
    "never-grows": [Quirks(grows=False), Quirks(collides=False)],
    "row-col-swapped": [Quirks(transposes_apples=True)],
    "apples-off-by-one": [
        *(Quirks(apple_shift=shift) for shift in _SHIFTS),
        # An apple that lands on the start cell is lost under the snake, or covers it.
        Quirks(apple_shift=(-1, -1), tail_wipes_apple=True),
        Quirks(apple_shift=(-1, -1), tail_wipes_apple=True, apple_hides_body=True),
    ],
    "left-right-swapped": [Quirks(right="L")],
    "turns-off-by-one": [
        Quirks(turn_delay=1),
        *(Quirks(turn_delay=-1, early_turns_lost=lost) for lost in ("", "one", "all")),
    ],
    "relative-times": [Quirks(adds_up_seconds=True)],
    "never-turns": [Quirks(turns=False)],
    "stops-after-last-turn": [Quirks(stops_after_last_turn=0), Quirks(stops_after_last_turn=1)],
    "time-off-by-one": [Quirks(answer_error=-1), Quirks(answer_error=1)],
    # With the near walls a cell in, every answer is 1, and that is `same-answer`.
    "wall-off-by-one": [
        Quirks(walls=(near, far)) for near, far in product([0, 1], [0, -1, 1]) if near or far
    ],
}


def look_alikes(variant: Quirks) -> list[Quirks]:
    """Faults with no name that can give the same answers, and so must be ruled out.

    A wall that is missing passes for one that is a cell out, until the snake is seen to hit it.
    """
    (near, far), missing = variant.walls, 300  # further off than any game goes
    return [Quirks(walls=(missing, far))] * (near > 0) + [Quirks(walls=(near, missing))] * (far > 0)
