"""Answers that fall on a cell which the snake has left.

A body that is kept wrongly, by a tail that goes astray or a mark that is never cleared, has too
many forms for a model of each. They share one sign, which needs only the answers: every answer that
is too low is a second at which the right snake comes safely back to a cell that it has been on.
"""

from math import prod

from snake_dummy._check.explain.clues import traits
from snake_dummy._check.explain.evidence import Evidence
from snake_dummy._check.explain.naming import Suspects
from snake_dummy._check.findings import Finding, Named, Parting
from snake_dummy._check.run.verdicts import Attempt
from snake_dummy._words import Words

ENOUGH_ANSWERS = 5
CHANCE = 0.001  # that seconds taken at random would all be such seconds


class EndsOnLeftCells(Finding, kind="ends_on_left_cells", role="evidence"):
    count: int

    def advice(self, words: Words) -> str:
        return words("next.left_cells")


def find_ends_on_left_cells(evidence: Evidence) -> list[Finding]:
    inquiry = evidence.inquiry
    found = evidence.found(Suspects)
    if not (inquiry and found and evidence.failure) or _is_known_more_closely(evidence):
        return []
    failures = inquiry.failures()
    early = list(filter(_is_too_low, failures))
    if len(early) < ENOUGH_ANSWERS:
        return []
    if not all(attempt.answer in traits(attempt.case).comebacks for attempt in early):
        return []
    # The later failures were found by shrinking, and are much the same game.
    chance = prod(
        len(traits(attempt.case).comebacks) / attempt.case.outcome().time
        for attempt in filter(_is_too_low, failures[: found.independent])
    )
    return [EndsOnLeftCells(len(early))] if chance < CHANCE else []


def _is_known_more_closely(evidence: Evidence) -> bool:
    """A mistake has been named, or its head or its length was seen to go wrong."""
    part = evidence.found(Parting)
    is_named = any(isinstance(f, Named) and f.role == "mistake" for f in evidence.findings)
    return is_named or bool(part and part.how in ("head", "length", "first_move"))


def _is_too_low(attempt: Attempt) -> bool:
    return attempt.answer is not None and attempt.answer < attempt.case.outcome().time
