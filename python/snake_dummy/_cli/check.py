"""`snake-dummy check`: a report for one solution, and a table or JSON Lines for several."""

import json
import os
import sys
import threading
from collections.abc import Hashable
from itertools import count
from pathlib import Path
from typing import Any

from snake_dummy._check.report.account import Account
from snake_dummy._check.report.report import Report, report_json, report_page
from snake_dummy._check.report.report_text import report_text
from snake_dummy._check.session import Result, examine, settings
from snake_dummy._check.solution import ShellLine
from snake_dummy._check.submissions import named
from snake_dummy._check.suite import after_own, own_cases
from snake_dummy._cli import console
from snake_dummy._cli.judge_files import judge_files
from snake_dummy._draw.columns import padded, width
from snake_dummy._messages import describe, printable, tell
from snake_dummy._saving import require_folder, save_new
from snake_dummy._work import above_the_bar


def run(
    solutions: list[str],
    *,
    commands: list[str] | None = None,
    cases_folder: str | None = None,
    as_json: bool = False,
    folder: str | None = None,
    **given: Any,
) -> int:
    options = settings(progress=sys.stderr.isatty(), **given)
    own = [] if cases_folder is None else own_cases(cases_folder)
    if folder is not None:
        require_folder(Path(folder))
    entries = gathered(solutions, commands)
    console.treat_signals_as_ctrl_c()
    printer = Printer(entries, as_json, folder)
    try:
        examine(entries, after_own(own, options.count, options.seed), options, printer.finished)
    except KeyboardInterrupt:
        printer.show_the_rest()
        raise
    return printer.status


def gathered(paths: list[str], commands: list[str] | None) -> dict[Hashable, Any]:
    paths = console.expanded(paths)
    entries = named(paths[0] if len(paths) == 1 and os.path.isdir(paths[0]) else paths)
    entries |= {line: ShellLine(line) for line in commands or []}
    if not entries:
        raise ValueError("name a solution or a folder, or give a command with -c")
    return entries


class Printer:
    """Shows and saves the results in the order given, each as soon as its turn has come."""

    def __init__(self, entries: dict[Hashable, Any], as_json: bool, folder: str | None) -> None:
        self.status = 0
        self._entries, self._as_json, self._folder = entries, as_json, folder
        self._waiting, self._lock = list(entries), threading.Lock()
        self._results: dict[Hashable, Result] = {}
        self._as_table = len(entries) > 1 and not as_json
        self._width = max(width(printable(str(name))) for name in ["solution", *entries])
        if self._as_table:
            self._row("solution", "verdict  cases  likely mistake")

    def finished(self, name: Hashable, result: Result) -> None:
        with self._lock, above_the_bar():
            self._results[name] = result
            while self._waiting and self._waiting[0] in self._results:
                self._show(self._waiting.pop(0))

    def show_the_rest(self) -> None:
        for name in filter(self._results.__contains__, self._waiting):
            self._show(name)

    def _show(self, name: Hashable) -> None:
        (report, _, error), shown = self._results.pop(name), printable(str(name))
        page = None
        if self._folder is not None and report.case is not None:
            stem = "command" if isinstance(self._entries[name], ShellLine) else Path(str(name)).stem
            try:
                page = _save(Path(self._folder), stem, report, shown)
            except OSError as failure:
                self.status = console.BAD_INPUT
                console.complain(failure)
        if self._as_json:
            fields = {"error": describe(error)} if error else report_json(report)
            console.print_if_read(json.dumps({"solution": shown} | fields))
        elif self._as_table:
            row = f"{report.verdict:7}  {report.cases_run:5}  {', '.join(report.mistakes)}"
            self._row(shown, "error" if error else row)
        elif not error:
            console.print_if_read(report_text(Account(report), console.wants_colour()))
        if error:
            console.complain(error)
        if page:
            case = printable(str(page.with_suffix(".in")))
            tell(f"{shown}: saved {case} and .out; open {printable(str(page))}")
        self.status = max(
            self.status, console.BAD_INPUT if error else console.FAILED * (not report)
        )

    def _row(self, name: str, rest: str) -> None:
        console.print_if_read(f"{padded(name, self._width)}  {rest}".rstrip())


def _save(folder: Path, stem: str, report: Report, solution: str) -> Path:
    """Under a name that is still free, as a class hands in many files called Main.java."""
    assert report.case
    names = (f"{stem}-{number}" if number > 1 else stem for number in count(1))
    suffixes = ".in", ".out", ".html"
    name = next(n for n in names if not any(os.path.lexists(folder / (n + s)) for s in suffixes))
    page = {f"{name}.html": report_page(report, solution)}
    save_new(folder, judge_files(name, report.case) | page)
    return folder / f"{name}.html"
