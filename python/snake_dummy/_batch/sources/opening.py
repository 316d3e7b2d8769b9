"""Telling what kind of source was given, and opening it as a stream of batches."""

from __future__ import annotations

import os
import sys
from collections.abc import Iterable, Iterator, Mapping, Sized
from typing import IO, TYPE_CHECKING, Any, NamedTuple, Protocol, TypeAlias, cast

from snake_dummy._batch.batch import Batch, cases_in
from snake_dummy._batch.columns import answers_in
from snake_dummy._batch.sources.answers import from_column, from_sequence, miscounted
from snake_dummy._batch.sources.files import FileReader
from snake_dummy._batch.sources.frames import by_labels, pandas_batches, polars_batches
from snake_dummy._batch.sources.names import no_such_column, place_of_answers
from snake_dummy._batch.sources.objects import keyed_batches, object_batches
from snake_dummy._batch.sources.paths import case_files, size_of
from snake_dummy._native import Case
from snake_dummy._support.extras import import_pyarrow

if TYPE_CHECKING:
    import pandas as pd


class ArrowStream(Protocol):
    def __arrow_c_stream__(self, requested_schema: Any = None) -> object: ...


Cases: TypeAlias = Iterable[object] | ArrowStream | str | os.PathLike[str]
GivenAnswers: TypeAlias = str | Iterable[object]


class Stream(NamedTuple):
    batches: Iterator[Batch]
    size: int | None  # in rows, or for files in bytes
    is_of_files: bool = False
    pandas_index: pd.Index[Any] | None = None

    def size_of(self, batch: Batch) -> int:
        """Its part of `size`."""
        return batch.bytes_read if self.is_of_files else len(batch)


def opened(
    cases: Cases, workers: int = 1, answers: GivenAnswers | None = None, encoding: str | None = None
) -> Stream:
    """Anything that `evaluate` takes. If there are `answers`, each batch has its part of them."""
    if answers is None or isinstance(answers, str):
        return _opened(cases, workers, answers, encoding)
    is_flat = getattr(answers, "ndim", 1) == 1 and not hasattr(answers, "columns")
    is_unordered = isinstance(answers, bytes | Mapping | set | frozenset)
    if is_unordered or not is_flat or not isinstance(answers, Iterable):
        kind = type(answers).__name__
        raise TypeError(f"answers: expected a column's name or a sequence, not {kind}")
    stream = _opened(cases, workers, None, encoding)
    if stream.pandas_index is not None:
        answers = by_labels(answers, stream.pandas_index)
    return _in_order(stream, answers)


def each_case(cases: Cases) -> Iterator[Case]:
    """The cases of anything that `evaluate` takes, up to the first error, which it raises."""
    return cases_in(opened(cases).batches)


def _opened(cases: Cases, workers: int, name: str | None, encoding: str | None) -> Stream:
    """`name` says where the answers are."""
    if type(cases) is list:
        return _of_objects(cases, workers, name)
    if isinstance(cases, str | os.PathLike):
        files = case_files(os.fsdecode(cases))
        return Stream(
            FileReader(workers, encoding, name).batches(files), size_of(files), is_of_files=True
        )
    if (stream := _of_columns(cases, workers)) is not None:
        return stream if name is None else _in_order(stream, _column(cases, name))
    if hasattr(cases, "__arrow_c_stream__") or hasattr(cases, "__arrow_c_array__"):
        import_pyarrow()
        from snake_dummy._batch.sources.arrow import arrow_batches

        return Stream(arrow_batches(cases, workers, name), _length(cases))
    if hasattr(cases, "read"):
        file = cast("IO[Any]", cases)
        return Stream(FileReader(workers, encoding, name).batches([file]), None, is_of_files=True)
    if isinstance(cases, bytes | Case) or not isinstance(cases, Iterable):
        raise TypeError(
            f"cases: expected an iterable of cases, a table or a path, "
            f"not {type(cases).__name__}; put one case in a list"
        )
    return _of_objects(cases, workers, name)


def _of_objects(items: Iterable[object], workers: int, name: str | None) -> Stream:
    if name is None:
        return Stream(object_batches(items, workers), _length(items))
    return Stream(from_column(keyed_batches(items, workers, name), name), _length(items))


def _of_columns(cases: Cases, workers: int) -> Stream | None:
    """If it is a dataframe or a mapping, whose columns can each be had whole."""
    pandas = sys.modules.get("pandas")
    polars = sys.modules.get("polars")
    if pandas and isinstance(cases, pandas.DataFrame | pandas.Series):
        return Stream(pandas_batches(cases, workers), len(cases), pandas_index=cases.index)
    if polars and isinstance(cases, polars.DataFrame | polars.Series):
        return Stream(polars_batches(cases, workers), len(cases))
    if isinstance(cases, Mapping):
        from snake_dummy._batch.sources.arrays import mapping_batches

        return Stream(*mapping_batches(cases, workers))
    return None


def _column(table: Any, name: str) -> Iterable[object]:
    names = list(table if isinstance(table, Mapping) else getattr(table, "columns", []))
    if (place := place_of_answers(name, names)) is None:
        raise no_such_column(name, names)
    column: Iterable[object] = table[names[place]]
    return column


def _in_order(stream: Stream, values: Iterable[object]) -> Stream:
    answers = answers_in(values)
    if not stream.is_of_files and stream.size is not None and stream.size != len(answers):
        raise miscounted(len(answers), stream.size)
    return stream._replace(batches=from_sequence(stream.batches, answers))


def _length(cases: object) -> int | None:
    return len(cases) if isinstance(cases, Sized) else None
