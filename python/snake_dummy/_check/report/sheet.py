"""The table of grades: its rows, and how it looks in a terminal, a notebook and a browser."""

from collections import Counter
from collections.abc import Hashable
from html import escape
from typing import Any, NamedTuple
from urllib.parse import quote

from snake_dummy._check.findings import Kind, LogicPassed, NotCompiled, NotRun
from snake_dummy._check.report.layout import article, html_table, marked_up
from snake_dummy._check.report.narrative import Narrative
from snake_dummy._check.report.report import Report
from snake_dummy._check.report.tally import tally
from snake_dummy._draw.text_layout import text_table, wrapped
from snake_dummy._messages import printable
from snake_dummy._words import Words

NOTEBOOK_ROWS = 100
COLUMNS = ("solution", "verdict", "passed", "mistakes", "line", "note")


class Grade(NamedTuple):
    solution: Hashable
    verdict: str
    passed: int
    cases: int
    mistakes: str
    line: int | None
    skipped: int
    logic_passed: int | None
    note: str


def grade_of(name: Hashable, report: Report, marks: list[Any], cases: int) -> Grade:
    passed = sum(mark[0] == "AC" for mark in marks)
    note = Narrative(report).note()
    skipped = 0 if report.verdict == "CE" else cases - len(marks)
    if report._found(NotRun):
        note = Words(report._lang)("grades.not_run_because", why=note)
    logic = report._found(LogicPassed)
    logic_passed = logic.count if logic else passed if report.passed else None
    mistakes = ", ".join(report.mistakes)
    return Grade(
        name, report.verdict, passed, cases, mistakes, report.line, skipped, logic_passed, note
    )


