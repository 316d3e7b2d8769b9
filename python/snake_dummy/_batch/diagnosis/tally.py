"""Counting played batches, on the way to a `Diagnosis`."""

from collections import Counter
from itertools import compress

import numpy as np
from numpy.typing import NDArray

from snake_dummy._batch.diagnosis.diagnosis import Diagnosis
from snake_dummy._batch.diagnosis.sample import Row, Sample
from snake_dummy._batch.diagnosis.solvers import evidence_of
from snake_dummy._batch.diagnosis.weighing import Mask, supported
from snake_dummy._batch.play import Played
from snake_dummy._batch.results.scores import Mark
from snake_dummy._native import Case
from snake_dummy._support.messages import describe

SEVERAL_CASES = 5


class Tally:
    def __init__(self, workers: int) -> None:
        self._workers = workers
        self._counts = np.zeros(len(Mark), np.int64)
        self._sample = Sample()
        self._first_refusal: str | None = None
        self._left_unread: str | None = None

    def add(self, played: Played) -> None:
        assert played.batch.answers is not None
        marks: NDArray[np.uint8] = played.batch.answers.marks(played.outcomes)
        if played.errors and self._first_refusal is None:
            row, error = next(iter(played.errors.items()))
            self._first_refusal = describe(
                played.batch.placed(error, int(self._counts.sum()) + row)
            )
        if played.batch.leaves_the_rest and not self._left_unread:
            self._left_unread = played.batch.last_message()
        self._counts += np.bincount(marks, minlength=len(Mark))
        self._sample.add(played, marks <= Mark.WRONG)

    def is_all_correct(self) -> bool:
        return bool(self._counts[Mark.CORRECT] == self._counts.sum())

    def diagnosis(self, progress: bool = False) -> Diagnosis:
        correct, wrong, unreadable, refused = self._counts.tolist()
        rows = self._sample.rows()
        wrong_in_sample = sum(row.given != row.right for row in rows)
        supports, one_number = [], None
        if wrong_in_sample:
            is_new = _are_new(rows)
            supports = supported(evidence_of(rows, is_new, self._workers, progress), is_new)
            one_number = _one_number(rows, is_new)
        return Diagnosis._of(
            correct=correct,
            wrong=wrong,
            unreadable=unreadable,
            refused=refused,
            supports=list(map(tuple, supports)),
            one_number=one_number,
            weighed=len(rows),
            wrong_weighed=wrong_in_sample,
            is_a_sample=self._sample.has_dropped_rows,
            first_refusal=self._first_refusal,
            left_unread=self._left_unread,
        )


def _are_new(rows: list[Row]) -> Mask:
    """A question is often asked many times, and the same answer to it is evidence only once."""
    firsts: dict[tuple[Case, int], int] = {}
    return np.array(
        [firsts.setdefault((row.case, row.given), at) == at for at, row in enumerate(rows)]
    )


def _one_number(rows: list[Row], is_new: Mask) -> tuple[int, int] | None:
    """The number that is most of the wrong answers, on several cases, and how many rows have it."""
    wrong = Counter(row.given for row in compress(rows, is_new) if row.given != row.right)
    for number, cases in wrong.most_common(1):
        if cases >= SEVERAL_CASES and 2 * cases > wrong.total():
            return number, sum(row.given == number for row in rows)
    return None
