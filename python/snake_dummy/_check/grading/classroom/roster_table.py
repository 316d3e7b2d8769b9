"""A roster's cells, from a file as a gradebook exports it or from a DataFrame."""

import math
import os
from typing import Any, NamedTuple

from snake_dummy._batch.sources.chunks import Chunks, known_encoding, start_of
from snake_dummy._batch.sources.formats import is_workbook
from snake_dummy._check.grading.classroom.class_list import Cell
from snake_dummy._native import CaseError, table_rows
from snake_dummy._support.messages import printable


class RosterTable(NamedTuple):
    sheets: list[list[list[Cell]]]  # only a workbook has several; all rows are of one length
    name: str  # for a message
    header: list[str] | None = None  # a file's is somewhere among its rows


def text_of(cell: Cell) -> str:
    return "" if cell is None else str(cell).strip()


def read_roster(roster: Any, encoding: str | None) -> RosterTable:
    if isinstance(roster, str | os.PathLike):
        return _of_a_file(os.fspath(roster), known_encoding(encoding))
    if not hasattr(roster, "columns"):
        given = type(roster).__name__
        raise TypeError(f"roster: expected a table's path or a DataFrame, not {given}")
    if any(getattr(getattr(roster, "index", None), "names", ())):  # pandas, with a named index
        roster = roster.reset_index()
    rows = roster.itertuples(index=False) if hasattr(roster, "index") else roster.rows()
    header = list(map(str, roster.columns))
    return RosterTable([[list(map(_plain, row)) for row in rows]], "roster", header)


def _plain(value: Any) -> Cell:
    """One empty cell makes floats of a column of ids, so a whole float is an int again."""
    if isinstance(value, float):
        return None if math.isnan(value) else int(value) if value.is_integer() else float(value)
    if hasattr(value, "__index__"):
        return int(value)
    return None if value is None or repr(value) in ("<NA>", "NaT") else str(value)


def _sheets_in(path: str, encoding: str | None) -> list[list[list[str]]]:
    with open(path, "rb") as file:
        if is_workbook(path, start := start_of(file)):
            from snake_dummy._batch.sources.workbook import sheets_of

            return [sheet.rows for sheet in sheets_of(file)]
        text = Chunks(file, start, encoding).text()
    if "\0" in text:
        raise CaseError("this is no text: export the roster as CSV")
    if (at := text.find("\ufffd")) >= 0:
        line = text.count("\n", 0, at) + 1
        raise CaseError(
            f"line {line}: this is not {encoding or 'UTF-8'} text: name its encoding, as in "
            "encoding='cp949' or --encoding cp949, or save it as CSV UTF-8"
        )
    return [table_rows(text)]


def _of_a_file(path: str, encoding: str | None) -> RosterTable:
    name = printable(path)
    try:
        sheets = _sheets_in(path, encoding)
    except CaseError as error:
        raise ValueError(f"{name}: {error}") from None
    width = max((len(row) for rows in sheets for row in rows), default=0)
    return RosterTable(
        [[[*row, *[""] * (width - len(row))] for row in rows] for rows in sheets], name
    )
