"""The columns that results carry from their file. Each cell comes out as it went in."""

import json
from contextlib import suppress
from functools import cached_property
from typing import Any, Self

import numpy as np

from snake_dummy._native import Cells, Places


class Column:
    """The plain way to each form, through Python's values. The subclasses have quicker ones."""

    def __len__(self) -> int:
        raise NotImplementedError

    def values(self, start: int, stop: int) -> list[Any]:
        raise NotImplementedError

    def stored(self) -> Any:
        """Plain values for a pickle, which `restored` reads."""
        return self.values(0, len(self))

    def sliced(self, part: slice) -> "Column":
        kept = range(len(self))[part]
        if not kept:
            return Values([])
        low, high = sorted([kept[0], kept[-1]])
        return Values(self.values(low, high + 1)[:: kept.step])

    def to_arrow(self) -> Any:
        import pyarrow as pa

        values = self.values(0, len(self))
        kinds = set(map(type, values)) - {type(None)}
        with suppress(pa.ArrowException, OverflowError):
            array = pa.array(values, pa.string() if kinds <= {str} else None)
            # Arrow would give every object the keys of all, and would round a large integer.
            if (len(kinds) <= 1 and not kinds & {dict, list}) or array.to_pylist() == values:
                return array
        return pa.array([None if value is None else _as_text(value) for value in values])

    def to_pandas(self) -> Any:
        import pandas as pd

        values = self.values(0, len(self))
        kinds = set(map(type, values))
        if kinds <= {str, type(None)}:
            return pd.array(values, dtype="string")
        # Beside a gap or a fraction, pandas would make floats of whole numbers.
        return pd.Series(values, dtype=object if len(kinds) > 1 else None)


def restored(stored: Any) -> Column:
    return ArrowCells(stored["arrow"]) if isinstance(stored, dict) else Values(stored)


class Values(Column):
    def __init__(self, values: list[Any]) -> None:
        self._values = values

    def __len__(self) -> int:
        return len(self._values)

    def values(self, start: int, stop: int) -> list[Any]:
        return self._values[start:stop]


class SourceTexts(Column):
    def __init__(self, sources: Places) -> None:
        self._sources = sources

    def __len__(self) -> int:
        return len(self._sources)

    def values(self, start: int, stop: int) -> list[Any]:
        return self._sources.texts(start, min(stop, len(self)))

    def to_arrow(self) -> Any:
        return _arrow_texts(*self._sources.flat_texts())

    def to_pandas(self) -> Any:
        return pandas_texts(self.to_arrow()) if pandas_uses_arrow() else super().to_pandas()


class FileCells(Column):
    """A CSV's texts, or the values of one key of JSON."""

    def __init__(self, cells: Cells, count: int) -> None:
        self._cells = cells
        self._count = count

    def __len__(self) -> int:
        return self._count

    def values(self, start: int, stop: int) -> list[Any]:
        return self._cells.values(start, min(stop, len(self)), json.loads)

    def to_arrow(self) -> Any:
        import pyarrow as pa

        if texts := self._cells.flat_texts(len(self)):
            return _arrow_texts(*texts)
        if integers := self._cells.integers(len(self)):
            return pa.array(integers[0], mask=integers[1])
        return super().to_arrow()

    def to_pandas(self) -> Any:
        if pandas_uses_arrow() and (texts := self._cells.flat_texts(len(self))):
            return pandas_texts(_arrow_texts(*texts))
        return super().to_pandas()


