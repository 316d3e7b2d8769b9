"""A Python solution's own game, read from its variables as it runs."""

from typing import Any, NamedTuple

from snake_dummy._check.explain.inquiry import Inquiry
from snake_dummy._check.explain.mistakes import Moment
from snake_dummy._check.explain.parting import Parting, findings, parting
from snake_dummy._check.explain.recording import Head, Path, Recording
from snake_dummy._check.explain.stray import find_stray_head
from snake_dummy._check.explain.variables import (
    LESSONS,
    find_body,
    find_head,
    followed,
    follows_turns,
)
from snake_dummy._check.run.record import Cancelled, Finding, Listing
from snake_dummy._check.run.verdicts import Attempt, judged
from snake_dummy._geometry import START
from snake_dummy._native import Case


class Sighting(NamedTuple):
    moments: list[Moment]
    findings: list[Finding]  # with a "parting" only if it is certain where the games part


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
    if game.answer not in (None, failure.answer):
        return None
    head = _choose_head(game, lessons, trial.runner.listing)
    return _follow(game, head, lessons) if head else None


def _choose_head(game: Recording, lessons: list[Recording], listing: Listing) -> Head | None:
    head = find_head(lessons, listing.text)
    if head and follows_turns(lessons, [lesson.path(head) for lesson in lessons]):
        return head
    stray = find_stray_head([game, *lessons], listing)
    # A snake that starts a cell ahead seems, by its values alone, to make the right first move.
    if not stray or (head and any(followed(lesson, lesson.path(stray)) for lesson in lessons)):
        return head
    return None if game.answer is None else stray


def _follow(game: Recording, head: Head, lessons: list[Recording]) -> Sighting | None:
    path = game.path(head)
    moves = len(path.cells) - 1
    if not moves:
        return None
    ends = [game.end_of_second(path, second) for second in range(1, moves + 1)]

    def holding(second: int) -> dict[str, Any]:
        cell = path.cells[min(second, moves)]
        return {"head": head.label, "value": head.frame.pair(cell), "held": cell}

    def ran(second: int) -> Finding:
        return "ran", {"second": second, "lines": _lines_run(game, head, path, ends, second)}

    if head.steps and (moves == 1 or not followed(game, path)):
        # There is no telling how it counts cells, so its game is not drawn.
        first = holding(1) | {"second": 1, "how": "ends_at_once" if moves == 1 else "first_move"}
        unconverted = "parting", first | {"held": first["value"]}
        return Sighting([Moment(path.cells[1], None, False)], [unconverted, ran(1)])

    body = find_body(lessons, head)
    lengths = [body.length(game, end) if body else None for end in ends]
    moments = [Moment(*seen, False) for seen in zip(path.cells[1:], lengths, strict=True)]
    moments, certain = _with_its_end(moments, game, path, head, lessons)
    part = parting(game.case, moments)
    if not part or (part.second > certain and part.how != "head"):
        second = followed(game, path)
        so_far = {"second": second, "how": "all_the_way" if second == len(game.truth) else "so_far"}
        return Sighting(moments[:moves], [("seen", holding(second) | so_far)])

    moments[-1] = moments[-1]._replace(head=path.cells[-1])  # only what was seen is drawn
    variables = holding(part.second) | {
        "body": body and body.variable[1],
        "counted": bool(body and (body.kind == "count" or body.behind_the_head)),
    }
    parts, its_game = findings(part, moments, **variables)
    if _may_have_parted_unseen(game, moments, part):
        return Sighting(moments[:moves], [("seen", parts[1]), ran(part.second)])
    return Sighting(moments[:moves], [parts, its_game, ran(part.second)])


def _may_have_parted_unseen(game: Recording, moments: list[Moment], part: Parting) -> bool:
    """In its length, where that is not known and the game gives it an occasion to go wrong."""
    if all(moment.length is not None for moment in moments[: part.second - 1]):
        return False
    trail = [START, *(moment.head for moment in game.truth[: part.second])]
    return part.how == "ends" or bool(game.case.apples) or len({*trail}) < len(trail)


def _with_its_end(
    moments: list[Moment], game: Recording, path: Path, head: Head, lessons: list[Recording]
) -> tuple[list[Moment], int]:
    """Marks its crash, and gives the last second at which it is certain whether it lives.

    Some step onto the cell struck and some stop before it, and the answer may be miscounted.
    """
    moves, last = len(moments), moments[-1]
    unsure = [*moments[:-1], last._replace(length=None)], moves - 1
    before = moments[-2].length if moves > 1 else 1
    crashes_there = [*moments[:-1], Moment(last.head, before, True)], moves
    if head.steps:
        return crashes_there
    paths = [(lesson, followed(lesson, lesson.path(head))) for lesson in lessons]
    counts_rightly = [
        (lesson, seconds) for lesson, seconds in paths if lesson.answer == len(lesson.truth)
    ]
    if not counts_rightly:
        return unsure
    steps_on = [seconds == len(lesson.truth) for lesson, seconds in counts_rightly]
    if game.answer == moves and any(steps_on):
        return crashes_there
    if game.answer == moves + 1:
        # Where it would have gone is not seen, so it gets the benefit of the doubt.
        ahead = (
            game.truth[moves].head if followed(game, path) == moves < len(game.truth) else last.head
        )
        return [*moments, Moment(ahead, last.length, True)], moves + 1
    return unsure


def _lines_run(
    game: Recording, head: Head, path: Path, ends: list[int | None], second: int
) -> list[int]:
    start = (ends[second - 2] or path.events[second - 1]) if second > 1 else path.events[1] - 1
    while start and game.events[start - 1].line in head.steps:
        start -= 1
    stop = ends[second - 1] if second <= len(ends) else None
    if stop is None:
        stop = path.events[second + 1] if second + 1 < len(path.events) else len(game.events)
    return sorted({event.line for event in game.events[start:stop] if event.line > 0})
