"""`evaluate`: telling what kind of batch was given, and feeding it to the engine in chunks."""

import sys
from collections.abc import Callable, Iterable, Iterator, Mapping, Sized
from typing import Any, Literal, Protocol

import numpy as np
from numpy.typing import NDArray

from snake_dummy._batch.results import Results
from snake_dummy._batch.tables import arrow_batches, case_columns, pandas_rows
from snake_dummy._native import Case, CaseError, Tally
from snake_dummy._work import count_workers, progress_bar

Columns = list[NDArray[Any]]
Refuse = Callable[[int, Exception], None]


class ArrowStream(Protocol):
    def __arrow_c_stream__(self, requested_schema: Any = None) -> object: ...


def evaluate(
    cases: Iterable[Any] | ArrowStream,
    *,
    workers: int = -1,
    errors: Literal["raise", "collect"] = "raise",
    progress: bool = False,
) -> Results:
    """Play many games, and return their Results in the order given.

    `cases` is an iterable of Case objects, (n, apples, turns) tuples, mappings with those keys, or
    texts of one case each; or a pandas, polars or Arrow table with the columns n, apples and turns;
    or one column of texts.

    `workers` is the number of threads, and -1 is every core that the process may use. With
    `errors="raise"` the first bad case raises, named by its position; with "collect" its message
    goes into `Results.errors`. `progress=True` shows a bar.
    """
    if errors not in ("raise", "collect"):
        raise ValueError(f'errors: use "raise" or "collect", not {errors!r}')
    workers = count_workers(workers)
    messages: dict[int, str] = {}

    def refuse(position: int, error: Exception) -> None:
        if errors == "raise":
            kind = TypeError if isinstance(error, TypeError) else CaseError
            raise kind(f"cases[{position}]: {error}") from None
        messages[position] = str(error)

    pandas = sys.modules.get("pandas")
    source: Any = cases
    index = rows = None
    if pandas and isinstance(source, pandas.DataFrame | pandas.Series):
        index = source.index
        source = case_columns(source)
        rows = pandas_rows(source)
    elif not (hasattr(source, "__arrow_c_stream__") or hasattr(source, "__arrow_c_array__")):
        rows = _iterate(source)

    with progress_bar(progress, len(source) if isinstance(source, Sized) else None) as advance:
        if rows is None:
            columns = _play_table(source, workers, refuse, advance)
        else:
            columns = _play_rows(rows, workers, refuse, advance)
    return Results._from_columns(columns, messages, index)


evaluate.__module__ = "snake_dummy"


def _iterate(cases: Any) -> Iterator[Any]:
    if isinstance(cases, str | bytes | Case | Mapping) or not isinstance(cases, Iterable):
        raise TypeError(
            f"cases: expected an iterable of cases or a table, not {type(cases).__name__}; "
            "put one case in a list, and give a file to read_cases"
        )
    return iter(cases)


def _play_rows(
    rows: Iterator[Any], workers: int, refuse: Refuse, advance: Callable[[int], object]
) -> Columns:
    tally, more = Tally(workers), True
    while more:
        before = len(tally)
        more = tally.play_chunk(rows, refuse)
        advance(len(tally) - before)
    return tally.take()


def _play_table(
    table: Any, workers: int, refuse: Refuse, advance: Callable[[int], object]
) -> Columns:
    parts, done = [Tally(workers).take()], 0
    for batch in arrow_batches(table, workers):
        parts.append(_play_batch(batch, done, workers, refuse))
        done += len(batch)
        advance(len(batch))
    return [np.concatenate(column) for column in zip(*parts, strict=True)]


def _play_batch(batch: Any, first: int, workers: int, refuse: Refuse) -> Columns:
    from snake_dummy._batch.buffers import play_flat

    columns = play_flat(batch, workers)
    # Rows that the flat buffers cannot vouch for are read as objects, which gives their outcome if
    # they are only in a rarer form, and otherwise the same message as anywhere else.
    left = np.flatnonzero(columns[0] < 0)
    if len(left):
        again = _play_rows(
            (batch[int(row)].as_py() for row in left),
            workers,
            lambda position, error: refuse(first + int(left[position]), error),
            lambda cases: None,
        )
        for column, values in zip(columns, again, strict=True):
            column[left] = values
    return columns
