"""The verdict on one run."""

import re
import signal
from contextlib import suppress
from typing import Literal, NamedTuple, TypeAlias

from snake_dummy._check.process.runs import KEPT, Limits, Run
from snake_dummy._native import Case
from snake_dummy._words import Words

Verdict: TypeAlias = Literal["AC", "WA", "RE", "TLE", "MLE", "CE"]

OVER_A_LIMIT = ("TLE", "MLE")
PAST_A_QUOTA = ("files", "processes")
WHOLE_NUMBER = re.compile(r"0|-?[1-9][0-9]{0,28}")
WINDOWS_CRASHES = {
    0xC0000005: "access_violation",
    0xC000001D: "illegal_instruction",
    0xC0000094: "division_by_zero",
    0xC00000FD: "stack_overflow",
    0xC0000135: "missing_dll",
    0xC0000374: "heap_corruption",
    0xC0000409: "aborted",
}


class Attempt(NamedTuple):
    case: Case
    verdict: Verdict
    run: Run
    answer: int | None = None  # if it gave one number and nothing else

    @property
    def second(self) -> int | None:
        """Its answer, if a game could end then."""
        return self.answer if self.answer is not None and self.answer > 0 else None

    @property
    def is_silent(self) -> bool:
        """Whether it ended normally with no answer, or with one such as 0 that is no second."""
        if self.answer is not None:
            return self.second is None
        return (
            self.verdict == "WA" and self.run.ending == "exit" and self.run.output in ("", "None")
        )

    @property
    def is_too_low(self) -> bool:
        return self.answer is not None and self.answer < self.case.outcome().time

    def agrees_with(self, other: "Attempt") -> bool:
        return (self.verdict, self.answer) == (other.verdict, other.answer)


def judged(case: Case, run: Run) -> Attempt:
    if run.ending in ("time", "memory"):
        return Attempt(case, "TLE" if run.ending == "time" else "MLE", run)
    if run.ending in PAST_A_QUOTA or (run.ending == "exit" and run.status):
        return Attempt(case, "RE", run)
    if run.ending == "flood" or not WHOLE_NUMBER.fullmatch(run.output):
        return Attempt(case, "WA", run)
    answer = int(run.output)
    return Attempt(case, "AC" if answer == case.outcome().time else "WA", run, answer)


def actual(attempt: Attempt, limits: Limits, words: Words) -> str:
    """What it printed or returned, or what became of it."""
    run = attempt.run
    if attempt.verdict == "TLE":
        return words("report.no_time", seconds=run.allowed or limits.seconds)
    if attempt.verdict == "MLE":
        return words("report.no_memory", megabytes=limits.megabytes)
    if attempt.verdict != "RE":
        return start_of(run.output)
    errors = run.errors if len(run.errors) <= KEPT else f"...{run.errors[-KEPT:]}"
    if run.ending in PAST_A_QUOTA:
        return f"{errors}\n({words(f'ending.{run.ending}')})".lstrip()
    return errors if run.in_process else f"{errors}\n({_ending(run.status, words)})".lstrip()


def start_of(text: str, length: int = KEPT) -> str:
    return text if len(text) <= length else f"{text[:length]}..."


def _ending(status: int, words: Words) -> str:
    if crash := WINDOWS_CRASHES.get(status):
        return f"{words(f'ending.{crash}')}, 0x{status:X}"
    with suppress(ValueError):
        return words("ending.signal", name=signal.Signals(-status).name)
    return words("ending.status", status=status)
