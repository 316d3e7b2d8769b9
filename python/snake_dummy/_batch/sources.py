"""Telling what kind of batch was given."""

import os
import sys
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, NamedTuple, Protocol, TypeAlias

from snake_dummy._batch.files import read_cases
from snake_dummy._batch.padded import Padded, from_mapping
from snake_dummy._batch.tables import arrow_batches, from_pandas, from_polars
from snake_dummy._native import Case, CaseError, cases_in_buffers, item_as_case


class ArrowStream(Protocol):
    def __arrow_c_stream__(self, requested_schema: Any = None) -> object: ...


Cases: TypeAlias = Iterable[Any] | ArrowStream | str | os.PathLike[str]


class FlatBatch(Protocol):
    """Rows in buffers. One that is not a plain valid case there is read again by `row`."""

    def __len__(self) -> int: ...
    def buffers(self) -> tuple[Any, ...]: ...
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
    if isinstance(cases, str | os.PathLike):
        return Opened(None, read_cases(cases))
    pandas, polars = sys.modules.get("pandas"), sys.modules.get("polars")
    if pandas and isinstance(cases, pandas.DataFrame | pandas.Series):
        return Opened(*from_pandas(cases), cases.index)
    if polars and isinstance(cases, polars.DataFrame | polars.Series):
        return Opened(*from_polars(cases))
    if hasattr(cases, "__arrow_c_stream__") or hasattr(cases, "__arrow_c_array__"):
        return Opened(cases, None)
    if isinstance(cases, Mapping):
        return Opened(*from_mapping(cases))
    if isinstance(cases, bytes | Case) or not isinstance(cases, Iterable):
        raise TypeError(
            f"cases: expected an iterable of cases, a table or a path, "
            f"not {type(cases).__name__}; put one case in a list"
        )
    return Opened(cases, iter(cases))


def at_position(position: int, error: Exception) -> Exception:
    return (TypeError if isinstance(error, TypeError) else CaseError)(f"cases[{position}]: {error}")


def each_case(cases: Cases) -> Iterator[Case]:
    """Of anything that `evaluate` takes."""
    given = opened(cases)
    if given.rows is None:
        yield from _flat_cases(given.batches(1))
    for position, row in enumerate(given.rows or ()):
        yield row if type(row) is Case else item_as_case(row, f"cases[{position}]")


def _flat_cases(batches: Iterator[FlatBatch]) -> Iterator[Case]:
    done = 0
    for batch in batches:
        for index, case in enumerate(cases_in_buffers(batch.buffers())):
            try:
                yield case or item_as_case(batch.row(index))
            except (CaseError, TypeError) as error:
                raise at_position(done + index, error) from None
        done += len(batch)
