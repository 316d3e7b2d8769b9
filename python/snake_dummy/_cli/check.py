"""`snake-dummy check`: a report for one solution, and a table or JSON Lines for several."""

import json
import os
import shlex
import sys
import threading
from collections.abc import Hashable, Iterable
from contextlib import ExitStack
from itertools import count
from pathlib import Path
from typing import Any

from snake_dummy._batch.sources.folders import holds_cases
from snake_dummy._check import languages
from snake_dummy._check.cases.suite import after_own, own_cases
from snake_dummy._check.grading.submissions import (
    NOTHING_TOLD,
    ClassOptions,
    Submissions,
    is_folder,
    named,
)
from snake_dummy._check.languages.building import CannotRun
from snake_dummy._check.report.html import CasesTried
from snake_dummy._check.report.narrative import Narrative
from snake_dummy._check.report.report import Report, report_json, report_page
from snake_dummy._check.report.text import report_text
from snake_dummy._check.session import Result, examine, settings, with_private_paths
from snake_dummy._check.solution.loading import ShellLine
from snake_dummy._cli import console
from snake_dummy._draw.text_layout import padded, width
from snake_dummy._support.messages import describe, printable, tell
from snake_dummy._support.progress import above_the_bar
from snake_dummy._support.saving import judge_files, require_folder, save_new
from snake_dummy._words import Words

HEADS = ("solution", "verdict", "cases", "likely")


def run(
    solutions: list[str],
    *,
    commands: list[str] | None = None,
    cases_folder: str | None = None,
    as_json: bool = False,
    folder: str | None = None,
    encoding: str | None = None,
    **given: Any,
) -> int:
    options = settings(progress=sys.stderr.isatty(), **given)
    own = [] if cases_folder is None else own_cases(cases_folder, encoding)
    if folder is not None:
        require_folder(Path(folder))
    _point_to_run(solutions)
    with ExitStack() as cleanup:
        submissions = gathered(solutions, commands, cleanup, [cases_folder, folder])
        submissions.tell_what_was_passed_over(Words(options.lang))
        found = submissions.solutions
        options = with_private_paths(options, cases_folder, folder, *submissions.folders)
        # A folder with no solution in it is a missing student only to `grade`.
        entries = {name: entry for name, entry in found.items() if not isinstance(entry, CannotRun)}
        if not entries:
            name, why = next(iter(found.items()))
            raise ValueError(f"there is nothing to check: {printable(str(name))}: {why}")
        console.treat_signals_as_ctrl_c()
        printer = Printer(entries, as_json, folder, options.lang)
        try:
            examine(entries, after_own(own, options.count, options.seed), options, printer.finished)
        except KeyboardInterrupt:
            printer.show_the_rest()
            raise
    if folder is not None and printer.status == 0:
        tell(Words(options.lang)("command.nothing_to_save", folder=printable(folder)))
    return printer.status


def _point_to_run(paths: list[str]) -> None:
    for path in filter(os.path.isfile, paths):
        if holds_cases(path) and not languages.with_suffix(Path(path).suffix):
            solution = next((other for other in paths if other != path), "SOLUTION")
            raise ValueError(
                f"{path} holds a case, not a solution. To see a solution on it, use: "
                + shlex.join(["snake-dummy", "run", solution, path])
            )
    # It is not read, since it may be meant for a loop in the shell that is calling us.
    if console.has_waiting_input():
        tell("snake-dummy: check does not read standard input. To try a case, use: snake-dummy run")


def gathered(
    paths: list[str],
    commands: list[str] | None,
    cleanup: ExitStack,
    teachers: Iterable[str | None],
    told: ClassOptions = NOTHING_TOLD,
) -> Submissions:
    paths = console.expanded(paths)
    given = paths[0] if len(paths) == 1 and is_folder(paths[0]) else paths
    found = named(given, cleanup, told, teachers)
    found = found.with_more({line: ShellLine(line) for line in commands or []})
    if not found.solutions:
        raise ValueError("name a solution or a folder, or give a command with -c")
    return found


class Printer:
    """Shows and saves the results in the order given, each as soon as its turn has come."""

    def __init__(
        self, entries: dict[Hashable, Any], as_json: bool, folder: str | None, lang: str
    ) -> None:
        self.status = 0
        self.tried: CasesTried | None = None  # `run` lists them on the page, and saves a pass too
        self._words = Words(lang)
        self._entries = entries
        self._as_json = as_json
        self._folder = folder
        self._waiting = list(entries)
        self._lock = threading.Lock()
        self._results: dict[Hashable, Result] = {}
        self._has_a_head = False
        self._as_table = len(entries) > 1 and not as_json
        self._width = max(
            width(printable(str(name))) for name in [self._words("column.solution"), *entries]
        )

    def finished(self, name: Hashable, result: Result) -> None:
        with self._lock, above_the_bar():
            self._results[name] = result
            while self._waiting and self._waiting[0] in self._results:
                self._show(self._waiting.pop(0))

    def show_the_rest(self) -> None:
        for name in filter(self._results.__contains__, self._waiting):
            self._show(name)

    def _show(self, name: Hashable) -> None:
        (report, _, error) = self._results.pop(name)
        shown = printable(str(name))
        page = None
        if self._folder is not None and not error and (self.tried or not report):
            stem = "command" if isinstance(self._entries[name], ShellLine) else Path(str(name)).stem
            try:
                page = _save(Path(self._folder), stem, report, shown, self.tried)
            except OSError as failure:
                self.status = console.BAD_INPUT
                console.complain(failure)
        if self._as_json:
            fields = {"error": describe(error)} if error else report_json(report)
            console.print_if_read(json.dumps({"solution": shown} | fields))
        elif self._as_table:
            if not self._has_a_head:
                self._has_a_head = True
                self._row(*(self._words(f"column.{head}") for head in HEADS))
            verdict, cases = (
                (self._words("grades.not_run"), "")
                if error
                else (report.verdict, str(report.cases_run))
            )
            self._row(shown, verdict, cases, ", ".join(report.mistakes))
        elif not error:
            console.print_if_read(report_text(Narrative(report), console.wants_colour()))
        if error:
            console.complain(ValueError(report.actual))
        if page:
            files = {"case": printable(str(page.with_suffix(".in"))), "page": printable(str(page))}
            key = "command.saved_case" if report.case else "command.saved_page"
            tell(f"{shown}: {self._words(key, **files)}")
        if error:
            self.status = console.BAD_INPUT
        elif not report:
            self.status = max(self.status, console.FAILED)

    def _row(self, name: str, verdict: str, cases: str, mistakes: str) -> None:
        cells = (
            padded(name, self._width),
            padded(verdict, 7),
            padded(cases, 5, right=True),
            mistakes,
        )
        console.print_if_read("  ".join(cells).rstrip())


def _save(folder: Path, stem: str, report: Report, solution: str, tried: CasesTried | None) -> Path:
    """Under a name that is still free, as a class hands in many files called Main.java."""
    names = (f"{stem}-{number}" if number > 1 else stem for number in count(1))
    suffixes = ".in", ".out", ".html"
    name = next(n for n in names if not any(os.path.lexists(folder / (n + s)) for s in suffixes))
    page = {f"{name}.html": report_page(report, solution, tried=tried)}
    save_new(folder, (judge_files(name, report.case) if report.case else {}) | page)
    return folder / f"{name}.html"
