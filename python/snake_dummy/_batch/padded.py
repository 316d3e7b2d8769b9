"""A mapping of the three columns, and NumPy's padded arrays among them."""

from collections.abc import Iterator, Mapping, Sized
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from snake_dummy._batch.tables import COLUMNS, chosen_columns, object_rows
from snake_dummy._native import CaseError

BATCH_NUMBERS = 1 << 22


@dataclass(frozen=True)
class Padded:
    n: NDArray[Any]
    apples: NDArray[Any]
    turns: NDArray[Any]

    def __len__(self) -> int:
        return len(self.n)

    def batches(self) -> Iterator["Padded"]:
        """Of bounded size, since arrays that are not plain int64 are copied."""
        rows = max(1, BATCH_NUMBERS // (8 + 2 * self.apples.shape[1] + 2 * self.turns.shape[1]))
        for start in range(0, len(self), rows):
            columns = self.n, self.apples, self.turns
            yield Padded(*(column[start : start + rows] for column in columns))

    def buffers(self) -> tuple[Any, ...]:
        return "padded", _plain(self.n), _plain(self.apples), _plain(self.turns)

    def row(self, index: int) -> tuple[Any, ...]:
        n = np.ma.filled(self.n[index : index + 1], 0).item()
        return n, _unpadded(self.apples[index]), _turns(self.turns[index])


def from_mapping(mapping: Mapping[Any, Any]) -> tuple[Sized, Iterator[Any] | None]:
    """What has the length, and the rows unless they can be read flat."""
    if len(names := chosen_columns(list(mapping))) == 1:
        return mapping[names[0]], iter(mapping[names[0]])
    columns = [mapping[name] for name in names]
    for name, column in zip(COLUMNS, columns, strict=True):
        is_column = isinstance(column, Sized) and getattr(column, "ndim", 1) > 0
        if not is_column or isinstance(column, str | bytes | Mapping):
            raise TypeError(
                f"cases: {name} must be a column with an item for each case, not "
                f"{type(column).__name__}; put one case in a list"
            )
    if len({*(lengths := list(map(len, columns)))}) > 1:
        raise CaseError("the columns n, apples and turns have {}, {} and {} rows".format(*lengths))
    n, apples, turns = columns
    padded = [_is_padded("apples", apples), _is_padded("turns", turns)]
    # NumPy would make 1 of a True among numbers.
    has_bools = isinstance(n, list | tuple) and not {bool, np.bool_}.isdisjoint(map(type, n))
    sizes = np.asanyarray(n) if all(padded) and not has_bools else np.empty(0)
    if sizes.ndim == 1 and sizes.dtype.kind in "iu":
        return Padded(sizes, apples, turns), None
    n, apples, turns = (c.to_pylist() if hasattr(c, "to_pylist") else c for c in columns)
    apples = map(_unpadded, apples) if padded[0] else apples
    turns = map(_turns, turns) if padded[1] else turns
    return n, object_rows([n, apples, turns])


def _is_padded(name: str, column: Any) -> bool:
    if not isinstance(column, np.ndarray) or column.dtype.kind in "OUS":
        return False
    if column.ndim != 3 or column.shape[2] != 2:
        raise CaseError(f"{name}: expected an array of the shape (B, K, 2), not {column.shape}")
    if column.dtype.kind not in "iu" and column.size:
        raise TypeError(f"{name}: expected an array of integers, not of {column.dtype}")
    return True


def _plain(array: NDArray[Any]) -> NDArray[np.int64]:
    """What is masked becomes 0, which is padding at the end of a row and an error elsewhere."""
    if type(array) is not np.ndarray:
        array = np.ma.filled(array, 0)
    if (
        array.dtype.kind == "u" and array.itemsize == 8
    ):  # or its largest number would wrap round to -1
        array = np.minimum(array, np.uint64(2**63 - 1))
    return np.require(array, np.int64, ["C", "A", "E"])


def _unpadded(pairs: NDArray[Any]) -> list[Any]:
    items: list[Any] = np.ma.filled(pairs, 0).tolist()
    while items and items[-1] in ([0, 0], [-1, -1]):
        items.pop()
    return items


def _turns(pairs: NDArray[Any]) -> list[tuple[int, str]]:
    """Any other sign becomes a word that is refused, and the message then quotes it."""
    letters = {1: "D", -1: "L"}
    return [
        (second, letters.get(sign) or f"{sign}, where 1 is D and -1 is L")
        for second, sign in _unpadded(pairs)
    ]
