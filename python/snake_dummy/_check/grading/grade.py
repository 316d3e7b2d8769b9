"""`grade`."""

from __future__ import annotations

import os
import warnings
from collections import Counter
from collections.abc import Hashable, Iterable, Mapping, Sequence
from contextlib import ExitStack
from dataclasses import replace
from typing import Any, Literal, TypeAlias

from snake_dummy._check.cases.suite import OwnCases, own_cases, suite
from snake_dummy._check.grading.classroom.own_files import FileUse
from snake_dummy._check.grading.grades import Grades
from snake_dummy._check.grading.submissions import Submissions, class_options, named
from snake_dummy._check.report.data import NOT_RUN
from snake_dummy._check.report.findings import NotRun
from snake_dummy._check.report.report import Report
from snake_dummy._check.session import Result, Settings, examine, settings, with_private_paths
from snake_dummy._check.solution.loading import Solution
from snake_dummy._native import VERSION, Case
from snake_dummy._support.interrupts import HeldInterrupts
from snake_dummy._support.progress import ipython_shell, is_in_a_notebook
from snake_dummy._words import Words

Solutions: TypeAlias = Mapping[Any, Solution] | Iterable[Solution] | str | os.PathLike[str]

NOTEBOOK_VARIABLE = "stopped_grades"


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
    key: str | Sequence[str] | None = None,
    sections: bool = False,
    pick: Literal["best"] | None = None,
    encoding: str | None = None,
) -> Grades:
    """Run every solution on every case, and return their Grades.

    `solutions` is a mapping or a pandas Series from names to anything that `check` takes, an
    iterable of such, or a folder or a zip, searched to any depth. Each gets exactly `cases` if
    given, and else `suite(count)`. One that cannot be run stops no other, and gets "not run".

    A student is a folder, a zip or a file at the top of the class, or the files with one platform's
    prefix. With `sections=True`, each folder at the top is a class. `roster` is a table's file
    in `encoding`, or a DataFrame. One of its columns must equal the students' names or ids, or else
    `key` names the column, or several, whose values stand in the paths. A student with several
    solutions gets no mark unless `pick="best"`. After an interrupt, the KeyboardInterrupt has
    `grades`.

    `explain=False` neither shrinks nor explains a failure. Where the system has no sandbox, it
    raises OSError unless `sandbox=False`. The other options are those of `check`.

    >>> grades = grade({"kim": simulate, "lee": Source("print(9)")}, count=3, explain=False)
    >>> [report.verdict for report in grades.values()]
    ['AC', 'WA']
    """
    grades = None
    try:
        with HeldInterrupts() as interrupts, ExitStack() as cleanup:
            options = settings(count, seed, timeout, memory, lang, workers, progress, sandbox)
            options = replace(with_private_paths(options, cases, roster), explain=bool(explain))
            # A notebook's table says all that is told here, and its standard error is a red box.
            is_shown = is_in_a_notebook()
            with interrupts.let_through():
                told = class_options(roster, key, sections, encoding)
                submissions = named(solutions, cleanup, told, teachers=[cases, roster])
                grading = Grading(submissions, cases, options, pick)
            if not is_shown:
                submissions.tell_what_was_passed_over(Words(lang))
            try:
                grading.run()
            finally:
                grades = grading.grades()
    except KeyboardInterrupt as interrupt:
        _keep(grades, interrupt, lang)
        raise
    for warning in () if is_shown else grading.warnings():
        warnings.warn(warning, stacklevel=2)
    return grades


grade.__module__ = "snake_dummy"


def _keep(grades: Grades | None, interrupt: KeyboardInterrupt, lang: str) -> None:
    """Puts them where the user can reach them. A notebook forgets an error at the next one."""
    vars(interrupt)["grades"] = Grades([], [], lang) if grades is None else grades
    if grades is not None:
        if shell := ipython_shell():
            shell.push({NOTEBOOK_VARIABLE: grades})
        where = "kept_in_a_variable" if shell else "kept_in_the_error"
        interrupt.add_note(Words(lang)(f"grades.{where}", name=NOTEBOOK_VARIABLE))


class Grading:
    """One call of `grade`. If `run` is interrupted, `grades` still has a row for every student."""

    def __init__(
        self,
        submissions: Submissions,
        cases: OwnCases | None,
        options: Settings,
        pick: str | None,
        encoding: str | None = None,
    ) -> None:
        if pick not in (None, "best"):
            raise ValueError(f'pick: use "best" or None, not {pick!r}')
        self._solutions, class_list, self._files, folders = submissions
        self._class_list = class_list._replace(pick=pick)
        self._options = replace(
            with_private_paths(options, *folders), every_case=True, is_a_grading=True
        )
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

    @property
    def has_begun(self) -> bool:
        return bool(self._results)

    def grades(self) -> Grades:
        words = Words(self._options.lang)
        why = words("grades.unfinished")
        stopped = Report(NOT_RUN, 0, actual=why, _findings=(NotRun(),), _lang=words.lang)
        names = dict.fromkeys(name for each in self._class_list.students for name in each.solutions)
        results = {name: self._results.get(name, Result(stopped, [])) for name in names}
        rows = [(name, each.report, list(map(tuple, each.marks))) for name, each in results.items()]
        files = [(use.path, self._what_became_of(use, words)) for use in self._files]
        class_list = self._class_list._replace(
            unreached=tuple(n for n in names if n not in self._results)
        )
        return Grades(self._cases, rows, words.lang, files, class_list.plain(), self._method)

    def _what_became_of(self, use: FileUse, words: Words) -> str:
        result = self._results.get(use.path)
        if use.key != "file.graded" or (result and not result.error):
            return use.render(words)
        why = result.report.actual if result else words("grades.unfinished")
        return words("grades.not_run_because", why=why)

    def warnings(self) -> list[str]:
        """One for each reason why solutions were not run."""
        reasons = Counter(result.report.actual for result in self._results.values() if result.error)
        words = Words(self._options.lang)
        return [words("grades.warning", count=count, why=why) for why, count in reasons.items()]
