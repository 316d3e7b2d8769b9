"""What every picture shares: the part of the board shown, and the words that go with it."""

from typing import NamedTuple

from snake_dummy import Game, Outcome

Cell = tuple[int, int]

STEPS = {"right": (0, 1), "down": (1, 0), "left": (0, -1), "up": (-1, 0)}


class Window(NamedTuple):
    """A square part of the board."""

    rows: range
    cols: range

    def holds(self, cell: Cell, margin: int = 0) -> bool:
        return (
            self.rows.start - margin <= cell[0] < self.rows.stop + margin
            and self.cols.start - margin <= cell[1] < self.cols.stop + margin
        )

    def describe(self, n: int) -> str:
        rows, cols = self
        if len(rows) == n:
            return f"{n} x {n} board"
        return f"rows {rows[0]}-{rows[-1]}, columns {cols[0]}-{cols[-1]} of {n}"


def window_around_head(game: Game, side: int) -> Window:
    side = min(side, game.n)
    top, left = (max(1, min(at - side // 2, game.n - side + 1)) for at in game.head)
    return Window(range(top, top + side), range(left, left + side))


def describe_crash(outcome: Outcome) -> str:
    struck = "the wall" if outcome.cause == "wall" else "its own body"
    return f"crashed into {struck} at {outcome.cell}"


def status(game: Game) -> str:
    doing = describe_crash(game.outcome) if game.outcome else f"heading {game.direction}"
    return f"second {game.time}, length {game.length}: {doing}"
