"""`Grades`: many solutions' reports, as a mapping and as tables."""

from __future__ import annotations

import difflib
import os
import re
from collections.abc import Hashable, Iterable, Iterator, Mapping
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias

from snake_dummy._check.cases.subtasks import by_subtask
from snake_dummy._check.grading.classroom.class_list import ClassList
from snake_dummy._check.grading.rows import Grade, Standing, grade_of, standing_of
from snake_dummy._check.grading.sheet import GradeSheet, how_it_was_graded
from snake_dummy._check.report.data import Mark
from snake_dummy._check.report.html import rendered
from snake_dummy._check.report.report import Report, report_page
from snake_dummy._draw.page import document
from snake_dummy._native import Case
from snake_dummy._stored.reports import class_list_from
from snake_dummy._support.csv_cells import csv_header, csv_rows
from snake_dummy._support.interrupts import HeldInterrupts
from snake_dummy._support.messages import printable
from snake_dummy._support.saving import save_new
from snake_dummy._words import ENGLISH, Words

if TYPE_CHECKING:
    import pandas as pd

Column: TypeAlias = tuple[str, str | None]

# With their types in pandas. A name may be of any type.
RESULTS = {
    "solution": None,
    "verdict": "string",
    "passed": "int64",
    "cases": "int64",
    "mistakes": "string",
    "line": "Int64",
    "skipped": "int64",
    "logic_passed": "Int64",
    "note": "string",
}
MARKS = {"subtasks": "string", "score": "Int64", "late": "boolean"}
GRADES = RESULTS | {"student": None} | MARKS
STUDENTS = {"student": None, "solutions": "int64"} | RESULTS | {"passed": "Int64"} | MARKS
RUNS = {"solution": None, "case": "int64", "verdict": "string", "expected": "int64"}
RUNS |= {"actual": "string", "seconds": "float64"}
OWN_FILES = ("grades.csv", "students.csv", "runs.csv", "index.html")
NOTEBOOK_ROWS = 100


class NoReport(KeyError):
    """A KeyError that says why. Its one argument is still the name."""

    def __init__(self, name: Hashable, why: str = "") -> None:
        super().__init__(name)
        self._why = why

    def __str__(self) -> str:
        return self._why


