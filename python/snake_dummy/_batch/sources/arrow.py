"""Batches from an Arrow table, stream or array."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

import pyarrow as pa

from snake_dummy._batch.batch import Batch
from snake_dummy._batch.columns import answers_in
from snake_dummy._batch.sources.arrow_buffers import buffers_of
from snake_dummy._batch.sources.names import chosen_columns, no_such_column, place_of_answers
from snake_dummy._native import CaseError, Rows

BATCH_ROWS = 1 << 16
BATCH_BYTES = 1 << 25  # a batch may be copied


def arrow_batches(table: object, workers: int, answers: str | None = None) -> Iterator[Batch]:
    """Each has a bounded number of rows. `answers` is the name of a column."""
    for chunk, case_places in _chunks(table):
        is_all = case_places == list(range(chunk.num_columns))
        cases = chunk if is_all else chunk.select(case_places)
        count = _rows_at_once(cases, workers)
        for start in range(0, len(chunk), count):
            rows = arrow_rows(cases.slice(start, count) if count < len(chunk) else cases)
            if answers is None:
                yield Batch(rows)
            elif (place := place_of_answers(answers, chunk.schema.names)) is None:
                raise no_such_column(answers, chunk.schema.names)
            else:
                yield Batch(rows, answers=answers_in(chunk.column(place).slice(start, count)))


def _rows_at_once(cases: pa.RecordBatch, workers: int) -> int:
    size: int = cases.get_total_buffer_size()
    if size > BATCH_BYTES:  # but it may be a small slice of those buffers
        with suppress(NotImplementedError, TypeError):  # of a view type, before pyarrow 24
            size = cases.nbytes
    return max(4 * workers, min(BATCH_ROWS, BATCH_BYTES * len(cases) // max(1, size)))


def arrow_rows(cases: pa.RecordBatch, file: tuple[str, int] | None = None) -> Rows:
    """Of n, apples and turns, or of one column of whole cases.

    `file` is the name of the file that holds them, and the number there of the first row.
    """
    return Rows.in_buffers(buffers_of(cases), ArrowObjects(cases), file)


class ArrowObjects:
    """Arrow's columns as Python objects, for a row that is not plainly valid in their buffers."""

    def __init__(self, cases: pa.RecordBatch) -> None:
        self._cases = cases

    def __len__(self) -> int:
        return len(self._cases)

    def n(self, row: int) -> object:
        return _as_python(self._cases[0][row])

    def pair(self, row: int, name: str, position: int) -> object:
        cell = self._cases[1 if name == "apples" else 2][row]
        pair = _as_python(cell.values[position])
        return tuple(pair.values()) if pa.types.is_map(cell.type) else pair

    def row(self, row: int) -> object:
        cells = tuple(_as_python(column[row]) for column in self._cases.columns)
        return cells if len(cells) > 1 else cells[0]


def _as_python(cell: pa.Scalar) -> Any:
    try:
        return cell.as_py()
    except (ValueError, OverflowError, KeyError) as error:
        raise CaseError(f"this row holds a value that Python cannot read: {error}") from None


def _chunks(table: Any) -> Iterator[tuple[pa.RecordBatch, list[int]]]:
    """Each chunk, and the places of its case's columns. Some streams can be asked for only once."""
    if not hasattr(table, "__arrow_c_stream__"):
        arrays = [pa.array(table)]
    elif _has_columns(table):
        stream = table if isinstance(table, pa.Table) else pa.RecordBatchReader.from_stream(table)
        places = chosen_columns(stream.schema.names)
        for chunk in stream.to_batches() if stream is table else stream:
            yield chunk, places
        return
    else:  # this reads a stream of any type, but all of it at once
        arrays = pa.chunked_array(table).chunks
    for array in arrays:
        is_struct = pa.types.is_struct(array.type)
        names = [field.name for field in array.type] if is_struct else ["input"]
        places = chosen_columns(names)
        yield pa.record_batch(array.flatten() if is_struct else [array], names), places


def _has_columns(table: object) -> bool:
    """Whether it is known to be a table, and not one bare column, without asking for its stream."""
    if isinstance(table, (pa.Table, pa.RecordBatchReader)):
        return True
    if hasattr(table, "__arrow_c_schema__"):
        return bool(pa.types.is_struct(pa.field(table).type))
    return hasattr(table, "columns") or hasattr(table, "column_names")
