"""`snake-dummy grade`: a table or JSON Lines, and a folder of results."""

import json
import os
import sys
from dataclasses import replace
from pathlib import Path
from typing import Any

from snake_dummy._check.grade import Grading
from snake_dummy._check.report.grades import OWN_FILES, Grades
from snake_dummy._check.report.report import report_json
from snake_dummy._check.session import settings
from snake_dummy._cli import console
from snake_dummy._cli.check import gathered
from snake_dummy._messages import printable, tell
from snake_dummy._saving import require_folder


def run(
    solutions: list[str],
    *,
    commands: list[str] | None = None,
    cases_folder: str | None = None,
    as_json: bool = False,
    folder: str | None = None,
    explain: bool = True,
    **given: Any,
) -> int:
    options = replace(settings(progress=sys.stderr.isatty(), **given), explain=explain)
    if folder is not None:
        require_folder(Path(folder))
        for path in (Path(folder, name) for name in OWN_FILES):
            if os.path.lexists(path):
                raise ValueError(f"{path} exists: use another folder, or move the earlier results")
    if len(solutions) == 1 and not commands:
        os.stat(console.expanded(solutions)[0])  # a mistyped folder is not a class of one
    entries = gathered(solutions, commands)
    grading = Grading(entries, cases_folder, options)
    console.treat_signals_as_ctrl_c()
    try:
        grading.run()
    finally:
        if len(grades := grading.grades()) < len(entries):
            tell(f"snake-dummy: stopped after {len(grades)} of {len(entries)} solutions")
        if grades:
            _hand_over(grades, as_json, folder)
    return 0


def _hand_over(grades: Grades, as_json: bool, folder: str | None) -> None:
    try:
        if folder is not None:
            grades.save(folder)
    finally:
        for name, _, passed, cases, *_ in grades._grades() if as_json else ():
            fields = report_json(grades[name]) | {"passed": passed, "cases": cases}
            console.print_if_read(json.dumps({"solution": printable(name)} | fields))
        if not as_json:
            console.print_if_read(str(grades))
    if folder is not None:
        index = printable(str(Path(folder, "index.html")))
        tell(f"saved grades.csv, runs.csv and the pages; open {index}")
