"""A Parquet file as batches. Its other columns are carried along, and never interpreted."""

import json
import os
from collections.abc import Iterator
from typing import IO, Any

import numpy as np
import pyarrow as pa
from pyarrow.parquet import FileMetaData, ParquetFile

from snake_dummy._batch.arrow_column import ArrowColumn
from snake_dummy._batch.batch import Batch
from snake_dummy._batch.sources.arrow import arrow_rows
from snake_dummy._batch.sources.names import chosen_columns
from snake_dummy._native import CaseError, Places

MOST_ROWS = 1 << 16
MOST_VALUES = 1 << 20  # in one batch, as far as the file's averages tell
UNNAMED_INDEX = "__index_level_0__"  # as pandas names one that it stores as a column


def parquet_batches(file: IO[Any], name: str, workers: int) -> Iterator[Batch]:
    """Its rows count from 1."""
    try:
        yield from _batches(file, name, workers)
    except CaseError as error:
        raise CaseError(f"{name}: {error}") from None
    except (pa.ArrowException, OSError) as error:
        raise CaseError(f"{name}: this cannot be read as Parquet: {error}") from None


def _batches(file: IO[Any], name: str, workers: int) -> Iterator[Batch]:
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
        yield Batch(
            arrow_rows([batch.column(at) for at in chosen], (name, done + 1)),
            Places(name, done + 1, len(batch)),
            [(f.name, ArrowColumn.of(f, cells, described.get(f.name))) for f, cells in columns],
            bytes_read=size * end // total - size * done // total,
        )
        done = end


def _rows_at_once(metadata: FileMetaData) -> int:
    groups = map(metadata.row_group, range(metadata.num_row_groups))
    values = sum(group.column(at).num_values for group in groups for at in range(group.num_columns))
    return int(min(MOST_ROWS, 1 + MOST_VALUES * metadata.num_rows // max(1, values)))


def _pandas_metadata(schema: pa.Schema) -> tuple[list[Any], dict[str, Any]]:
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
