"""The scores of given answers: how each is marked, and which mistakes a wrong one could be."""

from collections.abc import Sequence
from enum import IntEnum
from functools import cache
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from snake_dummy._batch.columns import Column, Values
from snake_dummy._batch.play import Played
from snake_dummy._native import Answers, Suspects
from snake_dummy._puzzle.mistakes import NAMES, WAYS, name_of
from snake_dummy._stored.results import StoredScores


class Mark(IntEnum):
    """As src/batch/answers.rs numbers them."""

    CORRECT = 0
    WRONG = 1
    UNREADABLE = 2
    REFUSED = 3


class AnswerColumn(Column):
    """Each answer's number, or else the start of its text. A blank is None."""

    def __init__(self, parts: list[Answers]) -> None:
        self.parts = parts

    def __len__(self) -> int:
        return sum(map(len, self.parts))

    def values(self, start: int, stop: int) -> list[object]:
        values: list[object] = []
        for part in self.parts:
            values += part.values(max(0, start), min(max(0, stop), len(part)))
            start, stop = start - len(part), stop - len(part)
        return values


class Scores(NamedTuple):
    marks: NDArray[np.uint8]
    # For each row, a bit for each of the names. The top bit says that its case is beyond the limit.
    bits: NDArray[np.uint32]
    answers: Column | None  # if they are not known, neither is which of them were unreadable
    names: Sequence[str] = NAMES  # a pickle keeps its own, as more may be added

    @classmethod
    def of(cls, played: Played, workers: int) -> Self:
        rows, answers, outcomes = played.batch.rows, played.batch.answers, played.outcomes
        assert answers is not None
        bits = _suspects().could_be(rows, answers, outcomes, workers)
        return cls(answers.marks(outcomes), bits, AnswerColumn([answers]))

    @classmethod
    def joined(cls, parts: list[Self]) -> Self:
        marks = np.concatenate([np.empty(0, np.uint8), *(part.marks for part in parts)])
        bits = np.concatenate([np.empty(0, np.uint32), *(part.bits for part in parts)])
        columns = [part.answers for part in parts if isinstance(part.answers, AnswerColumn)]
        return cls(marks, bits, AnswerColumn([each for column in columns for each in column.parts]))

    @classmethod
    def of_stored(cls, stored: StoredScores) -> Self:
        marks, bits, answers, names = stored
        return cls(marks, bits, None if answers is None else Values(answers), names)

    def stored(self) -> StoredScores:
        answers = None if self.answers is None else self.answers.values(0, len(self.answers))
        return StoredScores(self.marks, self.bits, answers, self.names)

    def sliced(self, part: slice) -> Self:
        answers = None if self.answers is None else self.answers.sliced(part)
        return self._replace(marks=self.marks[part], bits=self.bits[part], answers=answers)

    def summary(self) -> str:
        counts = np.bincount(self.marks, minlength=len(Mark))
        unreadable = "" if self.answers is None else f", {counts[Mark.UNREADABLE]:,} unreadable"
        return f"{counts[Mark.CORRECT]:,} correct{unreadable}"

    def correct(self) -> NDArray[np.bool_]:
        correct: NDArray[np.bool_] = self.marks == Mark.CORRECT.value
        return correct

    def mark_names(self) -> NDArray[np.object_]:
        """None for a row that is not correct, if it is not known which were unreadable."""
        names = [
            mark.name.lower() if self.answers is not None or not mark else None for mark in Mark
        ]
        return np.array(names, object)[self.marks]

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
