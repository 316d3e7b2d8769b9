"""The first second at which a solution's game differs from the right one."""

from typing import Any, NamedTuple

from snake_dummy._check.explain.mistakes import Moment, play
from snake_dummy._check.run.record import Finding
from snake_dummy._native import Case

SHOWN_AFTER = 100  # seconds of its game that are kept after they part


class Parting(NamedTuple):
    second: int
    how: str  # "head", "length", "ends" or "goes_on"
    right: Moment
    its: Moment


def parting(case: Case, moments: list[Moment]) -> Parting | None:
    for second, (right, its) in enumerate(zip(play(case), moments, strict=False), 1):
        if right.head != its.head:
            return Parting(second, "head", right, its)
        if right.over != its.over:
            return Parting(second, "ends" if its.over else "goes_on", right, its)
        if its.length not in (None, right.length) and not right.over:
            return Parting(second, "length", right, its)
    return None


def findings(part: Parting, moments: list[Moment], **variables: Any) -> list[Finding]:
    values = {
        "second": part.second,
        "how": part.how,
        "right_cell": part.right.head,
        "right_length": part.right.length,
        "cell": part.its.head,
        "length": part.its.length,
    }
    kept = moments[: part.second + SHOWN_AFTER]
    game = {"moves": [(*moment.head, moment.length) for moment in kept], "over": kept[-1].over}
    return [("parting", values | variables), ("its_game", game)]
