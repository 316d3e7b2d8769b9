"""`wrong_answers`."""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray

from snake_dummy._batch.sources.opening import Cases, each_case
from snake_dummy._native import answers_of_ways
from snake_dummy._puzzle.mistakes import WAYS
from snake_dummy._support.workers import count_workers


def wrong_answers(cases: Cases, *, workers: int = -1) -> dict[str, NDArray[np.int64]]:
    """Return what a solution with each known mistake would answer on each case.

    It takes all that `evaluate` takes. A key is a mistake's name, for the commonest way of making
    it, or `name/way` for another way. Where an answer differs from the right one, that case exposes
    the mistake. A case over 100 times the contest's limits raises CaseError.

    >>> answers = wrong_answers([(6, [], [(3, "D")])])
    >>> answers["never-turns"].tolist(), answers["turns-off-by-one/late"].tolist()
    ([6], [10])
    """
    columns = answers_of_ways(each_case(cases), list(WAYS.values()), count_workers(workers))
    return dict(zip(WAYS, columns, strict=True))


wrong_answers.__module__ = "snake_dummy"
