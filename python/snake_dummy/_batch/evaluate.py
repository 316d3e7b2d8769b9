"""`evaluate`: telling what kind of batch was given, and feeding it to the engine in chunks."""

import os
from collections.abc import Callable, Iterator
from typing import Any, Literal, overload

import numpy as np
from numpy.typing import NDArray

from snake_dummy._batch.origins import Origins, read_with_origins
from snake_dummy._batch.results import Results
from snake_dummy._batch.sources import Cases, FlatBatch, at_position, opened
from snake_dummy._native import Case, CaseError, Outcome, Tally
from snake_dummy._work import Progress, count_workers, progress_bar

Columns = list[NDArray[Any]]
Refuse = Callable[[int, Exception], None]


@overload
def evaluate(
    cases: Cases, *, workers: int = -1, errors: Literal["raise"] = "raise", progress: bool = False
) -> Results[Outcome]: ...
@overload
def evaluate(
    cases: Cases, *, workers: int = -1, errors: Literal["raise", "collect"], progress: bool = False
) -> Results[Outcome | None]: ...
def evaluate(
    cases: Cases,
    *,
    workers: int = -1,
    errors: Literal["raise", "collect"] = "raise",
    progress: bool = False,
) -> Results[Any]:
    """Play many games, and return their Results in the order given.

    `cases` is an iterable of Case objects, (n, apples, turns) tuples, mappings with those keys, or
    texts of one case each; or a pandas, polars or Arrow table with the columns n, apples and turns;
    or a mapping of those columns, which may be padded NumPy arrays; or one column of texts; or
    the path of any file or folder that `read_cases` reads.

    `workers` is the number of threads, and -1 is every core that the process may use. With
    `errors="raise"` the first bad case raises, named by its position; with "collect" its message
    goes into `Results.errors`. `progress=True` shows a bar.

    >>> evaluate([(6, [(3, 4)], [(3, "D")]), "9 0 1 5 D"]).time.tolist()
    [9, 14]
    """
    if errors not in ("raise", "collect"):
        raise ValueError(f'errors: use "raise" or "collect", not {errors!r}')
    workers = count_workers(workers)
    if isinstance(cases, str | os.PathLike):
        return _play_path(os.fsdecode(cases), workers, errors == "raise", progress)
    messages: dict[int, str] = {}

    def refuse(position: int, error: Exception) -> None:
        if errors == "raise":
            raise at_position(position, error) from None
        messages[position] = str(error)

    given = opened(cases)
    length = given.length
    with progress_bar(progress, length) as advance:
        if given.rows is None:
            columns = _play_flat(given.batches(workers), workers, refuse, advance)
        elif type(cases) is list and cases and type(cases[0]) is Case:
            columns = _play_list(cases, Tally(workers), refuse, advance)
        else:
            columns = _play_rows(given.rows, length is not None, Tally(workers), refuse, advance)
    return Results._from_columns(columns, messages, given.pandas_index)


evaluate.__module__ = "snake_dummy"


def _play_path(path: str, workers: int, raises: bool, progress: bool) -> Results[Any]:
    origins: Origins = {}
    messages: dict[int, str] = {}

    def cases() -> Iterator[Case | CaseError]:
        for position, item in enumerate(read_with_origins(path, origins)):
            if isinstance(item, CaseError):
                if raises:
                    raise item
                messages[position] = str(item)
            yield item  # an error is refused in its turn, and so keeps its row

    with progress_bar(progress, None) as advance:
        columns = _play_rows(cases(), False, Tally(workers), lambda *_: None, advance)
    return Results._from_columns(columns, messages, origins=origins)


def _play_list(cases: list[Any], tally: Tally, refuse: Refuse, advance: Progress) -> Columns:
    while played := tally.play_listed(cases):
        advance(played)
        if len(tally) >= len(cases):
            return tally.take()
    return _play_rows(iter(cases[len(tally) :]), True, tally, refuse, advance)


def _play_rows(
    rows: Iterator[Any], in_memory: bool, tally: Tally, refuse: Refuse, advance: Progress
) -> Columns:
    more = True
    while more:
        before = len(tally)
        more = tally.play_chunk(rows, in_memory, refuse)
        advance(len(tally) - before)
    return tally.take()


def _play_flat(
    batches: Iterator[FlatBatch], workers: int, refuse: Refuse, advance: Progress
) -> Columns:
    parts, done = [], 0
    for batch in batches:
        parts.append(_play_batch(batch, done, workers, refuse))
        done += len(batch)
        advance(len(batch))
    if len(parts) <= 1:
        return parts[0] if parts else Tally(workers).take()
    return [np.concatenate(column) for column in zip(*parts, strict=True)]


def _play_batch(batch: FlatBatch, first: int, workers: int, refuse: Refuse) -> Columns:
    tally = Tally(workers)
    some_are_left = tally.play_buffers(batch.buffers())
    columns = tally.take()
    if not some_are_left:
        return columns
    # Rows that the flat buffers cannot vouch for are read as objects, which gives their outcome if
    # they are only in a rarer form, and otherwise the same message as anywhere else.
    left = np.flatnonzero(columns[0] < 0).tolist()
    unreadable: dict[int, CaseError] = {}

    def read(index: int) -> Any:
        try:
            return batch.row(index)
        except CaseError as error:
            unreadable[index] = error
            return None

    def refuse_row(position: int, error: Exception) -> None:
        refuse(first + left[position], unreadable.pop(left[position], error))

    again = _play_rows(map(read, left), False, tally, refuse_row, Progress())
    for column, values in zip(columns, again, strict=True):
        column[left] = values
    return columns
