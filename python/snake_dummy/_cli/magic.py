"""`%%check`, for a notebook. It needs nothing of IPython but the shell that it is given."""

import os
import re
import shlex
from dataclasses import replace
from typing import Any

from snake_dummy._check.cases.suite import own_cases
from snake_dummy._check.check import check
from snake_dummy._check.languages import plainly
from snake_dummy._check.report.findings import UsesAnotherCell
from snake_dummy._check.report.report import Report
from snake_dummy._check.solution.loading import code_of
from snake_dummy._check.solution.source import Source
from snake_dummy._cli.parser import magic_parser
from snake_dummy._support.messages import describe, tell
from snake_dummy._support.progress import ipython_shell
from snake_dummy._words import SPOKEN_LANGUAGES


def load_ipython_extension(shell: Any) -> None:
    shell.register_magic_function(check_cell, "cell", "check")


def check_cell(line: str, cell: str) -> Report | None:
    """Check the cell as a solution: %%check [language] [options]. `--help` lists the options."""
    try:
        argv = shlex.split(line.replace("\\", "/") if os.name == "nt" else line)
        options = vars(magic_parser().parse_args(argv))
        language = options.pop("language", None)
        if language in SPOKEN_LANGUAGES:
            raise ValueError(f"for a report in that language, write: %%check --lang {language}")
        meant = None if language else plainly(cell)
        if meant and meant.suffixes != ("py",):
            raise ValueError(
                f"this cell does not look like Python: write %%check {meant.suffixes[0]}"
            )
        path, encoding = options.pop("cases_folder", None), options.pop("encoding", None)
        code = code_of(Source(cell, language or "py"))
        assert code
        report = check(
            replace(code, folder=os.getcwd()),  # type: ignore[arg-type]
            cases=None if path is None else own_cases(path, encoding),
            progress=True,
            **options,
        )
        return _with_a_word_of_other_cells(report)
    except SystemExit:  # argparse has said why
        return None
    except (OSError, ValueError) as error:
        tell(f"%%check: {describe(error)}")
        return None


def _with_a_word_of_other_cells(report: Report) -> Report:
    missing = re.search(r"NameError: name '(\w+)' is not defined", report.actual or "")
    if not (missing and missing[1] in getattr(ipython_shell(), "user_ns", ())):
        return report
    return replace(report, _findings=(*report._findings, UsesAnotherCell(missing[1])))
