"""The forms in which `solve` prints its answers."""

from __future__ import annotations

import os
import sys

from snake_dummy._batch.results.headings import RESULT_COLUMNS, Headings
from snake_dummy._messages import escaped, tell
from snake_dummy._native import CaseError, Cells, answer_lines

TYPE_CHECKING = False  # importing `typing` would slow the command's start
if TYPE_CHECKING:
    from snake_dummy._batch.batch import Batch
    from snake_dummy._native import BatchRunner


class Played:
    """A batch with its outcomes, of which the first `count` are to be printed."""

    def __init__(
        self, batch: Batch, runner: BatchRunner, errors: dict[int, str], count: int
    ) -> None:
        self.batch = batch
        self.runner = runner
        self.errors = errors
        self.count = count
        # With --answers: the two further columns, and each wrong row's answer and `could_be`.
        self.scores: list[tuple[str, Cells]] = []
        self.wrong: dict[int, tuple[int, str | None]] = {}

    def lines(
        self,
        form: str,
        before: list[tuple[str, Cells]] | None = None,
        after: list[tuple[str, Cells]] | None = None,
    ) -> bytes:
        assert self.batch.places is not None
        errors = Cells(list(self.errors.items()))
        sides = before or [], [*(after or []), *self.scores]
        return answer_lines(form, self.runner, self.batch.places, errors, self.count, *sides)


class Printer:
    """A number to a line, or JSON Lines."""

    def __init__(self, form: str) -> None:
        self.form = form

    def print(self, played: Played) -> None:
        print(played.lines(self.form).decode(), end="", flush=True)


class Sheet(Printer):
    """The columns of `Results.to_pandas`, streamed."""

    def __init__(self, paths: list[str], workers: int, last: tuple[str, ...] = ()) -> None:
        """`last` are the headings of further columns of ours."""
        super().__init__("csv")
        self._headings = Headings(last)
        self._last = last
        self._columns: tuple[list[str], list[str]] | None = None
        self._known: set[str] = set()
        for path in paths:
            self._find_columns(path, workers)

    def _find_columns(self, path: str, workers: int) -> None:
        """The header comes first, so files are looked through for it. A pipe cannot be."""
        from contextlib import suppress

        from snake_dummy._batch.sources.files import FileReader, case_files

        reader = FileReader(workers, warn=lambda message: None)
        with suppress(OSError, CaseError):  # the error comes again, in its turn
            for file in filter(os.path.isfile, case_files(path, lambda path, why: None)):
                with suppress(OSError, CaseError):
                    for batch in reader.of_paths([file]):
                        self._known.update(heading for heading, _ in self._headings.of(batch))
                        if not batch.is_json:  # where any object may bring a new key
                            break

    def print(self, played: Played) -> None:
        from snake_dummy._sheets import csv_header

        cells = {
            heading: column if isinstance(column, Cells) else column.as_cells()
            for heading, column in self._headings.of(played.batch)
        }
        header = ""
        if self._columns is None:
            self._columns = before, after = list(self._headings.before), list(self._headings.after)
            header = csv_header(["source", *before, *RESULT_COLUMNS, *after, *self._last])
        else:
            for heading in cells.keys() - self._known:
                tell(
                    f"snake-dummy: {heading!r} is left out, as it came after the header was printed"
                )
        self._known.update(cells)
        blank = Cells()
        sides = [[(name, cells.get(name, blank)) for name in side] for side in self._columns]
        _write_cells(header.encode() + played.lines("csv", *sides))


def _write_cells(text: bytes) -> None:
    """A file or a pipe gets every character and line end as it is, and so gets UTF-8."""
    if sys.stdout.isatty():
        print(escaped(text.decode(), keep="\n"), end="", flush=True)
    elif hasattr(sys.stdout, "buffer"):
        sys.stdout.buffer.write(text)
        sys.stdout.buffer.flush()
    else:
        sys.stdout.write(text.decode())
