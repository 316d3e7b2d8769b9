"""The table of grades: its rows, and how it looks in a terminal, a notebook and a browser."""

from collections import Counter
from collections.abc import Hashable
from html import escape
from typing import Any, NamedTuple
from urllib.parse import quote

from snake_dummy._check.findings import LogicPassed, NotRun
from snake_dummy._check.report.account import Account
from snake_dummy._check.report.layout import article, html_table, marked_up
from snake_dummy._check.report.report import Report
from snake_dummy._draw.columns import text_table, wrapped
from snake_dummy._messages import printable
from snake_dummy._words import Words

NOTEBOOK_ROWS = 100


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
    passed, note = sum(mark[0] == "AC" for mark in marks), Account(report).note()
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
    def __init__(self, rows: list[Grade], reports: list[Report], cases: int, words: Words) -> None:
        self.rows, self._cases, self._words = rows, cases, words
        pairs = zip(rows, reports, strict=True)
        self._not_run = {row.solution: row for row, report in pairs if report._found(NotRun)}
        self._made = Counter(name for report in reports for name in report.mistakes).most_common()
        self._passed = sum(row.verdict == "AC" for row in rows)

    def text(self) -> str:
        words = self._words
        head = [
            words(f"column.{name}")
            for name in ("solution", "verdict", "passed", "mistakes", "line")
        ]
        table = [
            [
                printable(str(row.solution)),
                self._verdict(row),
                self._score(row),
                row.mistakes,
                str(row.line or ""),
            ]
            for row in self.rows
        ]
        lines = [*text_table([head, *table], right=(2, 4)), "", self._summary()]
        for why, count in Counter(row.note for row in self._not_run.values()).items():
            lines.append(wrapped(why, f"  {count}  ", "     "))
        if self._made:
            lines.append(f"{words('grades.by_mistake')}:")
            counts = [[str(count), name] for name, count in self._made]
            lines += [f"  {line}" for line in text_table(counts, right=(0,))]
        return "\n".join(lines)

    def html(self, pages: list[str] | None) -> str:
        """`pages` are those of the solutions. A notebook has none, and shows the first rows."""
        words, shown = self._words, self.rows[: None if pages else NOTEBOOK_ROWS]
        head = [
            words(f"column.{name}")
            for name in ("solution", "verdict", "passed", "mistakes", "line", "note")
        ]
        table = [self._cells(row, pages[at] if pages else None) for at, row in enumerate(shown)]
        verdicts = dict.fromkeys(row.verdict for row in shown if row.solution not in self._not_run)
        legend = [f"{verdict}: {words(f'verdict.{verdict}')}" for verdict in sorted(verdicts)]
        parts = [
            f'<h2 class="plain">{words("grades.title")}</h2><p>{self._summary()}</p>',
            _bar(self._passed, 0, len(self.rows) - len(self._not_run), "share all"),
            f'<div class="grades">{html_table(head, table)}</div>',
            f"<p><small>{'. '.join([*legend, words('grades.legend')])}</small></p>",
        ]
        if len(shown) < len(self.rows):
            parts.append(
                f"<p>{marked_up(words('grades.more', count=len(self.rows) - len(shown)))}</p>"
            )
        if shown and not pages:
            example = next((row for row in shown if row.verdict != "AC"), shown[0]).solution
            how = words("grades.to_a_report", name=printable(repr(example)))
            parts.append(f"<p>{marked_up(how)}</p>")
        if self._made:
            counts = [
                [str(count), name, _prose(words(f"does.{name}"))] for name, count in self._made
            ]
            parts += [f"<h3>{words('grades.by_mistake')}</h3>", html_table([], counts)]
        return article("".join(parts), words.lang)

    def score_and_way_back(self, row: Grade) -> str:
        """For the top of a solution's own page."""
        score = (
            self._words("grades.score", score=self._score(row))
            if self._score(row)
            else self._verdict(row)
        )
        link = f'<a href="index.html">{self._words("grades.back")}</a>'
        return f" &middot; <b>{score}</b> &middot; {link}"

    def _cells(self, row: Grade, page: str | None) -> list[str]:
        name = escape(printable(str(row.solution)))
        is_idle = row.solution in self._not_run
        look = "passed" if row.verdict == "AC" else "idle" if is_idle else ""
        return [
            _prose(f'<a href="{quote(page)}">{name}</a>' if page else name),
            f'<span class="verdict {look}">{self._verdict(row)}</span>',
            "" if is_idle else self._score(row) + _bar(row.passed, row.skipped, row.cases, "share"),
            _prose(row.mistakes),
            str(row.line or ""),
            _prose(marked_up(row.note)),
        ]

    def _verdict(self, row: Grade) -> str:
        return self._words("grades.not_run") if row.solution in self._not_run else row.verdict

    def _score(self, row: Grade) -> str:
        if row.solution in self._not_run:
            return ""
        return (
            f"{row.passed}/{row.cases}"
            + f" ({self._words('grades.skipped', count=row.skipped)})" * bool(row.skipped)
        )

    def _summary(self) -> str:
        idle = len(self._not_run)
        summary = self._words(
            "grades.summary", passed=self._passed, count=len(self.rows) - idle, cases=self._cases
        )
        return summary + f" {self._words('grades.others_not_run', count=idle)}" * bool(idle)


def _bar(passed: int, skipped: int, total: int, look: str) -> str:
    parts = "".join(
        f'<span style="width:{count / max(total, 1):.1%}"></span>' for count in (passed, skipped)
    )
    return f'<span class="{look}">{parts}</span>' * bool(total)


def _prose(html: str) -> str:
    """A cell whose text may wrap."""
    return f'<span class="prose">{html}</span>' * bool(html)
