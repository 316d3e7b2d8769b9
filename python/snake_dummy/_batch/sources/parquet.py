"""A Parquet file as batches. Its other columns are carried along, and never interpreted."""

import json
import os
from collections.abc import Callable, Iterator
from typing import IO, Any

from snake_dummy._batch.batch import Batch, Unreadable
from snake_dummy._batch.sources.frames import chosen_columns, import_pyarrow
from snake_dummy._native import CaseError, Places

MOST_ROWS = 1 << 16
MOST_VALUES = 1 << 20  # in one batch, as far as the file's averages tell
UNNAMED_INDEX = "__index_level_0__"  # as pandas names one that it stores as a column


def parquet_batches(
    file: IO[bytes], name: str, workers: int, advance: Callable[[int], None]
) -> Iterator[Batch]:
    """Its rows count from 1. Where the file cannot be read on, the last batch says so."""
    try:
        pa = import_pyarrow()
    except ImportError as error:
        yield Unreadable(Places(name, 0, 1), CaseError(f"{name}: {error}"))
        return
    try:
        yield from _batches(file, name, workers, advance)
    except CaseError as error:
        yield Unreadable(Places(name, 0, 1), CaseError(f"{name}: {error}"))
    except (pa.ArrowException, OSError) as error:
        why = f"this cannot be read as Parquet: {error}"
        yield Unreadable(Places(name, 0, 1), CaseError(f"{name}: {why}"))


def _batches(
    file: IO[bytes], name: str, workers: int, advance: Callable[[int], None]
) -> Iterator[Batch]:
    import numpy as np
    import pyarrow as pa
    from pyarrow.parquet import ParquetFile

    from snake_dummy._batch.columns import ArrowCells
    from snake_dummy._batch.sources.arrow_buffers import ParquetRows

    size = file.seek(0, os.SEEK_END)
    parquet = ParquetFile(file, buffer_size=1 << 20, pre_buffer=False)
    schema = parquet.schema_arrow
    total = parquet.metadata.num_rows
    stored_index, described = _pandas_metadata(schema)
    places = [at for at, column in enumerate(schema.names) if column not in stored_index]
    try:
        chosen = [places[at] for at in chosen_columns([schema.names[at] for at in places])]
    except CaseError:  # the index may be one of the three
        chosen = chosen_columns(schema.names)
    others = sorted(set(range(len(schema))) - set(chosen))
    counted = _counted_index(stored_index, total)
    done = 0
    for batch in parquet.iter_batches(_rows_at_once(parquet.metadata), use_threads=workers > 1):
        end = done + len(batch)
        columns = [(schema.field(at), batch.column(at)) for at in others]
        if counted:
            part = counted[1][done:end]
            numbers = pa.array(np.arange(part.start, part.stop, part.step, dtype=np.int64))
            columns.append((pa.field(counted[0], pa.int64()), numbers))
        rows = ParquetRows([batch.column(at) for at in chosen], name, done + 1)
        rows.others = [
            (field.name, ArrowCells.of(field, cells, described.get(field.name)))
            for field, cells in columns
        ]
        yield rows
        advance(size * end // total - size * done // total)
        done = end


def _rows_at_once(metadata: Any) -> int:
    groups = map(metadata.row_group, range(metadata.num_row_groups))
    values = sum(group.column(at).num_values for group in groups for at in range(group.num_columns))
    return int(min(MOST_ROWS, 1 + MOST_VALUES * metadata.num_rows // max(1, values)))


def _pandas_metadata(schema: Any) -> tuple[list[Any], dict[str, Any]]:
    """What pandas noted of its index, and of each column. Notes that are damaged are ignored."""
    try:
        noted = json.loads(schema.metadata[b"pandas"])
        return list(noted["index_columns"]), {c["field_name"]: c for c in noted["columns"]}
    except (KeyError, TypeError, ValueError):
        return [], {}


def _counted_index(stored_index: list[Any], rows: int) -> tuple[str, range] | None:
    """The name and the values of an index that pandas stored only as its start, stop and step."""
    match stored_index:
        case [{"name": name, "start": int(start), "stop": int(stop), "step": int(step)}] if step:
            values = range(start, stop, step)
            # The notes stay as they were when Arrow filters a table, and are then wrong.
            if len(values) == rows and (name is not None or values != range(rows)):
                return UNNAMED_INDEX if name is None else str(name), values
    return None
