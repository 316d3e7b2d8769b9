"""Finding the answers that are to be scored: in a column, or in a file beside the cases."""

from __future__ import annotations

import os
from itertools import chain, islice

from snake_dummy._messages import printable
from snake_dummy._mistakes import NAMES, WAYS, name_of
from snake_dummy._native import BatchRunner, Case, Cells, decode

TYPE_CHECKING = False  # importing `typing` would slow the command's start
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator, Sequence
    from typing import Any

    from snake_dummy._batch.batch import Batch

SCORE_COLUMNS = ("correct", "could_be")
MOST_WITHOUT_THE_KEY = 100_000  # JSON objects, before a key that none has is taken for a mistake


def scoring_runner(workers: int) -> BatchRunner:
    return BatchRunner(workers, [(way, NAMES.index(name_of(key))) for key, way in WAYS.items()])


def mistakes_in(bits: int, names: Sequence[str] = NAMES) -> str | None:
    """A row's `could_be`. The top bit says that its case is beyond the limit."""
    return None if bits >> 31 else ", ".join(n for at, n in enumerate(names) if bits >> at & 1)


def place_of(wanted: str, names: Sequence[Any]) -> int | None:
    """As for the columns of a case, any letter case will do, and an exact name comes first."""
    exact = [at for at, name in enumerate(names) if name == wanted]
    plain = wanted.strip().lower()
    places = exact or [at for at, name in enumerate(names) if str(name).strip().lower() == plain]
    if len(places) > 1:
        raise ValueError(f"answers: more than one column is named {wanted!r}")
    return places[0] if places else None


def no_such_column(wanted: str, names: Sequence[Any], where: str = "the table") -> ValueError:
    found = f"it has {list(names)[:20]}" if names else "it has no other columns"
    return ValueError(f"answers: {where} has no column {wanted!r}: {found}")


def with_answers(batches: Iterable[Batch], name: str) -> Iterator[Batch]:
    """The batches, each with `given` set to its column of that name."""
    # Any JSON object may lack a key, so those that do are held until one shows that it exists.
    held: list[Batch] | None = []
    for batch in batches:
        names = [other for other, _ in batch.others]
        if (place := place_of(name, names)) is not None:
            batch.given = batch.others[place][1]
            yield from held or []
            held = None
        elif batch.is_json and held is not None:
            held.append(batch)
            if sum(map(_length, held)) > MOST_WITHOUT_THE_KEY:
                break
            continue
        elif not batch.is_json and any(isinstance(case, Case) for case in batch.cases()):
            raise no_such_column(name, names, _file_of(batch))
        yield batch
    if held:
        raise no_such_column(name, [other for other, _ in held[0].others], _file_of(held[0]))


def with_answers_beside(batches: Iterable[Batch], path: str, suffix: str) -> Iterator[Batch]:
    """The batches of one file, with the answers in the file that has this suffix instead.

    That has a line for each case. For one case it is the answer as a whole, however it looks.
    """
    beside = os.path.splitext(path.removesuffix(".gz"))[0] + suffix
    with open(beside, "rb") as file:
        raw = file.read()
    text = decode(raw, sample=raw).strip()
    batches = iter(batches)
    first = list(islice(batches, 2))
    seen = sum(map(_length, first))
    lines = [text] if seen == 1 else text.splitlines()
    # A wrong count is found before any row is given out, unless the file is long.
    done = 0
    may_fit = seen == len(lines) or (len(first) > 1 and seen < len(lines))
    for batch in chain(first, batches):
        start = done
        done = done + _length(batch)
        if may_fit and done <= len(lines):
            batch.given = Cells(list(enumerate(lines[start:done])))
            yield batch
    if done != len(lines):
        counts = f"{len(lines):,} lines in {printable(beside)}, for {done:,} cases"
        raise ValueError(f"answers: there are {counts} in {printable(path)}")


def _length(batch: Batch) -> int:
    return len(batch.places or ())


def _file_of(batch: Batch) -> str:
    return batch.places.texts(0, 1)[0].rpartition(":")[0] if batch.places else "the table"
