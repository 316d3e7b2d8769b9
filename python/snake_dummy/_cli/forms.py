"""The forms in which `solve` prints its rows."""

from __future__ import annotations

import os
import sys

from snake_dummy._batch.results.headings import RESULT_COLUMNS, SCORE_COLUMNS, Headings
from snake_dummy._messages import describe, escaped, tell
from snake_dummy._native import CaseError, Cells, answer_lines

TYPE_CHECKING = False  # importing `typing` would slow the command's start
if TYPE_CHECKING:
    from collections.abc import Iterable, Sequence

    from snake_dummy._batch.batch import Batch
    from snake_dummy._batch.play import Played
    from snake_dummy._batch.results.scores import Scores

    Named = Sequence[tuple[str, Cells]]


class Form:
    """A number to a line, as a contest solution prints."""

    def print(self, played: Played, scores: Scores | None) -> None:
        print(_lines("plain", played, [], []).decode(), end="", flush=True)


class JsonLines(Form):
    def print(self, played: Played, scores: Scores | None) -> None:
        last = _score_cells(scores, "false", "true")
        print(_lines("json", played, [], last).decode(), end="", flush=True)


class Sheet(Form):
    """The columns of `Results.to_pandas`, streamed."""

    def __init__(self, paths: list[str], workers: int, is_scored: bool) -> None:
        self._last = SCORE_COLUMNS if is_scored else ()
        self._headings = Headings(RESULT_COLUMNS + self._last)
        self._columns: tuple[list[str], list[str]] | None = None
        self._known: set[str] = set()
        for batch in _telling_batches(paths, workers):
            self._known.update(heading for heading, _ in self._headings.of(batch))

    def print(self, played: Played, scores: Scores | None) -> None:
        from snake_dummy._sheets import csv_header

        cells = {
            heading: column if isinstance(column, Cells) else column.to_cells()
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
        last = [*sides[1], *_score_cells(scores, "False", "True")]
        _write_cells(header.encode() + _lines("csv", played, sides[0], last))


def _telling_batches(paths: list[str], workers: int) -> Iterable[Batch]:
    """Enough to show every column before the header is printed. A pipe is not looked through."""
    from snake_dummy._batch.sources.files import file_batches
    from snake_dummy._batch.sources.paths import case_files

    for path in paths:
        try:
            files = case_files(path, lambda path, why: None)
        except (OSError, CaseError):
            continue  # the error comes again, in its turn
        for file in filter(os.path.isfile, files):
            for batch in file_batches([file], workers):
                yield batch
                if not batch.is_keyed:
                    break


def _score_cells(scores: Scores | None, no: str, yes: str) -> Named:
    if scores is None:
        return []
    words = [yes if is_correct else no for is_correct in scores.correct().tolist()]
    could_be = [(row, names) for row, names in enumerate(scores.could_be()) if names is not None]
    cells = [Cells(list(enumerate(words)), are_texts=False), Cells(could_be)]
    return list(zip(SCORE_COLUMNS, cells, strict=True))


def _lines(form: str, played: Played, before: Named, after: Named) -> bytes:
    assert played.batch.places is not None
    errors = Cells([(row, describe(error)) for row, error in played.errors.items()])
    return answer_lines(form, played.outcomes, played.batch.places, errors, before, after)


def _write_cells(text: bytes) -> None:
    """A file or a pipe gets every character and line end as it is, and so gets UTF-8."""
    if sys.stdout.isatty():
        print(escaped(text.decode(), keep="\n"), end="", flush=True)
    elif hasattr(sys.stdout, "buffer"):
        sys.stdout.buffer.write(text)
        sys.stdout.buffer.flush()
    else:
        sys.stdout.write(text.decode())
