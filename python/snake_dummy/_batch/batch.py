"""The batch: what every source of cases gives, and every consumer reads."""

from __future__ import annotations

TYPE_CHECKING = False  # importing `typing` would slow the command's start
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator, Sequence
    from typing import Any

    from snake_dummy._native import BatchRunner, Case, Places

    # It is told the position among the runner's rows, and the error.
    Refuse = Callable[[int, Exception], None]


class Batch:
    """Some rows, each with a case or an error.

    The rows of a file have `sources`, and their errors name the file. An error in any
    other row names no place, and the consumer adds its position.
    """

    places: Places | None = None
    # The name and the cells of each column that is no part of the case. Those of a file are
    # `Cells` or `ArrowCells`.
    others: Sequence[tuple[str, Any]] = ()
    is_json = False
    given: Any = None  # the answers that are to be scored, once they have been found

    def play(self, runner: BatchRunner, refuse: Refuse) -> None:
        """Adds each row's outcome to the runner, or none for a row that it refuses."""
        raise NotImplementedError

    def cases(self) -> Iterator[Case | Exception]:
        raise NotImplementedError


class Unreadable(Batch):
    """One refused row, which stands for a file or for the rest of it."""

    def __init__(self, sources: Places, error: Exception) -> None:
        self.places = sources
        self._error = error

    def play(self, runner: BatchRunner, refuse: Refuse) -> None:
        refuse(len(runner), self._error)
        runner.skip()

    def cases(self) -> Iterator[Case | Exception]:
        yield self._error
