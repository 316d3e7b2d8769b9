"""What a run is given, and what it gives."""

import re
from collections.abc import Callable, Sequence
from typing import Any, Literal, NamedTuple, TypeAlias

OUTPUT_LIMIT = 1 << 20  # bytes of standard output, past which a run is cut off
FOLDER_LIMIT = 1 << 28  # bytes of files that a confined run may hold, and of standard error for any
MOST_PROCESSES = 64  # of a confined run
MOST_THREADS = 1024
EVENTS_FILE = "snake-dummy-events"  # that a recorder leaves in the folder of its run
KEPT = 2000  # characters kept from each end of a stream

Ending: TypeAlias = Literal["exit", "time", "memory", "flood", "files", "processes"]
Cancelled: TypeAlias = Callable[[], bool]


class Abandoned(BaseException):
    """Nobody waits for this run any more."""


class Limits(NamedTuple):
    seconds: float
    megabytes: int


class Run(NamedTuple):
    ending: Ending
    status: int  # the exit status, if it ended by itself
    output: str  # of a function of (n, apples, turns): what it returned
    errors: str  # of such a function: also what it printed
    seconds: float
    line: int | None = None  # of the exception that ended it
    hosted: bool = False  # it ran in a host, and not in a process of its own
    in_process: bool = False  # it was a call of a function, and so has no real status
    certain: bool = False  # it passed a limit in a way that needs no repeat
    allowed: float | None = None  # the seconds that it was given, if more than usual
    events: Sequence[Any] = ()  # of a recorder, as explain/watch/recording.py describes
    elsewhere: tuple[str, int] | None = None  # the helper or the cell that raised, and its line

    @property
    def error(self) -> str:
        """The one line of an exception's report that names it."""
        lines = self.errors.split("\n")
        names = (line for line in reversed(lines) if re.match(r"(\S.*)?(Error|Exception)", line))
        return next(names, lines[-1]).removeprefix('Exception in thread "main" ')[:200]


def clipped(stream: bytes | bytearray | str) -> str:
    if not isinstance(stream, str):
        stream = stream.decode("utf-8-sig", errors="replace")
    text = stream.replace("\r\n", "\n").strip()
    return text if len(text) <= 2 * KEPT else f"{text[:KEPT]}\n...\n{text[-KEPT:]}"
