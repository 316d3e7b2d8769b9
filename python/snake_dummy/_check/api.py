"""`check`: its arguments, and the user's own cases."""

import numbers
import os
from collections.abc import Iterable
from typing import Any

from snake_dummy import Case, CaseError, read_cases
from snake_dummy._check.languages import CompileError
from snake_dummy._check.report import Report
from snake_dummy._check.solution import Solution, prepared
from snake_dummy._check.trial import Trial
from snake_dummy._native import to_case
from snake_dummy._work import count_workers, progress_bar, whole_number


def check(
    solution: Solution,
    *,
    cases: Iterable[Any] | str | os.PathLike[str] | None = None,
    count: int = 200,
    seed: int = 0,
    timeout: float = 2.0,
    workers: int = -1,
    progress: bool = False,
) -> Report:
    """Test a solution, and return a Report that shows and explains a small case it gets wrong.

    `solution` is a function (n, apples, turns) -> int; the path of a .py, .c, .cpp, .java, .rs or
    .js source; or a command as a list of words. A program reads one case on standard input and
    prints the answer, within `timeout` seconds, and `workers` of them run at a time. A function
    runs in this process, with no time limit. This is no sandbox.

    Your own `cases` (a file, a folder or an iterable) are all tried first. Then come the samples,
    the built-in tricky cases, and cases generated from `seed`, until `count` have been tried.
    """
    if (count := whole_number("count", count)) < 1:
        raise ValueError(f"count: use 1 or more, not {count}")
    if isinstance(timeout, bool) or not isinstance(timeout, numbers.Real):
        raise TypeError(f"timeout: expected a number of seconds, not {timeout!r}")
    if not float(timeout) > 0:
        raise ValueError(f"timeout: use more than 0 seconds, not {timeout}")
    seed, own = whole_number("seed", seed), own_cases(cases)
    total = max(count, len(own))
    try:
        with (
            prepared(solution, float(timeout), count_workers(workers)) as attempts,
            progress_bar(progress, total, leave=False) as advance,
        ):
            return Trial(attempts, seed).run(own, total, advance)
    except CompileError as error:
        return Report("CE", 0, actual=str(error))


check.__module__ = "snake_dummy"


def own_cases(source: Iterable[Any] | str | os.PathLike[str] | None) -> list[Case]:
    if isinstance(source, str | os.PathLike):
        source = read_cases(source)
    elif source is not None and (isinstance(source, Case) or not isinstance(source, Iterable)):
        raise TypeError("cases: expected a path or an iterable of cases; put one case in a list")
    cases = []
    for position, value in enumerate(() if source is None else source):
        try:
            case = to_case(value)
        except (TypeError, CaseError) as error:
            raise type(error)(f"cases[{position}]: {error}") from None
        if not case.within_contest_limits:
            raise CaseError(
                f"cases[{position}]: {repr(case)[:80]} is outside the contest's limits, so it "
                "would not be fair: n is 2 to 100, with at most 100 apples and 1 to 100 turns up "
                "to second 10,000"
            )
        cases.append(case)
    return cases
