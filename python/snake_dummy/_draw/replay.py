"""`Replay`: the picture of the crash, and one script that upgrades it to a player."""

import hashlib
import json
import os
from bisect import bisect_left, bisect_right
from importlib.resources import files
from typing import NamedTuple

from snake_dummy import Case
from snake_dummy._draw.svg import board_image, board_window
from snake_dummy._draw.view import STEPS, Cell, status

LIMIT = 50_000  # apples, and turns made

PAGE = """\
<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<title>Snake replay</title>
</head>
<body>
{}
</body>
</html>
"""


class Leg(NamedTuple):
    """A straight run, as the engine played it."""

    time: int
    start: Cell
    direction: str
    seconds: int


class Replay:
    """A game from second 0 to its crash, made by `Game.replay` or `Case.replay`.

    It plays in a notebook or as a page, and needs no kernel or network. A game with more than
    50,000 apples, or 50,000 turns made, is refused with ValueError.
    """

    __module__ = "snake_dummy"

    def __init__(self, case: Case) -> None:
        end = case.outcome()
        turns = [second for second, _ in case.turns if second < end.time]
        if max(len(turns), len(case.apples)) > LIMIT:
            raise ValueError(
                f"a replay holds at most {LIMIT:,} turns and {LIMIT:,} apples, and this game has "
                f"{len(turns):,} and {len(case.apples):,}: draw single seconds of it instead"
            )
        game, legs = case.game(), []
        for second in [*turns, end.time - 1]:
            legs.append(Leg(game.time, game.head, game.direction, second - game.time))
            game.advance(second - game.time)
        game.run()
        meals = _first_visits(set(case.apples) - game.apples, legs)
        story = {
            "n": case.n,
            "side": len(board_window(game).rows),
            "legs": [4 * leg.seconds + list(STEPS).index(leg.direction) for leg in legs],
            "apples": [[*apple, meals.get(apple, 0)] for apple in case.apples],
            "end": {"time": end.time, "cause": end.cause, "cell": end.cell},
        }
        self._story = json.dumps(story, separators=(",", ":"))
        self._image, self._status = board_image(game), status(game)

    def to_html(self) -> str:
        """Return one self-contained page."""
        return PAGE.format(self._fragment(hashlib.sha256(self._story.encode()).hexdigest()[:16]))

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the page to `path`."""
        with open(os.fspath(path), "w", encoding="utf-8") as file:
            file.write(self.to_html())

    def _repr_html_(self) -> str:
        return self._fragment(os.urandom(8).hex())

    def __repr__(self) -> str:
        return f"<Replay to {self._status}>"

    def _fragment(self, key: str) -> str:
        # The script finds its element by id, since some editors move scripts elsewhere.
        player = files(__package__).joinpath("player.js").read_text(encoding="utf-8")
        return (
            f'<div id="snake-{key}">{self._image}</div>\n'
            f"<script>\n(() => {{\n{player}\n"
            f'upgrade("snake-{key}", {self._story});\n}})();\n</script>'
        )


def _first_visits(cells: set[Cell], legs: list[Leg]) -> dict[Cell, int]:
    """When the path first reaches each of `cells`."""
    lines: dict[tuple[int, int], list[Cell]] = {}
    for cell in sorted(cells):
        for axis in 0, 1:
            lines.setdefault((axis, cell[axis]), []).append(cell)
    visits: dict[Cell, int] = {}
    for time, (row, col), direction, seconds in legs:
        down, right = STEPS[direction]
        line = lines.get((0, row) if right else (1, col), [])
        low, high = sorted([(row, col), (row + down * seconds, col + right * seconds)])
        passed = slice(bisect_left(line, low), bisect_right(line, high))
        for cell in line[passed]:
            visits.setdefault(cell, time + abs(cell[0] - row) + abs(cell[1] - col))
        del line[passed]
    return visits
