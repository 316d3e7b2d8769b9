"""The forms in which `solve` prints its rows."""

from __future__ import annotations

import os
import sys

from snake_dummy._batch.results.headings import RESULT_COLUMNS, SCORE_COLUMNS, Headings
from snake_dummy._native import REST_NOT_READ, CaseError, Cells, answer_lines
from snake_dummy._support.messages import describe, escaped, silently

TYPE_CHECKING = False  # importing `typing` would slow the command's start
if TYPE_CHECKING:
    from collections.abc import Iterable, Sequence

    from snake_dummy._batch.batch import Batch
    from snake_dummy._batch.play import Played
    from snake_dummy._batch.results.scores import Scores
    from snake_dummy._batch.sources.files import FileReader

    Named = Sequence[tuple[str, Cells]]


class Form:
    """A number to a line, as a contest solution prints."""

    def print(self, played: Played, scores: Scores | None) -> None:
        print(_lines("plain", played, [], []).decode(), end="", flush=True)


class JsonLines(Form):
    def __init__(self, is_scored: bool) -> None:
        self._headings = Headings([*RESULT_COLUMNS, "cell", *SCORE_COLUMNS * is_scored])

    def print(self, played: Played, scores: Scores | None) -> None:
        columns = list(_cells(self._headings, played.batch, as_json=True).items())
        lines = _lines("json", played, columns, _score_cells(scores, "false", "true"))
        print(lines.decode(), end="", flush=True)


class Sheet(Form):
    """The columns of `Results.to_pandas`, streamed."""

    def __init__(self, paths: list[str], reader: FileReader, is_scored: bool) -> None:
        self._ours = RESULT_COLUMNS + SCORE_COLUMNS * is_scored
        self._headings = Headings(self._ours)
        self._has_header = False
        self._blank_columns: dict[str, Cells] = {}
        for batch in _telling_batches(paths, reader):
            self._blank_columns |= dict.fromkeys(self._headings.of(batch), Cells())

    def print(self, played: Played, scores: Scores | None) -> None:
        from snake_dummy._support.csv_cells import csv_header

        cells = _cells(self._headings, played.batch, as_json=False)
        if not self._has_header:
            self._has_header = True
            self._blank_columns |= dict.fromkeys(cells, Cells())
            _write_cells(csv_header(["source", *self._blank_columns, *self._ours]).encode())
        late = [(cells[h].first_row() or 0, h) for h in cells.keys() - self._blank_columns.keys()]
        if late:
            played.outcomes.truncate(min(late)[0])
        columns = [(name, cells.get(name, blank)) for name, blank in self._blank_columns.items()]
        _write_cells(_lines("csv", played, columns, _score_cells(scores, "False", "True")))
        if late:
            assert played.batch.places is not None
            row, heading = min(late)
            raise ValueError(
                f"{played.batch.places.texts(row, row + 1)[0]}: {heading!r} came after the header "
                f"of --csv was printed, and a pipe cannot be looked through first: name a file, "
                f"or use --json; {REST_NOT_READ}"
            )


def _cells(headings: Headings, batch: Batch, as_json: bool) -> dict[str, Cells]:
    return {
        heading: column if isinstance(column, Cells) else column.to_cells(as_json)
        for heading, column in headings.of(batch).items()
    }


def _telling_batches(paths: list[str], reader: FileReader) -> Iterable[Batch]:
    """Enough to show every column before the header is printed. A pipe is not looked through."""
    from snake_dummy._batch.sources.formats import WORKBOOKS
    from snake_dummy._batch.sources.paths import case_files

    for path in paths:
        try:
            files = case_files(path, silently)
        except (OSError, CaseError):
            continue  # the error comes again, in its turn
        for file in filter(os.path.isfile, files):
            for batch in reader.batches([file]):
                yield batch
                if not batch.is_keyed and not file.lower().endswith(WORKBOOKS):
                    break


def _score_cells(scores: Scores | None, no: str, yes: str) -> Named:
    if scores is None:
        return []
    words = [yes if is_correct else no for is_correct in scores.correct().tolist()]
    cells = [Cells(list(enumerate(words)), "number")]
    cells += [Cells(list(enumerate(texts))) for texts in (scores.could_be(), scores.mark_names())]
    return list(zip(SCORE_COLUMNS, cells, strict=True))


def _lines(form: str, played: Played, columns: Named, scores: Named) -> bytes:
    assert played.batch.places is not None
    errors = Cells([(row, describe(error)) for row, error in played.errors.items()])
    return answer_lines(form, played.outcomes, played.batch.places, errors, columns, scores)


def _write_cells(text: bytes) -> None:
    """A file or a pipe gets every character and line end as it is, and so gets UTF-8."""
    if sys.stdout.isatty():
        print(escaped(text.decode(), keep="\n"), end="", flush=True)
    elif hasattr(sys.stdout, "buffer"):
        sys.stdout.buffer.write(text)
        sys.stdout.buffer.flush()
    else:
        sys.stdout.write(text.decode())
