"""Cases from files, folders and open files."""

from __future__ import annotations

import os

from snake_dummy._messages import printable
from snake_dummy._native import Case, CaseError, Reader

TYPE_CHECKING = False  # importing `typing` would slow the command's start
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from typing import IO, Any

    from snake_dummy._batch.parquet import ParquetReader

CHUNK = 256 * 1024
WORKBOOKS = (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods", ".numbers", ".cell")


def read_cases(source: str | os.PathLike[str] | IO[Any]) -> Iterator[Case]:
    """Yield the cases of a file, a folder or an open file, reading only as far as is needed.

    A file holds the contest's text format, JSON or JSON Lines, or is a table: CSV, TSV or Parquet,
    with the columns n, apples and turns, or one named input. A folder gives its *.in files in
    natural order or, if it has none, those of its *.txt, *.json and *.jsonl that hold a case; and a
    file named input. What cannot be read without guessing raises CaseError, with the file, the line
    and the likely cause.

    >>> import io
    >>> list(read_cases(io.StringIO("6 1 3 4 1 3 D")))
    [Case(6, [(3, 4)], [(3, 'D')])]
    """
    if isinstance(source, str | os.PathLike):
        return (case for case, _, _ in placed_cases(case_files(os.fsdecode(source))))
    if not hasattr(source, "read"):
        raise TypeError(
            f"source: expected a path or an open file, not {type(source).__name__}; "
            "for text in memory, use Case.parse or io.BytesIO"
        )
    return _read_file(source)


def case_files(
    path: str, skipped: Callable[[str, str], None] = lambda name, why: None
) -> list[str]:
    """The file itself, or a folder's case files. `skipped` is told of others, and why."""
    if os.path.isdir(path):
        from snake_dummy._batch.folders import sort_out

        chosen, others = sort_out(path)
        for name, why in sorted(others):
            skipped(name, why)
        if not chosen:
            raise CaseError(
                f"{printable(path)}: no *.in, *.txt, *.json or *.jsonl file here has a case"
            )
        return sorted(chosen, key=natural_order)
    if "\n" in path:
        raise CaseError("source: this looks like a case, not a path: use Case.parse")
    os.stat(path)
    return [path]


def read_chunk(file: IO[Any], name: str) -> bytes:
    try:
        # `read1` gives what a pipe has now, where `read` would wait for a full chunk.
        chunk: bytes | str = getattr(file, "read1", file.read)(CHUNK)
    except UnicodeDecodeError as error:
        raise CaseError(f"{name}: this is not {error.encoding} text: open it with 'rb'") from None
    except OSError as error:
        if error.errno is None or error.filename:
            raise
        raise OSError(error.errno, error.strerror, name) from error
    return chunk.encode(errors="replace") if isinstance(chunk, str) else chunk


def _read_file(file: IO[Any]) -> Iterator[Case]:
    name = getattr(file, "name", None)
    name = printable(name) if isinstance(name, str) else "<file>"
    yield from reader_of(file, name)


def placed_cases(paths: list[str]) -> Iterator[tuple[Case, str, int]]:
    """Each case with its file's name and the line on which it begins."""
    for path in paths:
        name = printable(path)
        with open(path, "rb") as file:
            reader = reader_of(file, name)
            yield from ((case, name, reader.line) for case in reader)


def reader_of(
    file: IO[Any], name: str, next_chunk: Callable[[], bytes] | None = None
) -> Reader | ParquetReader:
    """`next_chunk` is for a caller that has something to do before more is read."""
    if name.lower().endswith(WORKBOOKS):
        raise CaseError(f"{name}: a workbook cannot be read: save its sheet as CSV")
    if name.lower().endswith(".parquet"):
        from snake_dummy._batch.parquet import ParquetReader

        return ParquetReader(file, name)
    return Reader(next_chunk or (lambda: read_chunk(file, name)), name)


def cases_and_errors(reader: Reader | ParquetReader) -> Iterator[Case | CaseError]:
    """It goes on after an error, as far as the file can be followed."""
    while True:
        try:
            yield from reader
            return
        except CaseError as error:
            yield error


def natural_order(name: str) -> tuple[list[str | int], str]:
    import re

    parts = re.split(r"([0-9]+)", os.path.splitext(name)[0].lower())
    return [int(part) if index % 2 else part for index, part in enumerate(parts)], name
