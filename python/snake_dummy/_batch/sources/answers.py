"""Giving each batch its answers: from one of its columns, from a sequence, or from a file."""

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, islice

from snake_dummy._batch.batch import Batch
from snake_dummy._batch.columns import Column
from snake_dummy._batch.sources.chunks import read_text
from snake_dummy._batch.sources.names import no_such_column, place_of_answers
from snake_dummy._native import Answers, Cells
from snake_dummy._support.messages import printable

MOST_WITHOUT_THE_KEY = 100_000  # rows, before a key that none has is taken for a mistake


def from_column(batches: Iterable[Batch], name: str) -> Iterator[Batch]:
    # Any keyed row may lack the key, so those that do are held until one shows that it exists.
    held: list[Batch] | None = []
    for batch in batches:
        if (place := place_of_answers(name, _names(batch))) is not None:
            yield from map(_with_blanks, held or [])
            held = None
            yield batch.with_answers(_answers_in(batch.columns[place][1], len(batch)))
        elif batch.is_keyed and held is not None:
            held.append(batch)
            if sum(map(len, held)) > MOST_WITHOUT_THE_KEY:
                break
        elif batch.is_keyed or not any(batch.rows.plain_cases()):
            yield _with_blanks(batch)
        else:
            raise _lacking(batch, name)
    if held:
        raise _lacking(held[0], name)


def from_sequence(batches: Iterable[Batch], answers: Answers) -> Iterator[Batch]:
    return _dealt_out(batches, answers, lambda cases: miscounted(len(answers), cases))


def miscounted(answers: int, cases: int) -> ValueError:
    return ValueError(f"answers: there are {answers:,} answers for {cases:,} cases")


def from_file_beside(
    batches: Iterator[Batch], path: str, suffix: str, encoding: str | None
) -> Iterator[Batch]:
    """The batches of one file, with the answers in the file that has this suffix instead.

    That has a line for each case. For one case it is the answer as a whole, however it looks.
    """
    first = list(islice(batches, 2))
    if any(suffix in _names(batch) for batch in first):  # it is a column's name after all
        yield from from_column(chain(first, batches), suffix)
        return
    beside = os.path.splitext(path.removesuffix(".gz"))[0] + suffix
    text = read_text(beside, encoding).strip()
    seen = sum(map(len, first))
    lines = [text] if seen == 1 else text.splitlines()

    def error(cases: int) -> ValueError:
        counts = f"{len(lines):,} lines in {printable(beside)}, for {cases:,} cases"
        return ValueError(f"answers: there are {counts} in {printable(path)}")

    # It is better known before any row is given out.
    if len(first) == 1 and seen < len(lines) and not first[0].leaves_the_rest:
        raise error(seen)
    yield from _dealt_out(chain(first, batches), Answers.from_values(lines), error)


def _dealt_out(
    batches: Iterable[Batch], answers: Answers, error: Callable[[int], ValueError]
) -> Iterator[Batch]:
    """`error` is given the number of cases, if it is not that of the answers."""
    batches = iter(batches)
    done = 0
    for batch in batches:
        start, done = done, done + len(batch)
        if batch.leaves_the_rest:
            # Nobody knows how many answers are for that rest, and so which are for the next file.
            yield batch.with_answers(answers.slice(start, done))
            if done - 1 > len(answers) or next(batches, None):
                unread = batch.last_message()
                raise ValueError(f"answers: they cannot be paired with the cases: {unread}")
            return
        if done > len(answers):
            raise error(done + sum(map(len, batches)))
        yield batch.with_answers(answers.slice(start, done))
    if done < len(answers):
        raise error(done)


def _answers_in(column: Cells | Column, count: int) -> Answers:
    return Answers.from_cells(column, count) if isinstance(column, Cells) else column.to_answers()


def _with_blanks(batch: Batch) -> Batch:
    return batch.with_answers(Answers.blank(len(batch)))


def _names(batch: Batch) -> Sequence[str]:
    return [name for name, _ in batch.columns]


def _lacking(batch: Batch, name: str) -> ValueError:
    where = batch.places.texts(0, 1)[0].rpartition(":")[0] if batch.places else "the table"
    return no_such_column(name, _names(batch), where)
