"""A roster's cells, from a file as a gradebook exports it or from a DataFrame."""

import csv
import io
import math
import os
from typing import Any, NamedTuple

from snake_dummy._batch.sources.chunks import known_encoding, read_text
from snake_dummy._check.grading.classroom.class_list import Cell
from snake_dummy._support.messages import printable

SEPARATORS = ",;\t"


class RosterTable(NamedTuple):
    rows: list[list[Cell]]  # all of one length
    name: str  # for a message
    header: list[str] | None = None  # a file's is somewhere among its rows


def text_of(cell: Cell) -> str:
    return "" if cell is None else str(cell).strip()


def read_roster(roster: Any, encoding: str | None) -> RosterTable:
    if isinstance(roster, str | os.PathLike):
        return _of_a_file(os.fspath(roster), known_encoding(encoding))
    if not hasattr(roster, "columns"):
        given = type(roster).__name__
        raise TypeError(f"roster: expected a CSV or TSV file's path or a DataFrame, not {given}")
    if any(getattr(getattr(roster, "index", None), "names", ())):  # pandas, with a named index
        roster = roster.reset_index()
    rows = roster.itertuples(index=False) if hasattr(roster, "index") else roster.rows()
    header = list(map(str, roster.columns))
    return RosterTable([list(map(_plain, row)) for row in rows], "roster", header)


def _plain(value: Any) -> Cell:
    """One empty cell makes floats of a column of ids, so a whole float is an int again."""
    if isinstance(value, float):
        return None if math.isnan(value) else int(value) if value.is_integer() else float(value)
    if hasattr(value, "__index__"):
        return int(value)
    return None if value is None or repr(value) in ("<NA>", "NaT") else str(value)


def _of_a_file(path: str, encoding: str | None) -> RosterTable:
    name = printable(path)
    text = read_text(path, encoding)
    if text.startswith("PK\x03\x04") or "\0" in text:
        raise ValueError(f"{name}: this is no text: export the roster as CSV")
    if (at := text.find("\ufffd")) >= 0:
        line = text.count("\n", 0, at) + 1
        raise ValueError(
            f"{name}:{line}: this is not {encoding or 'UTF-8'} text: name its encoding, as in "
            "encoding='cp949' or --encoding cp949, or save it as CSV UTF-8"
        )
    readings: list[list[list[str]]] = []
    try:
        for separator in SEPARATORS:
            readings.append(list(csv.reader(io.StringIO(text, newline=""), delimiter=separator)))
    except csv.Error as error:
        raise ValueError(f"{name}: this cannot be read as a table: {error}") from None
    # The right separator splits the header too, where a comma within names splits only those.
    rows = max(readings, key=lambda rows: (sum(len(row) > 1 for row in rows), sum(map(len, rows))))
    _refuse_an_open_quote(rows, name)
    width = max(map(len, rows), default=0)
    return RosterTable([[*row, *[""] * (width - len(row))] for row in rows], name)


def _refuse_an_open_quote(rows: list[list[str]], name: str) -> None:
    """Raises for a quote that has swallowed the rows below it, and so left its own row short."""
    width = max(map(len, rows), default=0)
    for number, row in enumerate(rows, 1):
        if row and "\n" in row[-1] and (len(row) < width or row[-1].endswith("\n")):
            raise ValueError(f"{name}: row {number} has a quote that is not closed")
