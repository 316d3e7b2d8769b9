"""Reading the head and the body through the failing game, and saying only what is certain."""

from dataclasses import replace
from functools import cached_property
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


def follow(game: Recording, head: Head, known_games: list[Recording]) -> Observation:
    if not (path := _path_of_the_game(game, head, known_games)):
        return Observation([], [])
    return _Follower(game, head, path, known_games).observation()


def _path_of_the_game(game: Recording, head: Head, known_games: list[Recording]) -> Path | None:
    """Gives the head's path, unless it has no move or more than the game can have had.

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


class _Follower:
    """One head's path through the failing game. The known games show how to read it."""

    def __init__(self, game: Recording, head: Head, path: Path, known: list[Recording]) -> None:
        self._game = game
        self._head = head
        self._path = path
        self._known = [(each, each.path(head)) for each in known]
        self._moves = len(path.cells) - 1
        self._right_for = followed(game, path)  # seconds
        # The event at which each second ends, from the first.
        self._ends = [game.end_of_second(path, second) for second in range(1, self._moves + 1)]

    @cached_property
    def _body(self) -> Body | None:
        return find_body([game for game, _ in self._known], self._head)

    def observation(self) -> Observation:
        if self._head.steps and (self._moves == 1 or not self._right_for):
            return self._wrong_from_the_start()
        moments, certain = self._moments()
        part = first_difference(self._game.case, moments)
        if part and (part.second <= certain or part.how == "head"):
            return self._diverging(part, moments)
        if not self._game.is_complete:  # it is the recording that ends there, and not the head
            return Observation(moments[:certain], [])
        return Observation(moments[: self._moves], [self._how_far_it_was_right()])

    def _wrong_from_the_start(self) -> Observation:
        """Tells its first move. There is no telling how it counts cells, so its game is
        not drawn.
        """
        how = "ends_at_once" if self._moves == 1 else "first_move"
        first = Divergence(1, how, **self._head_at(1))
        if self._head.frame.flipped:  # its first number may as well be the row, and the move down
            first = replace(first, held=None)
        return Observation([Moment(self._path.cells[1], None, False)], [first, *self._lines_of(1)])

    def _diverging(self, part: Divergence, moments: list[Moment]) -> Observation:
        body = self._body
        counted = bool(body and (body.kind == "count" or body.behind_the_head))
        part = replace(
            part, **self._head_at(part.second), body=body and body.variable[1], counted=counted
        )
        lines = self._lines_of(part.second)
        if self._may_have_parted_unseen(moments, part):
            return Observation(moments[: self._moves], [Seen(**vars(part)), *lines])
        moments[-1] = moments[-1]._replace(head=self._path.cells[-1])  # only what was seen is drawn
        return Observation(moments[: self._moves], [part, self._drawn(part, moments), *lines])

    def _how_far_it_was_right(self) -> Seen:
        # Some never step onto the cell struck, and so move once less than the game has seconds.
        stops_short = all(
            followed(known, path) == len(path.cells) - 1 == len(known.truth) - 1
            for known, path in self._known
        )
        lasts = self._moves + stops_short
        if self._right_for == self._moves and lasts == len(self._game.truth):
            how = "to_the_crash" if self._game.answer is None else "all_the_way"
            return Seen(lasts, how, **self._head_at(self._right_for))
        return Seen(self._right_for, "so_far", **self._head_at(self._right_for))

    def _moments(self) -> tuple[list[Moment], int]:
        """Its game with the crash marked, and the last second at which it is sure whether it lives.

        Some step onto the cell struck and some stop before it, and the answer may be miscounted.
        The known games that it answers rightly show which it does.
        """
        game, moves = self._game, self._moves
        lengths = [self._body.length(game, end) if self._body else None for end in self._ends]
        cells = self._path.cells[1:]
        *before, last = (Moment(*seen, False) for seen in zip(cells, lengths, strict=True))
        if not game.is_complete:  # its last move may be half recorded
            return before, moves - 1
        right = [(known, path) for known, path in self._known if known.answer == len(known.truth)]
        steps_onto_it = any(followed(known, path) == len(known.truth) for known, path in right)
        if self._head.steps or (steps_onto_it and game.answer == moves):
            return [*before, Moment(last.head, before[-1].length if before else 1, True)], moves
        if right and game.answer == moves + 1:
            # Where it would have gone is not seen, so it gets the benefit of the doubt.
            is_on_track = self._right_for == moves < len(game.truth)
            struck = game.truth[moves].head if is_on_track else last.head
            return [*before, last, Moment(struck, last.length, True)], moves + 1
        return [*before, last._replace(length=None)], moves - 1

    def _may_have_parted_unseen(self, moments: list[Moment], part: Divergence) -> bool:
        """Whether its length is not known, and the game gives that an occasion to go wrong."""
        if all(moment.length is not None for moment in moments[: part.second - 1]):
            return False
        trail = [START, *(moment.head for moment in self._game.truth[: part.second])]
        return part.how == "ends" or bool(self._game.case.apples) or len({*trail}) < len(trail)

    def _head_at(self, second: int) -> dict[str, Any]:
        """The fields of a `Divergence` that tell of its variables."""
        cell = self._path.cells[min(second, self._moves)]
        return {"head": self._head.label, "value": self._head.frame.pair(cell), "held": cell}

    def _drawn(self, part: Divergence, moments: list[Moment]) -> ItsGame:
        """Its game, with the cells that its body held. Its apples are not known."""
        body, game = self._body, self._game

        def cells(second: int) -> list[Cell] | None:
            end = self._end_of(second)
            if not body or end is None or body.length(game, end) is None:
                return None
            held = body.cells(game.value(body.variable, end))
            return held[::-1] if held and held[-1] == moments[second - 1].head else held

        bodies = [cells(second) for second in drawn_seconds(part) if second <= len(moments)]
        return its_game(part, moments, bodies, in_order=bool(body and body.kind == "cells"))

    def _lines_of(self, second: int) -> list[Finding]:
        """Nothing where the lines are many, or the second began in another loop than it ends in."""
        moves = self._path.events[1:][max(0, second - 2) : second]
        movers = {self._game.events[at - 1].where for at in moves}
        lines = self._lines_run(second)
        before = self._lines_run(second - 1) if second - 1 in dict(self._game.case.turns) else []
        found = LinesRun(second, lines, [line for line in before if line not in lines])
        is_telling = len(movers) == 1 and lines and len(found.lines_named()) <= MOST_LINES
        return [found] if is_telling else []

    def _lines_run(self, second: int) -> list[int]:
        events, moved_at = self._game.events, self._path.events
        start = (
            (self._end_of(second - 1) or moved_at[second - 1]) if second > 1 else moved_at[1] - 1
        )
        while start and events[start - 1].line in self._head.steps:
            start -= 1
        if (stop := self._end_of(second)) is None:
            stop = moved_at[second + 1] if second + 1 < len(moved_at) else len(events)
        return sorted({event.line for event in events[start:stop] if event.line > 0})

    def _end_of(self, second: int) -> int | None:
        return self._ends[second - 1] if second <= self._moves else None
