"""Whether what a report says of a mutant is true, by its real games on cases that it never got.

A name is judged by looking for what its sentence claims, and not with the checker's own models.
"""

from collections.abc import Callable, Iterator
from itertools import pairwise
from typing import NamedTuple

from instrumented import Cell, Game, real_games

import snake_dummy as sd
from snake_dummy._check.explain.clues.events import holds_for
from snake_dummy._check.report.findings import Clue, Mistake

HELD_OUT = [
    *sd.generate(60, seed=77, n=(3, 12), turn_count=(2, 12)),
    *sd.generate(90, seed=78, n=(2, 4), apple_count=(2, 8), turn_count=(4, 14), min_time=5),
    *sd.generate(4, seed=79, n=(4, 12), apple_count=0, turn_count=100, min_time=200),
]


class Move(NamedTuple):
    game: Game
    second: int
    cell: Cell
    body: list[Cell]  # before the move, tail first
    lived: bool
    grew: bool

    @property
    def on_board(self) -> bool:
        return 1 <= min(self.cell) <= max(self.cell) <= self.game.case.n

    @property
    def ends_for_nothing(self) -> bool:
        return (
            self.second == len(self.game.seconds) and self.on_board and self.cell not in self.body
        )


def moves(games: list[Game]) -> Iterator[Move]:
    for game in games:
        path, length = [(1, 1)], 1
        for second, (cell, now) in enumerate(game.seconds[:1000], 1):
            yield Move(game, second, cell, path[-length:], now is not None, (now or 0) > length)
            path, length = [*path[-200:], cell], now or length


def turns_made(game: Game) -> list[tuple[int, str]]:
    cells = [(1, 0), (1, 1), *(cell for cell, _ in game.seconds)]
    steps = [(b[0] - a[0], b[1] - a[1]) for a, b in pairwise(cells)]
    turned = ((at, a, b) for at, (a, b) in enumerate(pairwise(steps)) if a != b)
    return [(at, "D" if b == (a[1], -a[0]) else "L") for at, a, b in turned]


def some_move(test: Callable[[Move], object]) -> Callable[[list[Game]], bool]:
    return lambda games: any(map(test, moves(games)))


def turns(test: Callable[..., bool], count: int = 1) -> Callable[[list[Game]], bool]:
    """Of the turns made and those listed, in every game in which it makes `count`."""

    def holds(games: list[Game]) -> bool:
        pairs = [(turns_made(game), game.case.turns) for game in games if game.case.turns[0][0] > 1]
        return {test(made, listed) for made, listed in pairs if len(made) >= count} == {True}

    return holds


def was_visited(move: Move) -> bool:
    return move.cell in [cell for cell, _ in move.game.seconds[: move.second - 1]]


def grows_beside_an_apple(move: Move) -> bool:
    (row, col), apples = move.cell, move.game.case.apples
    is_near = any(
        max(abs(row - a), abs(col - b)) == 1 for pair in apples for a, b in (pair, pair[::-1])
    )
    return move.grew and move.cell not in apples and is_near


