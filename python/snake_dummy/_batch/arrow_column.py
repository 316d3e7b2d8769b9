"""A column that stays in Arrow's types."""

from __future__ import annotations

import json
from contextlib import suppress
from functools import cached_property
from typing import TYPE_CHECKING, Self

import numpy as np

from snake_dummy._batch.columns import Column, PandasColumn, Values, answers_in
from snake_dummy._native import Answers, Cells

if TYPE_CHECKING:
    import pyarrow as pa


class ArrowColumn(Column):
    """A column of Parquet, as a table of one column: its schema holds what pandas noted of it.

    Out of a pickle it is the bytes of Arrow's stream format, so that opening needs no pyarrow.
    """

    def __init__(self, table_or_bytes: pa.Table | bytes) -> None:
        self._given = table_or_bytes

    @classmethod
    def of(cls, field: pa.Field, cells: pa.Array, noted_by_pandas: object = None) -> Self:
        import pyarrow as pa

        notes = {"index_columns": [], "column_indexes": [], "columns": [noted_by_pandas]}
        metadata = {"pandas": json.dumps(notes)} if noted_by_pandas else None
        return cls(pa.Table.from_arrays([cells], schema=pa.schema([field], metadata)))

    @classmethod
    def joined(cls, parts: list[tuple[int, ArrowColumn]], count: int) -> Column:
        """Joins parts that each begin at a row. The rows that none has are null."""
        import pyarrow as pa

        schema = parts[0][1]._table.schema
        tables = []
        done = 0
        for first, table in [*((first, part._table) for first, part in parts), (count, None)]:
            if first > done:
                tables.append(pa.table([pa.nulls(first - done)], schema.names))
            if table is not None:
                tables.append(table)
                done = first + len(table)
        try:
            return cls(pa.concat_tables(tables, promote_options="default"))
        except pa.ArrowException:  # the files disagree about its type
            return Values([value for table in tables for value in cls(table).values(0, len(table))])

    @cached_property
    def _table(self) -> pa.Table:
        import pyarrow as pa

        is_stored = isinstance(self._given, bytes)
        return pa.ipc.open_stream(self._given).read_all() if is_stored else self._given

    def __len__(self) -> int:
        return len(self._table)

    def _extension(self) -> str:
        """The name of the type that another library has laid over Arrow's, if one has."""
        field = self._table.field(0)
        noted = (field.metadata or {}).get(b"ARROW:extension:name", b"")
        return str(getattr(field.type, "extension_name", noted.decode(errors="replace")))

    def values(self, start: int, stop: int) -> list[object]:
        part = self.sliced(slice(start, stop))
        cells = part.to_arrow()
        if self._extension().startswith("pandas."):
            with suppress(ImportError):  # only pandas knows what its numbers stand for
                series = part.to_pandas()
                pairs = zip(series, series.isna(), strict=True)
                return [None if is_gap else str(cell) for cell, is_gap in pairs]
        values: list[object]
        try:
            values = cells.to_pylist()
        except (ValueError, OverflowError, KeyError):  # Python has no such date, or no such zone
            values = [_value_or_text(cell) for cell in cells]
        return values

    def stored(self) -> bytes:
        if isinstance(self._given, bytes):
            return self._given
        import pyarrow as pa

        sink = pa.BufferOutputStream()
        with pa.ipc.new_stream(sink, self._table.schema) as writer:
            writer.write_table(self._table)
        return bytes(sink.getvalue())

    def sliced(self, part: slice) -> ArrowColumn:
        return ArrowColumn(self._table[part])

    def to_arrow(self) -> pa.ChunkedArray:
        return self._table.column(0)

    def to_pandas(self) -> PandasColumn:
        import pandas as pd
        import pyarrow as pa

        if self.to_arrow().type in (pa.string(), pa.large_string()):
            return pd.array(pd.StringDtype().__from_arrow__(self.to_arrow()))  # type: ignore[attr-defined]
        try:
            frame: pd.DataFrame = self._table.to_pandas(integer_object_nulls=True)
            return frame.iloc[:, 0]
        except (ValueError, OverflowError, KeyError, TypeError, pa.ArrowException):
            return pd.arrays.ArrowExtensionArray(self.to_arrow())

    def to_answers(self) -> Answers:
        return answers_in(self.to_arrow())

    def to_cells(self, as_json: bool) -> Cells:
        import pyarrow as pa
        import pyarrow.compute as pc

        cells = self.to_arrow().combine_chunks()
        is_plain = not self._extension()
        are_floats = is_plain and not as_json and cells.type in (pa.float32(), pa.float64())
        are_numbers = are_floats or (is_plain and pa.types.is_integer(cells.type))
        if not are_numbers and cells.type not in (pa.string(), pa.large_string()):
            return super().to_cells(as_json)
        texts = cells.cast(pa.large_string())
        if are_floats:  # Arrow writes 1 for 1.0
            texts = pc.replace_substring_regex(texts, r"^(-?\d+)$", r"\1.0")
        gaps = texts.is_null().to_numpy(zero_copy_only=False)
        _, offsets, data = texts.buffers()
        starts = np.frombuffer(offsets, np.int64)[texts.offset :][: len(texts) + 1]
        return Cells.from_flat(starts, np.frombuffer(data or b"", np.uint8), gaps, are_numbers)


def _value_or_text(cell: pa.Scalar) -> object:
    import pyarrow as pa

    with suppress(ValueError, OverflowError, KeyError):
        return cell.as_py()
    with suppress(pa.ArrowException):
        return cell.cast(pa.string()).as_py()
    return pa.repeat(cell, 1).to_string(skip_new_lines=True)[1:-1]
