"""What a file's other columns are called beside the results, and on which side they stand."""

from __future__ import annotations

TYPE_CHECKING = False  # importing `typing` would slow the command's start
if TYPE_CHECKING:
    from collections.abc import Iterator

    from snake_dummy._batch.batch import Batch
    from snake_dummy._batch.columns import Column
    from snake_dummy._native import Cells

RESULT_COLUMNS = ("time", "cause", "row", "col", "length", "error")
SCORE_COLUMNS = ("correct", "could_be")


class Headings:
    """Columns of the same name in several files share a heading."""

    def __init__(self, ours: tuple[str, ...]) -> None:
        self.before: list[str] = []
        self.after: list[str] = []
        self._ours = {"source", *ours}
        self._taken = set(self._ours)
        # By a column's name, and how many before it in its own file have that name too.
        self._headings: dict[tuple[str, int], str] = {}
        self._last_numbers: dict[str, int] = {}

    def of(self, batch: Batch) -> Iterator[tuple[str, Cells | Column]]:
        """The batch's other columns under their headings, of which some may be new."""
        seen: dict[str, int] = {}
        for name, cells in batch.columns:
            seen[name] = seen.get(name, 0) + 1
            if (name, seen[name]) not in self._headings:
                heading = self._headings[name, seen[name]] = self._free_heading(name)
                # Only the id of JSON stands before the results, so that theirs keep their places.
                (self.after if batch.is_keyed and name != "id" else self.before).append(heading)
            yield self._headings[name, seen[name]], cells

    def _free_heading(self, name: str) -> str:
        heading = wanted = f"input_{name}" if name in self._ours else name
        while heading in self._taken:  # numbered, as pandas does
            self._last_numbers[wanted] = self._last_numbers.get(wanted, 0) + 1
            heading = f"{wanted}.{self._last_numbers[wanted]}"
        self._taken.add(heading)
        return heading
