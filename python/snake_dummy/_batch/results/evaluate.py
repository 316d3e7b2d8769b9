"""`evaluate`: playing a stream of batches, and gathering the results."""

from __future__ import annotations

from typing import Literal, overload

from snake_dummy._batch.play import play
from snake_dummy._batch.results.gathered import GatheredColumns
from snake_dummy._batch.results.headings import RESULT_COLUMNS, SCORE_COLUMNS, Headings
from snake_dummy._batch.results.results import Results
from snake_dummy._batch.results.scores import Scores
from snake_dummy._batch.sources.opening import Cases, GivenAnswers, Stream, opened
from snake_dummy._native import Outcome, Outcomes
from snake_dummy._support.messages import describe
from snake_dummy._support.progress import progress_bar
from snake_dummy._support.workers import count_workers


@overload
def evaluate(
    cases: Cases,
    *,
    workers: int = -1,
    errors: Literal["raise"] = "raise",
    progress: bool = False,
    answers: GivenAnswers | None = None,
    encoding: str | None = None,
) -> Results[Outcome]: ...
@overload
def evaluate(
    cases: Cases,
    *,
    workers: int = -1,
    errors: Literal["raise", "collect"],
    progress: bool = False,
    answers: GivenAnswers | None = None,
    encoding: str | None = None,
) -> Results[Outcome | None]: ...
def evaluate(
    cases: Cases,
    *,
    workers: int = -1,
    errors: Literal["raise", "collect"] = "raise",
    progress: bool = False,
    answers: GivenAnswers | None = None,
    encoding: str | None = None,
) -> Results[Outcome | None]:
    """Play many games, and return their Results in the order given.

    `cases` is an iterable of Case objects, (n, apples, turns) tuples, mappings with those keys, or
    texts of one case each; or a pandas, polars or Arrow table with the columns n, apples and turns;
    or a mapping of those columns, which may be padded NumPy arrays; or one column of texts; or
    any file or folder that `read_cases` reads, and in the same `encoding`.

    `workers` is the number of threads, and -1 is every core that the process may use. With
    `errors="raise"` the first bad case raises, named by its position; with "collect" its message
    goes into `Results.errors`. `progress=True` shows a bar.

    `answers` are numbers to be scored: a column's name, a sequence as long as the cases, or a
    suffix such as ".out" for a file beside each case file. The results then say which are
    `correct`, and which known mistakes could explain each other one. `diagnose` says which
    mistakes were made.

    >>> evaluate([(6, [(3, 4)], [(3, "D")]), "9 0 1 5 D"]).time.tolist()
    [9, 14]
    """
    if errors not in ("raise", "collect"):
        raise ValueError(f'errors: use "raise" or "collect", not {errors!r}')
    workers = count_workers(workers)
    stream = opened(cases, workers, answers, encoding)
    return _gathered(stream, workers, errors == "collect", answers is not None, progress)


evaluate.__module__ = "snake_dummy"


def _gathered(
    stream: Stream, workers: int, keep_going: bool, is_scored: bool, progress: bool
) -> Results[Outcome | None]:
    outcomes = Outcomes()
    messages: dict[int, str] = {}
    unread: list[int] = []
    scores: list[Scores] = []
    ours = RESULT_COLUMNS + SCORE_COLUMNS if is_scored else RESULT_COLUMNS
    columns = GatheredColumns(Headings(ours)) if stream.is_of_files else None
    with progress_bar(progress, stream.size, of_bytes=stream.is_of_files) as advance:
        for played in play(stream.batches, workers, keep_going):
            for row, error in played.errors.items():
                messages[len(outcomes) + row] = describe(error)
            if played.batch.leaves_the_rest:
                unread.append(len(outcomes) + len(played.batch) - 1)
            if is_scored:
                scores.append(Scores.of(played, workers))
            if columns:
                columns.add(played.batch)
            advance(stream.size_of(played.batch))
            outcomes.absorb(played.outcomes)
    return Results._from_columns(
        outcomes.take(),
        messages,
        unread,
        stream.pandas_index,
        columns.finished() if columns else {},
        Scores.joined(scores) if is_scored else None,
    )
