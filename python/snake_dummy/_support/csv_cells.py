"""Writing CSV in which users' text stays text when a spreadsheet opens it."""

import re
from collections.abc import Iterable

from snake_dummy._native import csv_text
from snake_dummy._support.messages import printable


def csv_header(names: list[str]) -> str:
    """A name has quotes only if it needs them: some readers refuse one after a byte-order mark."""
    cells = zip(names, map(csv_text, names), strict=True)
    return ",".join(name if _is_plain(name, cell) else cell for name, cell in cells) + "\n"


def _is_plain(name: str, quoted: str) -> bool:
    return quoted == f'"{name}"' and name.isprintable() and not re.search("[,;]", name)


def csv_rows(rows: Iterable[Iterable[object]], verbatim: int = 0) -> str:
    """Control characters are written out, but not in the first `verbatim` cells of a row."""
    cells = ([_cell(value, at < verbatim) for at, value in enumerate(row)] for row in rows)
    return "".join(",".join(row) + "\n" for row in cells)


def _cell(value: object, is_verbatim: bool) -> str:
    if type(value) in (int, float):
        return str(value)
    text = "" if value is None else str(value)
    return csv_text(text if is_verbatim else printable(text, keep="\n"))
