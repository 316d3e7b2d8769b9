"""What every picture shares: the part of the board shown, and the words that go with it."""

from typing import NamedTuple

from snake_dummy._native import Game
from snake_dummy._puzzle.geometry import Cell
from snake_dummy._words import ENGLISH, Words


class Window(NamedTuple):
    """A square part of the board."""

    rows: range
    cols: range

    def holds(self, cell: Cell, margin: int = 0) -> bool:
        return (
            self.rows.start - margin <= cell[0] < self.rows.stop + margin
            and self.cols.start - margin <= cell[1] < self.cols.stop + margin
        )

    def describe(self, n: int, words: Words) -> str:
        rows, cols = self
        if len(rows) == n:
            return words("board.whole", n=n)
        return words(
            "board.window", rows=f"{rows[0]}-{rows[-1]}", cols=f"{cols[0]}-{cols[-1]}", n=n
        )


def window_around_head(game: Game, side: int) -> Window:
    side = min(side, game.n)
    top, left = (max(1, min(at - side // 2, game.n - side + 1)) for at in game.head)
    return Window(range(top, top + side), range(left, left + side))


def doing(game: Game, words: Words) -> str:
    if game.outcome:
        return words(f"board.{game.outcome.cause}", cell=game.outcome.cell)
    return words(f"board.{game.direction}")


def status(game: Game, words: Words = ENGLISH) -> str:
    return words("board.status", second=game.time, length=game.length, doing=doing(game, words))
