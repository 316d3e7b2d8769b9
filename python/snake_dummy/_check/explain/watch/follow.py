"""Reading the head and the body through the failing game, and saying only what is certain."""

from dataclasses import replace
from typing import Any

from snake_dummy._check.explain.games import (
    Moment,
    Observation,
    drawn_seconds,
    first_difference,
    its_game,
)
from snake_dummy._check.explain.watch.body import Body, find_body
from snake_dummy._check.explain.watch.head import followed
from snake_dummy._check.explain.watch.recording import Head, Path, Recording
from snake_dummy._check.report.findings import Divergence, Finding, ItsGame, LinesRun, Seen
from snake_dummy._puzzle.geometry import START, Cell

MOST_LINES = 5  # a longer list of the lines that ran is just the loop


def follow(game: Recording, head: Head, known_games: list[Recording]) -> Observation | None:
    if not (path := _path_of_the_game(game, head, known_games)):
        return None
    moves = len(path.cells) - 1
    ends = [game.end_of_second(path, second) for second in range(1, moves + 1)]

    def holding(second: int) -> dict[str, Any]:
        cell = path.cells[min(second, moves)]
        return {"head": head.label, "value": head.frame.pair(cell), "held": cell}

    def ran(second: int) -> list[Finding]:
        """Nothing where the lines are many, or the second began in another loop than it ends in."""
        movers = {game.events[at - 1].where for at in path.events[1:][max(0, second - 2) : second]}
        lines = _lines_run(game, head, path, ends, second)
        was_to_turn = second - 1 in dict(game.case.turns)
        before = _lines_run(game, head, path, ends, second - 1) if was_to_turn else []
        found = LinesRun(second, lines, [line for line in before if line not in lines])
        return (
            [found] if len(movers) == 1 and lines and len(found.lines_named()) <= MOST_LINES else []
        )

    if head.steps and (moves == 1 or not followed(game, path)):
        # There is no telling how it counts cells, so its game is not drawn.
        first = Divergence(1, "ends_at_once" if moves == 1 else "first_move", **holding(1))
        if head.frame.flipped:  # its first number may as well be the row, and the move down
            first = replace(first, held=None)
        return Observation([Moment(path.cells[1], None, False)], [first, *ran(1)])

    body = find_body(known_games, head)
    lengths = [body.length(game, end) if body else None for end in ends]
    moments = [Moment(*seen, False) for seen in zip(path.cells[1:], lengths, strict=True)]
    moments, certain = _with_its_end(moments, game, path, head, known_games)
    part = first_difference(game.case, moments)
    if not part or (part.second > certain and part.how != "head"):
        if not game.is_complete:  # it is the recording that ends there, and not the head
            return Observation(moments[:certain], [])
        second = followed(game, path)
        # Some never step onto the cell struck, and so move once less than the game has seconds.
        lasts = moves + _stops_short(known_games, head)
        if second == moves and lasts == len(game.truth):
            how = "to_the_crash" if game.answer is None else "all_the_way"
            return Observation(moments[:moves], [Seen(lasts, how, **holding(second))])
        return Observation(moments[:moves], [Seen(second, "so_far", **holding(second))])

    counted = bool(body and (body.kind == "count" or body.behind_the_head))
    part = replace(part, **holding(part.second), body=body and body.variable[1], counted=counted)
    if _may_have_parted_unseen(game, moments, part):
        return Observation(moments[:moves], [Seen(**vars(part)), *ran(part.second)])
    moments[-1] = moments[-1]._replace(head=path.cells[-1])  # only what was seen is drawn
    return Observation(
        moments[:moves], [part, _drawn(game, part, moments, body, ends), *ran(part.second)]
    )


def _path_of_the_game(game: Recording, head: Head, known_games: list[Recording]) -> Path | None:
    """None if it has no move, or more than the game can have had.

    Where the known games show that it answers its number of moves, a longer path has taken one jump
    for two moves. To say that its head reached those seconds would be false.
    """
    path = game.path(head)
    counts_its_moves = all(
        a.answer is None or a.answer >= len(a.path(head).cells) - 1 for a in known_games
    )
    if counts_its_moves and game.answer is not None and len(path.cells) - 1 > game.answer:
        merged = game.path(head, one_move_a_pass=True)
        # If that changes nothing, the moves are real and it is the answer that is too low.
        path = (
            merged if len(merged.cells) - 1 <= game.answer or merged == path else Path([START], [0])
        )
    return path if len(path.cells) > 1 else None


def _stops_short(known_games: list[Recording], head: Head) -> bool:
    """Whether in each known game its path is the right one, but for the cell struck."""
    paths = [(known, known.path(head)) for known in known_games]
    return all(
        followed(known, path) == len(path.cells) - 1 == len(known.truth) - 1
        for known, path in paths
    )


def _may_have_parted_unseen(game: Recording, moments: list[Moment], part: Divergence) -> bool:
    """In its length, where that is not known and the game gives it an occasion to go wrong."""
    if all(moment.length is not None for moment in moments[: part.second - 1]):
        return False
    trail = [START, *(moment.head for moment in game.truth[: part.second])]
    return part.how == "ends" or bool(game.case.apples) or len({*trail}) < len(trail)


def _with_its_end(
    moments: list[Moment], game: Recording, path: Path, head: Head, known_games: list[Recording]
) -> tuple[list[Moment], int]:
    """Marks its crash, and gives the last second at which it is certain whether it lives.

    Some step onto the cell struck and some stop before it, and the answer may be miscounted. The
    known games that it answers rightly show which it does.
    """
    moves = len(moments)
    last = moments[-1]
    unsure = [*moments[:-1], last._replace(length=None)], moves - 1
    before = moments[-2].length if moves > 1 else 1
    crashes_there = [*moments[:-1], Moment(last.head, before, True)], moves
    if not game.is_complete:  # its last move may be half recorded
        return moments[:-1], moves - 1
    if head.steps:
        return crashes_there
    right = [known for known in known_games if known.answer == len(known.truth)]
    if not right:
        return unsure
    if game.answer == moves and any(followed(a, a.path(head)) == len(a.truth) for a in right):
        return crashes_there
    if game.answer == moves + 1:
        # Where it would have gone is not seen, so it gets the benefit of the doubt.
        is_on_track = followed(game, path) == moves < len(game.truth)
        return [
            *moments,
            Moment(game.truth[moves].head if is_on_track else last.head, last.length, True),
        ], moves + 1
    return unsure


def _drawn(
    game: Recording,
    part: Divergence,
    moments: list[Moment],
    body: Body | None,
    ends: list[int | None],
) -> ItsGame:
    """Its game, with the cells that its body held. Its apples are not known, and are left out."""

    def cells(second: int) -> list[Cell] | None:
        end = ends[second - 1] if second <= len(ends) else None
        if not body or end is None or body.length(game, end) is None:
            return None
        held = body.cells(game.value(body.variable, end))
        return held[::-1] if held and held[-1] == moments[second - 1].head else held

    bodies = [cells(second) for second in drawn_seconds(part) if second <= len(moments)]
    return its_game(part, moments, bodies, in_order=bool(body and body.kind == "cells"))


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
