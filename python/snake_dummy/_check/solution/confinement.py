"""Whether solutions are confined, and what a report says of the sandbox."""

import os
import platform
import re
import sys
import tempfile
from collections.abc import Collection, Iterable
from pathlib import Path
from typing import NamedTuple

from snake_dummy._check.languages.building import HOSTS
from snake_dummy._check.languages.language import Code
from snake_dummy._check.process import plain
from snake_dummy._check.process.runs import Limits
from snake_dummy._check.process.sandbox import PACKAGE, Needs, Sandbox
from snake_dummy._check.process.starting import Command
from snake_dummy._check.process.verdicts import PAST_A_QUOTA
from snake_dummy._check.report.findings import Denied, Finding, NotConfined
from snake_dummy._check.solution.source import Source
from snake_dummy._words import Words

# It prints a word for each thing that it is denied.
PROBE = """
read line < "$0" || echo private
read line < "$1" || echo host
true > file || echo folder
"""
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


class Obstacle(NamedTuple):
    """Why nothing can be confined. Its words go into a sentence of any language."""

    why: str = ""  # the system's name, or an error
    folder: str = ""  # or one that the sandbox was told to allow, to no effect


def obstacle_to_confining() -> Obstacle | None:
    """Tries it: a confined shell must read a host and write in its folder, but not read this file.

    Landlock's grants have no effect on some file systems, such as 9p, which WSL uses for /mnt/c.
    """
    if sys.platform != "linux":
        return Obstacle(platform.system())
    argv = ["/bin/sh", "-c", PROBE, __file__, str(HOSTS / "python.py")]
    with tempfile.TemporaryDirectory() as folder:
        command = Command(argv, {}, folder, None, Sandbox().confinement(Needs((HOSTS,))))
        try:
            run = plain.run(command, "", Limits(60, 1024), lambda: False)
        except OSError as error:
            return Obstacle(f"Landlock, seccomp: {error}")
    denied = run.output.split()
    if "private" not in denied:
        return Obstacle(f"Landlock: {run.errors or 'no effect'}")
    if "host" in denied:
        return Obstacle(folder=str(PACKAGE))
    return Obstacle(folder=tempfile.gettempdir()) if "folder" in denied else None


def sandbox_for(
    solutions: Collection[object],
    wanted: bool | None,
    private: Iterable[Path],
    may_go_free: bool,
    words: Words,
) -> tuple[Sandbox | None, NotConfined | None]:
    """Gives the sandbox if one is needed, or else what a report must say of its absence.

    Where there is none it raises, unless the solution `may_go_free`.
    """
    if wanted is False or not any(map(is_source, solutions)):
        return None, None
    if (obstacle := obstacle_to_confining()) is None:
        return Sandbox([*private, *(path.parent for path in files_among(solutions))]), None
    if wanted or not may_go_free:
        key = "cannot_confine_there" if obstacle.folder else "cannot_confine"
        raise OSError(words(f"command.{key}", why=obstacle.why, folder=obstacle.folder))
    return None, NotConfined(obstacle.folder)
