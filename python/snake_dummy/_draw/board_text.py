"""The board as text. It is ASCII, so that it prints in any terminal and locale."""

from itertools import pairwise

from snake_dummy._draw.view import Window, status, window_around_head
from snake_dummy._native import Game
from snake_dummy._puzzle.geometry import STEPS, Cell
from snake_dummy._words import ENGLISH, Words

WINDOW = 24  # the most cells that fit 80 columns
ARROWS = dict(zip(STEPS.values(), ">v<^", strict=True))
COLOURS = {"@": "1;32", "*": "31", "X": "1;37;41", ".": "2"} | dict.fromkeys(ARROWS.values(), "32")


def text_board(game: Game, colour: bool = False, words: Words = ENGLISH) -> str:
    return "\n".join([status(game, words), *board_lines(game, colour, words, WINDOW)])


def board_lines(game: Game, colour: bool, words: Words, most_cells: int) -> list[str]:
    window = window_around_head(game, most_cells)
    rows, cols = window
    marks = _marks(game, window)
    margin = len(str(rows[-1]))

    def draw(cell: Cell, blank: str) -> str:
        mark = marks.get(cell, blank)
        return f"\x1b[{COLOURS[mark]}m{mark}\x1b[0m" if colour and mark in COLOURS else mark

    def rule(row: int) -> str:
        edge = "-" if row in (0, game.n + 1) else " "
        line = "".join(edge + draw((row, col), edge) + edge for col in cols)
        return f"{'':{margin}} +{line}+"

    def edge_mark(row: int, col: int) -> str:
        return draw((row, col), "|" if col in (0, game.n + 1) else " ")

    lines = [" " * (margin + 2) + _column_labels(cols, game.head[1]), rule(rows.start - 1)]
    for row in rows:
        cells = "".join(f" {draw((row, col), '.')} " for col in cols)
        lines.append(
            f"{row:{margin}} {edge_mark(row, cols.start - 1)}{cells}{edge_mark(row, cols.stop)}"
        )
    lines.append(rule(rows.stop))
    if len(rows) < game.n:
        lines.append(window.describe(game.n, words))
    return [line.rstrip() for line in lines]


def _marks(game: Game, window: Window) -> dict[Cell, str]:
    marks = dict.fromkeys(filter(window.holds, game.apples), "*")
    for ahead, cell in pairwise(game.body):
        if window.holds(cell):
            marks[cell] = ARROWS[ahead[0] - cell[0], ahead[1] - cell[1]]
    marks[game.head] = "@"
    if game.outcome:
        marks[game.outcome.cell] = "X"
    return marks


def _column_labels(cols: range, head: int) -> str:
    """Each label ends over its column. Long numbers leave columns out, but never the head's."""
    every = len(str(cols[-1])) // 3 + 1
    line = ""
    for index, col in enumerate(cols):
        room = 3 * index + 2 - len(line)
        if col == head or ((col - head) % every == 0 and room >= len(str(col)) + bool(line)):
            line += f"{col:{max(room, 1)}}"
    return line
