"""Short experiments, each for one kind of fault that has no model."""

import re
from math import prod

from snake_dummy._check.explain.clues.events import traits
from snake_dummy._check.explain.evidence import Evidence
from snake_dummy._check.explain.probe import Budget
from snake_dummy._check.report.findings import (
    ComparesByIdentity,
    EndsOnLeftCells,
    PassesWithAFarTurn,
    TooDeep,
)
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


ENOUGH_ANSWERS = 5
CHANCE = 0.001  # that seconds taken at random would all be such seconds


def find_ends_on_left_cells(evidence: Evidence) -> Evidence:
    probe = evidence.probe
    if not (probe and evidence.candidates and evidence.failure):
        return evidence
    failures = probe.failures()
    early = [attempt for attempt in failures if attempt.is_too_low]
    if len(early) < ENOUGH_ANSWERS:
        return evidence
    if not all(attempt.answer in traits(attempt.case).comebacks for attempt in early):
        return evidence
    # The later failures were found by shrinking, and are much the same game.
    chance = prod(
        len(traits(attempt.case).comebacks) / attempt.case.outcome().time
        for attempt in failures[: evidence.independent]
        if attempt.is_too_low
    )
    return evidence.plus(EndsOnLeftCells(len(early))) if chance < CHANCE else evidence


TOO_DEEP = re.compile("RecursionError|StackOverflowError|Maximum call stack size")
LONG_ENOUGH = 100  # seconds that it has played, to show that the recursion does end


def find_deep_recursion(evidence: Evidence) -> Evidence:
    probe = evidence.probe
    failure = evidence.shown_failure
    if not (probe and failure and TOO_DEEP.search(failure.run.errors)):
        return evidence
    passed = (a.case.outcome().time for a in probe.seen.values() if a.verdict == "AC")
    longest = max(passed, default=0)
    failures = probe.failures()
    is_the_length = longest >= LONG_ENOUGH and all(
        TOO_DEEP.search(a.run.errors) and a.case.outcome().time > longest for a in failures
    )
    return (
        evidence.plus(TooDeep(failure.case.outcome().time, longest)) if is_the_length else evidence
    )


def compare_with_equals(evidence: Evidence) -> Evidence:
    probe = evidence.probe
    failure = evidence.shown_failure
    code = probe and probe.subject.code
    if not (probe and failure and code and (edit := code.language.by_contents(code.syntax))):
        return evidence
    with probe.subject.edited(edit) as copy:
        if not copy or (then := probe.reading(copy.confirm(failure.case))).agrees_with(failure):
            return evidence
    line = code.syntax.line_at(edit[0].start)
    return evidence.plus(ComparesByIdentity(line, passes=then.verdict == "AC"))
