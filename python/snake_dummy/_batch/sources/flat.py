"""Batches whose numbers lie in flat buffers, as Arrow and NumPy keep them."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from snake_dummy._batch.batch import Batch
from snake_dummy._native import (
    BatchRunner,
    Case,
    CaseError,
    cases_in_buffers,
    fault_in_long_row,
    item_as_case,
)

if TYPE_CHECKING:
    from snake_dummy._batch.batch import Refuse

Buffers = tuple[Any, ...]  # as src/python/buffers.rs takes them


class FlatRows(Batch):
    """A row that is not a plain valid case in the buffers is read again, as Python objects.

    That gives its case if it is only in a rarer form, and otherwise the same message as anywhere.
    """

    def buffers(self) -> Buffers:
        raise NotImplementedError

    def row(self, index: int) -> Any:
        raise NotImplementedError

    def excerpt(self, index: int, apples: slice, turns: slice) -> tuple[Any, ...]:
        """The row, with only those items of its two lists."""
        raise NotImplementedError

    def play(self, runner: BatchRunner, refuse: "Refuse") -> None:
        first = len(runner)
        buffers = self.buffers()
        for index in runner.play_buffers(buffers):
            if isinstance(case := self.read_again(buffers, index), Case):
                runner.fill(first + index, case)
            else:
                refuse(first + index, case)

    def cases(self) -> Iterator[Case | Exception]:
        buffers = self.buffers()
        for index, case in enumerate(cases_in_buffers(buffers)):
            yield case or self.read_again(buffers, index)

    def read_again(self, buffers: Buffers, index: int) -> Case | Exception:
        try:
            if fault := fault_in_long_row(buffers, index):
                self._refuse_from_excerpt(index, *fault)
            return item_as_case(self.row(index))
        except (CaseError, TypeError) as error:
            return error.with_traceback(None)

    def _refuse_from_excerpt(
        self, index: int, item: tuple[str, int] | None, why: str | None
    ) -> None:
        """Raises the error of a long row from its one faulty item, unless that proves sound."""
        parts = {"apples": slice(0), "turns": slice(0)}
        name, position = item or ("n", 0)
        if item:
            parts[name] = slice(position, position + 1)
        try:
            item_as_case(self.excerpt(index, **parts))
        except (CaseError, TypeError) as error:
            raise type(error)(str(error).replace(f"{name}[0]", f"{name}[{position}]", 1)) from None
        if why:
            raise CaseError(f"{name}[{position}]: {why}")
