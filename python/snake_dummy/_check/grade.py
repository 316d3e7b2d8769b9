"""`grade`."""

from __future__ import annotations

import os
import warnings
from collections import Counter
from collections.abc import Hashable, Iterable, Mapping
from contextlib import ExitStack
from dataclasses import replace
from typing import Any, TypeAlias

from snake_dummy._check.classroom.ledger import FileUse
from snake_dummy._check.classroom.roster_table import read_roster
from snake_dummy._check.report.grades import Grades
from snake_dummy._check.session import Result, Settings, examine, hiding, settings
from snake_dummy._check.solution import Solution
from snake_dummy._check.submissions import Submissions, named
from snake_dummy._check.suite import OwnCases, own_cases, suite
from snake_dummy._native import VERSION, Case
from snake_dummy._words import Words
from snake_dummy._work import is_in_a_notebook

Solutions: TypeAlias = Mapping[Any, Solution] | Iterable[Solution] | str | os.PathLike[str]


def grade(
    solutions: Solutions,
    *,
    cases: OwnCases | None = None,
    count: int = 200,
    seed: int = 0,
    timeout: float = 2.0,
    memory: int = 1024,
    explain: bool = True,
    lang: str = "en",
    workers: int = -1,
    progress: bool = False,
    sandbox: bool | None = None,
    roster: str | os.PathLike[str] | Any = None,
) -> Grades:
    """Run every solution on every case, and return their Grades.

    `solutions` is a mapping or a pandas Series from names to anything that `check` takes, an
    iterable of such, or a folder or a zip, searched to any depth. Each gets exactly `cases` if
    given, and else `suite(count)`. One that cannot be run stops no other, and gets "not run".
    `roster` is a CSV or TSV file or a DataFrame, with a column whose values stand in the files'
    paths. Without one, the layout says who the students are. After an interrupt, the
    KeyboardInterrupt's `grades` has the students that were finished.

    `explain=False` neither shrinks nor explains a failure. Where the system has no sandbox, it
    raises OSError unless `sandbox=False`. The other options are those of `check`.

    >>> grades = grade({"kim": simulate, "lee": Source("print(9)")}, count=3, explain=False)
    >>> [report.verdict for report in grades.values()]
    ['AC', 'WA']
    """
    options = settings(count, seed, timeout, memory, lang, workers, progress, sandbox)
    table = None if roster is None else read_roster(roster, None)
    is_shown = is_in_a_notebook()  # where the table says all this, and standard error is a red box
    with ExitStack() as cleanup:
        submissions = named(solutions, cleanup, table, teachers=[cases, roster])
        if not is_shown:
            submissions.tell_what_was_passed_over(Words(lang))
        options = replace(hiding(options, cases, roster), explain=bool(explain))
        grading = Grading(submissions, cases, options)
        try:
            grading.run()
        except KeyboardInterrupt as interrupt:
            vars(interrupt)["grades"] = grading.grades()
            interrupt.add_note(Words(lang)("grades.interrupted"))
            raise
    for warning in () if is_shown else grading.warnings():
        warnings.warn(warning, stacklevel=2)
    return grading.grades()


grade.__module__ = "snake_dummy"


class Grading:
    """If `run` is interrupted, `grades` still has the students that were finished."""

    def __init__(
        self,
        submissions: Submissions,
        cases: OwnCases | None,
        options: Settings,
        encoding: str | None = None,
    ) -> None:
        self._solutions, self._roll, self._files, folders = submissions
        self._options = replace(hiding(options, *folders), every_case=True, is_a_grading=True)
        self._cases: list[Case] = (
            suite(options.count, seed=options.seed) if cases is None else own_cases(cases, encoding)
        )
        if not self._cases:
            raise ValueError("cases: there is none to grade on")
        is_a_path = isinstance(cases, str | os.PathLike)
        self._method = {
            "version": VERSION,
            "cases": None if cases is None else str(cases) if is_a_path else "cases=",
            "seed": options.seed,
            "timeout": options.limits.seconds,
            "memory": options.limits.megabytes,
            "is_confined": options.sandbox is not False,
        }
        self._results: dict[Hashable, Result] = {}

    def run(self) -> None:
        examine(self._solutions, self._cases, self._options, self._results.__setitem__)

    def grades(self) -> Grades:
        results = self._results
        students = [each for each in self._roll.students if results.keys() >= {*each.solutions}]
        rows = [
            (name, results[name].report, list(map(tuple, results[name].marks)))
            for name in dict.fromkeys(name for each in students for name in each.solutions)
        ]
        words = Words(self._options.lang)
        files = [(use.path, self._what_became_of(use, words)) for use in self._files]
        roll = self._roll._replace(students=tuple(students))
        return Grades(self._cases, rows, words.lang, files, roll.plain(), self._method)

    def _what_became_of(self, use: FileUse, words: Words) -> str:
        result = self._results.get(use.path)
        if use.key != "file.graded" or (result and not result.error):
            return use.says(words)
        why = result.report.actual if result else words("grades.unfinished")
        return words("grades.not_run_because", why=why)

    def warnings(self) -> list[str]:
        """One for each reason why solutions were not run."""
        reasons = Counter(result.report.actual for result in self._results.values() if result.error)
        words = Words(self._options.lang)
        return [words("grades.warning", count=count, why=why) for why, count in reasons.items()]
