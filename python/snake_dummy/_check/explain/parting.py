"""The first second at which a solution's game differs from the right one."""

from collections.abc import Sequence
from typing import NamedTuple

from snake_dummy._check.explain.models import Moment, right_game
from snake_dummy._check.report.findings import Finding, ItsGame, Parting
from snake_dummy._native import Case
from snake_dummy._puzzle.geometry import Cell

AROUND = 100  # seconds on each side of the parting that a report keeps in full


class Sighting(NamedTuple):
    """What the watcher saw of the failing game."""

    moments: list[Moment]
    findings: list[Finding]  # with a plain Parting only if it is certain where the games part


def first_difference(case: Case, moments: list[Moment]) -> Parting | None:
    for second, (right, its) in enumerate(zip(right_game(case), moments, strict=False), 1):
        if right.head != its.head:
            how = "head"
        elif right.over != its.over:
            how = "ends" if its.over else "goes_on"
        elif its.length not in (None, right.length) and not right.over:
            how = "length"
        else:
            continue
        return Parting(second, how, right.head, right.length, its.head, its.length)
    return None


def drawn_seconds(part: Parting) -> range:
    return range(max(1, part.second - AROUND), part.second + AROUND + 1)


def its_game(
    part: Parting,
    moments: list[Moment],
    bodies: Sequence[Sequence[Cell] | None],
    apples: Sequence[Sequence[Cell] | None] = (),
    in_order: bool = True,
) -> ItsGame:
    """`bodies` and `apples` are for `drawn_seconds`."""
    kept = moments[: part.second + AROUND]
    moves = [(*moment.head, moment.length) for moment in kept]
    return ItsGame(moves, kept[-1].over, drawn_seconds(part).start, bodies, apples, in_order)
