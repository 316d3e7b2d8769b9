"""The lines that an endless solution goes round."""

from snake_dummy._check.explain.evidence import Evidence
from snake_dummy._check.explain.watch.recording import record
from snake_dummy._check.findings import Finding, line_ranges
from snake_dummy._words import Words


class Spins(Finding, kind="spins", role="evidence"):
    lines: list[int]

    def says(self, words: Words) -> str:
        return words("wrong.spins", lines=line_ranges(self.lines))

    def advice(self, words: Words) -> str:
        return words("next.spins", lines=line_ranges(self.lines))

    def lines_named(self) -> list[int]:
        return self.lines


def find_the_loop(evidence: Evidence) -> list[Finding]:
    """A recorder stops a run that has taken far more steps than any game needs."""
    inquiry = evidence.inquiry
    failure = evidence.shown_failure
    if not (inquiry and failure) or failure.run.ending not in ("time", "memory"):
        return []
    recordings = record(inquiry, [failure.case])
    return [Spins(recordings[0].last_lines)] if recordings and recordings[0].last_lines else []