CLAIMS: dict[str, Callable[[list[Game]], bool]] = {
    "apple-not-removed": some_move(lambda m: m.grew and was_visited(m)),
    "tail-moves-first": some_move(lambda m: m.lived and m.cell == m.body[0]),
    "tail-never-leaves": some_move(
        lambda m: (m.grew and m.cell not in m.game.case.apples) or m.ends_for_nothing
    ),
    "start-cell-not-body": some_move(lambda m: m.lived and m.cell == (1, 1) in m.body),
    "apple-cell-not-body": some_move(
        lambda m: m.lived and m.cell in m.body and m.cell in m.game.case.apples
    ),
    "never-grows": lambda games: not some_move(lambda m: not m.lived and m.cell in m.body)(games),
    "row-col-swapped": some_move(lambda m: m.grew and m.cell not in m.game.case.apples),
    "apples-off-by-one": some_move(grows_beside_an_apple),
    "left-right-swapped": turns(lambda made, listed: made[0][1] != listed[0][1]),
    "turns-off-by-one": turns(lambda made, listed: abs(made[0][0] - listed[0][0]) == 1),
    "relative-times": turns(lambda made, listed: made[1][0] - made[0][0] == listed[1][0], 2),
    "never-turns": lambda games: not any(map(turns_made, games)),
    "stops-after-last-turn": some_move(
        lambda m: m.ends_for_nothing and m.second >= m.game.case.turns[-1][0] - 1
    ),
    "stops-too-early": some_move(lambda m: m.ends_for_nothing),
    "time-off-by-one": lambda games: (
        {abs(g.answer - len(g.seconds)) for g in games if g.answer is not None} == {1}
    ),
    "wall-off-by-one": some_move(
        lambda m: (m.lived and not m.on_board) or (m.ends_for_nothing and m.game.case.n in m.cell)
    ),
    "same-answer": lambda games: len({game.answer for game in games}) == 1,
    "extra-output": lambda games: any(len(game.printed) > 1 for game in games),
}
LATE_CLAIMS: dict[str, Callable[[list[Game]], bool]] = {
    "never-grows": some_move(
        lambda m: m.lived and (m.cell in m.body or (m.cell in m.game.case.apples and not m.grew))
    ),
    "time-off-by-one": lambda games: any(
        abs(g.answer - len(g.seconds)) == 1 for g in games if g.answer is not None
    ),
}


def is_right_until_the_last_turn(game: Game) -> bool:
    return (real_second(game) or 10**9) > game.case.turns[-1][0]


def real_second(game: Game) -> int | None:
    right, seconds = game.case.game(), []
    while right.step():
        seconds.append((right.head, right.length))
    seconds.append((right.outcome.cell, None))
    for second, expected in enumerate(seconds, 1):
        if game.seconds[second - 1 : second] != [expected]:
            return second
    return second if len(game.seconds) > second else None


def second_that_matters(game: Game) -> int | None:
    """While there is no apple and the head comes back to no cell, the body plays no part.

    A report may then pass over a body that is kept wrongly, as the manual says.
    """
    alive = [(cell, None if length is None else 1) for cell, length in game.seconds]
    second = real_second(game._replace(seconds=alive))
    trail = [(1, 1), *(cell for cell, _ in game.seconds[: (second or 1) - 1])]
    return real_second(game) if game.case.apples or len({*trail}) < len(trail) else second


def falsehoods(source: sd.Source, report: sd.Report) -> list[str]:
    if not (report.mistakes or report.second or report.line or report.clue):
        return []
    games = real_games(source, [report.case, *HELD_OUT * bool(report.mistakes or report.clue)])
    if not games:  # it never ends on the case shown
        return []
    late = {f.name for f in report._findings if isinstance(f, Mistake) and f.only_after_last_turn}
    claims = CLAIMS | {name: LATE_CLAIMS[name] for name in late & LATE_CLAIMS.keys()}
    found = [f"name {name}" for name in report.mistakes if not claims[name](games)]
    if late == set(report.mistakes) != set() and not all(map(is_right_until_the_last_turn, games)):
        found.append("only after the last turn")
    real = real_second(games[0])
    if report.second not in (None, real, second_that_matters(games[0])):
        found.append(f"second {report.second}, really {real}")
    # An error in one of the comments that became calls is not the mutant's.
    lines = ["", *source.text.split("\n")]
    if (
        report.line not in (None, games[0].thrown_at)
        and "# head:" not in lines[games[0].thrown_at or 0]
    ):
        found.append(f"line {report.line}, really {games[0].thrown_at}")
    if report.clue and (clue := report._found(Clue)):
        failed = [game.case for game in games if game.answer != game.case.outcome().time]
        if others := [case for case in failed if not holds_for(clue, case)]:
            found.append(f"clue {clue.event}: {len(others)} of {len(failed)} failures lack it")
    return found
