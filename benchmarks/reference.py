"""The rules played one second at a time: the pure-Python baseline."""

from collections import deque
from collections.abc import Iterable

Cell = tuple[int, int]
Turn = tuple[int, str]
RawCase = tuple[int, list[Cell], list[Turn]]

STEPS = ((0, 1), (1, 0), (0, -1), (-1, 0))  # clockwise from "right"


def turned(heading: int, letter: str) -> int:
    return (heading + (1 if letter == "D" else 3)) % 4


def play(n: int, apples: Iterable[Cell], turns: Iterable[Turn]) -> tuple[int, str, Cell, int]:
    """Return the crash's second, its cause, the cell struck and the snake's length."""
    food, script = set(apples), dict(turns)
    body, occupied = deque([(1, 1)]), {(1, 1)}
    row = col = 1
    heading = time = 0
    while True:
        time += 1
        down, right = STEPS[heading]
        row += down
        col += right
        cell = (row, col)
        if not (0 < row <= n and 0 < col <= n):
            return time, "wall", cell, len(body)
        if cell in occupied:
            return time, "body", cell, len(body)
        if cell in food:
            food.remove(cell)
        else:
            occupied.remove(body.popleft())
        body.append(cell)
        occupied.add(cell)
        if time in script:
            heading = turned(heading, script[time])
