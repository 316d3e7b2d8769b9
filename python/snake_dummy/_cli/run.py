"""`snake-dummy run`: one solution on the user's own cases, and on no others."""

import sys
from dataclasses import replace
from pathlib import Path
from typing import Any

from snake_dummy._batch.files import with_sources
from snake_dummy._check.session import Result, examine, settings
from snake_dummy._cli import console
from snake_dummy._cli.check import Printer
from snake_dummy._cli.inputs import STANDARD_INPUT, all_batches
from snake_dummy._draw.columns import text_table, wrapped
from snake_dummy._messages import escaped, tell
from snake_dummy._native import Case
from snake_dummy._saving import require_folder
from snake_dummy._words import Words

SHOWN_OUTPUT = 30  # characters in the table. The report has more


def run(solution: str, paths: list[str], *, folder: str | None = None, **given: Any) -> int:
    options = replace(settings(**given), every_case=True, only_given_cases=True)
    words = Words(options.lang)
    if folder is not None:
        require_folder(Path(folder))
    if not paths and sys.stdin.isatty():
        tell(words("command.type_a_case"))
    placed = list(with_sources(all_batches(console.expanded(paths) or [STANDARD_INPUT])))
    console.treat_signals_as_ctrl_c()
    printer = Printer({solution: solution}, False, folder, options.lang)

    def finished(name: Any, result: Result) -> None:
        if result.marks:
            console.print_if_read(_table(placed, result, words))
        printer.finished(name, result)

    examine({solution: solution}, [case for case, _ in placed], options, finished)
    return printer.status


def _table(placed: list[tuple[Case, str]], result: Result, words: Words) -> str:
    rows = [[words(f"column.{name}") for name in ("case", "verdict", "expected", "printed")]]
    for at, (case, place) in enumerate(placed):
        verdict, printed = (
            result.marks[at][:2] if at < len(result.marks) else (words("command.skipped"), "")
        )
        shown = " ".join((printed or "").split())
        shown = escaped(shown if len(shown) <= SHOWN_OUTPUT else f"...{shown[-SHOWN_OUTPUT:]}")
        rows.append([place, verdict, str(case.outcome().time), shown])
    lines = text_table(rows, right=(2,))
    if beyond := [place for case, place in placed if not case.within_contest_limits]:
        lines.append(
            wrapped(words("command.beyond_limits", count=len(beyond), place=beyond[0]), "", "")
        )
    return "\n".join([*lines, ""])