class Grades(Mapping[Any, Report]):
    """What `grade` found: a mapping from each solution's name to its Report, in the order given.

    A student's whole name or key gives the report too. `cases` lists the cases that all got.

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
        _class_list: dict[str, Any] | None = None,
        _method: dict[str, Any] | None = None,
    ) -> None:
        self.cases = list(cases)
        self._words = Words(lang)
        self._rows = {name: (_of(name, report), marks) for name, report, marks in rows}
        self._files = list(_files)  # each file of a class, and what became of it
        self._class_list = ClassList.of_plain(class_list_from(_class_list, self._rows))
        self._method = _method or {}  # the version, the cases and the limits

    def __getitem__(self, name: Hashable) -> Report:
        if name in self._rows:
            return self._rows[name][0]
        found = self._by_name.get(str(name), [])
        if len(found) == 1 and found[0].counted.solution in self._rows:
            return self[found[0].counted.solution]
        raise NoReport(name, self._why_no_report(name, found))

    def _why_no_report(self, name: Hashable, found: list[Standing]) -> str:
        if found[1:]:
            choices = [row.enrolled.label for row in found]
        elif found:
            choices = [str(grade.solution) for grade in found[0].others]
        else:
            known = {str(each).lower(): each for each in self._ipython_key_completions_()}
            wanted = str(name).lower()
            holding_it = sorted((text for text in known if wanted in text), key=len)
            nearest = holding_it or difflib.get_close_matches(wanted, known, cutoff=0.3)
            if not nearest:
                return ENGLISH("grades.unknown", name=repr(name))
            return ENGLISH("grades.did_you_mean", name=repr(name), nearest=repr(known[nearest[0]]))
        key = "grades.which_one" if choices else "grades.no_report"
        return ENGLISH(key, name=repr(name), choices=", ".join(map(repr, choices)))

    def _ipython_key_completions_(self) -> list[Hashable]:
        return [*self._by_name, *self]

    def __iter__(self) -> Iterator[Any]:
        return iter(self._rows)

    def __len__(self) -> int:
        return len(self._rows)

    def to_pandas(self) -> pd.DataFrame:
        """Return a row for each solution: solution, verdict, passed, cases, mistakes, line,
        skipped, logic_passed (the cases that are right with its habits set aside), note,
        student, subtasks (those passed), score (how many) and late.
        """
        return _frame(GRADES.items(), self._grades)

    def students(self) -> pd.DataFrame:
        """Return a row for each student: the roster's columns if there is one, student, how many
        solutions, and the columns of the solution. With several, and no `pick`, the verdict is
        "several".
        """
        return _frame(self._student_columns(), self._student_rows())

    def runs(self) -> pd.DataFrame:
        """Return a row for each solution and case: solution, case, verdict, expected, actual and
        seconds. `case` is a position in `cases`.
        """
        return _frame(RUNS.items(), self._runs())

    def save(self, folder: str | os.PathLike[str]) -> None:
        """Write grades.csv, students.csv, runs.csv, index.html and a page for each solution.

        If one of those files is there already, it raises FileExistsError and writes nothing.
        Ctrl-C takes effect once the saving has finished.
        """
        with HeldInterrupts():
            save_new(Path(folder), self._files_to_save())

    def _files_to_save(self) -> dict[str, str]:
        pages = {name: _page_name(number, name) for number, name in enumerate(self, 1)}
        sheet = self._sheet()
        texts = [
            _csv(GRADES, self._grades),
            _csv(
                (name for name, _ in self._student_columns()),
                self._student_rows(),
                verbatim=len(self._class_list.columns),
            ),
            _csv(RUNS, map(_with_rounded_seconds, self._runs())),
            document(self._words("grades.title"), self._html(sheet, pages), self._words.lang),
        ]
        return dict(zip(OWN_FILES, texts, strict=True)) | {
            pages[grade.solution]: self._page(sheet, row, grade)
            for row in sheet.rows
            for grade in (row.counted, *row.others)
            if grade.solution in row.enrolled.solutions
        }

    def _page(self, sheet: GradeSheet, row: Standing, grade: Grade) -> str:
        name = sheet.name(grade)
        score = sheet.verdict(grade)
        if grade.was_run:
            score = self._words("grades.score", score=sheet.cases_passed(grade))
        if grade.fails_only_by_a_habit:
            score += f" ({self._words('grades.but_for_a_habit')})"
        whose = name if row.label in name else f"{row.label}: {name}"
        return report_page(self[grade.solution], whose, score)

    def _html(self, sheet: GradeSheet, pages: Mapping[Hashable, str]) -> str:
        """A notebook has no `pages`. It shows the first rows, and whole names to ask for."""
        words = self._words
        how_to_go_on = []
        if not pages and (left_out := len(sheet.rows) - NOTEBOOK_ROWS) > 0:
            how_to_go_on.append(words("grades.more", count=left_out))
        if self and not pages:
            names = (row.enrolled.name or row.enrolled.student for row in sheet.rows)
            known = [name for name in [*names, *self] if name in self]
            example = next((name for name in known if self[name].verdict == "WA"), known[0])
            how_to_go_on.append(words("grades.to_a_report", name=printable(repr(example))))
        return rendered(
            "grades",
            words,
            sheet=sheet,
            pages=pages,
            most=None if pages else NOTEBOOK_ROWS,
            hidden=sheet.wrapper if pages else "",
            method=how_it_was_graded(self._method, len(self.cases), words),
            files=[(printable(path), use) for path, use in self._files],
            how_to_go_on=how_to_go_on,
        )

    @cached_property
    def _subtasks(self) -> dict[str, list[int]]:
        return by_subtask(self.cases)

    @cached_property
    def _grades(self) -> list[Grade]:
        whose = {name: each for each in self._class_list.students for name in each.solutions}
        return [grade_of(n, whose[n], *row, self._subtasks) for n, row in self._rows.items()]

    @cached_property
    def _standings(self) -> list[Standing]:
        grades = {grade.solution: grade for grade in self._grades}
        class_list, cases = self._class_list, len(self.cases)
        return [
            standing_of(each, grades, class_list, cases, self._words)
            for each in class_list.students
        ]

    @cached_property
    def _by_name(self) -> dict[str, list[Standing]]:
        """A class's students, by their whole name, their key, and both."""
        found: dict[str, list[Standing]] = {}
        for row in self._standings if self._class_list.found_as else ():
            student = row.enrolled
            for name in dict.fromkeys(filter(None, [student.name, student.student, student.label])):
                found.setdefault(str(name), []).append(row)
        return found

    def _student_columns(self) -> list[Column]:
        """A name of ours keeps its meaning, as when students.csv is given back as a roster."""
        theirs = (
            f"{name} (roster)" if name in STUDENTS else name for name in self._class_list.columns
        )
        return [*((name, None) for name in theirs), *STUDENTS.items()]

    def _student_rows(self) -> Iterator[tuple[Any, ...]]:
        for enrolled, counted, _ in self._standings:
            cells = enrolled.cells or (None,) * len(self._class_list.columns)
            ours = (getattr(counted, column) for column in RESULTS | MARKS)
            yield *cells, enrolled.student, len(enrolled.solutions), *ours

    def _sheet(self) -> GradeSheet:
        return GradeSheet(
            self._standings,
            self,
            self._class_list,
            len(self.cases),
            list(self._subtasks),
            self._words,
        )

    def _runs(self) -> Iterator[tuple[Any, ...]]:
        answers = [case.outcome().time for case in self.cases]
        for name, (report, marks) in self._rows.items():
            not_run = Mark("skipped" if report._has_run else report.verdict)
            for at, expected in enumerate(answers):
                verdict, actual, seconds = marks[at] if at < len(marks) else not_run
                yield name, at, verdict, expected, actual, seconds

    def __repr__(self) -> str:
        return self._sheet().text()

    def _repr_html_(self) -> str:
        return self._html(self._sheet(), {})

    def __reduce__(self) -> tuple[Any, ...]:
        rows = [(name, report, marks) for name, (report, marks) in self._rows.items()]
        about = self._files, self._class_list.plain(), self._method
        return Grades, (self.cases, rows, self._words.lang, *about)


