"""Finding the cases in a dataframe or an Arrow stream."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import Any

from snake_dummy._native import CaseError

COLUMNS = ["n", "apples", "turns"]
BATCH_ROWS = 1 << 16
BATCH_BYTES = 1 << 25  # each batch costs some 100 µs in Python, and may be copied


def chosen_columns(names: list[Any]) -> list[Any]:
    """The three columns of a case, or else the one that holds whole cases as texts."""

    def called(wanted: str) -> list[Any]:
        exact = [name for name in names if name == wanted]
        return exact or [name for name in names if str(name).strip().lower() == wanted]

    found = {wanted: called(wanted) for wanted in COLUMNS}
    if not all(found.values()):
        if len(called("input")) == 1:
            return called("input")
        if len(names) == 1 and not any(found.values()):
            return names
    for wanted, columns in found.items():
        if len(columns) != 1:
            raise CaseError(
                f"the table has {'more than one' if columns else 'no'} column {wanted!r}: it needs "
                f"n, apples and turns, or a column of texts named input, and it has {names}"
            )
    return [column for (column,) in found.values()]


def object_rows(columns: list[Iterable[Any]]) -> Iterator[Any]:
    """Of the chosen columns, whose cells are Python objects."""
    if len(columns) == 1:
        return iter(columns[0])
    return zip(columns[0], *map(_with_blanks, columns[1:]), strict=True)


def _with_blanks(column: Any) -> Any:
    """Among texts a missing value is a blank cell. Among lists it is an error."""

    def is_missing(cell: object) -> bool:
        return (
            cell is None
            or (isinstance(cell, float) and cell != cell)
            or type(cell).__name__ == "NAType"
        )

    if isinstance(column, Iterator) or not all(
        isinstance(cell, str) or is_missing(cell) for cell in column
    ):
        return column
    return (cell if isinstance(cell, str) else "" for cell in column)


def import_pyarrow() -> Any:
    try:
        import pyarrow
    except ImportError:
        raise ImportError("this table needs the extra [arrow]: pip install pyarrow") from None
    return pyarrow


def from_pandas(frame: Any) -> tuple[Any, Iterator[Any] | None]:
    """As Arrow data, or as it is with its rows, if they are objects or Arrow cannot hold them."""
    names = [] if frame.ndim == 1 else chosen_columns(list(frame.columns))
    columns = [frame[name] for name in names] or [frame]
    if all(column.dtype != object for column in columns):
        with suppress(ImportError, TypeError, ValueError, NotImplementedError):
            pa = import_pyarrow()
            arrays = list(map(pa.array, columns))
            return pa.table(arrays, COLUMNS) if len(arrays) > 1 else arrays[0], None
    return frame, object_rows(columns)


def from_polars(frame: Any) -> tuple[Any, Iterator[Any] | None]:
    """Likewise. Its own conversion works in every version, and leaves out the view types."""
    if is_frame := hasattr(frame, "columns"):
        frame = frame.select(chosen_columns(frame.columns))
    if not re.search("Object|Int128", str(frame.dtypes if is_frame else frame.dtype)):
        import_pyarrow()
        return frame.to_arrow(), None
    return frame, object_rows([column.to_list() for column in (frame if is_frame else [frame])])


def arrow_batches(table: Any, workers: int) -> Iterator[list[Any]]:
    """The chosen columns as Arrow arrays, a bounded number of rows at a time."""
    for columns in _chunks(import_pyarrow(), table):
        length, size = len(columns[0]), sum(column.get_total_buffer_size() for column in columns)
        if size > BATCH_BYTES:  # but it may be a small slice of those buffers
            with suppress(NotImplementedError, TypeError):  # of a view type, before pyarrow 24
                size = sum(column.nbytes for column in columns)
        rows = max(4 * workers, min(BATCH_ROWS, BATCH_BYTES * length // max(1, size)))
        for start in range(0, length, rows):
            yield [column.slice(start, rows) for column in columns] if rows < length else columns


def _chunks(pa: Any, table: Any) -> Iterator[list[Any]]:
    if not hasattr(table, "__arrow_c_stream__"):
        chunks = [pa.array(table)]
    elif getattr(table, "ndim", 2) == 1 or hasattr(table, "chunks") or hasattr(table, "dtype"):
        chunks = pa.chunked_array(table).chunks
    else:
        try:
            is_ready = isinstance(table, pa.Table)
            batches = table.to_batches() if is_ready else pa.RecordBatchReader.from_stream(table)
        except pa.ArrowInvalid:  # a stream of one bare column
            chunks = pa.chunked_array(table).chunks
        else:
            names = chosen_columns((table if is_ready else batches).schema.names)
            yield from ([batch.column(name) for name in names] for batch in batches)
            return
    for chunk in chunks:
        if pa.types.is_struct(chunk.type):
            fields = [field.name for field in chunk.type]
            columns = chunk.flatten()
            yield [columns[fields.index(name)] for name in chosen_columns(fields)]
        else:
            yield [chunk]
