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
BATCH_BYTES = 1 << 25  # each batch costs some 100 µs in Python, and may be copied


def arrow_batches(table: object, workers: int, answers: str | None = None) -> Iterator[Batch]:
    """Each has a bounded number of rows. `answers` is the name of a column."""
    for names, all_columns in _chunks(table):
        columns = [all_columns[place] for place in chosen_columns(names)]
        length = len(columns[0])
        size = sum(column.get_total_buffer_size() for column in columns)
        if size > BATCH_BYTES:  # but it may be a small slice of those buffers
            with suppress(NotImplementedError, TypeError):  # of a view type, before pyarrow 24
                size = sum(column.nbytes for column in columns)
        count = max(4 * workers, min(BATCH_ROWS, BATCH_BYTES * length // max(1, size)))
        for start in range(0, length, count):
            rows = arrow_rows(
                [c.slice(start, count) for c in columns] if count < length else columns
            )
            if answers is None:
                yield Batch(rows)
            elif (place := place_of_answers(answers, names)) is None:
                raise no_such_column(answers, names)
            else:
                yield Batch(rows, answers=answers_in(all_columns[place].slice(start, count)))


def arrow_rows(columns: list[pa.Array], file: tuple[str, int] | None = None) -> Rows:
    """Of n, apples and turns, or of one column of whole cases.

    `file` is the name of the file that holds them, and the number there of the first row.
    """
    return Rows.in_buffers(buffers_of(columns), ArrowObjects(columns), file)


class ArrowObjects:
    """Arrow's columns as Python objects, for a row that is not plainly valid in their buffers."""

    def __init__(self, columns: list[pa.Array]) -> None:
        self._columns = columns

    def __len__(self) -> int:
        return len(self._columns[0])

    def n(self, row: int) -> object:
        return _as_python(self._columns[0][row])

    def pair(self, row: int, name: str, position: int) -> object:
        cell = self._columns[1 if name == "apples" else 2][row]
        pair = _as_python(cell.values[position])
        return tuple(pair.values()) if pa.types.is_map(cell.type) else pair

    def row(self, row: int) -> object:
        cells = tuple(_as_python(column[row]) for column in self._columns)
        return cells if len(cells) > 1 else cells[0]


def _as_python(cell: pa.Scalar) -> Any:
    try:
        return cell.as_py()
    except (ValueError, OverflowError, KeyError) as error:
        raise CaseError(f"this row holds a value that Python cannot read: {error}") from None


def _chunks(table: Any) -> Iterator[tuple[list[str], list[pa.Array]]]:
    """The names and the columns of each chunk. A stream is asked for once: some allow no more."""
    if not hasattr(table, "__arrow_c_stream__"):
        chunks = [pa.array(table)]
    elif _has_columns(table):
        is_ready = isinstance(table, pa.Table)
        batches = table.to_batches() if is_ready else pa.RecordBatchReader.from_stream(table)
        names = (table if is_ready else batches).schema.names
        chosen_columns(names)  # a table with no rows needs them too
        yield from ((names, batch.columns) for batch in batches)
        return
    else:  # this reads a stream of any type, but all of it at once
        chunks = pa.chunked_array(table).chunks
    for chunk in chunks:
        if pa.types.is_struct(chunk.type):
            yield [field.name for field in chunk.type], chunk.flatten()
        else:
            yield ["input"], [chunk]


def _has_columns(table: object) -> bool:
    """Whether it is known to be a table, and not one bare column, without asking for its stream."""
    if isinstance(table, pa.Table | pa.RecordBatchReader):
        return True
    if hasattr(table, "__arrow_c_schema__"):
        return bool(pa.types.is_struct(pa.field(table).type))
    return hasattr(table, "columns") or hasattr(table, "column_names")
