"""The rows of the sheets: one for each solution, and one for each student."""

from collections.abc import Hashable, Mapping
from typing import Any, NamedTuple

from snake_dummy._check.grading.classroom.class_list import ClassList, Enrolled
from snake_dummy._check.report.data import NOT_RUN
from snake_dummy._check.report.findings import LogicPassed, NotCompiled
from snake_dummy._check.report.narrative import Narrative
from snake_dummy._check.report.report import Report
from snake_dummy._support.messages import printable
from snake_dummy._words import Words

MISSING = "missing"
SEVERAL = "several"


class Grade(NamedTuple):
    solution: Hashable
    verdict: str
    passed: int | None
    cases: int
    mistakes: str = ""
    line: int | None = None
    skipped: int = 0
    logic_passed: int | None = None
    note: str = ""
    student: Hashable = None
    subtasks: str = ""
    score: int | None = None
    late: bool | None = None

    @property
    def was_run(self) -> bool:
        return self.verdict not in (NOT_RUN, MISSING, SEVERAL)

    @property
    def fails_only_by_a_habit(self) -> bool:
        return self.verdict != "AC" and self.logic_passed == self.cases


class Standing(NamedTuple):
    """A student, with the grade that counts and those of any other solutions."""

    enrolled: Enrolled
    counted: Grade
    others: list[Grade]

    @property
    def label(self) -> str:
        return printable(self.enrolled.label)


def grade_of(
    name: Hashable,
    whose: Enrolled,
    report: Report,
    marks: list[Any],
    subtasks: Mapping[str, list[int]],
) -> Grade:
    """Makes a solution's row. `subtasks` has the positions of each one's cases."""
    cases = sum(map(len, subtasks.values()))
    passed = sum(mark[0] == "AC" for mark in marks)
    note = Narrative(report).note()
    if report.verdict == NOT_RUN:
        note = Words(report._lang)("grades.not_run_because", why=note)
    logic = report._found(LogicPassed)
    logic_passed = logic.count if logic else passed if report.passed else None
    error = report._found(NotCompiled)
    names = logic.subtasks if logic else None
    if logic_passed == cases:
        names = tuple(subtasks)
    elif error and not logic:
        names = ()
    elif names is None and logic_passed == passed and len(marks) == cases:
        names = tuple(n for n in subtasks if all(marks[at][0] == "AC" for at in subtasks[n]))
    return Grade(
        solution=name,
        verdict=report.verdict,
        passed=passed,
        cases=cases,
        mistakes=", ".join(report.mistakes),
        line=report.line or (error.line if error else None),
        skipped=cases - len(marks) if report._has_run else 0,
        logic_passed=logic_passed,
        note=note,
        student=whose.student,
        subtasks=", ".join(names or ()),
        score=None if names is None else len(names),
        late=whose.is_late,
    )


def standing_of(
    student: Enrolled,
    grades: Mapping[Hashable, Grade],
    class_list: ClassList,
    cases: int,
    words: Words,
) -> Standing:
    own = sorted((grades[name] for name in student.solutions), key=_merit, reverse=True)
    nothing = Grade(None, MISSING, 0, cases, student=student.student, late=student.is_late)
    if unreached := [grade for grade in own if grade.solution in class_list.unreached]:
        counted = unreached[0]  # which may have been the best
    elif len(own) > 1 and not class_list.pick:
        note = words("grades.several_note", count=len(own))
        counted = nothing._replace(verdict=SEVERAL, passed=None, note=note)
    elif own:
        counted = own[0]
    elif student.disputed:
        note = words("grades.disputed", paths=printable(", ".join(student.disputed)))
        counted = nothing._replace(verdict=NOT_RUN, note=words("grades.not_run_because", why=note))
    else:
        counted = nothing._replace(score=0)
    return Standing(student, counted, [grade for grade in own if grade is not counted])


def _merit(grade: Grade) -> tuple[object, ...]:
    """A score that is not known comes before one of 0."""
    by_score = grade.score or 0, grade.was_run, grade.score is None
    return grade.verdict == "AC", *by_score, grade.logic_passed or grade.passed
