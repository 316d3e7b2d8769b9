"""A workbook's sheets as rows of texts, such as a spreadsheet would save as CSV."""

import datetime
import re
import warnings
import zipfile
from collections import defaultdict
from collections.abc import Iterator
from contextlib import closing, contextmanager
from itertools import chain, repeat
from typing import IO, Any, NamedTuple

import openpyxl
from openpyxl.utils.cell import range_boundaries
from openpyxl.utils.escape import unescape

from snake_dummy._native import CaseError

MOST_BYTES = 256 << 20  # unpacked; and again of a sheet's text, as cells may share theirs
MOST_ROWS = 1 << 20  # as in Excel
TOO_LARGE = "this workbook unpacks past the limit of 256 MiB: save its sheet as CSV or Parquet"
# openpyxl tells of neither when it streams a sheet. In XML, no text has a bare "<".
MERGED = re.compile(rb"<(?:\w+:)?mergeCell\s[^<>]*?ref=[\"']([A-Z]+\d+:[A-Z]+\d+)")
FORMULA = re.compile(rb"<(?:\w+:)?f[\s/>]")


class Sheet(NamedTuple):
    title: str
    rows: list[list[str]]  # from the sheet's first, and all of one length


def sheets_of(file: IO[bytes]) -> Iterator[Sheet]:
    """Each sheet that is not empty, in order. A workbook that cannot be read raises CaseError."""
    with _errors_named():
        with zipfile.ZipFile(file) as archive:
            if sum(member.file_size for member in archive.infolist()) > MOST_BYTES:
                raise CaseError(TOO_LARGE)
        values, formulas = _opened(file, data_only=True), None
    with closing(values):
        for stored in values.worksheets:
            with _errors_named():
                with stored._get_source() as source:
                    xml = source.read()
                if has_formulas := bool(FORMULA.search(xml)):
                    formulas = formulas or _opened(file, data_only=False)
                typed = formulas[stored.title] if formulas and has_formulas else None
                rows = _squared(_filled(_rows(stored, typed), MERGED.findall(xml)))
            if rows:
                yield Sheet(stored.title, rows)


@contextmanager
def _errors_named() -> Iterator[None]:
    try:
        # openpyxl warns of what it would drop on saving, such as a rule of validation.
        with warnings.catch_warnings(action="ignore"):
            yield
    except CaseError:
        raise
    except Exception as error:  # each of its parsers has errors of its own
        why = f"this workbook is damaged, or is no .xlsx: {error or type(error).__name__}"
        raise CaseError(why) from None


def _opened(file: IO[bytes], data_only: bool) -> Any:
    book: Any = openpyxl.load_workbook(file, read_only=True, data_only=data_only, keep_links=False)
    for sheet in book.worksheets:
        sheet.reset_dimensions()  # some programs state too few rows, and the rest would be lost
    return book


def _rows(stored: Any, typed: Any) -> Iterator[list[str]]:
    """`typed` is the same sheet with its formulas in place of their values, if it has any."""
    formulas = typed.iter_rows(values_only=True) if typed else repeat(())
    for cells, typed_cells in zip(stored.iter_rows(), formulas, strict=False):
        yield list(map(_text, cells, chain(typed_cells, repeat(None))))


def _text(cell: Any, typed: Any) -> str:
    """A formula with no stored value stands for itself, which no case can hold."""
    match cell.value:
        case None if typed is None or cell.data_type == "str":  # the formula gave an empty text
            return ""
        case None:
            return typed if isinstance(typed, str) else getattr(typed, "text", None) or "="
        case str(text):
            return unescape(text)
        case bool(truth):
            return str(truth).upper()
        case int(number):  # an id such as 007 may be a number with the format 000
            digits = cell.number_format
            return str(number) if digits.strip("0") else str(number).zfill(len(digits))
        case datetime.datetime() as moment if moment.time() == datetime.time():
            return str(moment.date())
        case other:
            return str(other)


def _filled(rows: Iterator[list[str]], merged: list[bytes]) -> Iterator[list[str]]:
    """With the text of each merged cell in every one of its rows."""
    beginning: dict[int, list[tuple[int, int]]] = defaultdict(list)
    for cells in merged:
        column, first, _, last = (bound or 1 for bound in range_boundaries(cells.decode()))
        beginning[first].append((column - 1, last))
    carried: dict[int, tuple[str, int]] = {}  # for a column, the text and its last row
    for number, row in enumerate(rows, 1):
        for column, last in beginning.get(number, ()):
            carried[column] = row[column] if column < len(row) else "", last
        carried = {column: cell for column, cell in carried.items() if cell[1] >= number}
        for column, (text, _) in carried.items():
            row += [""] * (column + 1 - len(row))
            row[column] = text
        yield row


def _squared(rows: Iterator[list[str]]) -> list[list[str]]:
    """Each as wide as the widest, with no empty column or row at the end."""
    kept: list[list[str]] = []
    size = width = height = 0
    for number, row in enumerate(rows, 1):
        size += sum(map(len, row))
        while row and not row[-1]:
            row.pop()
        if row:
            width, height = max(width, len(row)), number
        if number > MOST_ROWS:
            raise CaseError("this workbook is damaged: a sheet has over 1,048,576 rows")
        if size + 8 * width * height > MOST_BYTES:  # an empty cell takes a pointer
            raise CaseError(TOO_LARGE)
        kept.append(row)
    return [row + [""] * (width - len(row)) for row in kept[:height]]