def _of(name: Hashable, report: Report) -> Report:
    """The report, knowing whose it is."""
    return replace(report, _name=printable(str(name)))


def _frame(columns: Iterable[Column], rows: Iterable[tuple[Any, ...]]) -> pd.DataFrame:
    import pandas as pd

    columns, rows = list(columns), list(rows)
    frame = pd.DataFrame(rows, columns=[name for name, _ in columns])
    for at in range(len(columns)):
        # One empty cell would make floats of a roster's ids.
        if {type(row[at]) for row in rows} == {int, type(None)}:
            frame.isetitem(at, pd.array([row[at] for row in rows]))
    kinds = {name: kind for name, kind in columns if kind}
    # An empty frame serves as a schema, as for Dask, and a column of objects would have no type.
    if "student" in frame and all(isinstance(name, str) for name in frame["student"]):
        kinds["student"] = "string"
    return frame.astype(kinds)


def _with_rounded_seconds(run: tuple[Any, ...]) -> tuple[Any, ...]:
    *cells, seconds = run
    return *cells, None if seconds is None else f"{seconds:.4f}"


def _csv(columns: Iterable[str], rows: Iterable[tuple[Any, ...]], verbatim: int = 0) -> str:
    """Excel needs the byte-order mark for Korean."""
    return f"\ufeff{csv_header(list(columns))}{csv_rows(rows, verbatim)}"


def _page_name(number: int, name: Hashable) -> str:
    """The number keeps names apart that a file system would not."""
    return f"{number:03}-" + re.sub(r"\W+", "-", printable(str(name)))[-50:].strip("-") + ".html"
