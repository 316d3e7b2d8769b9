"""`evaluate`: playing a stream of batches, and gathering the results."""

import os
from typing import Any, Literal, overload

from snake_dummy._batch.files import FileReader, case_files, size_of
from snake_dummy._batch.headings import Headings
from snake_dummy._batch.origins import OriginsSoFar
from snake_dummy._batch.results import Results
from snake_dummy._batch.sources import Cases, at_position, is_path, opened
from snake_dummy._native import BatchRunner, Outcome
from snake_dummy._work import count_workers, progress_bar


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
    runner = BatchRunner(workers)
    messages: dict[int, str] = {}

    def refuse(position: int, error: Exception) -> None:
        if errors == "raise":
            raise (error if is_path(cases) else at_position(position, error)) from None
        messages[position] = str(error)

    if is_path(cases):
        files, origins = case_files(os.fsdecode(cases)), OriginsSoFar(Headings())
        with progress_bar(progress, size_of(files), of_bytes=True) as advance:
            for batch in FileReader(workers, advance).of_paths(files):
                batch.play(runner, refuse)
                origins.add(batch)
        return Results._from_columns(runner.take(), messages, origins=origins.finished())
    stream = opened(cases, workers)
    with progress_bar(progress, stream.length) as advance:
        for batch in stream.batches:
            done = len(runner)
            batch.play(runner, refuse)
            advance(len(runner) - done)
    return Results._from_columns(runner.take(), messages, stream.pandas_index)


evaluate.__module__ = "snake_dummy"
