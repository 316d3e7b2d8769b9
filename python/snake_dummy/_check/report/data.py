"""What became of one solution, as plain values."""

from dataclasses import dataclass, field
from typing import Final, Literal, NamedTuple, cast

from snake_dummy._check.process.verdicts import Verdict
from snake_dummy._check.report.findings import Finding, Kind, last
from snake_dummy._check.report.findings.finding import BY_KIND
from snake_dummy._native import Case
from snake_dummy._stored.reports import StoredFinding, findings_from, verdict_from

NOT_RUN: Final = "not run"


@dataclass(frozen=True, repr=False)
class ReportData:
    """Pickles hold these fields by position, so new ones go at the end."""

    verdict: Verdict | Literal["not run"]
    cases_run: int
    case: Case | None = None
    expected: int | None = None
    actual: str | None = None
    mistake: str | None = None
    _notes: tuple[str, ...] = ()  # an explanation that was stored already worded
    _findings: tuple[Finding, ...] = field(default=(), compare=False)
    _lang: str = field(default="en", compare=False)
    _name: str = field(default="", compare=False)  # whose it is, if it is one of a class's

    def __post_init__(self) -> None:
        """A pickle has each finding as (kind, values)."""
        if any(isinstance(finding, tuple) for finding in self._findings):
            stored = findings_from(cast("list[StoredFinding]", self._findings))
            vars(self)["_findings"] = tuple(BY_KIND[kind](**values) for kind, values in stored)
            vars(self)["verdict"] = verdict_from(self.verdict, stored)

    @property
    def _has_run(self) -> bool:
        return self.verdict not in ("CE", NOT_RUN)

    def _found(self, wanted: type[Kind]) -> Kind | None:
        return last(self._findings, wanted)


class Mark(NamedTuple):
    """One solution on one case."""

    verdict: str
    actual: str | None = None
    seconds: float | None = None
