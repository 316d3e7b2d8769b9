"""A mapping of the three columns, and NumPy's padded arrays among them."""

from collections.abc import Iterator, Mapping, Sized
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from snake_dummy._batch.batch import Batch
from snake_dummy._batch.sources.names import COLUMNS, chosen_columns
from snake_dummy._batch.sources.objects import column_batches
from snake_dummy._native import CaseError, Rows

BATCH_NUMBERS = 1 << 22

Integers = NDArray[np.integer[Any]]


@dataclass(frozen=True)
class PaddedObjects:
    """Padded arrays as Python objects, for a row that is not plainly valid in their buffers."""

    sides: Integers
    apples: Integers
    turns: Integers

    def __len__(self) -> int:
        return len(self.sides)

    def n(self, row: int) -> object:
        return np.ma.filled(self.sides[row : row + 1], 0).item()

    def pair(self, row: int, name: str, position: int) -> object:
        one = slice(position, position + 1)
        pairs = (
            _pairs(self.apples[row, one]) if name == "apples" else _lettered(self.turns[row, one])
        )
        return pairs[0]

    def row(self, row: int) -> object:
        apples, turns = self.apples[row], self.turns[row]
        return self.n(row), _pairs(apples[_used(apples)]), _lettered(turns[_used(turns)])


def _padded_batches(n: Integers, apples: Integers, turns: Integers) -> Iterator[Batch]:
    """Each is of bounded size, since arrays that are not plain int64 are copied."""
    rows = max(1, BATCH_NUMBERS // (8 + 2 * apples.shape[1] + 2 * turns.shape[1]))
    for start in range(0, len(n), rows):
        parts = [array[start : start + rows] for array in (n, apples, turns)]
        yield Batch(Rows.in_buffers(("padded", *map(_plain, parts)), PaddedObjects(*parts)))


def mapping_batches(mapping: Mapping[Any, Any], workers: int) -> tuple[Iterator[Batch], int | None]:
    """The batches, and the number of rows."""
    names = list(mapping)
    columns = [mapping[names[place]] for place in chosen_columns(names)]
    if len(columns) == 1:
        length = len(columns[0]) if isinstance(columns[0], Sized) else None
        return column_batches(columns, workers), length
    for name, column in zip(COLUMNS, columns, strict=True):
        is_column = isinstance(column, Sized) and getattr(column, "ndim", 1) > 0
        if not is_column or isinstance(column, str | bytes | Mapping):
            raise TypeError(
                f"cases: {name} must be a column with an item for each case, not "
                f"{type(column).__name__}; put one case in a list"
            )
    lengths = list(map(len, columns))
    if len(set(lengths)) > 1:
        raise CaseError("the columns n, apples and turns have {}, {} and {} rows".format(*lengths))
    n, apples, turns = columns
    padded = [_is_padded("apples", apples), _is_padded("turns", turns)]
    # NumPy would make 1 of a True among numbers.
    has_bools = isinstance(n, list | tuple) and not {bool, np.bool_}.isdisjoint(map(type, n))
    sizes = np.asanyarray(n) if all(padded) and not has_bools else np.empty((), np.int64)
    if sizes.ndim == 1 and sizes.dtype.kind in "iu":
        return _padded_batches(sizes, apples, turns), len(sizes)
    n, apples, turns = (c.to_pylist() if hasattr(c, "to_pylist") else c for c in columns)
    if padded[0]:
        apples = (_pairs(row[_used(row)]) for row in apples)
    if padded[1]:
        turns = (_lettered(row[_used(row)]) for row in turns)
    return column_batches([n, apples, turns], workers), len(n)


def _is_padded(name: str, column: object) -> bool:
    if not isinstance(column, np.ndarray) or column.dtype.kind in "OUS":
        return False
    if column.ndim != 3 or column.shape[2] != 2:
        raise CaseError(f"{name}: expected an array of the shape (B, K, 2), not {column.shape}")
    if column.dtype.kind not in "iu" and column.size:
        raise TypeError(f"{name}: expected an array of integers, not of {column.dtype}")
    return True


def _plain(array: Integers) -> NDArray[np.int64]:
    """What is masked becomes 0, which is padding at the end of a row and an error elsewhere."""
    if type(array) is not np.ndarray:
        array = np.ma.filled(array, 0)
    if array.dtype.kind == "u" and array.itemsize == 8:
        # Its largest number would wrap round to -1, which is padding.
        array = np.minimum(array, np.uint64(2**63 - 1))
    return np.require(array, np.int64, ["C", "A", "E"])


def _used(row: Integers) -> slice:
    """The pairs before the padding at a row's end."""
    first, second = np.ma.filled(row, 0).T
    used = np.flatnonzero((first != second) | (first > 0) | (first < -1))
    return slice(used[-1] + 1 if len(used) else 0)


def _pairs(row: Integers) -> list[list[int]]:
    pairs: list[list[int]] = np.ma.filled(row, 0).tolist()
    return pairs


def _lettered(row: Integers) -> list[tuple[int, str]]:
    """Any other sign becomes a word that is refused, and the message then quotes it."""
    letters = {1: "D", -1: "L"}
    return [
        (second, letters.get(sign) or f"{sign}, where 1 is D and -1 is L")
        for second, sign in _pairs(row)
    ]
