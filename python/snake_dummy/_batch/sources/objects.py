"""Batches of Python objects: Case objects, tuples, mappings and texts."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import islice

from snake_dummy._batch.batch import Batch
from snake_dummy._batch.columns import Values
from snake_dummy._batch.sources.names import place_of_answers
from snake_dummy._native import Rows


def object_batches(items: Iterable[object], workers: int) -> Iterator[Batch]:
    if type(items) is list or type(items) is tuple:
        listed = items if type(items) is list else list(items)
        done = 0
        while rows := Rows.ready_in(listed, done):
            yield Batch(rows)
            if (done := done + len(rows)) == len(listed):
                return
        items = islice(listed, done, None)
    rest = iter(items)
    while rows := Rows.taken_from(rest, workers):
        yield Batch(rows)


def keyed_batches(items: Iterable[object], workers: int, key: str) -> Iterator[Batch]:
    """With the column of that key, which those items may have that are mappings."""
    found: dict[int, object] = {}
    other_keys: list[object] = []

    def noted() -> Iterator[object]:
        for position, item in enumerate(items):
            if isinstance(item, Mapping) and key in item:
                found[position] = item[key]
            elif isinstance(item, Mapping):
                other_keys[:] = item
                if (place := place_of_answers(key, other_keys)) is not None:
                    found[position] = item[other_keys[place]]
            yield item

    done = 0
    for batch in object_batches(noted(), workers):
        column = Values([found.get(position) for position in range(done, done + len(batch))])
        # Where no row has the key, the message will list those that a row does have.
        names = [key] if found else map(str, other_keys)
        yield Batch(batch.rows, columns=[(name, column) for name in names], is_keyed=True)
        done += len(batch)
        found.clear()


def column_batches(columns: list[Iterable[object]], workers: int) -> Iterator[Batch]:
    """Of the three columns of a case, or the one of whole cases, whose cells are objects."""
    if len(columns) == 1:
        return object_batches(columns[0], workers)
    return object_batches(zip(*columns, strict=True), workers)
