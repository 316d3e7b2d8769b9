"""`grade`."""

from __future__ import annotations

import os
import warnings
from collections import Counter
from collections.abc import Hashable, Iterable, Mapping
from contextlib import ExitStack
from dataclasses import replace
from typing import Any, TypeAlias

from snake_dummy._check.report.grades import Grades
from snake_dummy._check.session import Result, Settings, examine, hiding, settings
from snake_dummy._check.solution import Solution
from snake_dummy._check.submissions import Submissions, named
from snake_dummy._check.suite import OwnCases, own_cases, suite
from snake_dummy._native import Case
from snake_dummy._words import Words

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
) -> Grades:
    """Run every solution on every case, and return their Grades.

    `solutions` is a mapping or a pandas Series from names to anything that `check` takes, an
    iterable of such, or a folder or a zip, searched to any depth. Each gets exactly `cases` if
    given, and else `suite(count)`. One that cannot be run stops no other: it gets "CE", is
    shown as "not run", and is warned of.
    `explain=False` neither shrinks nor explains a failure. Where the system has no sandbox, it
    raises OSError unless `sandbox=False`. The other options are those of `check`.

    >>> grades = grade({"kim": simulate, "lee": Source("print(9)")}, count=3, explain=False)
    >>> [report.verdict for report in grades.values()]
    ['AC', 'WA']
    """
    options = settings(count, seed, timeout, memory, lang, workers, progress, sandbox)
    with ExitStack() as cleanup:
        grading = Grading(named(solutions, cleanup), cases, replace(options, explain=bool(explain)))
        grading.run()
    for warning in grading.warnings():
        warnings.warn(warning, stacklevel=2)
    return grading.grades()


grade.__module__ = "snake_dummy"


class Grading:
    """If `run` is interrupted, `grades` still has the solutions that were finished."""

    def __init__(self, submissions: Submissions, cases: OwnCases | None, options: Settings) -> None:
        self._solutions, self._files, folders = submissions
        self._options = replace(
            hiding(options, cases, *folders), every_case=True, is_a_grading=True
        )
        self._cases: list[Case] = (
            suite(options.count, seed=options.seed) if cases is None else own_cases(cases)
        )
        if not self._cases:
            raise ValueError("cases: there is none to grade on")
        self._results: dict[Hashable, Result] = {}

    def run(self) -> None:
        examine(self._solutions, self._cases, self._options, self._results.__setitem__)

    def grades(self) -> Grades:
        done = [(name, self._results[name]) for name in self._solutions if name in self._results]
        rows = [(name, result.report, list(map(tuple, result.marks))) for name, result in done]
        words = Words(self._options.lang)
        files = [(use.path, use.says(words)) for use in self._files]
        return Grades(self._cases, rows, words.lang, files)

    def warnings(self) -> list[str]:
        """One for each reason why solutions were not run."""
        reasons = Counter(result.report.actual for result in self._results.values() if result.error)
        words = Words(self._options.lang)
        return [words("grades.warning", count=count, why=why) for why, count in reasons.items()]
