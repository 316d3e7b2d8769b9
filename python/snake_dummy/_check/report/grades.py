"""`Grades`: many solutions' reports, as a mapping, as tables and as pages."""

from __future__ import annotations

import csv
import io
import os
import re
from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Mapping
from html import escape
from pathlib import Path
from typing import TYPE_CHECKING, Any
from urllib.parse import quote

from snake_dummy._check.report.layout import article, html_table
from snake_dummy._check.report.record import Mark
from snake_dummy._check.report.report import Report, report_page
from snake_dummy._draw.columns import text_table
from snake_dummy._draw.page import document
from snake_dummy._messages import printable
from snake_dummy._native import Case
from snake_dummy._saving import save_new
from snake_dummy._words import Words

if TYPE_CHECKING:
    import pandas as pd

# With their types in pandas. A name may be of any type.
GRADES = {"solution": None, "verdict": "string", "passed": "int64", "cases": "int64"}
GRADES |= {"mistakes": "string", "line": "Int64"}
RUNS = {"solution": None, "case": "int64", "verdict": "string", "expected": "int64"}
RUNS |= {"actual": "string", "seconds": "float64"}
OWN_FILES = ("grades.csv", "runs.csv", "index.html")
NOTEBOOK_ROWS = 100


class Grades(Mapping[Any, Report]):
    """What `grade` found: a mapping from each solution's name to its Report, in the order given.

    `cases` lists the cases that every solution got.
    """

    __module__ = "snake_dummy"

    cases: list[Case]

    def __init__(
        self, cases: list[Case], rows: Iterable[tuple[Hashable, Report, list[Any]]], lang: str
    ) -> None:
        self.cases, self._words = list(cases), Words(lang)
        self._rows = {name: (report, marks) for name, report, marks in rows}

    def __getitem__(self, name: Hashable) -> Report:
        return self._rows[name][0]

    def __iter__(self) -> Iterator[Any]:
        return iter(self._rows)

    def __len__(self) -> int:
        return len(self._rows)

    def to_pandas(self) -> pd.DataFrame:
        """Return a row for each solution: solution, verdict, passed, cases, mistakes and line."""
        return _frame(GRADES, self._grades())

    def runs(self) -> pd.DataFrame:
        """Return a row for each solution and case: solution, case, verdict, expected, actual and
        seconds. `case` is a position in `cases`.
        """
        return _frame(RUNS, self._runs())

    def save(self, folder: str | os.PathLike[str]) -> None:
        """Write grades.csv, runs.csv, index.html and a page for each solution.

        If one of those files is there already, it raises FileExistsError and writes nothing.
        """
        pages = [_page_name(number, name) for number, name in enumerate(self, 1)]
        index = document(self._words("grades.title"), self._html(pages), self._words.lang)
        texts = [_csv(GRADES, self._grades()), _csv(RUNS, self._runs()), index]
        texts += [report_page(report, printable(str(name))) for name, report in self.items()]
        save_new(Path(folder), dict(zip([*OWN_FILES, *pages], texts, strict=True)))

    def _grades(self) -> Iterator[tuple[Any, ...]]:
        for name, (report, marks) in self._rows.items():
            passed = sum(mark[0] == "AC" for mark in marks)
            mistakes = ", ".join(report.mistakes)
            yield name, report.verdict, passed, len(self.cases), mistakes, report.line

    def _runs(self) -> Iterator[tuple[Any, ...]]:
        answers = [case.outcome().time for case in self.cases]
        for name, (report, marks) in self._rows.items():
            not_run = Mark("CE" if report.verdict == "CE" else "skipped")
            for at, expected in enumerate(answers):
                verdict, actual, seconds = marks[at] if at < len(marks) else not_run
                yield name, at, verdict, expected, actual, seconds

    def _shown(self) -> tuple[list[str], list[list[str]], str, list[list[str]]]:
        """The table's head and rows, the summary, and how many made each mistake."""
        names = "solution", "verdict", "passed", "mistakes", "line"
        rows = [
            [printable(str(name)), verdict, f"{passed}/{cases}", mistakes, str(line or "")]
            for name, verdict, passed, cases, mistakes, line in self._grades()
        ]
        counts = {"passed": sum(map(bool, self.values())), "cases": len(self.cases)}
        made = Counter(name for report in self.values() for name in report.mistakes)
        return (
            [self._words(f"column.{name}") for name in names],
            rows,
            self._words("grades.summary", count=len(self), **counts),
            [[str(count), name] for name, count in made.most_common()],
        )

    def __repr__(self) -> str:
        head, rows, summary, made = self._shown()
        lines = [*text_table([head, *rows], right=(2, 4)), "", summary]
        if made:
            lines.append(f"{self._words('grades.by_mistake')}:")
            lines += [f"  {line}" for line in text_table(made, right=(0,))]
        return "\n".join(lines)

    def _repr_html_(self) -> str:
        return self._html(None)

    def _html(self, pages: list[str] | None) -> str:
        words, (head, rows, summary, made) = self._words, self._shown()
        shown = [list(map(escape, row)) for row in rows[: None if pages else NOTEBOOK_ROWS]]
        for row, page in zip(shown, pages or [], strict=False):
            row[0] = f'<a href="{quote(page)}">{row[0]}</a>'
        parts = [f'<h2 class="passed">{words("grades.title")}</h2><p>{summary}</p>']
        parts.append(html_table(head, shown))
        if len(shown) < len(rows):
            parts.append(f"<p>{words('grades.more', count=len(rows) - len(shown))}</p>")
        if made:
            counts = [[count, name, words(f"does.{name}")] for count, name in made]
            parts += [f"<h3>{words('grades.by_mistake')}</h3>", html_table([], counts)]
        return article("".join(parts), words.lang)

    def __reduce__(self) -> tuple[Any, ...]:
        rows = [(name, report, marks) for name, (report, marks) in self._rows.items()]
        return Grades, (self.cases, rows, self._words.lang)


def _frame(columns: Mapping[str, str | None], rows: Iterable[tuple[Any, ...]]) -> pd.DataFrame:
    import pandas as pd

    frame = pd.DataFrame(list(rows), columns=list(columns))
    return frame.astype({name: kind for name, kind in columns.items() if kind})


def _csv(columns: Iterable[str], rows: Iterable[tuple[Any, ...]]) -> str:
    """Excel needs the byte-order mark for Korean, and the apostrophe to keep `=1+1` as text."""

    def cell(value: object) -> object:
        if value is None or isinstance(value, float):
            return None if value is None else f"{value:.4f}"
        text = printable(str(value), keep="\n")
        return f"'{text}" if re.match(r"\s*[-=+@\uff0d\uff1d\uff0b\uff20]", text) else text

    file = io.StringIO()
    # Quoted, so that where Excel splits at semicolons no formula can begin within a cell.
    writer = csv.writer(file, quoting=csv.QUOTE_ALL)
    csv.writer(file).writerow(columns)
    writer.writerows(map(cell, row) for row in rows)
    return f"\ufeff{file.getvalue()}"


def _page_name(number: int, name: Hashable) -> str:
    """The number keeps names apart that a file system would not."""
    return f"{number:03}-" + re.sub(r"\W+", "-", printable(str(name)))[-50:].strip("-") + ".html"
