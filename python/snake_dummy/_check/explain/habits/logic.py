"""A solution's logic: what is left of it once its habits are set aside."""

from __future__ import annotations

from typing import NamedTuple

from snake_dummy._check.explain.probe import Judged, Probe
from snake_dummy._check.process.verdicts import OVER_A_LIMIT, Attempt
from snake_dummy._check.report.findings import Finding


class SetAside(NamedTuple):
    habits: tuple[Finding, ...]
    probe: Probe | None  # asks the solution without them, where that can be arranged


class Logic(NamedTuple):
    as_given: Probe
    # Asks it with its habits set aside. None where that cannot be arranged, where it has passed,
    # and where its answers vary, since those are no evidence.
    probe: Probe | None
    habits: tuple[Finding, ...] = ()

    @classmethod
    def as_it_was_given(cls, judged: Judged) -> Logic:
        probe = Probe(judged.subject, judged.judgement.attempts)
        return cls(probe, probe if judged.failure and not judged.judgement.varies else None)

    def without(self, found: SetAside | None) -> Logic:
        return Logic(self.as_given, found.probe, self.habits + found.habits) if found else self

    def first_failure(self, judged: Judged) -> Attempt | None:
        if not (self.probe and self.habits):
            return judged.failure if self.probe else None
        seen = (self.probe.seen[case] for case in judged.cases if case in self.probe.seen)
        over_a_limit = (attempt for attempt in seen if attempt.verdict in OVER_A_LIMIT)
        return next(iter(self.probe.failures()), None) or next(over_a_limit, None)
