"""A Python solution's own game, read from its variables as it runs."""

from typing import NamedTuple

from snake_dummy._explain.inquiry import Inquiry
from snake_dummy._explain.mistakes import Moment
from snake_dummy._explain.parting import findings, parting
from snake_dummy._explain.recording import Head, Path, Recording
from snake_dummy._explain.variables import LESSONS, find_body, find_head, followed
from snake_dummy._judge.verdicts import Attempt, judged
from snake_dummy._native import Case
from snake_dummy._run.record import Cancelled, Finding


class Sighting(NamedTuple):
    moments: list[Moment]
    findings: list[Finding]  # none unless it is certain where the games part


def watch(inquiry: Inquiry, failure: Attempt) -> Sighting | None:
    trial = inquiry.trial

    def record(case: Case, cancelled: Cancelled) -> Recording | None:
        # It is slower when watched, so its time is no verdict.
        limits = trial.limits._replace(seconds=1 + inquiry.limits.seconds)
        watched = trial.runner.watch(case, limits, cancelled)
        return watched and Recording(inquiry.reading(judged(case, watched[0])), watched[1])

    cases = [failure.case, *LESSONS]
    recorded = trial.scheduler.map(record, cases, lambda made: not made, shared=trial.is_program)
    if not all(recorded):
        return None
    game, *lessons = filter(None, recorded)
    head = find_head(lessons, trial.runner.listing.text)
    if not head or game.answer not in (None, failure.answer):
        return None
    path, body = game.path(head), find_body(lessons, head)
    moves = len(path.cells) - 1
    if not moves:
        return None

    ends = [game.end_of_second(path, second) for second in range(1, moves + 1)]
    lengths = [body.length(game, end) if body else None for end in ends]
    moments = [Moment(*seen, False) for seen in zip(path.cells[1:], lengths, strict=True)]
    moments, certain = _with_its_end(moments, game, head, lessons)
    part = parting(game.case, moments)
    if not part or (part.second > certain and part.how != "head"):
        return Sighting(moments[:moves], [])
    if any(moment.length is None for moment in moments[: part.second - 1]):
        # Its length may have gone wrong unseen, unless the game gives that no occasion.
        trail = [(1, 1), *(moment.head for moment in game.truth[: part.second])]
        if part.how == "ends" or game.case.apples or len({*trail}) < len(trail):
            return Sighting(moments[:moves], [])

    at = min(part.second, moves)
    moments[-1] = moments[-1]._replace(head=path.cells[-1])  # only what was seen is drawn
    variables = {
        "head": head.label,
        "value": head.frame.pair(path.cells[at]),
        "held": path.cells[at],
        "body": body and body.variable[1],
        "counted": bool(body and (body.kind == "count" or body.behind_the_head)),
    }
    ran = "ran", {"second": part.second, "lines": _lines_run(game, path, ends, part.second)}
    return Sighting(moments[:moves], [*findings(part, moments, **variables), ran])


def _with_its_end(
    moments: list[Moment], game: Recording, head: Head, lessons: list[Recording]
) -> tuple[list[Moment], int]:
    """Marks its crash, and gives the last second at which it is certain whether it lives.

    Some step onto the cell struck and some stop before it, and the answer may be miscounted.
    """
    moves, last = len(moments), moments[-1]
    unsure = [*moments[:-1], last._replace(length=None)], moves - 1
    paths = [(lesson, followed(lesson, lesson.path(head))) for lesson in lessons]
    counts_rightly = [
        (lesson, seconds) for lesson, seconds in paths if lesson.answer == len(lesson.truth)
    ]
    if not counts_rightly:
        return unsure
    steps_on = [seconds == len(lesson.truth) for lesson, seconds in counts_rightly]
    before = moments[-2].length if moves > 1 else 1
    if game.answer == moves and any(steps_on):
        return [*moments[:-1], Moment(last.head, before, True)], moves
    if game.answer == moves + 1:
        # Where it would have gone is not seen, so it gets the benefit of the doubt.
        ahead = (
            game.truth[moves].head
            if followed(game, game.path(head)) == moves < len(game.truth)
            else last.head
        )
        return [*moments, Moment(ahead, last.length, True)], moves + 1
    return unsure


def _lines_run(game: Recording, path: Path, ends: list[int | None], second: int) -> list[int]:
    start = (ends[second - 2] or path.events[second - 1]) if second > 1 else path.events[1] - 1
    stop = ends[second - 1] if second <= len(ends) else None
    if stop is None:
        stop = path.events[second + 1] if second + 1 < len(path.events) else len(game.events)
    return sorted({line for line, _, _ in game.events[start:stop] if line > 0})
