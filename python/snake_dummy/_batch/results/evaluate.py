"""`evaluate`: playing a stream of batches, and gathering the results."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator
from typing import Any, Literal, TypeAlias, overload

from snake_dummy._batch.batch import Batch
from snake_dummy._batch.results.gathered import NO_ORIGINS, Origins, OriginsSoFar
from snake_dummy._batch.results.headings import Headings
from snake_dummy._batch.results.results import Results
from snake_dummy._batch.results.scores import CouldBe, expect, require_a_sequence, wrong_length
from snake_dummy._batch.sources.answers import SCORE_COLUMNS, scoring_runner, with_answers
from snake_dummy._batch.sources.files import FileReader, case_files, size_of
from snake_dummy._batch.sources.opening import Cases, at_position, is_path, opened
from snake_dummy._mistakes import NAMES
from snake_dummy._native import BatchRunner, Outcome
from snake_dummy._work import count_workers, progress_bar

Answers: TypeAlias = str | Iterable[Any] | None


@overload
def evaluate(
    cases: Cases,
    *,
    workers: int = -1,
    errors: Literal["raise"] = "raise",
    progress: bool = False,
    answers: Answers = None,
) -> Results[Outcome]: ...
@overload
def evaluate(
    cases: Cases,
    *,
    workers: int = -1,
    errors: Literal["raise", "collect"],
    progress: bool = False,
    answers: Answers = None,
) -> Results[Outcome | None]: ...
def evaluate(
    cases: Cases,
    *,
    workers: int = -1,
    errors: Literal["raise", "collect"] = "raise",
    progress: bool = False,
    answers: Answers = None,
) -> Results[Any]:
    """Play many games, and return their Results in the order given.

    `cases` is an iterable of Case objects, (n, apples, turns) tuples, mappings with those keys, or
    texts of one case each; or a pandas, polars or Arrow table with the columns n, apples and turns;
    or a mapping of those columns, which may be padded NumPy arrays; or one column of texts; or
    the path of any file or folder that `read_cases` reads.

    `workers` is the number of threads, and -1 is every core that the process may use. With
    `errors="raise"` the first bad case raises, named by its position; with "collect" its message
    goes into `Results.errors`. `progress=True` shows a bar.

    `answers` are numbers to be scored: a column's name, or a sequence as long as the cases. The
    results then say which are `correct`, and which known mistakes could explain the others.

    >>> evaluate([(6, [(3, 4)], [(3, "D")]), "9 0 1 5 D"]).time.tolist()
    [9, 14]
    """
    if errors not in ("raise", "collect"):
        raise ValueError(f'errors: use "raise" or "collect", not {errors!r}')
    workers = count_workers(workers)
    evaluation = Evaluation(workers, errors == "raise", answers)
    if is_path(cases):
        return evaluation.of_files(case_files(os.fsdecode(cases)), progress)
    return evaluation.of_rows(cases, progress)


evaluate.__module__ = "snake_dummy"


class Evaluation:
    """One call of `evaluate`."""

    def __init__(self, workers: int, raises: bool, answers: Answers) -> None:
        self._workers = workers
        self._raises = raises
        self._is_scored = answers is not None
        self._runner = scoring_runner(workers) if self._is_scored else BatchRunner(workers)
        self._column = answers if isinstance(answers, str) else None
        self._messages: dict[int, str] = {}
        self._expected: int | None = None  # the number of answers, if they came all at once
        if self._is_scored and self._column is None:
            require_a_sequence(answers)
            self._expected = expect(self._runner, answers)

    def of_files(self, files: list[str], progress: bool) -> Results[Any]:
        origins = OriginsSoFar(Headings(SCORE_COLUMNS if self._is_scored else ()))
        with progress_bar(progress, size_of(files), of_bytes=True) as advance:
            batches: Iterator[Batch] = FileReader(self._workers, advance).of_paths(files)
            for batch in batches if self._column is None else with_answers(batches, self._column):
                self._play(batch)
                origins.add(batch)
        return self._results(None, origins.finished())

    def of_rows(self, cases: Cases, progress: bool) -> Results[Any]:
        stream = opened(cases, self._workers, self._column)
        if stream.answers is not None:
            self._expected = expect(self._runner, stream.answers)
        if stream.length is not None:
            self._require_count(stream.length)
        with progress_bar(progress, stream.length) as advance:
            for batch in stream.batches:
                done = len(self._runner)
                self._play(batch)
                advance(len(self._runner) - done)
        return self._results(stream.pandas_index, NO_ORIGINS)

    def _play(self, batch: Batch) -> None:
        def refuse(position: int, error: Exception) -> None:
            if self._raises:
                raise (error if batch.places else at_position(position, error)) from None
            self._messages[position] = str(error)

        if self._column is not None and self._expected is None:
            expect(self._runner, batch.given, len(batch.places or ()))
        batch.play(self._runner, refuse)

    def _require_count(self, cases: int) -> None:
        if self._expected is not None and self._expected != cases:
            raise wrong_length(self._expected, cases)

    def _results(self, index: Any, origins: Origins) -> Results[Any]:
        self._require_count(len(self._runner))
        scores = self._runner.scores() if self._is_scored else None
        results: Results[Any] = Results._from_columns(
            self._runner.take(), self._messages, index, origins
        )
        if scores:
            results.correct = scores[0]
            results._could_be = CouldBe(scores[1], NAMES)
        return results
