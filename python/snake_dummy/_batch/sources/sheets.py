"""A workbook as batches: each sheet goes to the reader of tables, as a file of its own would."""

import os
from collections.abc import Callable, Iterator
from typing import IO

from snake_dummy._batch.batch import Batch
from snake_dummy._batch.sources.workbook import sheets_of
from snake_dummy._native import CaseError, Reader
from snake_dummy._support.messages import printable

NO_HEADER = "the columns n, apples and turns, or input"


def may_hold_cases(path: str) -> bool:
    """A workbook that cannot be read counts, as it must give its error."""
    try:
        with open(path, "rb") as file:
            return any(next(Reader.of_sheet(rows, "", None), None) for _, rows in sheets_of(file))
    except (OSError, CaseError):
        return True


def sheet_batches(
    file: IO[bytes], name: str, answers: str | None, skipped: Callable[[str, str], None]
) -> Iterator[Batch]:
    """`skipped` is told of each sheet that has something else than cases."""
    unreported = file.seek(0, os.SEEK_END)
    others, has_rows = [], False
    for sheet in sheets_of(file):
        place = f"{name}[{printable(sheet.title)}]"
        batches = list(Reader.of_sheet(sheet.rows, place, answers))
        if not batches:
            others.append(place)
        for rows, places, columns, leaves_the_rest in batches:
            yield Batch(rows, places, columns, False, unreported, leaves_the_rest)
            if leaves_the_rest:
                return
            unreported, has_rows = 0, True
    if not has_rows:
        raise CaseError(f"no sheet has rows under a header with {NO_HEADER}")
    for place in others:
        skipped(place, f": it has no rows under a header with {NO_HEADER}")
