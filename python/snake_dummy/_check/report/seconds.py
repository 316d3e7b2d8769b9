"""The table of seconds in a report: the right game's last, and those where the solution's parts."""

from typing import NamedTuple

from snake_dummy._check.report.findings import ItsGame
from snake_dummy._check.report.narrative import Narrative
from snake_dummy._native import Case

LAST_SECONDS = 5


class SecondsTable(NamedTuple):
    head: list[str]
    rows: list[list[str]]
    marked: int | None  # the row at which the games part, or which the solution answered


def seconds_table(narrative: Narrative, case: Case) -> SecondsTable:
    from snake_dummy._game.trace import rows_of  # loads NumPy, which a pass never needs

    words = narrative.words
    its = narrative.data._found(ItsGame)
    answered = narrative.early_answer()
    of_interest = narrative.divergence.second if narrative.divergence else answered
    shown = _seconds_shown(case.outcome().time, of_interest)
    names = ["second", "head", "length", "event"]
    if its and its.moves:
        names += ["its_head", "its_length"]
    rows: list[list[str]] = []
    marked = None
    for second in shown:
        if rows and second - 1 not in shown:
            rows.append(["..."] + [""] * (len(names) - 1))
        _, _, row, col, length, _, event, turn = next(rows_of(case, second, chunk=1))
        events = [words(f"event.{event}")] if event else []
        events += [turn] if turn else []
        events += [words("event.answered")] if second == answered else []
        rows.append([str(second), str((row, col)), str(length), ", ".join(events)])
        if its and its.moves:
            rows[-1] += _its_head_and_length(narrative, its, second)
        if of_interest and second == of_interest:
            marked = len(rows) - 1
    return SecondsTable([words(f"column.{name}") for name in names], rows, marked)


def _seconds_shown(end: int, of_interest: int | None) -> list[int]:
    last = range(max(0, end - LAST_SECONDS + 1), end + 1)
    if not of_interest or of_interest - 2 >= last.start:
        return list(last)
    return sorted({*range(max(0, of_interest - 2), of_interest + 1), end - 1, end})


def _its_head_and_length(narrative: Narrative, its: ItsGame, second: int) -> list[str]:
    part = narrative.divergence
    if second > (part.second if part else 0):
        return ["", ""]
    if part and second == part.second and part.how == "ends":
        return [narrative.words("board.ended"), ""]
    row, col, length = [(1, 1, 1), *its.moves][second]
    return [str((row, col)), str(length or "")]
