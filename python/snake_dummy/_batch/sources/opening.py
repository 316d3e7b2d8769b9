"""Telling what kind of source was given, and opening it as a stream of batches."""

import os
import sys
from collections.abc import Iterable, Iterator, Mapping, Sized
from typing import Any, NamedTuple, Protocol, TypeAlias, TypeGuard

from snake_dummy._batch.batch import Batch
from snake_dummy._batch.results.scores import keyed_batches, whole_column
from snake_dummy._batch.sources.answers import with_answers
from snake_dummy._batch.sources.arrays import from_mapping
from snake_dummy._batch.sources.files import read_cases
from snake_dummy._batch.sources.frames import from_arrow, from_pandas, from_polars
from snake_dummy._batch.sources.objects import object_batches
from snake_dummy._native import Case, CaseError


class ArrowStream(Protocol):
    def __arrow_c_stream__(self, requested_schema: Any = None) -> object: ...


Cases: TypeAlias = Iterable[Any] | ArrowStream | str | os.PathLike[str]


class Stream(NamedTuple):
    batches: Iterator[Batch]
    length: int | None
    pandas_index: Any = None
    answers: Any = None  # the column that was asked for, unless each batch has its part of it


def is_path(cases: object) -> TypeGuard[str | os.PathLike[str]]:
    return type(cases) is not list and isinstance(cases, str | os.PathLike)


def opened(cases: Any, workers: int = 1, column: str | None = None) -> Stream:
    """Anything that `evaluate` takes, but a path. `column` names one that holds given answers."""
    if type(cases) is list and column is None:
        return Stream(object_batches(cases), len(cases))
    length = len(cases) if isinstance(cases, Sized) else None

    def its_answers() -> Any:
        return None if column is None else whole_column(cases, column)

    pandas = sys.modules.get("pandas")
    polars = sys.modules.get("polars")
    if pandas and isinstance(cases, pandas.DataFrame | pandas.Series):
        return Stream(from_pandas(cases, workers), length, cases.index, its_answers())
    if polars and isinstance(cases, polars.DataFrame | polars.Series):
        return Stream(from_polars(cases, workers), length, answers=its_answers())
    if hasattr(cases, "__arrow_c_stream__") or hasattr(cases, "__arrow_c_array__"):
        batches = from_arrow(cases, workers, keeps_others=column is not None)
        return Stream(batches if column is None else with_answers(batches, column), length)
    if isinstance(cases, Mapping):
        batches, length = from_mapping(cases)
        return Stream(batches, length, answers=its_answers())
    if isinstance(cases, bytes | Case) or not isinstance(cases, Iterable):
        raise TypeError(
            f"cases: expected an iterable of cases, a table or a path, "
            f"not {type(cases).__name__}; put one case in a list"
        )
    return Stream(object_batches(cases) if column is None else keyed_batches(cases, column), length)


def at_position(position: int, error: Exception) -> Exception:
    return (TypeError if isinstance(error, TypeError) else CaseError)(f"cases[{position}]: {error}")


def each_case(cases: Cases) -> Iterator[Case]:
    """The cases of anything that `evaluate` takes, up to the first error, which it raises."""
    if is_path(cases):
        yield from read_cases(cases)
        return
    found = (case for batch in opened(cases).batches for case in batch.cases())
    for position, case in enumerate(found):
        if isinstance(case, Exception):
            raise at_position(position, case)
        yield case
