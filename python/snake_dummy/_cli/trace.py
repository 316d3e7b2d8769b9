"""`snake-dummy trace`: every second of every case, streamed."""

import json
import sys
from collections.abc import Iterator

from snake_dummy._batch.batch import cases_in
from snake_dummy._batch.sources.files import FileReader
from snake_dummy._cli.console import expanded, wants_colour
from snake_dummy._cli.inputs import STANDARD_INPUT, batches_of
from snake_dummy._cli.show import what_happened
from snake_dummy._draw.board_text import text_board
from snake_dummy._game.trace import COLUMNS, LABELS, rows_of, text_row
from snake_dummy._native import Case
from snake_dummy._words import ENGLISH


def run(
    paths: list[str], *, form: str = "table", zero_based: bool = False, encoding: str | None = None
) -> int:
    if form == "boards" and zero_based:
        raise ValueError("--zero-based is for the rows: boards count from 1")
    batches = batches_of(expanded(paths) or [STANDARD_INPUT], FileReader(encoding=encoding))
    for position, case in enumerate(cases_in(batches)):
        rows = (
            (position, time, row - zero_based, col - zero_based, *rest)
            for _, time, row, col, *rest in rows_of(case)
        )
        lines: Iterator[str]
        if form == "boards":
            lines = _boards(case)
        elif form == "json":
            lines = (json.dumps(dict(zip(COLUMNS, row, strict=True))) for row in rows)
        elif form == "csv":
            print(end="" if position else ",".join(COLUMNS) + "\n")
            lines = (",".join(map(str, row)) for row in rows)
        else:
            widths = _widths(position, case)
            if position:
                print()
            print(text_row(COLUMNS, widths))
            lines = (text_row(row, widths) for row in rows)
        sys.stdout.writelines(f"{line}\n" for line in lines)
        sys.stdout.flush()
    if form == "boards":
        print(ENGLISH("board.legend"))
    return 0


def _widths(position: int, case: Case) -> list[int]:
    end = case.outcome()
    longest = [position, end.time, case.n + 1, case.n + 1, end.length]
    values = [*longest, *(max(words, key=len) for words in LABELS.values())]
    return [max(len(name), len(str(value))) for name, value in zip(COLUMNS, values, strict=True)]


def _boards(case: Case) -> Iterator[str]:
    game = case.game()
    colour = wants_colour()
    for row in rows_of(case):
        game.advance(row[1] - game.time)
        yield f"{text_board(game, colour)}\n{what_happened(game, row)}\n"
