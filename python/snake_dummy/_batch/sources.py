"""Telling what kind of batch was given."""

import sys
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, NamedTuple, Protocol, TypeAlias

from numpy.typing import NDArray

from snake_dummy._batch.padded import Padded, from_mapping
from snake_dummy._batch.tables import arrow_batches, from_pandas, from_polars
from snake_dummy._native import Case, CaseError, item_as_case


class ArrowStream(Protocol):
    def __arrow_c_stream__(self, requested_schema: Any = None) -> object: ...


Cases: TypeAlias = Iterable[Any] | ArrowStream


class FlatBatch(Protocol):
    """Rows in buffers. One that `play_flat` leaves without an outcome is read again by `row`."""

    def __len__(self) -> int: ...
    def play_flat(self, workers: int) -> list[NDArray[Any]]: ...
    def row(self, index: int) -> Any: ...


class Opened(NamedTuple):
    source: Any
    rows: Iterator[Any] | None  # None for a table that can be read flat
    pandas_index: Any = None

    @property
    def length(self) -> int | None:
        return len(self.source) if hasattr(self.source, "__len__") else None

    def batches(self, workers: int) -> Iterator[FlatBatch]:
        if isinstance(self.source, Padded):
            return self.source.batches()
        arrays = arrow_batches(self.source, workers)
        from snake_dummy._batch.buffers import ArrowRows

        return map(ArrowRows, arrays)


def opened(cases: Any) -> Opened:
    if type(cases) is list:
        return Opened(cases, iter(cases))
    pandas, polars = sys.modules.get("pandas"), sys.modules.get("polars")
    if pandas and isinstance(cases, pandas.DataFrame | pandas.Series):
        return Opened(*from_pandas(cases), cases.index)
    if polars and isinstance(cases, polars.DataFrame | polars.Series):
        return Opened(*from_polars(cases))
    if hasattr(cases, "__arrow_c_stream__") or hasattr(cases, "__arrow_c_array__"):
        return Opened(cases, None)
    if isinstance(cases, Mapping):
        return Opened(*from_mapping(cases))
    if isinstance(cases, str | bytes | Case) or not isinstance(cases, Iterable):
        raise TypeError(
            f"cases: expected an iterable of cases or a table, not {type(cases).__name__}; "
            "put one case in a list, and give a file to read_cases"
        )
    return Opened(cases, iter(cases))


def at_position(position: int, error: Exception) -> Exception:
    return (TypeError if isinstance(error, TypeError) else CaseError)(f"cases[{position}]: {error}")


def each_case(cases: Cases) -> Iterator[Case]:
    """Of anything that `evaluate` takes."""
    given = opened(cases)
    for position, row in enumerate(given.rows or _rows(given.batches(1))):
        yield row if type(row) is Case else item_as_case(row, position)


def _rows(batches: Iterator[FlatBatch]) -> Iterator[Any]:
    places = ((batch, index) for batch in batches for index in range(len(batch)))
    for position, (batch, index) in enumerate(places):
        try:
            yield batch.row(index)
        except CaseError as error:
            raise at_position(position, error) from None
