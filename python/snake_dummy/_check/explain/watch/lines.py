"""The line at which a game ends too early, and the lines that an endless one goes round."""

from snake_dummy._check.explain.evidence import Evidence
from snake_dummy._check.explain.watch.recording import record
from snake_dummy._check.report.findings import Spins


def find_the_test_that_ends_it(evidence: Evidence) -> Evidence:
    probe = evidence.probe
    failure = evidence.shown_failure
    if not (probe and failure and failure.is_too_low):
        return evidence
    for game in record(probe, [failure.case]):
        # A copy that behaves otherwise says nothing about the original.
        if game.ending and game.answer == failure.answer:
            return evidence.plus(game.ending)
    return evidence


def find_the_loop(evidence: Evidence) -> Evidence:
    """A recorder stops a run that has taken far more steps than any game needs."""
    probe = evidence.probe
    failure = evidence.shown_failure
    if not (probe and failure) or failure.run.ending not in ("time", "memory"):
        return evidence
    recordings = record(probe, [failure.case])
    return (
        evidence.plus(Spins(recordings[0].last_lines))
        if recordings and recordings[0].last_lines
        else evidence
    )
