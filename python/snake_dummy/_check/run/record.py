"""What a run is given, what it gives, and what makes one."""

import re
from collections.abc import Callable
from typing import Any, Literal, NamedTuple, Protocol, TypeAlias

from snake_dummy._native import Case

OUTPUT_LIMIT = 1 << 20  # bytes of standard output, past which a run is cut off
KEPT = 2000  # characters kept from each end of a stream

Ending: TypeAlias = Literal["exit", "time", "memory", "flood"]
Cancelled: TypeAlias = Callable[[], bool]
# A kind, and the plain values that its sentence needs. It is worded only when shown.
Finding: TypeAlias = tuple[str, dict[str, Any]]


class Abandoned(BaseException):
    """Nobody waits for this run any more."""


class CompileError(Exception):
    """Holds what the compiler said, and the findings on why."""

    def __init__(self, said: str, *findings: Finding) -> None:
        super().__init__(said)
        self.findings = findings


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
    repeated: bool = False  # a host and then a plain process ended in this way

    @property
    def error(self) -> str:
        """The one line of an exception's report that names it."""
        lines = self.errors.split("\n")
        names = (line for line in reversed(lines) if re.match(r"(\S.*)?(Error|Exception)", line))
        return next(names, lines[-1]).removeprefix('Exception in thread "main" ')[:200]


class Listing(NamedTuple):
    """A solution's text, or the part of it that is known."""

    text: str = ""
    first_line: int = 1


class Runner(Protocol):
    """A solution that is ready to run."""

    listing: Listing
    call: str | None  # its name, if it is a function of (n, apples, turns)
    warnings: tuple[Finding, ...]

    def run(self, case: Case, limits: Limits, cancelled: Cancelled) -> Run:
        """In the quickest way that is faithful."""

    def run_plainly(self, case: Case, limits: Limits, cancelled: Cancelled) -> Run:
        """As a judge would, with no short cut."""

    def watch(self, case: Case, limits: Limits, cancelled: Cancelled) -> tuple[Run, Any] | None:
        """With the recorder's events, where there is a recorder for it."""

    def close(self) -> None: ...


def clipped(stream: bytes | bytearray | str) -> str:
    if not isinstance(stream, str):
        stream = stream.decode("utf-8-sig", errors="replace")
    text = stream.replace("\r\n", "\n").strip()
    return text if len(text) <= 2 * KEPT else f"{text[:KEPT]}\n...\n{text[-KEPT:]}"
