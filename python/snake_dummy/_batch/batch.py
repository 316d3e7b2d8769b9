"""The batch: what every source of cases gives, and every consumer reads."""

from __future__ import annotations

from snake_dummy._native import Case, CaseError
from snake_dummy._support.messages import describe

TYPE_CHECKING = False  # importing `typing` would slow the command's start
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator, Sequence
    from typing import Final

    from snake_dummy._batch.columns import Column
    from snake_dummy._native import Answers, Cells, Places, Rows


class Batch:
    """Some rows, each with a case or an error. It never changes."""

    __slots__ = (
        "answers",
        "bytes_read",
        "columns",
        "is_keyed",
        "leaves_the_rest",
        "places",
        "rows",
    )

    def __init__(
        self,
        rows: Rows,
        places: Places | None = None,
        columns: Sequence[tuple[str, Cells | Column]] = (),
        is_keyed: bool = False,
        bytes_read: int = 0,
        leaves_the_rest: bool = False,
        answers: Answers | None = None,
    ) -> None:
        self.rows: Final = rows
        # Only the rows of a file have places, and their errors name them.
        self.places: Final = places
        # The name and the cells of each column that is no part of the case.
        self.columns: Final = columns
        # Whether each row names its own columns, as in JSON, so that later batches may have more.
        self.is_keyed: Final = is_keyed
        self.bytes_read: Final = bytes_read
        # Whether its file was not read past its last row, whose error says why.
        self.leaves_the_rest: Final = leaves_the_rest
        self.answers: Final = answers

    def __len__(self) -> int:
        return len(self.rows)

    def with_answers(self, answers: Answers) -> Batch:
        return Batch(
            self.rows,
            self.places,
            self.columns,
            self.is_keyed,
            self.bytes_read,
            self.leaves_the_rest,
            answers,
        )

    def last_message(self) -> str:
        """The message of the last row, which must be a refused one."""
        error = self.rows.read(len(self) - 1)
        assert isinstance(error, Exception)
        return describe(error)

    def placed(self, error: Exception, position: int) -> Exception:
        """A row's error as it is raised. `position` is the row's among all those of its source."""
        if self.places is not None:
            return error
        kind = TypeError if isinstance(error, TypeError) else CaseError
        return kind(f"cases[{position}]: {error}")


def cases_in(batches: Iterable[Batch]) -> Iterator[Case]:
    """Up to the first error, which it raises."""
    done = 0
    for batch in batches:
        for row, plain in enumerate(batch.rows.plain_cases()):
            case = plain or batch.rows.read(row)
            if not isinstance(case, Case):
                raise batch.placed(case, done + row)
            yield case
        done += len(batch)


def cases_with_places(batches: Iterable[Batch]) -> Iterator[tuple[Case, str]]:
    """As `cases_in`, for files: each case with its `file:line`."""
    for batch in batches:
        assert batch.places is not None
        yield from zip(cases_in([batch]), batch.places.texts(0, len(batch)), strict=True)
