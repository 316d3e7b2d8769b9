"""`Grades`: many solutions' reports, as a mapping and as tables."""

from __future__ import annotations

import difflib
import os
import re
from collections.abc import Hashable, Iterable, Iterator, Mapping
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from snake_dummy._check.report.data import Mark
from snake_dummy._check.report.report import Report, report_page
from snake_dummy._check.report.sheet import Grade, GradeSheet, grade_of
from snake_dummy._draw.page import document
from snake_dummy._interrupts import HeldInterrupts
from snake_dummy._messages import printable
from snake_dummy._native import Case
from snake_dummy._saving import save_new
from snake_dummy._sheets import csv_header, csv_rows
from snake_dummy._words import ENGLISH, Words

if TYPE_CHECKING:
    import pandas as pd

# With their types in pandas. A name may be of any type.
GRADES = {"solution": None, "verdict": "string", "passed": "int64", "cases": "int64"}
GRADES |= {
    "mistakes": "string",
    "line": "Int64",
    "skipped": "int64",
    "logic_passed": "Int64",
    "note": "string",
}
RUNS = {"solution": None, "case": "int64", "verdict": "string", "expected": "int64"}
RUNS |= {"actual": "string", "seconds": "float64"}
OWN_FILES = ("grades.csv", "runs.csv", "index.html")


class UnknownName(KeyError):
    """Its one argument is the name, as in any KeyError."""

    def __init__(self, name: Hashable, known: Iterable[Hashable] = ()) -> None:
        super().__init__(name)
        self._known = list(known)

    def __str__(self) -> str:
        wanted = str(self.args[0]).lower()
        by_text = {str(n).lower(): n for n in self._known}
        holding_it = sorted((text for text in by_text if wanted in text), key=len)
        nearest = holding_it or difflib.get_close_matches(wanted, by_text, cutoff=0.3)
        hint = {"nearest": repr(by_text[nearest[0]])} if nearest else {}
        return ENGLISH(
            "grades.did_you_mean" if hint else "grades.unknown", name=repr(self.args[0]), **hint
        )


class Grades(Mapping[Any, Report]):
    """What `grade` found: a mapping from each solution's name to its Report, in the order given.

    `cases` lists the cases that every solution got.

    >>> grades = grade({"kim": simulate}, count=3)
    >>> grades["kim"].passed, len(grades.cases)
    (True, 3)
    """

    __module__ = "snake_dummy"

    cases: list[Case]

    def __init__(
        self,
        cases: list[Case],
        rows: Iterable[tuple[Hashable, Report, list[Any]]],
        lang: str,
        _files: Iterable[tuple[str, str]] = (),
    ) -> None:
        self.cases = list(cases)
        self._words = Words(lang)
        self._rows = {name: (_of(name, report), marks) for name, report, marks in rows}
        self._files = list(_files)  # each file of a class, and what became of it

    def __getitem__(self, name: Hashable) -> Report:
        if name not in self._rows:
            raise UnknownName(name, self._rows)
        return self._rows[name][0]

    def __contains__(self, name: object) -> bool:
        return name in self._rows

    def __iter__(self) -> Iterator[Any]:
        return iter(self._rows)

    def __len__(self) -> int:
        return len(self._rows)

    def to_pandas(self) -> pd.DataFrame:
        """Return a row for each solution: solution, verdict, passed, cases, mistakes, line,
        skipped, logic_passed (the cases that are right with its habits set aside) and note.
        """
        return _frame(GRADES, self._grades())

    def runs(self) -> pd.DataFrame:
        """Return a row for each solution and case: solution, case, verdict, expected, actual and
        seconds. `case` is a position in `cases`.
        """
        return _frame(RUNS, self._runs())

    def save(self, folder: str | os.PathLike[str]) -> None:
        """Write grades.csv, runs.csv, index.html and a page for each solution.

        If one of those files is there already, it raises FileExistsError and writes nothing.
        Ctrl-C takes effect once the saving has finished.
        """
        with HeldInterrupts():
            save_new(Path(folder), self._files_to_save())

    def _files_to_save(self) -> dict[str, str]:
        pages = [_page_name(number, name) for number, name in enumerate(self, 1)]
        sheet = self._sheet()
        index = document(self._words("grades.title"), sheet.html(pages), self._words.lang)
        texts = [_csv(GRADES, sheet.rows), _csv(RUNS, self._runs()), index]
        texts += [
            report_page(self[row.solution], above=sheet.score_and_way_back(row))
            for row in sheet.rows
        ]
        return dict(zip([*OWN_FILES, *pages], texts, strict=True))

    def _grades(self) -> list[Grade]:
        return [grade_of(name, *row, len(self.cases)) for name, row in self._rows.items()]

    def _sheet(self) -> GradeSheet:
        return GradeSheet(
            self._grades(), list(self.values()), len(self.cases), self._files, self._words
        )

    def _runs(self) -> Iterator[tuple[Any, ...]]:
        answers = [case.outcome().time for case in self.cases]
        for name, (report, marks) in self._rows.items():
            not_run = Mark("CE" if report.verdict == "CE" else "skipped")
            for at, expected in enumerate(answers):
                verdict, actual, seconds = marks[at] if at < len(marks) else not_run
                yield name, at, verdict, expected, actual, seconds

    def __repr__(self) -> str:
        return self._sheet().text()

    def _repr_html_(self) -> str:
        return self._sheet().html(None)

    def __reduce__(self) -> tuple[Any, ...]:
        rows = [(name, report, marks) for name, (report, marks) in self._rows.items()]
        return Grades, (self.cases, rows, self._words.lang, self._files)


def _of(name: Hashable, report: Report) -> Report:
    """The report, knowing whose it is."""
    return replace(report, _name=printable(str(name)))


def _frame(columns: Mapping[str, str | None], rows: Iterable[tuple[Any, ...]]) -> pd.DataFrame:
    import pandas as pd

    frame = pd.DataFrame(list(rows), columns=list(columns))
    return frame.astype({name: kind for name, kind in columns.items() if kind})


def _csv(columns: Iterable[str], rows: Iterable[tuple[Any, ...]]) -> str:
    """Excel needs the byte-order mark for Korean."""
    rounded = (
        [f"{value:.4f}" if isinstance(value, float) else value for value in row] for row in rows
    )
    return f"\ufeff{csv_header(list(columns))}{csv_rows(rounded)}"


def _page_name(number: int, name: Hashable) -> str:
    """The number keeps names apart that a file system would not."""
    return f"{number:03}-" + re.sub(r"\W+", "-", printable(str(name)))[-50:].strip("-") + ".html"
