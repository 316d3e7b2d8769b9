"""How many of a class's solutions fail in each way. Every failure is counted."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from snake_dummy._check.findings import NotRun
from snake_dummy._check.report.narrative import Narrative
from snake_dummy._check.report.report import Report
from snake_dummy._words import Words


class Tallied(NamedTuple):
    solutions: int
    label: str
    meaning: str


def tally(reports: Iterable[Report], words: Words) -> list[Tallied]:
    """Named mistakes and shared clues, the commonest first; and then the rest, by verdict."""
    failed = [report for report in reports if not (report.passed or report._found(NotRun))]
    names = Counter(name for report in failed for name in report.mistakes)
    unnamed = [
        (report, Narrative(report).clue_in_brief()) for report in failed if not report.mistakes
    ]
    clues = Counter(clue for _, clue in unnamed)
    shared = {clue: count for clue, count in clues.items() if clue and count > 1}
    rest = Counter(report.verdict for report, clue in unnamed if clue not in shared)

    explained = [Tallied(count, name, words(f"does.{name}")) for name, count in names.items()]
    explained += [Tallied(count, words("grades.same_clue"), clue) for clue, count in shared.items()]
    explained.sort(key=lambda row: -row.solutions)
    return explained + [
        Tallied(count, words("grades.other", verdict=verdict), words(f"verdict.{verdict}"))
        for verdict, count in rest.most_common()
    ]
