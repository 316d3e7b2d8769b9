"""Gathering answers to reason from, and counting how many are right once habits are set aside."""

from snake_dummy._check.explain.evidence import Evidence
from snake_dummy._check.explain.inquiry import Budget
from snake_dummy._check.findings import (
    CutOff,
    Finding,
    LogicPassed,
    NotTried,
    PassesAll,
    PassesSome,
)
from snake_dummy._check.suite import suite

FIRST_QUESTIONS = 40  # enough for every kind of small game to have come up
EVIDENCE_CASES = 200
EVIDENCE_SECONDS = 14  # of the solution's own time: 200 cases of a Java program without a host


def ask_more(evidence: Evidence) -> Evidence:
    if inquiry := evidence.inquiry:
        cases = suite(EVIDENCE_CASES, seed=evidence.seed)
        budget = Budget(EVIDENCE_SECONDS)
        inquiry.ask(cases[:FIRST_QUESTIONS], budget)
        # One that has printed the same for all of those, or always crashed, has no more to show.
        if len({a.verdict == "RE" or a.run.output for a in inquiry.seen.values()}) > 1:
            inquiry.ask([*evidence.cases, *cases], budget)
    return evidence


def count_what_passes(evidence: Evidence) -> Evidence:
    """Counts among the cases that it was judged on. Where none fails, the counts add up to all."""
    inquiry = evidence.inquiry
    total = len(evidence.cases)
    if not evidence.has_a_habit:
        attempts = evidence.judgement.attempts
        is_known = inquiry and len(attempts) == total
        return (
            evidence.plus(LogicPassed(sum(a.verdict == "AC" for a in attempts)))
            if is_known
            else evidence
        )
    if not inquiry:
        return evidence.plus(LogicPassed(None))
    if not inquiry.failures():
        inquiry.settle_time_outs(evidence.cases)
    seen = [inquiry.seen[case] for case in evidence.cases if case in inquiry.seen]
    passed = sum(attempt.verdict == "AC" for attempt in seen)
    cut_off = sum(attempt.run.ending == "flood" for attempt in seen)
    are_all_judged = len(seen) == total and all(attempt.run.ending == "exit" for attempt in seen)
    findings: list[Finding] = [LogicPassed(passed if are_all_judged else None)]
    if passed and not evidence.failure:
        findings.append(PassesAll(passed) if passed == total else PassesSome(passed))
        if len(seen) < total:
            findings.append(NotTried(total - len(seen)))
    if cut_off:
        findings.append(CutOff(cut_off))
    return evidence.plus(*findings)
