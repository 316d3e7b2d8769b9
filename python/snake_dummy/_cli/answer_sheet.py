"""`solve --csv`: the columns of `Results.to_pandas`, streamed."""

from __future__ import annotations

import os
from collections.abc import Iterable
from contextlib import suppress
from typing import TYPE_CHECKING, Any

from snake_dummy._batch.files import case_files, reader_of
from snake_dummy._batch.origins import RESULT_COLUMNS, labelled
from snake_dummy._cli.answers import Plain
from snake_dummy._messages import printable, tell
from snake_dummy._native import CaseError
from snake_dummy._sheets import csv_header, csv_rows

if TYPE_CHECKING:
    from snake_dummy._cli.answers import Answer, Origin


class Sheet(Plain):
    """The header must be written before all is read. It has the columns of each file's first row,
    and those of the first rows to be answered.
    """

    def __init__(self, paths: list[str]) -> None:
        self._known: dict[str, Any] = {"source": None}
        self._columns: list[str] = []
        for path in paths:
            with suppress(OSError, CaseError):  # the error comes again, in its turn
                for file_path in filter(os.path.isfile, case_files(path)):
                    self._known |= _first_row(file_path)

    def answers(self, origins: list[Origin], answers: Iterable[Answer]) -> str:
        return self._written(origins, ((*answer, None) for answer in answers))

    def refusal(self, origin: Origin, why: str) -> str:
        return self._written([origin], [(None, None, None, None, None, why)])

    def _written(self, origins: list[Origin], results: Iterable[tuple[Any, ...]]) -> str:
        rows, header = [labelled(*origin) for origin in origins], ""
        for row in (row for row in rows if not row.keys() <= self._known.keys()):
            for name in row.keys() - self._known.keys() if self._columns else ():
                tell(
                    f"snake-dummy: {row['source']}: {name!r} is left out, as no earlier row has it"
                )
            self._known |= row
        if not self._columns:
            self._columns = list(self._known)
            header = csv_header([*self._columns, *RESULT_COLUMNS])
        pairs = zip(rows, results, strict=True)
        return header + csv_rows([*map(row.get, self._columns), *result] for row, result in pairs)


def _first_row(path: str) -> dict[str, Any]:
    with open(path, "rb") as file:
        reader = reader_of(file, printable(path))
        with suppress(CaseError):
            next(reader, None)
        return labelled("", reader.labels)
