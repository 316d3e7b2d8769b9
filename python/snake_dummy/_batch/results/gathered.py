"""Where the cases of a file came from: their sources and other cells, gathered batch by batch."""

from collections.abc import Callable
from typing import Any, NamedTuple

from snake_dummy._batch.batch import Batch
from snake_dummy._batch.columns import ArrowCells, Column, FileCells, SourceTexts
from snake_dummy._batch.results.headings import Headings
from snake_dummy._native import Cells, Places


class Origins(NamedTuple):
    """The columns that stand before the results, `source` first, and those that stand after."""

    before: dict[str, Column]
    after: dict[str, Column]

    def map(self, convert: Callable[[Any], Any]) -> "Origins":
        return Origins(*({name: convert(cells) for name, cells in side.items()} for side in self))


NO_ORIGINS = Origins({}, {})


class OriginsSoFar:
    """A path's files are all Parquet or none, so a column's parts are all of one kind."""

    def __init__(self, headings: Headings) -> None:
        self._headings = headings
        self._sources = Places("", 0, 0)
        self._cells: dict[str, Cells] = {}
        self._arrow_parts: dict[str, list[tuple[int, ArrowCells]]] = {}

    def add(self, batch: Batch) -> None:
        assert batch.places is not None
        first_row = len(self._sources)
        self._sources.extend(batch.places)
        for heading, cells in self._headings.of(batch):
            if isinstance(cells, Cells):
                self._cells.setdefault(heading, Cells()).extend(cells, first_row)
            else:
                self._arrow_parts.setdefault(heading, []).append((first_row, cells))

    def finished(self) -> Origins:
        before = {heading: self._column(heading) for heading in self._headings.before}
        after = {heading: self._column(heading) for heading in self._headings.after}
        return Origins({"source": SourceTexts(self._sources), **before}, after)

    def _column(self, heading: str) -> Column:
        if heading in self._cells:
            return FileCells(self._cells[heading], len(self._sources))
        return ArrowCells.joined(self._arrow_parts[heading], len(self._sources))
