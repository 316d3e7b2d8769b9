"""A seeded sample of the rows that have a case and a number. A small batch is kept whole."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from snake_dummy._batch.play import Played
from snake_dummy._native import Case, size_within_the_limit

MOST_ROWS = 10_000
# Each row is played once for every way of making a mistake. This many of its seconds and its
# apples and turns, in all, take a few seconds and under 100 MB.
MOST_WORK = 8_000_000


class Row(NamedTuple):
    lot: float
    work: int
    case: Case
    right: int
    given: int


class Sample:
    """Each row draws a lot, and the lowest are kept. So it does not matter where batches end."""

    def __init__(self) -> None:
        self.has_dropped_rows = False
        self._dice = np.random.default_rng(0)
        self._rows: list[Row] = []
        self._work = 0
        self._highest_lot = 1.0

    def add(self, played: Played, has_a_number: NDArray[np.bool_]) -> None:
        rows, answers = played.batch.rows, played.batch.answers
        assert answers is not None
        lots = self._dice.random(len(has_a_number))
        drawn = np.flatnonzero(has_a_number & (lots < self._highest_lot)).tolist()
        for at, plain in zip(drawn, rows.plain_cases_at(drawn), strict=True):
            case = plain or rows.read(at)
            assert isinstance(case, Case)
            if (size := size_within_the_limit(case)) is not None:
                right = played.outcomes.time(at)
                self._rows.append(
                    Row(float(lots[at]), right + size, case, right, answers.number(at))
                )
                self._work += right + size
        if len(self._rows) > 1.2 * MOST_ROWS or self._work > 1.2 * MOST_WORK:
            self._trim()

    def rows(self) -> list[Row]:
        self._trim()
        return self._rows

    def _trim(self) -> None:
        self._rows.sort(key=lambda row: row.lot)
        while len(self._rows) > MOST_ROWS or self._work > MOST_WORK:
            dropped = self._rows.pop()
            self._work -= dropped.work
            self._highest_lot = dropped.lot
            self.has_dropped_rows = True
