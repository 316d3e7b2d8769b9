"""The line at which a game in Python ends too early. languages/hosts/last_test.py finds it."""

from snake_dummy._check.explain.evidence import Evidence
from snake_dummy._check.explain.watch.recording import record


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
