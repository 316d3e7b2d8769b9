"""`check`."""

from __future__ import annotations

from snake_dummy._check import languages
from snake_dummy._check.cases.suite import OwnCases, after_own, own_cases
from snake_dummy._check.report.report import Report
from snake_dummy._check.session import Result, examine, settings, with_private_paths
from snake_dummy._check.solution.loading import Solution
from snake_dummy._check.solution.source import Source
from snake_dummy._support.interrupts import HeldInterrupts


def check(
    solution: Solution,
    *,
    cases: OwnCases | None = None,
    count: int = 200,
    seed: int = 0,
    timeout: float = 2.0,
    workers: int = -1,
    progress: bool = False,
    memory: int = 1024,
    lang: str = "en",
    sandbox: bool | None = None,
) -> Report:
    """Test a solution, and return a Report that shows and explains a small case it gets wrong.

    `solution` is the path of a .py, .c, .cpp, .java, .kt, .rs, .js or .ipynb file; a Source; a
    command as a list of words; a function (n, apples, turns) -> int; or a function of no arguments
    that reads the case with input() and prints. A program has `timeout` seconds and `memory` MB for
    a case, and `workers` cases run at a time. A function runs in this process, and is stopped only
    if it runs away.

    A file or a Source runs in a sandbox wherever the system has one, and else the report says so.
    `sandbox=True` raises OSError there, and `sandbox=False` runs it with your own rights.

    Your own `cases` (a file, a folder, or all that `evaluate` takes) are tried first, and then
    `suite`, until `count` have been tried. `lang` is "en" or "ko".

    >>> check(lambda n, apples, turns: n).mistakes
    ('never-turns',)
    """
    results: dict[object, Result] = {}
    with HeldInterrupts() as interrupts:
        options = settings(count, seed, timeout, memory, lang, workers, progress, sandbox)
        with interrupts.let_through():
            own = [] if cases is None else own_cases(cases)
            tried = after_own(own, options.count, options.seed)
        examine({0: solution}, tried, with_private_paths(options, cases), results.__setitem__)
    # A reply in another language is no fault of the caller's, and gets a report that says so.
    is_other_language = isinstance(solution, Source) and not languages.called(solution.language)
    if (error := results[0].error) and not is_other_language:
        raise error
    return results[0].report


check.__module__ = "snake_dummy"
