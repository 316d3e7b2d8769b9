"""Finding the cases in a dataframe or an Arrow stream."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import Any

from snake_dummy._batch.batch import Batch
from snake_dummy._batch.sources.objects import object_batches
from snake_dummy._native import CaseError, case_columns, is_missing

COLUMNS = ["n", "apples", "turns"]
BATCH_ROWS = 1 << 16
BATCH_BYTES = 1 << 25  # each batch costs some 100 µs in Python, and may be copied


def chosen_columns(names: list[Any]) -> list[int]:
    """The places of the three columns of a case, or else of the one that holds whole cases."""
    try:
        return case_columns([ascii(name) if not isinstance(name, str) else name for name in names])
    except CaseError as error:
        needs = "it needs n, apples and turns, or a column of texts named input"
        raise CaseError(f"{error}: {needs}, and it has {names[:20]}") from None


def from_objects(columns: list[Iterable[Any]]) -> Iterator[Batch]:
    """The batches of the chosen columns, whose cells are Python objects."""
    if len(columns) == 1:
        return object_batches(columns[0], in_memory=True)
    rows = zip(columns[0], *map(_with_blanks, columns[1:]), strict=True)
    return object_batches(rows, in_memory=True)


def _with_blanks(column: Any) -> Any:
    """Among texts a missing value is a blank cell. Among lists it is an error."""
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


def from_pandas(frame: Any, workers: int) -> Iterator[Batch]:
    """It is read as Arrow data, unless its cells are objects or Arrow cannot hold them."""
    places = [] if frame.ndim == 1 else chosen_columns(list(frame.columns))
    columns = [frame.iloc[:, place] for place in places] or [frame]
    if all(column.dtype != object for column in columns):
        with suppress(ImportError, TypeError, ValueError, NotImplementedError):
            pa = import_pyarrow()
            arrays = list(map(pa.array, columns))
            return from_arrow(pa.table(arrays, COLUMNS) if len(arrays) > 1 else arrays[0], workers)
    return from_objects(columns)


def from_polars(frame: Any, workers: int) -> Iterator[Batch]:
    """Its own conversion to Arrow works in every version, and leaves out the view types."""
    if is_frame := hasattr(frame, "columns"):
        frame = frame[:, chosen_columns(frame.columns)]
    if not re.search("Object|Int128", str(frame.dtypes if is_frame else frame.dtype)):
        import_pyarrow()
        return from_arrow(frame.to_arrow(), workers)
    return from_objects([column.to_list() for column in (frame if is_frame else [frame])])


def from_arrow(table: Any, workers: int, keeps_others: bool = False) -> Iterator[Batch]:
    """Each batch has a bounded number of rows."""
    pa = import_pyarrow()
    from snake_dummy._batch.sources.arrow_buffers import ArrowRows

    for names, all_columns in _chunks(pa, table):
        columns = [all_columns[place] for place in chosen_columns(names)]
        length = len(columns[0])
        size = sum(column.get_total_buffer_size() for column in columns)
        if size > BATCH_BYTES:  # but it may be a small slice of those buffers
            with suppress(NotImplementedError, TypeError):  # of a view type, before pyarrow 24
                size = sum(column.nbytes for column in columns)
        rows = max(4 * workers, min(BATCH_ROWS, BATCH_BYTES * length // max(1, size)))
        for start in range(0, length, rows):
            batch = ArrowRows([c.slice(start, rows) for c in columns] if rows < length else columns)
            if keeps_others:
                cut = (column.slice(start, rows) for column in all_columns)
                batch.others = list(zip(names, cut, strict=True))
            yield batch


def _chunks(pa: Any, table: Any) -> Iterator[tuple[list[str], list[Any]]]:
    """The names and the columns of each chunk. A stream is asked for once: some allow no more."""
    if not hasattr(table, "__arrow_c_stream__"):
        chunks = [pa.array(table)]
    elif _has_columns(pa, table):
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


def _has_columns(pa: Any, table: Any) -> bool:
    """Whether it is known to be a table, and not one bare column, without asking for its stream."""
    if isinstance(table, pa.Table | pa.RecordBatchReader):
        return True
    if hasattr(table, "__arrow_c_schema__"):
        return bool(pa.types.is_struct(pa.field(table).type))
    return hasattr(table, "columns") or hasattr(table, "column_names")
