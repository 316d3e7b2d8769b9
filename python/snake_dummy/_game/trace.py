"""`trace` and `Trace`: games second by second, as columns."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from snake_dummy._batch.sources.opening import Cases, each_case
from snake_dummy._native import Case, Game, write_trace
from snake_dummy._stored.games import trace_from, trace_state

if TYPE_CHECKING:
    import pandas as pd

MOST_ROWS = 10**8
NUMBERS = ("case", "time", "row", "col", "length")
# In the order of their two bits in a code.
LABELS = {
    "direction": ("right", "down", "left", "up"),
    "event": ("", "apple", "wall", "body"),
    "turn": ("", "L", "D"),
}
COLUMNS = (*NUMBERS, *LABELS)
PREVIEW_ROWS = 30

Row = tuple[int, int, int, int, int, str, str, str]


class Trace:
    """A row for each second of each game, from second 0 to its crash. `trace` makes it.

    `case` (the game's position), `time`, `row`, `col` and `length` are int64 arrays. At the crash,
    `row` and `col` are the cell struck.

    >>> trace(Case(2, [(1, 2)])).event.tolist()
    ['', 'apple', 'wall']
    """

    __module__ = "snake_dummy"

    case: NDArray[np.int64]
    time: NDArray[np.int64]
    row: NDArray[np.int64]
    col: NDArray[np.int64]
    length: NDArray[np.int64]

    def __init__(self) -> None:
        self._hold(np.empty((len(NUMBERS), 0), np.int64), np.empty(0, np.uint8))

    def _hold(self, numbers: NDArray[np.int64], codes: NDArray[np.uint8]) -> None:
        self._numbers = numbers
        self._codes = codes
        self.case, self.time, self.row, self.col, self.length = numbers

    def _indices(self, name: str, part: slice = slice(None)) -> NDArray[Any]:
        return self._codes[part] >> 2 * list(LABELS).index(name) & 3

    def _words(self, name: str, part: slice = slice(None)) -> NDArray[np.str_]:
        labels: NDArray[np.str_] = np.array(LABELS[name])[self._indices(name, part)]
        return labels

    @cached_property
    def direction(self) -> NDArray[np.str_]:
        """Where the next step goes: "right", "down", "left" or "up"."""
        return self._words("direction")

    @cached_property
    def event(self) -> NDArray[np.str_]:
        """What the head met in that second: "", "apple", "wall" or "body"."""
        return self._words("event")

    @cached_property
    def turn(self) -> NDArray[np.str_]:
        """The turn made at the end of that second: "", "L" or "D"."""
        return self._words("turn")

    def __len__(self) -> int:
        return len(self._codes)

    def to_pandas(self) -> pd.DataFrame:
        """Return a frame of case, time, row, col, length, direction, event and turn."""
        import pandas as pd

        labels = {name: np.array(LABELS[name], object)[self._indices(name)] for name in LABELS}
        return pd.DataFrame(dict(zip(NUMBERS, self._numbers, strict=True)) | labels)

    def __arrow_c_stream__(self, requested_schema: object = None) -> object:
        """Export the columns of `to_pandas` to any Arrow library. Needs pyarrow."""
        import pyarrow as pa

        labels = [pa.array(LABELS[name]).take(self._indices(name)) for name in LABELS]
        return pa.table([*self._numbers, *labels], COLUMNS).__arrow_c_stream__(requested_schema)

    def _rows(self, part: slice = slice(None)) -> list[Row]:
        labels = (self._words(name, part).tolist() for name in LABELS)
        return list(zip(*self._numbers[:, part].tolist(), *labels, strict=True))

    def _preview(self) -> list[tuple[object, ...]]:
        if len(self) <= 2 * PREVIEW_ROWS:
            return [*self._rows()]
        half = PREVIEW_ROWS // 2
        return [*self._rows(slice(half)), ("...",) * len(COLUMNS), *self._rows(slice(-half, None))]

    def __repr__(self) -> str:
        rows = [COLUMNS, *self._preview()]
        widths = [max(len(str(value)) for value in column) for column in zip(*rows, strict=True)]
        return "\n".join([*(text_row(row, widths) for row in rows), f"[{len(self):,} rows]"])

    def _repr_html_(self) -> str:
        head = "".join(f"<th>{name}</th>" for name in COLUMNS)
        rows = ("".join(f"<td>{value}</td>" for value in row) for row in self._preview())
        body = "".join(f"<tr>{row}</tr>" for row in rows)
        table = f"<table><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table>"
        return f"<div>{table}<p>{len(self):,} rows</p></div>"

    def __reduce__(self) -> tuple[Any, ...]:
        return Trace, (), trace_state(self._numbers, self._codes)

    def __setstate__(self, state: dict[str, bytes]) -> None:
        self._hold(*trace_from(state))


def trace(cases: Case | Game | Cases) -> Trace:
    """Play one Case or Game, or all that `evaluate` takes, and return a row for every second.

    A Game is traced from second 0 to its crash, with the turns made by hand. More than 10^8 rows
    raise ValueError.

    >>> trace(Case(3)).col.tolist()
    [1, 2, 3, 4]
    """
    source = cases.to_case() if isinstance(cases, Game) else cases
    games = []
    rows = 0
    for case in [source] if isinstance(source, Case) else each_case(source):
        games.append(case)
        if (rows := rows + case.outcome().time + 1) > MOST_ROWS:
            raise ValueError(
                f"a trace holds at most 10^8 rows, and cases[{len(games) - 1}] brings it to "
                f"{rows:,}: trace the cases in chunks, or stream them with `snake-dummy trace`"
            )
    return _traced(games, 0, rows)


trace.__module__ = "snake_dummy"


def _traced(cases: list[Case], first: int, count: int) -> Trace:
    numbers = np.empty((len(NUMBERS), count), np.int64)
    codes = np.empty(count, np.uint8)
    write_trace(cases, first, numbers, codes)
    made = Trace.__new__(Trace)
    made._hold(numbers, codes)
    return made


def rows_of(case: Case, first: int = 0, chunk: int = 1 << 16) -> Iterator[Row]:
    """The rows from second `first` on. Only a chunk of them is in memory at a time."""
    end = case.outcome().time + 1
    for start in range(first, end, chunk):
        yield from _traced([case], start, min(chunk, end - start))._rows()


def text_row(row: tuple[object, ...], widths: list[int]) -> str:
    cells = (
        f"{value:>{width}}" if at < len(NUMBERS) else f"{value:{width}}"
        for at, (value, width) in enumerate(zip(row, widths, strict=True))
    )
    return "  ".join(cells).rstrip()
