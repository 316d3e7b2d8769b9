"""Whether solutions are confined, and what a report says of the sandbox."""

import os
import platform
import re
import sys
import tempfile
from collections.abc import Collection, Iterable
from pathlib import Path

from snake_dummy._check.languages.language import Code
from snake_dummy._check.process import plain
from snake_dummy._check.process.runs import Limits
from snake_dummy._check.process.sandbox import Needs, Sandbox
from snake_dummy._check.process.starting import Command
from snake_dummy._check.process.verdicts import PAST_A_QUOTA
from snake_dummy._check.report.findings import Denied, Finding
from snake_dummy._check.solution.source import Source
from snake_dummy._words import Words

# How each denial looks on standard error. The first that fits is told.
DENIALS = {
    "package": "import of snake_dummy halted",
    "multiprocessing": r"(?s)multiprocessing.*(?:SemLock|shm_open).*Permission denied",
    "files": r"File too large|EFBIG|SIGXFSZ",
    "network": r"gaierror|UnknownHost|EAI_AGAIN"
    r"|(?is:^(?=.*(?:socket|connect|listen)).*(?:not permitted|EPERM))",
    "file": r"Permission denied|EACCES|AccessDeniedException",
    "call": r"Operation not permitted|EPERM",
}


def denial_in(errors: str, ending: str = "exit") -> list[Finding]:
    """Finds what the sandbox denied, in the errors of a run or a compiler that failed."""
    if ending in PAST_A_QUOTA:
        return [Denied(ending)]
    what = next((what for what, sign in DENIALS.items() if re.search(sign, errors)), None)
    return [Denied(what)] if what else []


def is_source(solution: object) -> bool:
    """Whether it is code, and not a function or a command, which are the caller's own."""
    return isinstance(solution, Source | Code | str | os.PathLike)


def files_among(solutions: Iterable[object]) -> frozenset[Path]:
    paths = (each for each in solutions if isinstance(each, str | os.PathLike))
    return frozenset(Path(path).resolve() for path in paths if os.path.isfile(path))


def why_nothing_is_confined() -> str | None:
    """It tries: a confined shell must run, and must fail to read this file.

    The reason is a name or an error, and is put into a sentence of any language.
    """
    if sys.platform != "linux":
        return platform.system()
    argv = ["/bin/sh", "-c", 'read line < "$0" || echo denied', __file__]
    with tempfile.TemporaryDirectory() as folder:
        command = Command(argv, {}, folder, None, Sandbox().confinement(Needs()))
        try:
            run = plain.run(command, "", Limits(60, 1024), lambda: False)
        except OSError as error:
            return f"Landlock, seccomp: {error}"
    return None if run.output == "denied" else f"Landlock: {run.errors or 'no effect'}"


def sandbox_for(
    solutions: Collection[object],
    wanted: bool | None,
    private: Iterable[Path],
    may_go_free: bool,
    words: Words,
) -> Sandbox | None:
    """Gives the sandbox, if one is needed. Where there is none it raises, unless it
    `may_go_free`.
    """
    if wanted is False or not any(map(is_source, solutions)):
        return None
    if (why := why_nothing_is_confined()) is None:
        return Sandbox([*private, *(path.parent for path in files_among(solutions))])
    if wanted or not may_go_free:
        raise OSError(words("command.cannot_confine", why=why))
    return None
