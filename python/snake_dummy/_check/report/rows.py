"""The rows of the sheets: one for each solution, and one for each student."""

from collections.abc import Hashable, Mapping
from typing import Any, NamedTuple

from snake_dummy._check.classroom.roll import Enrolled
from snake_dummy._check.findings import LogicPassed
from snake_dummy._check.report.data import NOT_RUN
from snake_dummy._check.report.narrative import Narrative
from snake_dummy._check.report.report import Report
from snake_dummy._messages import printable
from snake_dummy._words import Words

MISSING = "missing"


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
    student: Hashable

    @property
    def was_run(self) -> bool:
        return self.verdict not in (NOT_RUN, MISSING)

    @property
    def fails_only_by_a_habit(self) -> bool:
        return self.verdict != "AC" and self.logic_passed == self.cases


class Standing(NamedTuple):
    """A student, with the grade of the solution that passed most."""

    enrolled: Enrolled
    best: Grade
    others: list[Grade]

    @property
    def label(self) -> str:
        return printable(self.enrolled.label or str(self.enrolled.student))


def grade_of(
    name: Hashable, student: Hashable, report: Report, marks: list[Any], cases: int
) -> Grade:
    passed = sum(mark[0] == "AC" for mark in marks)
    note = Narrative(report).note()
    if report.verdict == NOT_RUN:
        note = Words(report._lang)("grades.not_run_because", why=note)
    logic = report._found(LogicPassed)
    return Grade(
        solution=name,
        verdict=report.verdict,
        passed=passed,
        cases=cases,
        mistakes=", ".join(report.mistakes),
        line=report.line,
        skipped=cases - len(marks) if report._has_run else 0,
        logic_passed=logic.count if logic else passed if report.passed else None,
        note=note,
        student=student,
    )


def standing_of(enrolled: Enrolled, grades: Mapping[Hashable, Grade], cases: int) -> Standing:
    nothing = Grade(None, MISSING, 0, cases, "", None, 0, None, "", enrolled.student)
    best, *others = sorted(
        [grades[name] for name in enrolled.solutions] or [nothing],
        key=lambda row: (row.passed, row.verdict == "AC", row.logic_passed or 0, row.was_run),
        reverse=True,
    )
    return Standing(enrolled, best, others)
