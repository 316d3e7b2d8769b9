"""`Report`: what `check` found, for a program, a terminal, a notebook or a browser."""

from __future__ import annotations

import os
from dataclasses import dataclass, fields
from typing import Any

from snake_dummy._check.report.data import ReportData
from snake_dummy._check.report.findings import Fix, Named
from snake_dummy._check.report.html import CasesTried, report_html
from snake_dummy._check.report.narrative import Narrative
from snake_dummy._check.report.text import report_text
from snake_dummy._draw.page import document
from snake_dummy._support.saving import save_page

JSON_FIELDS = ["passed", "verdict", "cases_run", "case", "expected", "actual", "mistake"]
JSON_FIELDS += ["mistakes", "second", "line", "clue", "warnings", "fix"]


@dataclass(frozen=True, repr=False)
class Report(ReportData):
    """What `check` found. It is true if the solution passed; print it for the whole story.

    `verdict` is "AC" (accepted), "WA" (wrong answer), "RE" (runtime error), "TLE" (too slow), "MLE"
    (too much memory), "CE" (did not compile) or "not run". `cases_run` counts the cases up to and
    including the first failure. `case` is the failing case, shrunk, `expected` its answer, and
    `actual` what the solution printed or returned, or its error. `mistake` is the first of
    `mistakes`, or None.

    >>> report = check(lambda n, apples, turns: n)
    >>> report.passed, report.verdict, report.cases_run, report.mistake
    (False, 'WA', 1, 'never-turns')
    """

    __module__ = "snake_dummy"

    @property
    def passed(self) -> bool:
        """Whether the solution answered every case correctly."""
        return self.verdict == "AC"

    @property
    def mistakes(self) -> tuple[str, ...]:
        """Every named mistake that applies. A habit comes first."""
        names = tuple(finding.name for finding in self._findings if isinstance(finding, Named))
        return names or ((self.mistake,) if self.mistake else ())

    @property
    def second(self) -> int | None:
        """The first second of `case` at which its snake differs in head, length or being alive."""
        return part.second if (part := Narrative(self).divergence) else None

    @property
    def line(self) -> int | None:
        """The line of an exception, of a sanitizer's finding on `case`, or that opens a file."""
        return Narrative(self).line()

    @property
    def clue(self) -> str | None:
        """What all the failing cases have in common, where nothing better is known."""
        return Narrative(self).clue()

    @property
    def warnings(self) -> tuple[str, ...]:
        """What else is worth knowing, also on a pass."""
        return tuple(Narrative(self).warnings())

    @property
    def fix(self) -> str | None:
        """A unified diff, for `patch`, after which the solution has passed. None if none
        was found.
        """
        return found.diff if (found := self._found(Fix)) else None

    def to_html(self) -> str:
        """Return one self-contained page: the explanation, both games, and the source."""
        return report_page(self)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the page to `path`. A suffix other than .html or .htm raises ValueError."""
        save_page(path, self.to_html())

    def __bool__(self) -> bool:
        return self.passed

    def __repr__(self) -> str:
        narrative = Narrative(self)
        names = ", ".join(self.mistakes)
        likely = f", {narrative.words('report.likely', name=names)}" if names else ""
        return f"<Report {self._whose()}{narrative.headline()}{likely}>"

    def __str__(self) -> str:
        whose = f"{self._name}\n" if self._name else ""
        return whose + report_text(Narrative(self), colour=False)

    def _whose(self) -> str:
        return f"{self._name}: " if self._name else ""

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        printer.text(str(self))

    def _repr_html_(self) -> str:
        return report_html(Narrative(self), "notebook", self._name)

    def __reduce__(self) -> tuple[Any, ...]:
        values = {field.name: getattr(self, field.name) for field in fields(self)}
        values["_findings"] = tuple((each.kind, dict(vars(each))) for each in self._findings)
        return Report, tuple(values.values())


def report_page(
    report: Report, name: str = "", score: str = "", tried: CasesTried | None = None
) -> str:
    narrative = Narrative(report, tried.rows[report.cases_run - 1][0] if tried else "")
    name = name or report._name
    title = " - ".join(filter(None, [name, narrative.headline(), ", ".join(report.mistakes)]))
    return document(title, report_html(narrative, "report", name, score, tried), report._lang)


def report_json(report: Report) -> dict[str, Any]:
    values = {field: getattr(report, field) for field in JSON_FIELDS}
    explanation = report_text(Narrative(report), colour=False)
    return values | {"case": report.case and report.case.to_dict(), "explanation": explanation}
