"""The columns of a path's results: each row's place and its other cells, batch by batch."""

from snake_dummy._batch.arrow_column import ArrowColumn
from snake_dummy._batch.batch import Batch
from snake_dummy._batch.columns import Column, FileColumn, PlaceColumn
from snake_dummy._batch.results.headings import Headings
from snake_dummy._native import Cells, Places


class GatheredColumns:
    """A path's files are all Parquet or none, so a column's parts are all of one kind."""

    def __init__(self, headings: Headings) -> None:
        self.headings = headings
        self._places = Places("", 0, 0)
        self._cells: dict[str, Cells] = {}
        self._arrow_parts: dict[str, list[tuple[int, ArrowColumn]]] = {}

    def add(self, batch: Batch) -> None:
        assert batch.places is not None
        first_row = len(self._places)
        self._places.extend(batch.places)
        for heading, cells in self.headings.of(batch):
            if isinstance(cells, Cells):
                self._cells.setdefault(heading, Cells()).extend(cells, first_row)
            else:
                assert isinstance(cells, ArrowColumn)
                self._arrow_parts.setdefault(heading, []).append((first_row, cells))

    def finished(self) -> dict[str, Column]:
        headings = self.headings.before + self.headings.after
        return {"source": PlaceColumn(self._places)} | {h: self._column(h) for h in headings}

    def _column(self, heading: str) -> Column:
        if heading in self._cells:
            return FileColumn(self._cells[heading], len(self._places))
        return ArrowColumn.joined(self._arrow_parts[heading], len(self._places))
