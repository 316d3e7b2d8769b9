"""`read_cases`."""

from __future__ import annotations

import os

from snake_dummy._batch.batch import cases_in
from snake_dummy._batch.sources.files import FileReader
from snake_dummy._batch.sources.paths import case_files
from snake_dummy._support.messages import silently

TYPE_CHECKING = False  # importing `typing` would slow the command's start
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import IO

    from snake_dummy._native import Case


def read_cases(
    source: str | os.PathLike[str] | IO[bytes] | IO[str], *, encoding: str | None = None
) -> Iterator[Case]:
    """Yield the cases of a file, a folder or an open file, reading only as far as is needed.

    A file holds the contest's text format, JSON or JSON Lines, or is a table: CSV, TSV, Parquet or
    an .xlsx workbook, with the columns n, apples and turns, or one named input. Any but the last
    two may be gzipped. A folder gives its *.in files in natural order; or else those of its *.txt,
    *.json and *.jsonl that hold a case; or else its tables. What cannot be read without guessing
    raises CaseError, with the file, the line and the likely cause.

    A file is UTF-8, unless its byte-order mark or `encoding` names another, such as "cp949".

    >>> import io
    >>> list(read_cases(io.StringIO("6 1 3 4 1 3 D")))
    [Case(6, [(3, 4)], [(3, 'D')])]
    """
    reader = FileReader(encoding=encoding, skipped=silently)
    if isinstance(source, str | os.PathLike):
        return cases_in(reader.batches(case_files(os.fsdecode(source), silently)))
    if not hasattr(source, "read"):
        raise TypeError(
            f"source: expected a path or an open file, not {type(source).__name__}; "
            "for text in memory, use Case.parse or io.BytesIO"
        )
    return cases_in(reader.batches([source]))
