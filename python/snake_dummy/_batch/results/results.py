"""`Results`: the outcomes of a batch, as columns."""

from __future__ import annotations

import operator
from collections.abc import Iterator, Sized
from functools import cached_property
from typing import TYPE_CHECKING, Any, Generic, Self, TypeVar, cast, overload

import numpy as np
from numpy.typing import NDArray

from snake_dummy._batch.arrow_column import ArrowColumn
from snake_dummy._batch.columns import Column, Values, pandas_texts, pandas_uses_arrow
from snake_dummy._batch.results.headings import RESULT_COLUMNS
from snake_dummy._batch.results.preview import preview_table
from snake_dummy._batch.results.scores import Scores
from snake_dummy._native import REST_NOT_READ, Outcome
from snake_dummy._stored.pandas_index import restore_index, store_index
from snake_dummy._stored.results import StoredResults, results_from, results_state

if TYPE_CHECKING:
    import pandas as pd
    import typing_extensions

    # With a default, so that a bare `Results` is still a whole type.
    Item = typing_extensions.TypeVar(
        "Item", bound=Outcome | None, default=Outcome | None, covariant=True
    )
else:
    Item = TypeVar("Item")

CAUSES: tuple[Any, ...] = ("", "wall", "body")
NUMBERS = ("time", "row", "col", "length")
TO_DIAGNOSE = "diagnose() names the mistakes that were made"
PREVIEW_ROWS = 10


