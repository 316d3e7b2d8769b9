"""Short experiments, each for one kind of fault that has no model."""

import re
from math import prod

from snake_dummy._check.explain.clues.events import traits
from snake_dummy._check.explain.probe import Budget, Probe
from snake_dummy._check.process.verdicts import Attempt
from snake_dummy._check.report.findings import (
    ComparesByIdentity,
    EndsOnLeftCells,
    Finding,
    PassesWithAFarTurn,
    TooDeep,
)
from snake_dummy._native import Case

BEYOND_THE_END = 20  # seconds
RETRIED = 12  # failing cases
MOSTLY = 0.75  # of those must pass too, as one can by chance. The rest may show another fault
ENOUGH_EARLY_ANSWERS = 5
CHANCE = 0.001  # that seconds taken at random would all be on cells that the tail has left
TOO_DEEP = re.compile("RecursionError|StackOverflowError|Maximum call stack size")
LONG_ENOUGH = 100  # seconds that it has played, to show that the recursion does end


def add_a_far_turn(probe: Probe, failure: Attempt) -> list[Finding]:
    """Tries one more turn, which puts off a fault in what runs after the last."""
    budget = Budget(over_a_limit=2)

    def passes(variant: Case) -> bool:
        attempt = probe.ask_one(variant, budget)
        return attempt is not None and attempt.verdict == "AC"

    if not (variant := _with_a_far_turn(failure.case)) or not passes(variant):
        return []
    others = [*filter(None, (_with_a_far_turn(a.case) for a in probe.failures()))][:RETRIED]
    if sum(map(passes, others)) < MOSTLY * len(others):
        return []
    return [PassesWithAFarTurn(variant.turns[-1][0])]


def _with_a_far_turn(case: Case) -> Case | None:
    """Adds a turn long after the crash, if the game outlives its turns and has room for one."""
    end = case.outcome().time
    if not case.turns or case.turns[-1][0] >= end:
        return None
    variant = Case(case.n, case.apples, [*case.turns, (end + BEYOND_THE_END, "D")])
    return variant if variant.within_contest_limits else None


def find_ends_on_left_cells(probe: Probe, independent: int) -> list[Finding]:
    """A tail that goes astray, or a mark that is never cleared, has too many forms for a model of
    each. They share one sign: every answer that is too low is a second at which the right snake
    comes safely back to a cell that it has been on.
    """
    failures = probe.failures()
    early = [attempt for attempt in failures if attempt.is_too_low]
    if len(early) < ENOUGH_EARLY_ANSWERS:
        return []
    if not all(attempt.answer in traits(attempt.case).comebacks for attempt in early):
        return []
    chance = prod(
        len(traits(attempt.case).comebacks) / attempt.case.outcome().time
        for attempt in failures[:independent]
        if attempt.is_too_low
    )
    return [EndsOnLeftCells(len(early))] if chance < CHANCE else []


def find_deep_recursion(probe: Probe, failure: Attempt) -> list[Finding]:
    """A solution that calls itself for each second runs out of depth in a long game."""
    if not TOO_DEEP.search(failure.run.errors):
        return []
    passed = (a.case.outcome().time for a in probe.seen.values() if a.verdict == "AC")
    longest = max(passed, default=0)
    is_the_length = longest >= LONG_ENOUGH and all(
        TOO_DEEP.search(a.run.errors) and a.case.outcome().time > longest for a in probe.failures()
    )
    return [TooDeep(failure.case.outcome().time, longest)] if is_the_length else []


def compare_by_contents(probe: Probe, failure: Attempt) -> list[Finding]:
    """Tries `equals` in place of `==` on a turn's letter, in a language where they differ."""
    code = probe.subject.code
    if not (code and (edit := code.language.by_contents(code.syntax))):
        return []
    with probe.subject.edited(edit) as copy:
        if not copy or (then := probe.reading(copy.confirm(failure.case))).agrees_with(failure):
            return []
    return [ComparesByIdentity(code.syntax.line_at(edit[0].start), passes=then.verdict == "AC")]
