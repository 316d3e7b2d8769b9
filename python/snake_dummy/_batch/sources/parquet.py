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
    except (pa.ArrowException, OSError) as error:
        raise CaseError(f"this cannot be read as Parquet: {error}") from None


def _batches(file: IO[Any], name: str, workers: int) -> Iterator[Batch]:
    size = file.seek(0, os.SEEK_END)
    parquet = _opened(file)
    fields = list(parquet.schema_arrow)
    total = parquet.metadata.num_rows
    stored_index, described = _pandas_metadata(parquet.schema_arrow)
    if counted := _counted_index(stored_index, total):
        fields.append(pa.field(counted[0], pa.int64()))
        stored_index = [counted[0]]
    chosen = _case_columns([field.name for field in fields], stored_index)
    others = [(at, field) for at, field in enumerate(fields) if at not in chosen]
    done = 0
    for batch in parquet.iter_batches(_rows_at_once(parquet.metadata), use_threads=workers > 1):
        end = done + len(batch)
        columns = batch.columns
        if counted:
            part = counted[1][done:end]
            columns.append(pa.array(np.arange(part.start, part.stop, part.step, dtype=np.int64)))
        cases = pa.record_batch({fields[at].name: columns[at] for at in chosen})
        yield Batch(
            arrow_rows(cases, (name, done + 1)),
            Places(name, done + 1, len(batch)),
            [(f.name, ArrowColumn.of(f, columns[at], described.get(f.name))) for at, f in others],
            bytes_read=size * end // total - size * done // total,
        )
        done = end


def _opened(file: IO[Any]) -> ParquetFile:
    """Spark's timestamps are read as nanoseconds, unless one lies in a year that those lack."""
    options = {"buffer_size": 1 << 20, "pre_buffer": False}
    fine = ParquetFile(file, **options)
    if stamps := [column.path for column in fine.schema if column.physical_type == "INT96"]:
        wide = ParquetFile(file, **options, coerce_int96_timestamp_unit="us")
        both = (each.iter_batches(columns=stamps) for each in (fine, wide))
        for in_nanoseconds, in_microseconds in zip(*both, strict=True):
            try:
                pa.table(in_microseconds).cast(in_nanoseconds.schema)
            except pa.ArrowInvalid:
                return wide
    return fine


def _case_columns(names: list[str], index: list[object]) -> list[int]:
    places = [at for at, name in enumerate(names) if name not in index]
    try:
        return [places[at] for at in chosen_columns([names[at] for at in places])]
    except CaseError:  # the index may be one of the three
        return chosen_columns(names)


def _rows_at_once(metadata: FileMetaData) -> int:
    groups = map(metadata.row_group, range(metadata.num_row_groups))
    values = sum(group.column(at).num_values for group in groups for at in range(group.num_columns))
    return int(min(MOST_ROWS, 1 + MOST_VALUES * metadata.num_rows // max(1, values)))


def _pandas_metadata(schema: pa.Schema) -> tuple[list[object], dict[str, Any]]:
    """What pandas noted of its index, and of each column. Notes that are damaged are ignored."""
    try:
        noted = json.loads(schema.metadata[b"pandas"])
        return list(noted["index_columns"]), {c["field_name"]: c for c in noted["columns"]}
    except (KeyError, TypeError, ValueError):
        return [], {}


def _counted_index(stored_index: list[object], rows: int) -> tuple[str, range] | None:
    """The name and the values of an index that pandas stored only as its start, stop and step."""
    match stored_index:
        case [{"name": name, "start": int(start), "stop": int(stop), "step": int(step)}] if step:
            values = range(start, stop, step)
            # The notes stay as they were when Arrow filters a table, and are then wrong.
            if len(values) == rows and (name is not None or values != range(rows)):
                return UNNAMED_INDEX if name is None else str(name), values
    return None
