"""Writing CSV in which users' text stays text when a spreadsheet opens it."""

import re
from collections.abc import Iterable

from snake_dummy._messages import printable
from snake_dummy._native import csv_text


def csv_header(names: list[str]) -> str:
    is_plain = all(re.fullmatch(r"[\w ]*", name) for name in names)
    return ",".join(names if is_plain else map(csv_text, names)) + "\n"


def csv_rows(rows: Iterable[Iterable[object]]) -> str:
    return "".join(",".join(map(_cell, row)) + "\n" for row in rows)


def _cell(value: object) -> str:
    if type(value) in (int, float):
        return str(value)
    return csv_text("" if value is None else printable(str(value), keep="\n"))
