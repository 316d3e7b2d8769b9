"""`snake-dummy check`: a report for one solution, and a table or JSON Lines for several."""

import json
import os
import signal
import sys
from itertools import count
from pathlib import Path
from typing import Any

from snake_dummy import Case, Report, check
from snake_dummy._check.api import own_cases
from snake_dummy._check.process import Command
from snake_dummy._cli.console import BAD_INPUT, FAILED, complain, describe, wants_colour
from snake_dummy._cli.judge_files import write_case
from snake_dummy._files import printable

FIELDS = ("passed", "verdict", "cases_run", "case", "expected", "actual", "mistake")


def run(
    solutions: list[str],
    *,
    commands: list[str] | None = None,
    cases_folder: str | None = None,
    as_json: bool = False,
    folder: str | None = None,
    **options: Any,
) -> int:
    entries: list[tuple[str, Any]] = [(path, path) for path in _expanded(solutions)]
    entries += [(line, Command(line)) for line in commands or []]
    if not entries:
        raise ValueError("name a solution to check, or give a command with -c")
    cases = own_cases(cases_folder)
    # Solutions run in groups of their own, and would outlive this process if it just died.
    for name in "SIGTERM", "SIGHUP":
        if hasattr(signal, name) and signal.getsignal(getattr(signal, name)) == signal.SIG_DFL:
            signal.signal(getattr(signal, name), signal.default_int_handler)

    width = max(len("solution"), *(len(printable(name)) for name, _ in entries))
    as_table = len(entries) > 1 and not as_json
    if as_table:
        print(f"{'solution':{width}}  verdict  cases  likely mistake", flush=True)
    status = 0
    for name, solution in entries:
        shown = printable(name)
        try:
            report = check(solution, cases=cases, progress=sys.stderr.isatty(), **options)
        except (OSError, ValueError) as error:
            if as_json:
                print(json.dumps({"solution": shown, "error": describe(error)}))
            elif as_table:
                print(f"{shown:{width}}  error")
            complain(error)
            status = BAD_INPUT
            continue
        if as_json:
            fields = {field: getattr(report, field) for field in FIELDS}
            print(json.dumps({"solution": shown} | fields, default=Case.to_dict), flush=True)
        elif as_table:
            row = (
                f"{shown:{width}}  {report.verdict:7}  {report.cases_run:5}  {report.mistake or ''}"
            )
            print(row.rstrip(), flush=True)
        else:
            print(report._text(wants_colour()), flush=True)
        if folder is not None:
            _save(Path(folder), Path(name).stem if solution is name else "command", report)
        status = max(status, 0 if report else FAILED)
    return status


def _expanded(paths: list[str]) -> list[str]:
    """The shells of Windows leave `*.py` to the program."""
    if os.name != "nt":
        return paths
    from glob import glob

    return [match for path in paths for match in sorted(glob(path)) or [path]]


def _save(folder: Path, stem: str, report: Report) -> None:
    """Under a name that is still free, as a class hands in many files called Main.java."""
    if report.case is None:
        return
    names = (f"{stem}-{number}" if number > 1 else stem for number in count(1))
    suffixes = ".in", ".out", ".html"
    name = next(n for n in names if not any(os.path.lexists(folder / (n + s)) for s in suffixes))
    write_case(folder, name, report.case)
    report.case.replay().save(folder / f"{name}.html")
    print(f"saved {printable(str(folder / name))}.in, .out and .html", file=sys.stderr)
