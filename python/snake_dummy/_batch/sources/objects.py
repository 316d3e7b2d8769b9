"""Batches of Python objects: Case objects, tuples, mappings and texts."""

from collections.abc import Iterable, Iterator, Sized
from typing import TYPE_CHECKING, Any

from snake_dummy._batch.batch import Batch
from snake_dummy._native import BatchRunner, Case, item_as_case

if TYPE_CHECKING:
    from snake_dummy._batch.batch import Refuse


def object_batches(items: Iterable[Any], in_memory: bool = False) -> Iterator[Batch]:
    """Each must be played or read before the next is asked for."""
    batch = ObjectRows(items, in_memory or isinstance(items, Sized))
    while batch.has_more:
        yield batch


class ObjectRows(Batch):
    """The next items of an iterable. They are played as they are taken, and so are never copied."""

    def __init__(self, items: Iterable[Any], in_memory: bool) -> None:
        self.has_more = True
        self._in_memory = in_memory
        self._taken = 0
        self._items = iter(items)
        # A list of Case objects has a quicker way, for as long as its items are such.
        self._list = items if type(items) is list and items and type(items[0]) is Case else None

    def play(self, runner: BatchRunner, refuse: "Refuse") -> None:
        if self._list is None:
            self.has_more = runner.play_chunk(self._items, self._in_memory, refuse)
        elif played := runner.play_listed(self._list, self._taken):
            self._taken += played
            self.has_more = self._taken < len(self._list)
        else:
            self._items = iter(self._list[self._taken :])
            self._list = None

    def cases(self) -> Iterator[Case | Exception]:
        self.has_more = False
        for position, item in enumerate(self._items):
            # This raises, since the caller's own iterators may raise the same errors as a bad case.
            yield item if type(item) is Case else item_as_case(item, f"cases[{position}]")
