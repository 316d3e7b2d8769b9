"""What a file's other columns are called beside the results."""

from __future__ import annotations

TYPE_CHECKING = False  # importing `typing` would slow the command's start
if TYPE_CHECKING:
    from collections.abc import Iterable

    from snake_dummy._batch.batch import Batch
    from snake_dummy._batch.columns import Column
    from snake_dummy._native import Cells

RESULT_COLUMNS = ("time", "cause", "row", "col", "length", "error")
SCORE_COLUMNS = ("correct", "could_be", "mark")


class Headings:
    """Columns of the same name in several files share a heading."""

    def __init__(self, ours: Iterable[str]) -> None:
        self._ours = {"source", *ours}
        self._taken = set(self._ours)
        self._of_names: dict[str, str] = {}
        # Where a file has a name again: the headings of its second column, its third, and so on.
        self._of_repeats: dict[str, list[str]] = {}
        self._last_numbers: dict[str, int] = {}

    def of(self, batch: Batch) -> dict[str, Cells | Column]:
        """The batch's other columns under their headings, of which some may be new."""
        headed: dict[str, Cells | Column] = {}
        repeats: dict[str, int] = {}
        for name, cells in batch.columns:
            if (heading := self._of_names.get(name)) is None:
                heading = self._of_names[name] = self._free_heading(name)
            elif heading in headed:
                later = self._of_repeats.setdefault(name, [])
                number = repeats[name] = repeats.get(name, -1) + 1
                if number == len(later):
                    later.append(self._free_heading(name))
                heading = later[number]
            headed[heading] = cells
        return headed

    def _free_heading(self, name: str) -> str:
        heading = wanted = f"input_{name}" if name in self._ours else name
        while heading in self._taken:  # numbered, as pandas does
            self._last_numbers[wanted] = self._last_numbers.get(wanted, 0) + 1
            heading = f"{wanted}.{self._last_numbers[wanted]}"
        self._taken.add(heading)
        return heading
