"""Subtasks, as contests have them. Each case belongs to one, which is passed if all of them are."""

from collections.abc import Iterable

from snake_dummy._native import Case, wrong_answer
from snake_dummy._puzzle.mistakes import MISTAKES

SUBTASKS = ("walls", "turns", "body", "corners", "limits")
OF_CORNERS = ("tail-moves-first", "start-cell-not-body", "apple-not-removed")
OF_THE_BODY = ("never-grows", "tail-never-leaves", "apple-cell-not-body")
OF_THE_APPLES = ("row-col-swapped", "apples-off-by-one")
LARGE_BOARD = 50
LONG_GAME = 500  # seconds


def subtask_of(case: Case) -> str:
    """The last of `SUBTASKS` that fits it."""
    end = case.outcome().time

    def exposes(*mistakes: str) -> bool:
        return any(wrong_answer(case, way) != end for name in mistakes for way in MISTAKES[name])

    if case.n > LARGE_BOARD or end > LONG_GAME:
        return "limits"
    if exposes(*OF_CORNERS):
        return "corners"
    if exposes(*OF_THE_BODY, *OF_THE_APPLES):
        return "body"
    return "turns" if case.turns and case.turns[0][0] < end else "walls"


def by_subtask(cases: Iterable[Case]) -> dict[str, list[int]]:
    """The positions of each subtask's cases. One with no case is left out."""
    positions: dict[str, list[int]] = {name: [] for name in SUBTASKS}
    for at, case in enumerate(cases):
        positions[subtask_of(case)].append(at)
    return {name: some for name, some in positions.items() if some}
