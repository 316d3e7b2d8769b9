"""Batches from files, which are named or open."""

from __future__ import annotations

from snake_dummy._batch.batch import Batch
from snake_dummy._batch.sources.chunks import Chunks
from snake_dummy._messages import printable
from snake_dummy._native import CaseError, Places, Rows

TYPE_CHECKING = False  # importing `typing` would slow the command's start
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator
    from typing import IO, TypeAlias

    OpenFile: TypeAlias = IO[bytes] | IO[str]
    File: TypeAlias = str | OpenFile


def file_batches(
    files: Iterable[File], workers: int = 1, answers: str | None = None
) -> Iterator[Batch]:
    """`answers` is the name of a column, or the suffix of a file beside each of these."""
    if answers is None or answers.startswith("."):
        for file in files:
            yield from _of_one(file, workers, answers)
    else:
        from snake_dummy._batch.sources.answers import from_column

        yield from from_column(file_batches(files, workers), answers)


def unreadable(path: str, error: Exception) -> Batch:
    """One refused row that stands for a file, or for the rest of it."""
    return Batch(Rows.refused(error), Places(printable(path), 0, 1))


def _of_one(file: File, workers: int, suffix: str | None) -> Iterator[Batch]:
    name = file if isinstance(file, str) else getattr(file, "name", None)
    path = name if isinstance(name, str) else "<file>"
    batches = _of_path(path, workers) if isinstance(file, str) else _of_open(file, path, workers)
    try:
        if suffix is not None:
            from snake_dummy._batch.sources.answers import from_file_beside

            batches = from_file_beside(batches, path, suffix)
        yield from batches
    except (OSError, CaseError) as error:
        yield unreadable(path, error)


def _of_path(path: str, workers: int) -> Iterator[Batch]:
    with open(path, "rb") as file:
        yield from _of_open(file, path, workers)


def _of_open(file: OpenFile, path: str, workers: int) -> Iterator[Batch]:
    name = printable(path)
    if path.lower().endswith(".parquet"):
        yield from _of_parquet(file, name, workers)
        return
    chunks = Chunks(file, name)
    reader = chunks.reader(workers)
    for rows, places, columns, warning in reader:
        if warning:
            import warnings

            warnings.warn(warning, stacklevel=2)
        yield Batch(rows, places, columns, reader.is_json, chunks.newly_read())


def _of_parquet(file: OpenFile, name: str, workers: int) -> Iterator[Batch]:
    from snake_dummy._extras import import_pyarrow

    try:
        import_pyarrow()
    except ImportError as error:
        raise CaseError(f"{name}: {error}") from None
    from snake_dummy._batch.sources.parquet import parquet_batches

    return parquet_batches(file, name, workers)
