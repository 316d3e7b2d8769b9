"""What is known so far of a failure. Each step is given it, and gives it back with more."""

from __future__ import annotations

from contextlib import ExitStack
from dataclasses import dataclass, replace
from typing import NamedTuple

from snake_dummy._check.explain.games import Observation
from snake_dummy._check.explain.name.candidates import Candidates, Suspect
from snake_dummy._check.explain.probe import Probe
from snake_dummy._check.judge import Judgement
from snake_dummy._check.process.verdicts import OVER_A_LIMIT, Attempt
from snake_dummy._check.report.findings import Finding
from snake_dummy._check.report.findings.ranking import would_be_told
from snake_dummy._check.solution.subject import Subject
from snake_dummy._native import Case


class Example(NamedTuple):
    """The case for the report."""

    shown: Attempt  # of the solution as it is, in a plain process
    behind: Attempt  # with its habits set aside, if it fails even so; otherwise the same


@dataclass(frozen=True)
class Evidence:
    subject: Subject  # as it was given
    judgement: Judgement
    cases: list[Case]  # that it was judged on
    seed: int
    as_it_is: Probe
    # Asks it with its habits set aside. None where that cannot be arranged, where it has passed,
    # and where its answers vary, since those are no evidence.
    probe: Probe | None
    findings: tuple[Finding, ...]
    copies: ExitStack  # closes those with its habits set aside

    # Each of these is set by one step, for those after it.
    has_a_habit: bool = False  # by the steps of habits
    candidates: Candidates | None = None  # by `find_suspects`
    independent: int = 0  # and the failures before shrinking, whose cases resemble each other
    example: Example | None = None  # by `smallest_example`
    observation: Observation | None = None  # by `follow_its_variables`
    on_track: tuple[tuple[Case, int], ...] = ()  # and the seconds for which its head was right
    confirmed: tuple[Suspect, ...] = ()  # by `name_mistakes`

    def plus(self, *findings: Finding) -> Evidence:
        return replace(self, findings=(*self.findings, *findings))

    def behind(self, habit: Finding, probe: Probe | None) -> Evidence:
        """With a habit found, and the solution with that set aside."""
        return replace(self.plus(habit), has_a_habit=True, probe=probe)

    def would_tell(self, kind: type[Finding]) -> bool:
        return would_be_told(kind, self.findings)

    @property
    def failure(self) -> Attempt | None:
        """The one to explain: the example, or until there is one the first behind its habits."""
        if not (probe := self.probe):
            return None
        if not self.has_a_habit:
            first = self.judgement.failure
        else:
            judged = (probe.seen[case] for case in self.cases if case in probe.seen)
            over_a_limit = (attempt for attempt in judged if attempt.verdict in OVER_A_LIMIT)
            first = next(iter(probe.failures()), None) or next(over_a_limit, None)
        return self.example.behind if first and self.example else first

    @property
    def shown(self) -> Attempt | None:
        """The run that the report shows."""
        return self.example.shown if self.example else self.judgement.failure

    @property
    def shown_failure(self) -> Attempt | None:
        """`failure`, if it is on the case that the report shows."""
        failure = self.failure
        return failure if failure and self.shown and failure.case == self.shown.case else None
