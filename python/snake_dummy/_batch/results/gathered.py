"""The columns of a path's results: each row's place and its other cells, batch by batch."""

from snake_dummy._batch.arrow_column import ArrowColumn
from snake_dummy._batch.batch import Batch
from snake_dummy._batch.columns import Column, FileColumn, PlaceColumn, Values
from snake_dummy._batch.results.headings import Headings
from snake_dummy._native import Cells, Places


class GatheredColumns:
    def __init__(self, headings: Headings) -> None:
        self._headings = headings
        self._places = Places("", 0, 0)
        # Every heading is here, in order. One that only Parquet has stays empty.
        self._cells: dict[str, Cells] = {}
        self._arrow_parts: dict[str, list[tuple[int, ArrowColumn]]] = {}

    def add(self, batch: Batch) -> None:
        assert batch.places is not None
        first_row = len(self._places)
        self._places.extend(batch.places)
        for heading, cells in self._headings.of(batch).items():
            if (so_far := self._cells.get(heading)) is None:
                so_far = self._cells[heading] = Cells()
            if isinstance(cells, Cells):
                so_far.extend(cells, first_row)
            else:
                assert isinstance(cells, ArrowColumn)
                self._arrow_parts.setdefault(heading, []).append((first_row, cells))

    def finished(self) -> dict[str, Column]:
        count = len(self._places)
        columns: dict[str, Column] = {"source": PlaceColumn(self._places)}
        columns.update((name, FileColumn(cells, count)) for name, cells in self._cells.items())
        for heading, parts in self._arrow_parts.items():
            joined = ArrowColumn.joined(parts, count)
            if self._cells[heading].first_row() is not None:  # files of both kinds have it
                both = zip(columns[heading].values(0, count), joined.values(0, count), strict=True)
                joined = Values([other if one is None else one for one, other in both])
            columns[heading] = joined
        return columns
