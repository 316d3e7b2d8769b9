"""The sheet of a class: what it says, and how it looks in a terminal. Its page is a template."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Mapping
from typing import Any, NamedTuple

from snake_dummy._check.grading.classroom.class_list import ClassList
from snake_dummy._check.grading.classroom.listing import common_folder
from snake_dummy._check.grading.rows import MISSING, SEVERAL, Grade, Standing
from snake_dummy._check.report.data import NOT_RUN
from snake_dummy._check.report.narrative import Narrative
from snake_dummy._check.report.report import Report
from snake_dummy._draw.text_layout import text_table, wrapped
from snake_dummy._support.messages import printable
from snake_dummy._words import Words


class GradeSheet:
    def __init__(
        self,
        rows: list[Standing],
        reports: Mapping[Hashable, Report],
        class_list: ClassList,
        cases: int,
        subtasks: list[str],
        words: Words,
    ) -> None:
        self.rows = rows
        self.subtasks = subtasks
        self._solutions = len(reports)
        self._class_list = class_list
        self._cases = cases
        self._words = words
        self._students = [row for row in rows if not row.enrolled.is_unmatched]
        self.run = [row.counted for row in self._students if row.counted.was_run]
        self.passed = sum(row.verdict == "AC" for row in self.run)
        self.tally = tally(rows, reports, words)
        # Solutions that were given by name are counted as solutions.
        self.is_a_class = bool(class_list.found_as)
        self.unit = "students" if self.is_a_class else "solutions"
        self.wrapper = common_folder([printable(str(name)) for name in reports])

    def stopped(self) -> str:
        if not (left := len(self._class_list.unreached)):
            return ""
        return self._words("grades.stopped", done=self._solutions - left, count=self._solutions)

    def how_found(self) -> str:
        words = self._words
        count = len(self._students)
        if self._class_list.key:
            return words("found.by_roster", count=count, column=printable(self._class_list.key))
        ways = words("found.or").join(words(f"found.{way}") for way in self._class_list.found_as)
        return words("found.by_layout", count=count, ways=ways) if ways else ""

    def summary(self) -> str:
        words = self._words
        verdicts = Counter(row.counted.verdict for row in self._students)
        counts = {
            "more_but_for_a_habit": sum(row.fails_only_by_a_habit for row in self.run),
            "others_not_run": verdicts[NOT_RUN],
            "others_missing": verdicts[MISSING],
            "others_several": verdicts[SEVERAL],
            "unmatched": len(self.rows) - len(self._students),
        }
        passed = {"passed": self.passed, "count": len(self.run), "cases": self._cases}
        said = [words(f"grades.{self.unit}_passed", **passed)]
        said += [words(f"grades.{key}", count=count) for key, count in counts.items() if count]
        if 2 * verdicts[SEVERAL] > len(self._students):
            said.append(words("grades.may_be_sections"))
        return " ".join(said)

    def legend(self) -> list[str]:
        grades = [grade for row in self.rows for grade in (row.counted, *row.others)]
        verdicts = sorted({grade.verdict for grade in grades if grade.was_run})
        said = [f"{verdict}: {self._words(f'verdict.{verdict}')}." for verdict in verdicts]
        said += [self._words("grades.legend"), self._words("grades.subtasks_mean")]
        if any(grade.fails_only_by_a_habit for grade in grades):
            said.append(self._words("grades.habit_means"))
        return said

    def verdict(self, row: Grade) -> str:
        keys = {NOT_RUN: "grades.not_run", MISSING: "grades.missing", SEVERAL: "grades.several"}
        return self._words(keys[row.verdict]) if row.verdict in keys else row.verdict

    def cases_passed(self, row: Grade) -> str:
        if not row.was_run:
            return ""
        skipped = f" ({self._words('grades.skipped', count=row.skipped)})" if row.skipped else ""
        return f"{row.passed}/{row.cases}{skipped}"

    def score(self, row: Grade) -> str:
        return f"{row.score}/{len(self.subtasks)}" if row.was_run and row.score is not None else ""

    def name(self, row: Grade) -> str:
        return "" if row.solution is None else printable(str(row.solution))

    def text(self) -> str:
        words = self._words
        lines = [wrapped(said, "", "") for said in (self.stopped(), self.how_found()) if said]
        lines += [*[""] * bool(lines), *self._table(), "", wrapped(self.summary(), "", "")]
        reasons = Counter(row.counted.note for row in self.rows if row.counted.verdict == NOT_RUN)
        lines += [wrapped(why, f"  {count}  ", "     ") for why, count in reasons.items()]
        if self.tally:
            lines.append(f"{words(f'grades.{self.unit}_by_mistake')}:")
            digits = max(len(str(len(row.students))) for row in self.tally)
            for students, label, meaning in self.tally:
                said = f"{label}: {meaning}" if label == words("grades.same_clue") else label
                lines.append(wrapped(said, f"  {len(students):{digits}}  ", " " * (digits + 4)))
        return "\n".join(lines)

    def _table(self) -> list[str]:
        """A student's further solutions stand below the one that counts."""
        columns = ["verdict", "passed", "score", "mistakes", "line"]
        columns = ["student", *columns, "solution"] if self.is_a_class else ["solution", *columns]
        table = [[self._words(f"column.{name}") for name in columns]]
        for row in self.rows:
            for grade in row.counted, *row.others:
                label = row.label if grade is row.counted else ""
                marks = self.verdict(grade), self.cases_passed(grade), self.score(grade)
                cells = [label, *marks, grade.mistakes, str(grade.line or ""), self.name(grade)]
                table.append(cells[: len(columns)])
        return text_table(table, right=(2, 3, 5))


def how_it_was_graded(method: Mapping[str, Any], cases: int, words: Words) -> str:
    """Tells the version, cases and limits, if known, so that a late student can be graded alike."""
    if not method:
        return ""
    shown = {name: printable(str(value)) for name, value in method.items()}
    which = "suite" if method["cases"] is None else "own_cases"
    keys = [which, "limits", "confined" if method["is_confined"] else "not_confined"]
    values = shown | {"timeout": method["timeout"], "count": cases}
    return " ".join(words(f"method.{key}", **values) for key in keys)


class Tallied(NamedTuple):
    students: list[Standing]
    label: str
    meaning: str


def tally(
    students: list[Standing], reports: Mapping[Hashable, Report], words: Words
) -> list[Tallied]:
    """Named mistakes and shared clues, the commonest first; and then the rest, by verdict."""
    by_name: dict[str, list[Standing]] = defaultdict(list)
    by_clue: dict[str | None, list[Standing]] = defaultdict(list)
    for student in students:
        if student.counted.was_run and not (report := reports[student.counted.solution]).passed:
            for name in report.mistakes:
                by_name[name].append(student)
            if not report.mistakes:
                by_clue[Narrative(report).clue_in_brief()].append(student)

    explained = [Tallied(some, name, words(f"does.{name}")) for name, some in by_name.items()]
    by_verdict: dict[str, list[Standing]] = defaultdict(list)
    for clue, some in by_clue.items():
        if clue and len(some) > 1:
            explained.append(Tallied(some, words("grades.same_clue"), clue))
        else:
            for student in some:
                by_verdict[student.counted.verdict].append(student)
    rest = [
        Tallied(some, words("grades.other", verdict=verdict), words(f"verdict.{verdict}"))
        for verdict, some in by_verdict.items()
    ]
    return [
        row for rows in (explained, rest) for row in sorted(rows, key=lambda r: -len(r.students))
    ]
