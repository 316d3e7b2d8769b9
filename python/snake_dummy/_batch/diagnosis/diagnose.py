"""`diagnose`."""

from __future__ import annotations

from snake_dummy._batch.diagnosis.diagnosis import Diagnosis
from snake_dummy._batch.diagnosis.tally import Tally
from snake_dummy._batch.play import play
from snake_dummy._batch.sources.opening import Cases, GivenAnswers, opened
from snake_dummy._support.progress import progress_bar
from snake_dummy._support.workers import count_workers


def diagnose(
    cases: Cases,
    answers: GivenAnswers,
    *,
    workers: int = -1,
    progress: bool = False,
    encoding: str | None = None,
) -> Diagnosis:
    """Count the answers that are correct, and name the mistakes that the others follow.

    The arguments are those of `evaluate`. A bad case is counted as refused, and does not raise.

    >>> cases = generate(300)
    >>> found = diagnose(cases, wrong_answers(cases)["tail-moves-first"])
    >>> list(found.mistakes), found.unexplained
    (['tail-moves-first'], 0)
    """
    if answers is None:
        raise TypeError("answers: expected a column's name or a sequence, not None")
    workers = count_workers(workers)
    stream = opened(cases, workers, answers, encoding)
    tally = Tally(workers)
    with progress_bar(progress, stream.size, of_bytes=stream.is_of_files) as advance:
        for played in play(stream.batches, workers, keep_going=True):
            tally.add(played)
            advance(stream.size_of(played.batch))
    return tally.diagnosis(progress)


diagnose.__module__ = "snake_dummy"
