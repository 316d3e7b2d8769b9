"""Batches from files, which are named or open."""

from __future__ import annotations

from snake_dummy._batch.batch import Batch
from snake_dummy._batch.sources.chunks import Chunks, known_encoding, may_wait, start_of
from snake_dummy._batch.sources.formats import is_parquet, is_workbook
from snake_dummy._native import REST_NOT_READ, Answers, CaseError, Places, Reader, Rows
from snake_dummy._support.messages import passed_over, printable

TYPE_CHECKING = False  # importing `typing` would slow the command's start
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Iterator
    from typing import IO, Any, TypeAlias

    OpenFile: TypeAlias = IO[bytes] | IO[str]


class FileReader:
    """`answers` is the name of a column, or the suffix of a file that stands beside each.

    `skipped` is told of each sheet of a workbook that is passed over, and why.
    """

    def __init__(
        self,
        workers: int = 1,
        encoding: str | None = None,
        answers: str | None = None,
        skipped: Callable[[str, str], None] = passed_over,
    ) -> None:
        self._workers = workers
        self._encoding = known_encoding(encoding)
        self._answers = answers
        self._skipped = skipped

    def batches(self, files: Iterable[str | OpenFile]) -> Iterator[Batch]:
        """A file that cannot be read on ends with a refused row, and the next one follows."""
        if self._answers is None:
            return (batch for file in files for batch in self._of_one(file))
        from snake_dummy._batch.sources.answers import from_column

        if self._answers.startswith("."):
            return (batch for file in files for batch in self._of_one(file, self._answers))
        return from_column((batch for file in files for batch in self._of_one(file)), self._answers)

    def _of_one(self, file: str | OpenFile, suffix: str | None = None) -> Iterator[Batch]:
        name = file if isinstance(file, str) else getattr(file, "name", None)
        path = name if isinstance(name, str) else "<file>"
        batches = self._of_path(file) if isinstance(file, str) else self._of_open(file, path)
        try:
            if suffix is not None:
                from snake_dummy._batch.sources.answers import from_file_beside

                batches = from_file_beside(batches, path, suffix, self._encoding)
            yield from batches
        except CaseError as error:
            yield unreadable(path, CaseError(f"{printable(path)}: {error}; {REST_NOT_READ}"))
        except OSError as error:
            if error.errno is None:  # it is no error of the system's, but the caller's own
                raise
            why = f"{error.strerror}; {REST_NOT_READ}"
            yield unreadable(path, OSError(error.errno, why, error.filename or path))

    def _of_path(self, path: str) -> Iterator[Batch]:
        with open(path, "rb") as file:
            yield from self._of_open(file, path)

    def _of_open(self, file: OpenFile, path: str) -> Iterator[Batch]:
        name = printable(path)
        start = start_of(file)
        if is_parquet(path, start):
            yield from self._of_parquet(file, name)
            return
        if is_workbook(path, start):
            yield from self._of_workbook(file, name)
            return
        chunks = Chunks(file, start, self._encoding)
        reader = Reader(iter(chunks), name, may_wait(file), self._workers, self._answers)
        for rows, places, columns, leaves_the_rest in reader:
            yield Batch(rows, places, columns, reader.is_json, chunks.newly_read(), leaves_the_rest)

    def _of_workbook(self, file: IO[Any], name: str) -> Iterator[Batch]:
        from snake_dummy._batch.sources.sheets import sheet_batches

        if may_wait(file):
            raise CaseError("this is a workbook, which cannot be read from a pipe: name its file")
        return sheet_batches(file, name, self._answers, self._skipped)

    def _of_parquet(self, file: OpenFile, name: str) -> Iterator[Batch]:
        from snake_dummy._support.extras import import_pyarrow

        if may_wait(file):
            raise CaseError("this is Parquet, which cannot be read from a pipe: name its file")
        try:
            import_pyarrow()
        except ImportError as error:
            raise CaseError(str(error)) from None
        from snake_dummy._batch.sources.parquet import parquet_batches

        return parquet_batches(file, name, self._workers)


def unreadable(path: str, error: Exception) -> Batch:
    """One refused row that stands for a file, or for the rest of it."""
    places = Places(printable(path), 0, 1)
    return Batch(Rows.refused(error), places, leaves_the_rest=True, answers=Answers.blank(1))
