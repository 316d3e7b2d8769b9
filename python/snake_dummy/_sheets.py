"""Writing CSV in which users' text stays text when a spreadsheet opens it."""

import csv
import io
import re
from collections.abc import Iterable

from snake_dummy._messages import printable

# With their full-width forms, which a Korean Excel takes too.
FORMULA = re.compile(r"\s*[-=+@\uff0d\uff1d\uff0b\uff20]")
NEGATIVE_NUMBER = re.compile(r"-[0-9]+(?:\.[0-9]+)?")


def csv_header(names: list[str]) -> str:
    is_plain = all(re.fullmatch(r"[\w ]*", name) for name in names)
    return ",".join(names) + "\n" if is_plain else csv_rows([names])


def csv_rows(rows: Iterable[Iterable[object]]) -> str:
    file = io.StringIO()
    # Text is quoted, so that where Excel splits at semicolons no formula can begin within a cell.
    writer = csv.writer(file, quoting=csv.QUOTE_NONNUMERIC, lineterminator="\n")
    writer.writerows(map(_cell, row) for row in rows)
    return file.getvalue()


def _cell(value: object) -> object:
    if value is None or type(value) in (int, float):
        return value
    text = printable(str(value), keep="\n")
    return f"'{text}" if FORMULA.match(text) and not NEGATIVE_NUMBER.fullmatch(text) else text