class GradeSheet:
    def __init__(
        self,
        rows: list[Grade],
        reports: list[Report],
        cases: int,
        files: list[tuple[str, str]],
        words: Words,
    ) -> None:
        self.rows = rows
        self._cases = cases
        self._files = files
        self._words = words
        self._reports = {row.solution: report for row, report in zip(rows, reports, strict=True)}
        self._not_run = {row.solution: row for row in rows if self._found(row, NotRun)}
        self._passed = sum(row.verdict == "AC" for row in rows)
        self._tally = tally(reports, words)

    def text(self) -> str:
        words = self._words
        head = [words(f"column.{name}") for name in COLUMNS[:-1]]
        table = [
            [_name(row), self._verdict(row), self._score(row), row.mistakes, self._line(row)]
            for row in self.rows
        ]
        lines = [*text_table([head, *table], right=(2, 4)), "", wrapped(self._summary(), "", "")]
        for why, count in Counter(row.note for row in self._not_run.values()).items():
            lines.append(wrapped(why, f"  {count}  ", "     "))
        if self._tally:
            lines.append(f"{words('grades.by_mistake')}:")
            digits = max(len(str(row.solutions)) for row in self._tally)
            for count, label, meaning in self._tally:
                said = f"{label}: {meaning}" if label == words("grades.same_clue") else label
                lines.append(wrapped(said, f"  {count:{digits}}  ", " " * (digits + 4)))
        return "\n".join(lines)

    def html(self, pages: list[str] | None) -> str:
        """`pages` are those of the solutions. A notebook has none, and shows the first rows."""
        words = self._words
        parts = [f'<h2 class="plain">{words("grades.title")}</h2><p>{self._summary()}</p>']
        parts.append(_bar(self._passed, 0, len(self.rows) - len(self._not_run), "share all"))
        if self._tally:
            counts = [
                [str(count), escape(label), _prose(marked_up(meaning))]
                for count, label, meaning in self._tally
            ]
            parts.append(f"<h3>{words('grades.by_mistake')}</h3>")
            parts.append(f'<div class="tally">{html_table([], counts)}</div>')
            parts.append(f"<h3>{words('grades.each')}</h3>")
        if pages:
            parts += [self._table(self.rows, pages), self._files_html()]
        else:
            parts += [self._table(self.rows[:NOTEBOOK_ROWS], None), self._how_to_go_on()]
        return article("".join(parts), words.lang)

    def score_and_way_back(self, row: Grade) -> str:
        """The HTML for the top of a solution's own page."""
        score = self._verdict(row)
        if self._score(row):
            score = self._words("grades.score", score=self._score(row))
        if self._fails_only_by_a_habit(row):
            score += f" ({self._words('grades.but_for_a_habit')})"
        link = f'<a href="index.html">{self._words("grades.back")}</a>'
        return f" &middot; <b>{score}</b> &middot; {link}"

    def _table(self, rows: list[Grade], pages: list[str] | None) -> str:
        words = self._words
        # A notebook shows whole names, since they are the keys of `grades`.
        wrapper = _common_folder([_name(row) for row in rows]) if pages else ""
        table = []
        for at, row in enumerate(rows):
            name = escape(_name(row).removeprefix(wrapper))
            link = f'<a href="{quote(pages[at])}">{name}</a>' if pages else name
            table.append([_prose(link), *self._cells(row)])
        head = [words(f"column.{name}") for name in COLUMNS]
        verdicts = sorted({row.verdict for row in rows if row.solution not in self._not_run})
        legend = [f"{verdict}: {words(f'verdict.{verdict}')}" for verdict in verdicts]
        where = f"<p>{marked_up(words('grades.within', folder=wrapper))}</p>" if wrapper else ""
        return (
            f'{where}<div class="grades">{html_table(head, table)}</div>'
            f"<p><small>{'. '.join([*legend, words('grades.legend')])}</small></p>"
        )

    def _cells(self, row: Grade) -> list[str]:
        if row.solution in self._not_run:
            look = "idle"
            score = ""
        elif self._fails_only_by_a_habit(row):
            look = "habit"
            score = _prose(self._words("grades.but_for_a_habit"))
        else:
            look = "passed" if row.verdict == "AC" else ""
            score = self._score(row) + _bar(row.passed, row.skipped, row.cases, "share")
        line = self._line(row)
        return [
            f'<span class="verdict {look}">{self._verdict(row)}</span>',
            score,
            _prose(row.mistakes),
            f'<span data-label="{self._words("column.line")}">{line}</span>' if line else "",
            _prose(marked_up(row.note)),
        ]

    def _how_to_go_on(self) -> str:
        """Says how to get from the table in a notebook to a report or to the other rows."""
        said = []
        if (left_out := len(self.rows) - NOTEBOOK_ROWS) > 0:
            said.append(self._words("grades.more", count=left_out))
        if self.rows:
            example = next((row for row in self.rows if row.verdict != "AC"), self.rows[0])
            said.append(self._words("grades.to_a_report", name=printable(repr(example.solution))))
        return "".join(f"<p>{marked_up(sentence)}</p>" for sentence in said)

    def _files_html(self) -> str:
        if not self._files:
            return ""
        wrapper = _common_folder([_name(row) for row in self.rows])
        rows = [
            [_prose(escape(printable(path).removeprefix(wrapper))), _prose(escape(use))]
            for path, use in self._files
        ]
        summary = self._words("grades.files", count=len(rows))
        return f"<details><summary>{summary}</summary>{html_table([], rows)}</details>"

    def _found(self, row: Grade, kind: type[Kind]) -> Kind | None:
        return self._reports[row.solution]._found(kind)

    def _fails_only_by_a_habit(self, row: Grade) -> bool:
        return row.verdict != "AC" and row.logic_passed == row.cases

    def _verdict(self, row: Grade) -> str:
        return self._words("grades.not_run") if row.solution in self._not_run else row.verdict

    def _line(self, row: Grade) -> str:
        error = self._found(row, NotCompiled)
        return str(row.line or (error and error.line) or "")

    def _score(self, row: Grade) -> str:
        if row.solution in self._not_run:
            return ""
        score = f"{row.passed}/{row.cases}"
        if row.skipped:
            score += f" ({self._words('grades.skipped', count=row.skipped)})"
        return score

    def _summary(self) -> str:
        words = self._words
        not_run = len(self._not_run)
        run = len(self.rows) - not_run
        said = [words("grades.summary", passed=self._passed, count=run, cases=self._cases)]
        if habits := sum(map(self._fails_only_by_a_habit, self.rows)):
            said.append(words("grades.more_but_for_a_habit", count=habits))
        if not_run:
            said.append(words("grades.others_not_run", count=not_run))
        return " ".join(said)


def _name(row: Grade) -> str:
    return printable(str(row.solution))


def _common_folder(names: list[str]) -> str:
    """The folder that all the names begin with, with its last slash."""
    folder = names[0][: names[0].rfind("/") + 1] if len(names) > 1 else ""
    while not all(name.startswith(folder) for name in names):
        folder = folder[: folder.rfind("/", 0, -1) + 1]
    return folder


def _bar(passed: int, skipped: int, total: int, look: str) -> str:
    if not total:
        return ""
    parts = (f'<span style="width:{count / total:.1%}"></span>' for count in (passed, skipped))
    return f'<span class="{look}">{"".join(parts)}</span>'


def _prose(html: str) -> str:
    """A cell whose text may wrap."""
    return f'<span class="prose">{html}</span>' if html else ""