class Results(Generic[Item]):
    """The outcomes that `evaluate` found, in the order of its cases.

    `time`, `row`, `col` and `length` are int64 arrays, with -1 where the case was refused; `row`
    and `col` are the cell struck. `cause` holds "wall", "body" or "". `errors` maps the position of
    each refused case to its message. `results[i]` is an Outcome, or None for a refused case,
    and `results[a:b]` is Results. `correct` is a bool array if answers were given, and else None.

    >>> results = evaluate([Case(4), (0, [], [])], errors="collect")
    >>> results.time.tolist(), results[1], list(results.errors)
    ([4, -1], None, [1])
    """

    __module__ = "snake_dummy"

    time: NDArray[np.int64]
    row: NDArray[np.int64]
    col: NDArray[np.int64]
    length: NDArray[np.int64]
    errors: dict[int, str]
    correct: NDArray[np.bool_] | None = None
    _scores: Scores | None = None
    _causes: NDArray[np.uint8]
    _unread: list[int]  # the refused rows past which their file was not read
    _index: Any  # of a pandas input: the index itself, or its stored form after unpickling
    _columns: dict[str, Column]  # of a path: `source`, and the file's other columns

    def __init__(self) -> None:
        self.time = self.row = self.col = self.length = np.empty(0, np.int64)
        self._causes = np.empty(0, np.uint8)
        self.errors = {}
        self._unread = []
        self._index = None
        self._columns = {}

    @classmethod
    def _from_columns(
        cls,
        outcomes: list[NDArray[Any]],
        errors: dict[int, str],
        unread: list[int],
        index: object,
        columns: dict[str, Column],
        scores: Scores | None,
    ) -> Self:
        results = cls.__new__(cls)
        results.time, results.row, results.col, results.length, results._causes = outcomes
        results.errors = errors
        results._unread = unread
        results._index = index
        results._columns = columns
        results._score(scores)
        return results

    def _score(self, scores: Scores | None) -> None:
        self._scores = scores
        self.correct = None if scores is None else scores.correct()

    @cached_property
    def cause(self) -> NDArray[np.str_]:
        """What each snake struck: "wall" or "body", and "" where the case was refused."""
        return np.array(CAUSES)[self._causes]

    def __len__(self) -> int:
        return len(self.time)

    @overload
    def __getitem__(self, position: int) -> Item: ...
    @overload
    def __getitem__(self, position: slice) -> Self: ...
    def __getitem__(self, position: int | slice) -> Item | Self:
        if isinstance(position, slice):
            return self._sliced(position)
        if isinstance(position, Sized) and getattr(position, "shape", None) != ():
            raise TypeError(
                "results[...] takes one position or a slice. For a mask or several positions, use "
                "results.to_pandas()[mask] or an array such as results.time[mask]"
            )
        position = operator.index(position)
        if not -len(self) <= position < len(self):
            raise IndexError(f"there is no result {position} among {len(self)}")
        if not (cause := self._causes.item(position)):
            return cast("Item", None)
        cell = self.row.item(position), self.col.item(position)
        time, length = self.time.item(position), self.length.item(position)
        return cast("Item", Outcome(time, CAUSES[cause], cell, length))

    def _sliced(self, part: slice) -> Self:
        kept = range(len(self))[part]
        errors = {kept.index(at): message for at, message in self.errors.items() if at in kept}
        outcomes = [*(getattr(self, name)[part] for name in NUMBERS), self._causes[part]]
        index = None if self._index is None else self._pandas_index()[part]
        columns = {name: column.sliced(part) for name, column in self._columns.items()}
        scores = self._scores and self._scores.sliced(part)
        unread = [kept.index(at) for at in self._unread if at in kept]
        errors = dict(sorted(errors.items()))
        return self._from_columns(outcomes, errors, unread, index, columns, scores)

    def _pandas_index(self) -> Any:
        return restore_index(self._index) if isinstance(self._index, dict) else self._index

    def __iter__(self) -> Iterator[Item]:
        for start in range(0, len(self), 4096):
            yield from cast("Iterator[Item]", self._outcomes(start, 4096))

    def _outcomes(self, start: int, count: int) -> Iterator[Outcome | None]:
        columns = (self._causes, self.time, self.row, self.col, self.length)
        values = (column[start : start + count].tolist() for column in columns)
        for cause, time, row, col, length in zip(*values, strict=True):
            yield Outcome(time, CAUSES[cause], (row, col), length) if cause else None

    def _messages(self) -> NDArray[Any]:
        messages = np.full(len(self), None)
        messages[list(self.errors)] = np.array(list(self.errors.values()), object)
        return messages

    def _arrow_texts(self) -> dict[str, Any]:
        import pyarrow as pa

        errors = pa.array(self._messages(), pa.string()) if self.errors else None
        return {
            "cause": pa.array([None, *CAUSES[1:]]).take(self._causes),
            "error": pa.nulls(len(self), pa.string()) if errors is None else errors,
        }

    def to_pandas(self) -> pd.DataFrame:
        """Return a frame of time, cause, row, col, length and error, with nulls where refused.

        It keeps the index of a pandas input. For a file it begins with `source`, the file and the
        line of each case, and then the table's other columns or the JSON objects' other keys.
        If answers were given, it ends with `correct`, `could_be` and `mark`.
        """
        import pandas as pd

        refused = self._causes == 0
        ours: dict[str, Any] = {
            name: pd.arrays.IntegerArray(getattr(self, name), refused, copy=True)
            for name in NUMBERS
        }
        if pandas_uses_arrow():
            ours |= {name: pandas_texts(texts) for name, texts in self._arrow_texts().items()}
        else:
            ours["cause"] = pandas_texts(np.array([None, *CAUSES[1:]])[self._causes])
            ours["error"] = pandas_texts(self._messages())
        columns: dict[str, Any] = {name: cells.to_pandas() for name, cells in self._columns.items()}
        columns |= {name: ours[name] for name in RESULT_COLUMNS}
        if self._scores:
            columns |= {"correct": self.correct, "could_be": pandas_texts(self._scores.could_be())}
            columns["mark"] = pandas_texts(self._scores.mark_names())
        return pd.DataFrame(columns, index=self._pandas_index())

    def __arrow_c_stream__(self, requested_schema: object = None) -> object:
        """Export the columns of `to_pandas` to any Arrow library. Needs pyarrow."""
        import pyarrow as pa

        refused = self._causes == 0 if self.errors else None
        # They are copied, since Arrow's buffers must never change and these arrays may.
        ours = {name: pa.array(getattr(self, name).copy(), mask=refused) for name in NUMBERS}
        ours |= self._arrow_texts()
        columns = {name: cells.to_arrow() for name, cells in self._columns.items()}
        columns |= {name: ours[name] for name in RESULT_COLUMNS}
        if self._scores:
            could_be = pa.array(self._scores.could_be(), pa.string())
            columns |= {"correct": pa.array(self.correct), "could_be": could_be}
            columns["mark"] = pa.array(self._scores.mark_names(), pa.string())
        return pa.table(columns).__arrow_c_stream__(requested_schema)

    def _summary(self) -> str:
        refused, wall, body = np.bincount(self._causes, minlength=3)
        scores = f"{self._scores.summary()}; " if self._scores else ""
        summary = f"{len(self):,} cases: {scores}{wall:,} wall, {body:,} body, {refused:,} refused"
        if wall or body:
            times = self.time[self._causes > 0]
            summary += f"; seconds {times.min():,} to {times.max():,}"
        if unread := len(self._unread):
            summary += f"; {REST_NOT_READ}" + (f", in {unread:,} files" if unread > 1 else "")
        return summary

    def __repr__(self) -> str:
        pointer = f". {TO_DIAGNOSE}" if self._has_incorrect_answers() else ""
        return f"<Results of {self._summary()}{pointer}>"

    def _has_incorrect_answers(self) -> bool:
        return self.correct is not None and not self.correct.all()

    def _repr_html_(self) -> str:
        top = slice(PREVIEW_ROWS)
        has_index = self._index is not None and not isinstance(self._index, dict)
        table = preview_table(
            [
                outcome or self.errors.get(at, "")
                for at, outcome in enumerate(self._outcomes(0, PREVIEW_ROWS))
            ],
            (self._index if has_index else range(len(self)))[top],
            self._columns,
            self._scores and self._scores.sliced(top),
        )
        more = f"<p>and {len(self) - PREVIEW_ROWS:,} more</p>" if len(self) > PREVIEW_ROWS else ""
        pointer = f"<p>{TO_DIAGNOSE}.</p>" if self._has_incorrect_answers() else ""
        return f"<div><p><b>{self._summary()}</b></p>{table}{more}{pointer}</div>"

    def __reduce__(self) -> tuple[Any, ...]:
        is_plain = self._index is None or isinstance(self._index, dict)
        stored = StoredResults(
            [self.time, self.row, self.col, self.length, self._causes],
            self.errors,
            self._unread,
            self._index if is_plain else store_index(self._index),
            {name: column.stored() for name, column in self._columns.items()},
            self._scores and self._scores.stored(),
        )
        return Results, (), results_state(stored)

    def __setstate__(self, state: dict[str, Any]) -> None:
        outcomes, self.errors, self._unread, self._index, columns, scores = results_from(state)
        self.time, self.row, self.col, self.length, self._causes = outcomes
        self._columns = {
            name: ArrowColumn(cells) if isinstance(cells, bytes) else Values(cells)
            for name, cells in columns.items()
        }
        self._score(scores and Scores.of_stored(scores))
