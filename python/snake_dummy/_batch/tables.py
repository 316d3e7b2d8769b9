"""Finding the cases in a dataframe or an Arrow stream."""

import importlib.util
import sys
from collections.abc import Iterator
from typing import Any

from snake_dummy._native import CaseError

COLUMNS = ["n", "apples", "turns"]
BATCH_ROWS = 1 << 16
BATCH_BYTES = 1 << 22


def _chosen(names: list[Any]) -> list[Any]:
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


def case_columns(frame: Any) -> Any:
    """A pandas frame or series, less the columns that do not matter and that Arrow might refuse."""
    if frame.ndim == 1:
        return frame
    names = _chosen(list(frame.columns))
    return frame[names] if names == COLUMNS else frame.iloc[:, 0]


def pandas_rows(frame: Any) -> Iterator[Any] | None:
    """The rows as they are, if they are Python objects already. None if Arrow can take them."""
    columns = [frame] if frame.ndim == 1 else [frame[name] for name in COLUMNS]
    if importlib.util.find_spec("pyarrow") and all(column.dtype != object for column in columns):
        return None
    return iter(frame) if frame.ndim == 1 else zip(*columns, strict=True)


def arrow_batches(table: Any, workers: int) -> Iterator[Any]:
    """Arrow arrays of bounded size, each of texts or of structs that hold n, apples and turns."""
    try:
        import pyarrow as pa
    except ImportError:
        raise ImportError("this table needs the extra [arrow]: pip install pyarrow") from None

    for array in _arrays(pa, table):
        row_bytes = max(1, array.nbytes // max(1, len(array)))
        rows = max(4 * workers, min(BATCH_ROWS, BATCH_BYTES // row_bytes))
        for start in range(0, len(array), rows):
            yield array.slice(start, rows)


def _arrays(pa: Any, table: Any) -> Iterator[Any]:
    pandas, polars = sys.modules.get("pandas"), sys.modules.get("polars")
    if pandas and isinstance(table, pandas.DataFrame):
        table = pa.table({name: pa.array(table[name]) for name in COLUMNS})
    elif pandas and isinstance(table, pandas.Series):
        table = pa.array(table)
    elif polars and isinstance(table, polars.DataFrame):
        table = table.select(_chosen(table.columns))

    if not hasattr(table, "__arrow_c_stream__"):
        chunks = [pa.array(table)]
    elif getattr(table, "ndim", 2) == 1 or hasattr(table, "chunks") or hasattr(table, "dtype"):
        chunks = pa.chunked_array(table).chunks
    else:
        yield from _record_batches(pa, table)
        return
    for chunk in chunks:
        if pa.types.is_struct(chunk.type):
            _chosen([field.name for field in chunk.type])
        yield chunk


def _record_batches(pa: Any, table: Any) -> Iterator[Any]:
    try:
        stream = pa.RecordBatchReader.from_stream(table)
    except pa.ArrowInvalid:  # a stream of one bare column
        yield from pa.chunked_array(table).chunks
        return
    names = _chosen(stream.schema.names)
    for batch in stream:
        yield batch.select(names).to_struct_array() if names == COLUMNS else batch.column(0)
