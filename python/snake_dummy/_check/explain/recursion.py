"""A solution that calls itself for each second, and so runs out of depth in a long game."""

import re

from snake_dummy._check.explain.evidence import Evidence
from snake_dummy._check.report.findings import TooDeep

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
