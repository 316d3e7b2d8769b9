"""Whether the fault lies in what runs after the last turn: then one more turn puts it off."""

from snake_dummy._check.explain.evidence import Evidence
from snake_dummy._check.explain.probe import Budget
from snake_dummy._check.report.findings import PassesWithAFarTurn
from snake_dummy._native import Case

BEYOND_THE_END = 20  # seconds
RETRIED = 12  # failing cases
MOSTLY = 0.75  # of those must pass too, as one can by chance. The rest may show another fault


def add_a_far_turn(evidence: Evidence) -> Evidence:
    probe = evidence.probe
    failure = evidence.shown_failure
    if not (probe and failure and evidence.would_tell(PassesWithAFarTurn)):
        return evidence
    budget = Budget(over_a_limit=2)

    def passes(variant: Case) -> bool:
        attempt = probe.ask_one(variant, budget)
        return attempt is not None and attempt.verdict == "AC"

    if not (variant := _with_a_far_turn(failure.case)) or not passes(variant):
        return evidence
    others = [*filter(None, (_with_a_far_turn(a.case) for a in probe.failures()))][:RETRIED]
    if sum(map(passes, others)) < MOSTLY * len(others):
        return evidence
    return evidence.plus(PassesWithAFarTurn(variant.turns[-1][0]))


def _with_a_far_turn(case: Case) -> Case | None:
    """None if the game ends before its last turn, or there is no room for another."""
    end = case.outcome().time
    if not case.turns or case.turns[-1][0] >= end:
        return None
    variant = Case(case.n, case.apples, [*case.turns, (end + BEYOND_THE_END, "D")])
    return variant if variant.within_contest_limits else None
