"""Finding the cases in a dataframe or an Arrow stream."""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain
from typing import Any

from snake_dummy._native import CaseError

COLUMNS = ["n", "apples", "turns"]
BATCH_ROWS = 1 << 16
BATCH_BYTES = 1 << 22


def chosen_columns(names: list[Any]) -> list[Any]:
    """The three columns of a case, or a table's only column, which should then be texts."""
    if len(names) == 1 and names[0] not in COLUMNS:
        return names
    for name in COLUMNS:
        if names.count(name) != 1:
            problem = "more than one" if name in names else "no"
            raise CaseError(
                f"the table has {problem} column {name!r}: it needs n, apples and turns, "
                f"or to be one column of texts, and it has {names}"
            )
    return COLUMNS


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
            return pa.table(arrays, COLUMNS) if names == COLUMNS else arrays[0], None
    return frame, zip(*columns, strict=True) if names == COLUMNS else iter(columns[0])


def from_polars(frame: Any) -> tuple[Any, Iterator[Any] | None]:
    """Likewise. Its own conversion works in every version, and leaves out the view types."""
    if is_frame := hasattr(frame, "columns"):
        frame = frame.select(chosen_columns(frame.columns))
    if not re.search("Object|Int128", str(frame.dtypes if is_frame else frame.dtype)):
        import_pyarrow()
        return frame.to_arrow(), None
    if is_frame and frame.width > 1:
        return frame, frame.iter_rows()
    return frame, iter(frame.to_series() if is_frame else frame)


def arrow_batches(table: Any, workers: int) -> Iterator[Any]:
    """Arrow arrays of bounded size, each of texts or of structs that hold n, apples and turns."""
    pa = import_pyarrow()

    def slices(array: Any) -> Iterator[Any]:
        try:
            size = array.nbytes
        except pa.ArrowException:  # of a view type, before pyarrow 24
            size = array.get_total_buffer_size()
        rows = max(4 * workers, min(BATCH_ROWS, BATCH_BYTES * len(array) // max(1, size)))
        return (array.slice(start, rows) for start in range(0, len(array), rows))

    return chain.from_iterable(map(slices, _arrays(pa, table)))


def _arrays(pa: Any, table: Any) -> Iterator[Any]:
    if not hasattr(table, "__arrow_c_stream__"):
        chunks = [pa.array(table)]
    elif getattr(table, "ndim", 2) == 1 or hasattr(table, "chunks") or hasattr(table, "dtype"):
        chunks = pa.chunked_array(table).chunks
    else:
        yield from _record_batches(pa, table)
        return
    for chunk in chunks:
        if pa.types.is_struct(chunk.type):
            chosen_columns([field.name for field in chunk.type])
        yield chunk


def _record_batches(pa: Any, table: Any) -> Iterator[Any]:
    try:
        stream = pa.RecordBatchReader.from_stream(table)
    except pa.ArrowInvalid:  # a stream of one bare column
        yield from pa.chunked_array(table).chunks
        return
    names = chosen_columns(stream.schema.names)
    for batch in stream:
        yield batch.select(names).to_struct_array() if names == COLUMNS else batch.column(0)
