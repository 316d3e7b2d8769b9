"""`snake-dummy grade`: a table or JSON Lines, and a folder of results."""

import json
import os
import sys
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path
from typing import Any

from snake_dummy._check.grading.grade import Grading
from snake_dummy._check.grading.grades import OWN_FILES, Grades
from snake_dummy._check.grading.submissions import class_options
from snake_dummy._check.report.report import report_json
from snake_dummy._check.session import settings, with_private_paths
from snake_dummy._cli import console
from snake_dummy._cli.check import gathered
from snake_dummy._support.interrupts import HeldInterrupts
from snake_dummy._support.messages import printable, tell
from snake_dummy._support.saving import require_folder
from snake_dummy._words import Words

JSON_COLUMNS = ("passed", "cases", "skipped", "logic_passed", "note", "subtasks", "score", "late")


def run(
    solutions: list[str],
    *,
    commands: list[str] | None = None,
    cases_folder: str | None = None,
    as_json: bool = False,
    folder: str | None = None,
    explain: bool = True,
    encoding: str | None = None,
    roster: str | None = None,
    key: list[str] | None = None,
    sections: bool = False,
    pick: str | None = None,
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
    with ExitStack() as cleanup:
        console.treat_signals_as_ctrl_c()
        told = class_options(roster, key, sections, encoding)
        teachers = cases_folder, roster, folder
        submissions = gathered(solutions, commands, cleanup, teachers, told)
        submissions.tell_what_was_passed_over(Words(options.lang))
        grading = Grading(
            submissions, cases_folder, with_private_paths(options, *teachers), pick, encoding
        )
        # Held from here on, so that there is no moment between the grading and the saving at which
        # a signal could lose the grades.
        with HeldInterrupts() as interrupts:
            try:
                grading.run()
            finally:
                for warning in grading.warnings():
                    tell(f"snake-dummy: {warning}")
                if grading.has_begun or interrupts.has_come:
                    _hand_over(grading.grades(), as_json, folder)
    return 0


def _hand_over(grades: Grades, as_json: bool, folder: str | None) -> None:
    try:
        if folder is not None:
            grades.save(folder)
    finally:
        for row in grades._grades if as_json else ():
            name = row.solution
            fields = report_json(grades[row.solution])
            fields |= {column: getattr(row, column) for column in JSON_COLUMNS}
            fields["student"] = printable(str(row.student))
            console.print_if_read(json.dumps({"solution": printable(str(name))} | fields))
        if not as_json:
            console.print_if_read(str(grades))
    if folder is not None:
        index = printable(str(Path(folder, "index.html")))
        tell(grades._words("command.saved_grades", page=index))
