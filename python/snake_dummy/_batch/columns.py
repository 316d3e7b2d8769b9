"""The columns that stand beside the cases. Each cell comes out as it went in."""

from __future__ import annotations

import json
import sys
from collections.abc import Iterable
from contextlib import suppress
from typing import TYPE_CHECKING, Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from snake_dummy._native import Answers, Cells, Places

if TYPE_CHECKING:
    import pandas as pd
    import pyarrow as pa

PandasColumn: TypeAlias = "pd.Series[Any] | pd.api.extensions.ExtensionArray"


class Column:
    """The plain way to each form, through Python's values. The subclasses have quicker ones."""

    __slots__ = ()

    def __len__(self) -> int:
        raise NotImplementedError

    def values(self, start: int, stop: int) -> list[object]:
        raise NotImplementedError

    def stored(self) -> list[object] | bytes:
        """Plain values for a pickle."""
        return self.values(0, len(self))

    def sliced(self, part: slice) -> Column:
        kept = range(len(self))[part]
        if not kept:
            return Values([])
        low, high = sorted([kept[0], kept[-1]])
        return Values(self.values(low, high + 1)[:: kept.step])

    def to_answers(self) -> Answers:
        return Answers.from_values(self.values(0, len(self)))

    def to_cells(self, as_json: bool) -> Cells:
        """As a sheet shows them, or as JSON's values."""
        write = _as_json if as_json else str
        values = enumerate(self.values(0, len(self)))
        texts = [(row, None if value is None else write(value)) for row, value in values]
        return Cells(texts, "json" if as_json else "text")

    def to_arrow(self) -> pa.Array:
        import pyarrow as pa

        values = self.values(0, len(self))
        kinds = set(map(type, values)) - {type(None)}
        with suppress(pa.ArrowException, OverflowError):
            array = pa.array(values, pa.string() if kinds <= {str} else None)
            # Arrow would give every object the keys of all, and would round a large integer.
            if (len(kinds) <= 1 and not kinds & {dict, list}) or array.to_pylist() == values:
                return array
        return pa.array([None if value is None else _as_text(value) for value in values])

    def to_pandas(self) -> PandasColumn:
        import pandas as pd

        values = self.values(0, len(self))
        kinds = set(map(type, values))
        if kinds <= {str, type(None)}:
            return pandas_texts(values)
        # Beside a gap or a fraction, pandas would make floats of whole numbers.
        return pd.Series(values, dtype=object if len(kinds) > 1 else None)


class Values(Column):
    def __init__(self, values: list[object]) -> None:
        self._values = values

    def __len__(self) -> int:
        return len(self._values)

    def values(self, start: int, stop: int) -> list[object]:
        return self._values[start:stop]


class PlaceColumn(Column):
    def __init__(self, places: Places) -> None:
        self._places = places

    def __len__(self) -> int:
        return len(self._places)

    def values(self, start: int, stop: int) -> list[object]:
        return [*self._places.texts(start, min(stop, len(self)))]

    def to_arrow(self) -> pa.Array:
        return _arrow_texts(*self._places.flat_texts())

    def to_pandas(self) -> PandasColumn:
        return pandas_texts(self.to_arrow()) if pandas_uses_arrow() else super().to_pandas()


class FileColumn(Column):
    """A CSV's texts, or the values of one key of JSON."""

    __slots__ = ("_cells", "_count")  # one object may have a million keys

    def __init__(self, cells: Cells, count: int) -> None:
        self._cells = cells
        self._count = count

    def __len__(self) -> int:
        return self._count

    def values(self, start: int, stop: int) -> list[object]:
        return self._cells.values(start, min(stop, len(self)), json.loads)

    def to_arrow(self) -> pa.Array:
        import pyarrow as pa

        if texts := self._cells.flat_texts(len(self)):
            return _arrow_texts(*texts)
        if integers := self._cells.integers(len(self)):
            return pa.array(integers[0], mask=integers[1])
        return super().to_arrow()

    def to_pandas(self) -> PandasColumn:
        if pandas_uses_arrow() and (texts := self._cells.flat_texts(len(self))):
            return pandas_texts(_arrow_texts(*texts))
        return super().to_pandas()


def answers_in(values: Iterable[object]) -> Answers:
    """An array of integers is taken whole, with no Python object for each."""
    column: Any = values
    if hasattr(column, "to_pylist"):  # Arrow's, in which an integer may be null
        if (pa := sys.modules.get("pyarrow")) and pa.types.is_signed_integer(column.type):
            column = column.cast(pa.int64()).fill_null(np.iinfo(np.int64).min).to_numpy()
        else:
            column = column.to_pylist()
    is_of_integers = str(getattr(column, "dtype", "")).lower() in ("int64", "int32")
    # With a gap, a column of integers becomes one of floats or objects here.
    if is_of_integers and not np.ma.is_masked(column) and np.asarray(column).dtype.kind == "i":
        return Answers.from_numbers(np.require(column, np.int64, ["C", "A", "E"]))
    # An array's own items would be NumPy's objects, which are slower to read.
    return Answers.from_values(column.tolist() if isinstance(column, np.ndarray) else column)


def _as_text(value: object) -> str:
    return value if isinstance(value, str) else _as_json(value)


def _as_json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, default=str)


def _arrow_texts(
    offsets: NDArray[np.int64], data: NDArray[np.uint8], gaps: NDArray[np.bool_] | None
) -> pa.Array:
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


def pandas_texts(texts: Any) -> PandasColumn:
    import pandas as pd

    return pd.array(texts, dtype="string")
