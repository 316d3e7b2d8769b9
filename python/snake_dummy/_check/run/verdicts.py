"""The verdict on one run."""

import re
import signal
from contextlib import suppress
from typing import Literal, NamedTuple, TypeAlias

from snake_dummy._check.run.record import KEPT, Limits, Run
from snake_dummy._native import Case

Verdict: TypeAlias = Literal["AC", "WA", "RE", "TLE", "MLE", "CE"]

OVER_A_LIMIT = ("TLE", "MLE")
WHOLE_NUMBER = re.compile(r"0|-?[1-9][0-9]{0,28}")
WINDOWS_CRASHES = {
    0xC0000005: "access violation",
    0xC000001D: "illegal instruction",
    0xC0000094: "division by zero",
    0xC00000FD: "stack overflow",
    0xC0000135: "a DLL is missing",
    0xC0000374: "heap corruption",
    0xC0000409: "aborted, or a buffer overrun",
}


class Attempt(NamedTuple):
    case: Case
    verdict: Verdict
    run: Run
    answer: int | None = None  # if it gave one number and nothing else

    def agrees_with(self, other: "Attempt") -> bool:
        return (self.verdict, self.answer) == (other.verdict, other.answer)


def judged(case: Case, run: Run) -> Attempt:
    if run.ending in ("time", "memory"):
        return Attempt(case, "TLE" if run.ending == "time" else "MLE", run)
    if run.ending == "exit" and run.status:
        return Attempt(case, "RE", run)
    if run.ending == "flood" or not WHOLE_NUMBER.fullmatch(run.output):
        return Attempt(case, "WA", run)
    answer = int(run.output)
    return Attempt(case, "AC" if answer == case.outcome().time else "WA", run, answer)


def actual(attempt: Attempt, limits: Limits, is_program: bool) -> str:
    """What it printed or returned, or what became of it."""
    run = attempt.run
    if attempt.verdict == "TLE":
        return f"no answer after {limits.seconds:g} seconds"
    if attempt.verdict == "MLE":
        return f"more than {limits.megabytes} MB of memory"
    if attempt.verdict != "RE":
        return start_of(run.output)
    errors = run.errors if len(run.errors) <= KEPT else f"...{run.errors[-KEPT:]}"
    return f"{errors}\n({_ending(run.status)})".lstrip() if is_program else errors


def start_of(text: str, length: int = KEPT) -> str:
    return text if len(text) <= length else f"{text[:length]}..."


def _ending(status: int) -> str:
    if crash := WINDOWS_CRASHES.get(status):
        return f"{crash}, {status:#X}".replace("0X", "0x")
    with suppress(ValueError):
        return f"killed by {signal.Signals(-status).name}"
    return f"exit status {status}"
