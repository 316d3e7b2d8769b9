"""Playing a stream of batches. `evaluate` and `solve` both do it here."""

from __future__ import annotations

from snake_dummy._native import Case

TYPE_CHECKING = False  # importing `typing` would slow the command's start
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator
    from typing import Final

    from snake_dummy._batch.batch import Batch
    from snake_dummy._native import Outcomes


class Played:
    """A batch with an outcome or an error for each row, up to the one that ended the play."""

    __slots__ = ("batch", "errors", "outcomes")

    def __init__(self, batch: Batch, outcomes: Outcomes, errors: dict[int, Exception]) -> None:
        self.batch: Final = batch
        self.outcomes: Final = outcomes
        self.errors: Final = errors


def play(batches: Iterable[Batch], workers: int, keep_going: bool) -> Iterator[Played]:
    """Without `keep_going`, it gives the rows before the first bad one, and then raises."""
    done = 0
    for batch in batches:
        outcomes = batch.rows.play(workers)
        errors: dict[int, Exception] = {}
        for row in outcomes.gaps():
            case = batch.rows.read(row)
            if isinstance(case, Case):  # it was only in a rarer form
                outcomes.fill(row, case)
            elif keep_going:
                errors[row] = case
            else:
                if row:
                    outcomes.truncate(row)
                    yield Played(batch, outcomes, errors)
                raise batch.placed(case, done + row)
        done += len(outcomes)
        yield Played(batch, outcomes, errors)
