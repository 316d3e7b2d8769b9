"""Batches from files, folders and open files."""

from __future__ import annotations

import io
import os

from snake_dummy._batch.batch import Batch
from snake_dummy._messages import passed_over, printable
from snake_dummy._native import Case, CaseError, Reader

TYPE_CHECKING = False  # importing `typing` would slow the command's start
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Iterator
    from typing import IO, Any

    from snake_dummy._batch.batch import Refuse
    from snake_dummy._native import BatchRunner, Rows

CHUNK = 256 * 1024
WORKBOOKS = (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods", ".numbers", ".cell")
GZIP_MARK = b"\x1f\x8b"


def read_cases(source: str | os.PathLike[str] | IO[Any]) -> Iterator[Case]:
    """Yield the cases of a file, a folder or an open file, reading only as far as is needed.

    A file holds the contest's text format, JSON or JSON Lines, or is a table: CSV, TSV or Parquet,
    with the columns n, apples and turns, or one named input. Any but Parquet may be gzipped. A
    folder gives its *.in files in natural order; or else those of its *.txt, *.json and *.jsonl
    that hold a case; or else its tables. What cannot be read without guessing raises CaseError,
    with the file, the line and the likely cause.

    >>> import io
    >>> list(read_cases(io.StringIO("6 1 3 4 1 3 D")))
    [Case(6, [(3, 4)], [(3, 'D')])]
    """
    if isinstance(source, str | os.PathLike):
        files = case_files(os.fsdecode(source), skipped=lambda path, why: None)
        return cases_in(FileReader().of_paths(files))
    if not hasattr(source, "read"):
        raise TypeError(
            f"source: expected a path or an open file, not {type(source).__name__}; "
            "for text in memory, use Case.parse or io.BytesIO"
        )
    name = getattr(source, "name", None)
    return cases_in(FileReader().of_file(source, name if isinstance(name, str) else "<file>"))


def cases_in(batches: Iterable[Batch]) -> Iterator[Case]:
    """The cases of files, up to the first error, which it raises."""
    for batch in batches:
        for case in batch.cases():
            if isinstance(case, Exception):
                raise case
            yield case


def with_sources(batches: Iterable[Batch]) -> Iterator[tuple[Case, str]]:
    """As `cases_in`, and each case with its `file:line`."""
    for batch in batches:
        assert batch.places is not None
        yield from zip(cases_in([batch]), batch.places.texts(0, len(batch.places)), strict=True)


def case_files(path: str, skipped: Callable[[str, str], None] = passed_over) -> list[str]:
    """The file itself, or a folder's case files. `skipped` is told of others, and why."""
    if os.path.isdir(path):
        from snake_dummy._batch.sources.folders import sort_out

        chosen, others = sort_out(path)
        for name, why in sorted(others):
            skipped(name, why)
        if not chosen:
            raise CaseError(
                f"{printable(path)}: no *.in, *.txt, *.json, *.jsonl, *.parquet, *.csv or *.tsv "
                "file here has a case"
            )
        return sorted(chosen, key=natural_order)
    if "\n" in path:
        raise CaseError("source: this looks like a case, not a path: use Case.parse")
    os.stat(path)
    return [path]


def natural_order(name: str) -> tuple[list[str | int], str]:
    import re

    parts = re.split(r"([0-9]+)", os.path.splitext(name)[0].lower())
    return [int(part) if index % 2 else part for index, part in enumerate(parts)], name


def size_of(paths: Iterable[str]) -> int | None:
    """The files' total size in bytes, or None if one of them is a pipe."""
    sizes = [os.path.getsize(path) if os.path.isfile(path) else None for path in paths]
    return None if None in sizes else sum(filter(None, sizes))


def _warn(message: str) -> None:
    import warnings

    warnings.warn(message, stacklevel=2)


class FileReader:
    """Reads files as batches. `advance` is told of each further number of bytes that is done."""

    def __init__(
        self,
        workers: int = 1,
        advance: Callable[[int], None] = lambda count: None,
        warn: Callable[[str], None] = _warn,
    ) -> None:
        self._workers = workers
        self._advance = advance
        self._warn = warn

    def of_paths(self, paths: Iterable[str]) -> Iterator[Batch]:
        for path in paths:
            with open(path, "rb") as file:
                yield from self.of_file(file, path)

    def of_file(self, file: IO[Any], path: str) -> Iterator[Batch]:
        name = printable(path)
        lower = path.lower().removesuffix(".gz")
        if lower.endswith(WORKBOOKS):
            raise CaseError(f"{name}: a workbook cannot be read: save its sheet as CSV")
        if lower.endswith(".parquet"):
            from snake_dummy._batch.sources.parquet import parquet_batches

            yield from parquet_batches(file, name, self._workers, self._advance)
            return
        chunks = Chunks(file, name)
        has_warned = False
        for rows in chunks.reader(self._workers):
            if rows.warning and not has_warned:
                self._warn(rows.warning)
                has_warned = True
            yield FileRows(rows)
            self._advance(chunks.newly_read())


class FileRows(Batch):
    """Rows of text, JSON or CSV, which the native reader has checked."""

    def __init__(self, rows: Rows) -> None:
        self._rows = rows
        self.places = rows.places
        self.others = rows.others
        self.is_json = rows.is_json

    def play(self, runner: BatchRunner, refuse: Refuse) -> None:
        first = len(runner)
        for index, message in self._rows.errors:
            refuse(first + index, CaseError(message))
        runner.play_rows(self._rows)

    def cases(self) -> Iterator[Case | Exception]:
        errors = dict(self._rows.errors)
        for index, case in enumerate(self._rows.cases()):
            yield case or CaseError(errors[index])


class Chunks:
    """An open file's bytes, unpacked if they are gzipped. An error in reading names the file."""

    def __init__(self, file: IO[Any], name: str) -> None:
        self._file = file
        self._name = name
        self._may_wait = not (hasattr(file, "seekable") and file.seekable()) or file.isatty()
        self._read: Callable[[int], bytes | str] | None = None
        self._count = self._reported = 0
        self._is_gzipped = False

    def reader(self, workers: int = 1) -> Reader:
        is_table = self._name.lower().removesuffix(".gz").endswith((".csv", ".tsv"))
        return Reader(
            self.next, self._name, named_as_table=is_table, may_wait=self._may_wait, workers=workers
        )

    def next(self) -> bytes:
        try:
            self._read = self._read or self._way_to_read()
            chunk = self._read(CHUNK)
        except UnicodeDecodeError as error:
            why = f"this is not {error.encoding} text: open it with 'rb'"
            raise CaseError(f"{self._name}: {why}") from None
        except OSError as error:
            if error.errno is None or error.filename:
                raise
            raise OSError(error.errno, error.strerror, self._name) from error
        self._count += len(chunk)
        return chunk.encode(errors="replace") if isinstance(chunk, str) else chunk

    def newly_read(self) -> int:
        """How many of the file's own bytes have been read since this was last asked."""
        before = self._reported
        self._reported = (
            self._file.tell() if self._is_gzipped and not self._may_wait else self._count
        )
        return self._reported - before

    def _way_to_read(self) -> Callable[[int], bytes | str]:
        if isinstance(self._file, io.BufferedReader):
            start = self._file.peek(len(GZIP_MARK))
            if not start:  # a terminal would have to be told twice that the input has ended
                return lambda size: b""
            if start.startswith(GZIP_MARK):
                self._is_gzipped = True
                return self._unpacking()
        # `read1` gives what a pipe has now, where `read` would wait for a full chunk.
        read: Callable[[int], bytes | str] = getattr(self._file, "read1", self._file.read)
        return read

    def _unpacking(self) -> Callable[[int], bytes]:
        import gzip
        import zlib

        unpacked = gzip.GzipFile(fileobj=self._file, mode="rb")

        def read(size: int) -> bytes:
            try:
                return unpacked.read1(size) if self._may_wait else unpacked.read(size)
            except (gzip.BadGzipFile, EOFError, zlib.error) as error:
                raise CaseError(f"{self._name}: this gzip file is damaged: {error}") from None

        return read
