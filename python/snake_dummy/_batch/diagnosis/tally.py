"""Counting played batches, on the way to a `Diagnosis`."""

import numpy as np
from numpy.typing import NDArray

from snake_dummy._batch.diagnosis.diagnosis import Diagnosis
from snake_dummy._batch.diagnosis.sample import Row, Sample
from snake_dummy._batch.diagnosis.weighing import Evidence, Support, supported
from snake_dummy._batch.play import Played
from snake_dummy._batch.results.scores import Mark
from snake_dummy._batch.results.wrong_answers import wrong_answers
from snake_dummy._support.messages import describe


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

    def diagnosis(self) -> Diagnosis:
        correct, wrong, unreadable, refused = self._counts.tolist()
        rows = self._sample.rows()
        wrong_in_sample = sum(row.given != row.right for row in rows)
        return Diagnosis._of(
            correct=correct,
            wrong=wrong,
            unreadable=unreadable,
            refused=refused,
            supports=[tuple(each) for each in self._supports(rows)] if wrong_in_sample else [],
            weighed=len(rows),
            wrong_weighed=wrong_in_sample,
            is_a_sample=self._sample.has_dropped_rows,
            first_refusal=self._first_refusal,
            left_unread=self._left_unread,
        )

    def _supports(self, rows: list[Row]) -> list[Support]:
        right, given = np.array([(row.right, row.given) for row in rows]).T
        wrong = wrong_answers([row.case for row in rows], workers=self._workers)
        return supported(Evidence(right, given, wrong))
