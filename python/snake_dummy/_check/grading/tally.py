"""Which of a class's students fail in each way. Every failure is counted."""

from collections import defaultdict
from collections.abc import Hashable, Mapping
from typing import NamedTuple

from snake_dummy._check.grading.rows import Standing
from snake_dummy._check.report.narrative import Narrative
from snake_dummy._check.report.report import Report
from snake_dummy._words import Words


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