class ArrowCells(Column):
    """A column of Parquet, as a table of one column: its schema holds what pandas noted of it.

    Out of a pickle it is the bytes of Arrow's stream format, so that opening needs no pyarrow.
    """

    def __init__(self, table_or_bytes: Any) -> None:
        self._given = table_or_bytes

    @classmethod
    def of(cls, field: Any, cells: Any, noted_by_pandas: Any = None) -> Self:
        import pyarrow as pa

        notes = {"index_columns": [], "column_indexes": [], "columns": [noted_by_pandas]}
        metadata = {"pandas": json.dumps(notes)} if noted_by_pandas else None
        return cls(pa.Table.from_arrays([cells], schema=pa.schema([field], metadata)))

    @classmethod
    def joined(cls, parts: list[tuple[int, "ArrowCells"]], count: int) -> Column:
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
    def _table(self) -> Any:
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

    def values(self, start: int, stop: int) -> list[Any]:
        part = self.sliced(slice(start, stop))
        cells = part.to_arrow()
        if self._extension().startswith("pandas."):
            with suppress(ImportError):  # only pandas knows what its numbers stand for
                series = part.to_pandas()
                pairs = zip(series, series.isna(), strict=True)
                return [None if is_gap else str(cell) for cell, is_gap in pairs]
        values: list[Any]
        try:
            values = cells.to_pylist()
        except (ValueError, OverflowError, KeyError):  # Python has no such date, or no such zone
            values = [_value_or_text(cell) for cell in cells]
        return values

    def stored(self) -> Any:
        if isinstance(self._given, bytes):
            return {"arrow": self._given}
        import pyarrow as pa

        sink = pa.BufferOutputStream()
        with pa.ipc.new_stream(sink, self._table.schema) as writer:
            writer.write_table(self._table)
        return {"arrow": sink.getvalue().to_pybytes()}

    def sliced(self, part: slice) -> "ArrowCells":
        return ArrowCells(self._table[part])

    def to_arrow(self) -> Any:
        return self._table.column(0)

    def to_pandas(self) -> Any:
        import pandas as pd
        import pyarrow as pa

        if self.to_arrow().type in (pa.string(), pa.large_string()):
            return pd.array(pd.StringDtype().__from_arrow__(self.to_arrow()))  # type: ignore[attr-defined]
        try:
            return self._table.to_pandas(integer_object_nulls=True).iloc[:, 0]
        except (ValueError, OverflowError, KeyError, TypeError, pa.ArrowException):
            return pd.arrays.ArrowExtensionArray(self.to_arrow())

    def as_cells(self) -> Cells:
        """The cells, as the texts that a sheet shows."""
        import pyarrow as pa
        import pyarrow.compute as pc

        from snake_dummy._batch.sources.arrow_buffers import wide_texts

        cells = self.to_arrow().combine_chunks()
        is_plain = not self._extension()
        are_floats = is_plain and cells.type in (pa.float32(), pa.float64())
        are_numbers = are_floats or (is_plain and pa.types.is_integer(cells.type))
        if are_numbers or cells.type in (pa.string(), pa.large_string()):
            texts = cells.cast(pa.large_string())
            if are_floats:  # Arrow writes 1 for 1.0
                texts = pc.replace_substring_regex(texts, r"^(-?\d+)$", r"\1.0")
        else:
            values = self.values(0, len(self))
            texts = pa.array([None if v is None else str(v) for v in values], pa.large_string())
        gaps = texts.is_null().to_numpy(zero_copy_only=False)
        return Cells.from_flat(*wide_texts(texts), gaps, are_numbers)


def _value_or_text(cell: Any) -> Any:
    import pyarrow as pa

    with suppress(ValueError, OverflowError, KeyError):
        return cell.as_py()
    with suppress(pa.ArrowException):
        return cell.cast(pa.string()).as_py()
    return pa.repeat(cell, 1).to_string(skip_new_lines=True)[1:-1]


def _as_text(value: Any) -> str:
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False, default=str)


def _arrow_texts(offsets: Any, data: Any, gaps: Any) -> Any:
    import pyarrow as pa

    is_large = len(data) >= 2**31
    valid = None if gaps is None else pa.py_buffer(np.packbits(~gaps, bitorder="little"))
    buffers = [
        valid,
        pa.py_buffer(offsets if is_large else offsets.astype(np.int32)),
        pa.py_buffer(data),
    ]
    return pa.Array.from_buffers(
        pa.large_string() if is_large else pa.string(), len(offsets) - 1, buffers
    )


def pandas_uses_arrow() -> bool:
    """Whether its texts lie in Arrow's buffers, so that they need no Python object each."""
    import pandas as pd

    return bool(pd.StringDtype().storage == "pyarrow")


def pandas_texts(texts: Any) -> Any:
    import pandas as pd

    return pd.array(texts, dtype="string")
