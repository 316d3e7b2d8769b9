"""`%%check`, for a notebook. It needs nothing of IPython but the shell that it is given."""

import os
import shlex
from typing import Any

from snake_dummy._check.check import check
from snake_dummy._check.report.report import Report
from snake_dummy._check.source import Source
from snake_dummy._cli.parser import magic_parser


def load_ipython_extension(shell: Any) -> None:
    shell.register_magic_function(check_cell, "cell", "check")


def check_cell(line: str, cell: str) -> Report | None:
    """Check the cell as a solution: %%check [language] [options]. `--help` lists the options."""
    words = shlex.split(line.replace("\\", "/") if os.name == "nt" else line)
    try:
        options = vars(magic_parser().parse_args(words))
    except SystemExit:  # it has said why
        return None
    source = Source(cell, options.pop("language"))
    return check(source, cases=options.pop("cases_folder", None), **options)
