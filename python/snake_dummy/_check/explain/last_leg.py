"""Whether the fault lies in what runs after the last turn: then one more turn puts it off."""

from snake_dummy._check.explain.evidence import Evidence
from snake_dummy._check.explain.inquiry import Budget
from snake_dummy._check.findings import PassesWithAFarTurn
from snake_dummy._native import Case

BEYOND_THE_END = 20  # seconds


def add_a_far_turn(evidence: Evidence) -> Evidence:
    inquiry = evidence.inquiry
    failure = evidence.shown_failure
    if not (inquiry and failure and evidence.would_tell(PassesWithAFarTurn)):
        return evidence
    n, apples, turns = failure.case
    end = failure.case.outcome().time
    if not turns or turns[-1][0] >= end:
        return evidence
    # Both letters, lest it pass by the chance of one.
    twins = [Case(n, apples, [*turns, (end + BEYOND_THE_END, letter)]) for letter in "DL"]
    for twin in twins:
        attempt = inquiry.ask_one(twin, Budget()) if twin.within_contest_limits else None
        if not attempt or attempt.verdict != "AC":
            return evidence
    return evidence.plus(PassesWithAFarTurn(end + BEYOND_THE_END))
