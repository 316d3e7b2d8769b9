"""What became of one solution, as plain values."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

from snake_dummy._check.run.record import Finding
from snake_dummy._check.run.verdicts import Verdict
from snake_dummy._native import Case


@dataclass(frozen=True, repr=False)
class Record:
    """Pickles hold these fields by position, so new ones go at the end."""

    verdict: Verdict
    cases_run: int
    case: Case | None = None
    expected: int | None = None
    actual: str | None = None
    mistake: str | None = None
    _notes: tuple[str, ...] = ()  # the explanation of a report stored by 0.1.0, already worded
    _findings: tuple[Finding, ...] = field(default=(), compare=False)
    _lang: str = field(default="en", compare=False)

    def _found(self, kind: str) -> dict[str, Any]:
        """The values of the first finding of that kind, or none."""
        return next((values for found, values in self._findings if found == kind), {})


class Mark(NamedTuple):
    """One solution on one case."""

    verdict: str
    actual: str | None = None
    seconds: float | None = None
