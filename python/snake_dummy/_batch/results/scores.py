"""The scores of given answers: how each is marked, and which mistakes a wrong one could be."""

from collections.abc import Sequence
from enum import IntEnum
from functools import cache
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from snake_dummy._batch.play import Played
from snake_dummy._mistakes import NAMES, WAYS, name_of
from snake_dummy._native import Suspects


class Mark(IntEnum):
    """As src/answers.rs numbers them."""

    CORRECT = 0
    WRONG = 1
    UNREADABLE = 2
    REFUSED = 3


class Scores(NamedTuple):
    marks: NDArray[np.uint8]
    # For each row, a bit for each of the names. The top bit says that its case is beyond the limit.
    bits: NDArray[np.uint32]
    names: Sequence[str] = NAMES  # a pickle keeps its own, as more may be added

    @classmethod
    def of(cls, played: Played, workers: int) -> Self:
        rows, answers, outcomes = played.batch.rows, played.batch.answers, played.outcomes
        assert answers is not None
        return cls(answers.marks(outcomes), _suspects().could_be(rows, answers, outcomes, workers))

    @classmethod
    def joined(cls, parts: list[Self]) -> Self:
        marks = np.concatenate([np.empty(0, np.uint8), *(part.marks for part in parts)])
        return cls(marks, np.concatenate([np.empty(0, np.uint32), *(part.bits for part in parts)]))

    def sliced(self, part: slice) -> Self:
        return self._replace(marks=self.marks[part], bits=self.bits[part])

    def correct(self) -> NDArray[np.bool_]:
        correct: NDArray[np.bool_] = self.marks == Mark.CORRECT.value
        return correct

    def could_be(self) -> NDArray[np.object_]:
        """For each row the names as one text, or None beyond the limit."""
        texts = np.full(len(self.bits), "", object)
        rows = np.flatnonzero(self.bits)
        different, which = np.unique(self.bits[rows], return_inverse=True)
        texts[rows] = np.array(list(map(self._named, different.tolist())), object)[which]
        return texts

    def _named(self, bits: int) -> str | None:
        names = (name for at, name in enumerate(self.names) if bits >> at & 1)
        return None if bits >> 31 else ", ".join(names)


@cache
def _suspects() -> Suspects:
    return Suspects([(way, NAMES.index(name_of(key))) for key, way in WAYS.items()])
