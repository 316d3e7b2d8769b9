"""A game as the player gets it: the head's straight runs, the apples' seconds, and the end.

A run is 4 * seconds + heading.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from typing import Any, NamedTuple

from snake_dummy._native import Case
from snake_dummy._puzzle.geometry import START, STEPS, Cell

LIMIT = 50_000  # apples, and turns made

Story = dict[str, Any]


class Leg(NamedTuple):
    """A straight run, as the engine played it."""

    time: int
    start: Cell
    direction: str
    seconds: int


def right_story(case: Case) -> Story:
    """Made from runs and not from a trace, since a game may last 10^13 seconds."""
    end = case.outcome()
    turns = [second for second, _ in case.turns if second < end.time]
    if max(len(turns), len(case.apples)) > LIMIT:
        raise ValueError(
            f"a replay holds at most {LIMIT:,} turns and {LIMIT:,} apples, and this game has "
            f"{len(turns):,} and {len(case.apples):,}: draw single seconds of it instead"
        )
    game = case.game()
    legs = []
    for second in [*turns, end.time - 1]:
        legs.append(Leg(game.time, game.head, game.direction, second - game.time))
        game.advance(second - game.time)
    meals = _first_visits(set(case.apples) - game.apples, legs)
    return {
        "legs": [4 * leg.seconds + list(STEPS).index(leg.direction) for leg in legs],
        "apples": [[*apple, meals.get(apple, 0)] for apple in case.apples],
        "end": {"time": end.time, "cause": end.cause, "cell": end.cell},
    }


def its_story(
    moves: list[tuple[int, int, int | None]],
    over: bool,
    first: int,
    bodies: Sequence[Sequence[Cell] | None],
    apples: Sequence[Sequence[Cell] | None],
    in_order: bool,
) -> Story:
    """A solution's game follows no rules, so it is told a second at a time.

    Its bodies and apples are those from second `first` on, and null where they are not known.
    """
    boards = {"first": first, "bodies": bodies, "apples": apples, "inOrder": in_order}
    return {"moves": [(*START, 1), *moves], "over": over} | boards


def _first_visits(cells: set[Cell], legs: list[Leg]) -> dict[Cell, int]:
    """When the path first reaches each of `cells`."""
    lines: dict[tuple[int, int], list[Cell]] = {}
    for cell in sorted(cells):
        for axis in 0, 1:
            lines.setdefault((axis, cell[axis]), []).append(cell)
    visits: dict[Cell, int] = {}
    for time, (row, col), direction, seconds in legs:
        down, right = STEPS[direction]
        line = lines.get((0, row) if right else (1, col), [])
        low, high = sorted([(row, col), (row + down * seconds, col + right * seconds)])
        passed = slice(bisect_left(line, low), bisect_right(line, high))
        for cell in line[passed]:
            visits.setdefault(cell, time + abs(cell[0] - row) + abs(cell[1] - col))
        del line[passed]
    return visits
