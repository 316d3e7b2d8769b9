"""Answers that fall on a cell which the snake has left.

A body that is kept wrongly, by a tail that goes astray or a mark that is never cleared, has too
many forms for a model of each. They share one sign, which needs only the answers: every answer that
is too low is a second at which the right snake comes safely back to a cell that it has been on.
"""

from math import prod

from snake_dummy._check.explain.clues import traits
from snake_dummy._check.explain.evidence import Evidence
from snake_dummy._check.findings import EndsOnLeftCells
from snake_dummy._check.run.verdicts import Attempt

ENOUGH_ANSWERS = 5
CHANCE = 0.001  # that seconds taken at random would all be such seconds


def find_ends_on_left_cells(evidence: Evidence) -> Evidence:
    inquiry = evidence.inquiry
    if not (inquiry and evidence.candidates and evidence.failure):
        return evidence
    failures = inquiry.failures()
    early = list(filter(_is_too_low, failures))
    if len(early) < ENOUGH_ANSWERS:
        return evidence
    if not all(attempt.answer in traits(attempt.case).comebacks for attempt in early):
        return evidence
    # The later failures were found by shrinking, and are much the same game.
    chance = prod(
        len(traits(attempt.case).comebacks) / attempt.case.outcome().time
        for attempt in filter(_is_too_low, failures[: evidence.independent])
    )
    return evidence.plus(EndsOnLeftCells(len(early))) if chance < CHANCE else evidence


def _is_too_low(attempt: Attempt) -> bool:
    return attempt.answer is not None and attempt.answer < attempt.case.outcome().time
