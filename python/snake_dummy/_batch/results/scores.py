"""Scoring given answers in `evaluate`, and the two columns that come of it."""

import sys
from collections.abc import Iterable, Iterator, Mapping, Sized
from itertools import islice
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from snake_dummy._batch.batch import Batch
from snake_dummy._batch.columns import ArrowCells
from snake_dummy._batch.sources.answers import mistakes_in, no_such_column, place_of
from snake_dummy._batch.sources.objects import ObjectRows
from snake_dummy._native import BatchRunner, Cells

ROWS_AT_ONCE = 4096


class CouldBe(NamedTuple):
    """For each row, a bit for each of the names. A pickle keeps the names, as more may be added."""

    bits: NDArray[np.uint32]
    names: list[str]

    @classmethod
    def restored(cls, stored: dict[str, Any]) -> Self:
        return cls(np.frombuffer(stored["bits"], "<u4").astype(np.uint32), list(stored["names"]))

    def stored(self) -> dict[str, Any]:
        return {"bits": self.bits.astype("<u4").tobytes(), "names": self.names}

    def sliced(self, part: slice) -> "CouldBe":
        return CouldBe(self.bits[part], self.names)

    def texts(self) -> NDArray[Any]:
        texts = np.full(len(self.bits), "", object)
        rows = np.flatnonzero(self.bits)
        different, which = np.unique(self.bits[rows], return_inverse=True)
        worded = [mistakes_in(bits, self.names) for bits in different.tolist()]
        texts[rows] = np.array(worded, object)[which]
        return texts


def expect(runner: BatchRunner, given: Any, count: int | None = None) -> int:
    """Tells the runner the next answers, and gives their number. A file's batch has `count`."""
    if isinstance(given, ArrowCells):
        given = given.to_arrow()
    if isinstance(given, Cells) or given is None:
        return runner.expect_cells(given or Cells(), count or 0)
    if hasattr(given, "to_pylist"):  # Arrow's, in which an integer may be null
        if (pa := sys.modules.get("pyarrow")) and pa.types.is_signed_integer(given.type):
            given = given.cast(pa.int64()).fill_null(np.iinfo(np.int64).min).to_numpy()
        else:
            given = given.to_pylist()
    is_of_integers = str(getattr(given, "dtype", "")).lower() in ("int64", "int32")
    # With a gap, a column of integers becomes one of floats or objects here.
    if is_of_integers and not np.ma.is_masked(given) and np.asarray(given).dtype.kind == "i":
        return runner.expect_numbers(np.require(given, np.int64, ["C", "A", "E"]))
    # An array's own items would be NumPy's objects, which are slower to read.
    return runner.expect_values(given.tolist() if isinstance(given, np.ndarray) else given)


def require_a_sequence(answers: Any) -> None:
    is_flat = getattr(answers, "ndim", 1) == 1 and not hasattr(answers, "columns")
    if isinstance(answers, bytes | Mapping | set | frozenset) or not (
        is_flat and isinstance(answers, Iterable)
    ):
        raise TypeError(
            f"answers: expected a column's name or a sequence, not {type(answers).__name__}"
        )


def wrong_length(answers: int, cases: int) -> ValueError:
    return ValueError(f"answers: there are {answers:,} answers for {cases:,} cases")


def whole_column(table: Any, name: str) -> Any:
    """The column of a dataframe, or of a mapping of columns."""
    names = list(table if isinstance(table, Mapping) else getattr(table, "columns", []))
    if (place := place_of(name, names)) is None:
        raise no_such_column(name, names)
    return table[names[place]]


def keyed_batches(rows: Iterable[Any], name: str) -> Iterator[Batch]:
    """Batches of mappings, each of which may hold its answer. It raises if none does."""
    items = iter(rows)
    is_found = False
    keys = []
    while chunk := list(islice(items, ROWS_AT_ONCE)):
        given = []
        for row in chunk:
            if isinstance(row, Mapping) and name in row:
                given.append(row[name])
                is_found = True
                continue
            keys = list(row) if isinstance(row, Mapping) else []
            place = place_of(name, keys)
            given.append(None if place is None else row[keys[place]])
            is_found |= place is not None
        batch = ObjectRows(chunk, in_memory=isinstance(rows, Sized))
        batch.given = given
        while batch.has_more:
            yield batch
            batch.given = None
    if not is_found and (keys or not isinstance(rows, Sized) or len(rows)):
        raise no_such_column(name, keys)
