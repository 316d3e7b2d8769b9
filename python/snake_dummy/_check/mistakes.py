"""The named mistakes, and a plain player that can make them.

These are wrong games on purpose, so they do not go through the engine.
"""

from collections import Counter, deque
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate, product
from typing import NamedTuple

from snake_dummy import Case

Cell = tuple[int, int]
START = (1, 1)


@dataclass(frozen=True)
class Habits:
    """How a solution plays. The defaults are the rules."""

    apple_at: Callable[[int, int], Cell] = lambda row, col: (row, col)
    turn_seconds: Callable[[list[int]], Sequence[int]] = list
    right: str = "D"
    walls: tuple[int, int] = (0, 0)  # how far out the near and the far ones stand
    grows: bool = True
    removes_apples: bool = True
    apple_hides_body: bool = False  # it looks for an apple first, and for the body only if none
    tail_wipes_apple: bool = False  # one grid holds both, and the tail clears its cell
    tail_first: bool = False
    marks_start: bool = True
    counts_marks: bool = False  # a cell entered twice stays body until the tail has left it twice
    stops_after_last_turn: int | None = None
    answer_error: int = 0


class Moment(NamedTuple):
    head: Cell  # where the head goes at this second
    length: int
    over: bool


def play(case: Case, habits: Habits) -> Iterator[Moment]:
    """A moment for each second from the first."""
    apples = {habits.apple_at(*apple) for apple in case.apples}
    seconds, letters = zip(*case.turns, strict=True)
    turns = dict(zip(habits.turn_seconds(list(seconds)), letters, strict=False))
    board = range(1 - habits.walls[0], case.n + habits.walls[1] + 1)
    stop = (
        None if habits.stops_after_last_turn is None else seconds[-1] + habits.stops_after_last_turn
    )
    body, marks = deque([START]), Counter([START])
    start_unmarked = not habits.marks_start
    time, down, right = 0, 0, 1
    while True:
        if time in turns:
            down, right = (right, -down) if turns[time] == habits.right else (-right, down)
        time += 1
        head = (body[-1][0] + down, body[-1][1] + right)
        eats = habits.grows and head in apples
        excused = (habits.tail_first and head == body[0]) or (habits.apple_hides_body and eats)
        if head == START and start_unmarked:
            excused, start_unmarked = True, False
        on_board = head[0] in board and head[1] in board
        if not on_board or (marks[head] > 0 and not excused) or time == stop:
            yield Moment(head, len(body), True)
            return
        if eats and habits.removes_apples:
            apples.remove(head)
        if not eats:
            tail = body.popleft()
            marks[tail] = marks[tail] - 1 if habits.counts_marks else 0
            if habits.tail_wipes_apple:
                apples.discard(tail)
        body.append(head)
        marks[head] += 1
        yield Moment(head, len(body), False)


def answer(case: Case, habits: Habits) -> int:
    return sum(1 for _ in play(case, habits)) + habits.answer_error


class Mistake(NamedTuple):
    rule: str
    variants: list[Habits]


def _shifted(down: int, right: int) -> Callable[[int, int], Cell]:
    return lambda row, col: (row + down, col + right)


MISTAKES = {
    "apple-not-removed": Mistake(
        "An apple is eaten once and is then gone. Crossing its cell again does not grow the snake.",
        [
            Habits(removes_apples=False),
            Habits(removes_apples=False, apple_hides_body=True),
            Habits(removes_apples=False, apple_hides_body=True, counts_marks=True),
            Habits(removes_apples=False, apple_hides_body=True, tail_wipes_apple=True),
        ],
    ),
    "tail-moves-first": Mistake(
        "The head moves before the tail does, so entering the cell that the tail is on is a crash.",
        [Habits(tail_first=True)],
    ),
    "start-cell-not-body": Mistake(
        "The snake is on (1, 1) from the start, and that cell is body until the tail leaves it.",
        [
            Habits(marks_start=False),
            Habits(marks_start=False, counts_marks=True),
        ],
    ),
    "never-grows": Mistake(
        "When the snake eats, its tail stays, so it gets longer; and it crashes into its own body.",
        [Habits(grows=False)],
    ),
    "row-col-swapped": Mistake(
        "An apple is given as its row and then its column. The snake starts along row 1.",
        [Habits(lambda row, col: (col, row))],
    ),
    "apples-off-by-one": Mistake(
        "Rows and columns count from 1, for the apples and for the snake, which starts at (1, 1).",
        [
            *(Habits(_shifted(*by)) for by in [(1, 1), (-1, -1), (1, 0), (0, 1), (-1, 0), (0, -1)]),
            # An apple that lands on the start cell is lost under the snake, or covers it.
            Habits(_shifted(-1, -1), tail_wipes_apple=True),
            Habits(_shifted(-1, -1), tail_wipes_apple=True, apple_hides_body=True),
        ],
    ),
    "left-right-swapped": Mistake(
        "L turns left and D turns right, as the snake sees it: going right, D turns it down.",
        [Habits(right="L")],
    ),
    "turns-off-by-one": Mistake(
        "A turn listed for second X is made after the move of second X, and before the next move.",
        [
            Habits(turn_seconds=lambda seconds: [second + 1 for second in seconds]),
            Habits(turn_seconds=lambda seconds: [second - 1 for second in seconds]),
            # A turn at second 1 is lost, alone or with all those that wait behind it in a queue.
            Habits(turn_seconds=lambda seconds: [second - 1 or -1 for second in seconds]),
            Habits(
                turn_seconds=lambda seconds: [second - 1 for second in seconds if seconds[0] > 1]
            ),
        ],
    ),
    "relative-times": Mistake(
        "A turn's second is counted from the start of the game, not from the turn before it.",
        [Habits(turn_seconds=lambda seconds: list(accumulate(seconds)))],
    ),
    "stops-after-last-turn": Mistake(
        "After its last turn the snake keeps going straight, until it crashes.",
        [Habits(stops_after_last_turn=0), Habits(stops_after_last_turn=1)],
    ),
    "time-off-by-one": Mistake(
        "The answer is the second of the move that crashes, and the first move is second 1.",
        [Habits(answer_error=-1), Habits(answer_error=1)],
    ),
    "wall-off-by-one": Mistake(
        "Rows and columns 1 to n are all on the board, and the walls are at 0 and n + 1.",
        [Habits(walls=(near, far)) for near, far in product([0, -1, 1], repeat=2) if near or far],
    ),
}
