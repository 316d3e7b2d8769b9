"""`snake-dummy run`: one solution on the user's own cases, and on no others."""

import sys
from dataclasses import replace
from pathlib import Path
from typing import Any

from snake_dummy._batch.batch import cases_with_places
from snake_dummy._batch.sources.files import FileReader
from snake_dummy._check.report.html import CasesTried
from snake_dummy._check.session import Result, examine, settings, with_private_paths
from snake_dummy._cli import console
from snake_dummy._cli.check import Printer
from snake_dummy._cli.inputs import STANDARD_INPUT, batches_of
from snake_dummy._draw.text_layout import text_table, wrapped
from snake_dummy._native import Case
from snake_dummy._support.messages import escaped, tell
from snake_dummy._support.saving import require_folder
from snake_dummy._words import Words

SHOWN_OUTPUT = 30  # characters in the table. The report has more

Placed = list[tuple[Case, str]]  # each case with its source


def run(
    solution: str,
    paths: list[str],
    *,
    folder: str | None = None,
    encoding: str | None = None,
    **given: Any,
) -> int:
    options = replace(
        with_private_paths(settings(**given), folder, *paths),
        every_case=True,
        only_given_cases=True,
    )
    words = Words(options.lang)
    if folder is not None:
        require_folder(Path(folder))
    if not paths and sys.stdin.isatty():
        tell(words("command.type_a_case"))
    batches = batches_of(console.expanded(paths) or [STANDARD_INPUT], FileReader(encoding=encoding))
    placed = list(cases_with_places(batches))
    console.treat_signals_as_ctrl_c()
    printer = Printer({solution: solution}, False, folder, options.lang)

    def finished(name: Any, result: Result) -> None:
        if result.marks:
            console.print_if_read(_as_text(placed, result, words))
        printer.tried = _for_the_page(placed, result, words) if result.marks else None
        printer.finished(name, result)

    examine({solution: solution}, [case for case, _ in placed], options, finished)
    return printer.status


def _rows(placed: Placed, result: Result, words: Words) -> list[list[str]]:
    """The head, and a row for each case."""
    rows = [[words(f"column.{name}") for name in ("case", "verdict", "expected", "printed")]]
    for at, (case, place) in enumerate(placed):
        verdict, printed = (
            result.marks[at][:2] if at < len(result.marks) else (words("command.skipped"), "")
        )
        shown = " ".join((printed or "").split())
        shown = escaped(shown if len(shown) <= SHOWN_OUTPUT else f"...{shown[-SHOWN_OUTPUT:]}")
        rows.append([place, verdict, str(case.outcome().time), shown])
    return rows


def _about_the_limits(placed: Placed, words: Words) -> list[str]:
    beyond = [place for case, place in placed if not case.within_contest_limits]
    return [words("command.beyond_limits", count=len(beyond), place=beyond[0])] if beyond else []


def _as_text(placed: Placed, result: Result, words: Words) -> str:
    lines = text_table(_rows(placed, result, words), right=(2,))
    lines += [wrapped(sentence, "", "") for sentence in _about_the_limits(placed, words)]
    return "\n".join([*lines, ""])


def _for_the_page(placed: Placed, result: Result, words: Words) -> CasesTried:
    head, *rows = _rows(placed, result, words)
    for row, (case, _) in zip(rows, placed, strict=True):
        row.append("" if case.within_contest_limits else words("command.is_beyond_limits"))
    failed = [at for at, mark in enumerate(result.marks) if mark.verdict != "AC"]
    said = [words("command.failed", failed=len(failed), count=len(placed))] if failed else []
    said += [*_about_the_limits(placed, words), words("command.only_these_cases")]
    if all(case.within_contest_limits for case, _ in placed):  # `check` refuses any other
        said[-1] += " " + words("command.try_check")
    return CasesTried([*head, ""], rows, failed, said)
