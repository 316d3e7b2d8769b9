"""Answers that fall on a cell which the snake has left.

A body that is kept wrongly, by a tail that goes astray or a mark that is never cleared, has too
many forms for a model of each. They share one sign, which needs only the answers: every answer that
is too low is a second at which the right snake comes safely back to a cell that it has been on.
"""

from math import prod

from snake_dummy._check.explain.clues import traits
from snake_dummy._check.explain.evidence import Evidence
from snake_dummy._check.report.findings import EndsOnLeftCells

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
