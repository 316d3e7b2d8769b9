"""Gathering answers to reason from, and counting how many are right once habits are set aside."""

from snake_dummy._check.cases.subtasks import by_subtask
from snake_dummy._check.cases.suite import suite
from snake_dummy._check.explain.evidence import Evidence
from snake_dummy._check.explain.probe import Budget, Probe
from snake_dummy._check.process.verdicts import OVER_A_LIMIT, Attempt
from snake_dummy._check.report.findings import (
    CutOff,
    Finding,
    LogicPassed,
    NotTried,
    PassesAll,
    PassesSome,
    last,
)
from snake_dummy._native import Case

FIRST_QUESTIONS = 40  # enough for every kind of small game to have come up
EVIDENCE_CASES = 200
EVIDENCE_SECONDS = 14  # of the solution's own time: 200 cases of a Java program without a host


def ask_more(evidence: Evidence) -> Evidence:
    if probe := evidence.probe:
        cases = suite(EVIDENCE_CASES, seed=evidence.seed)
        budget = Budget(EVIDENCE_SECONDS)
        probe.ask(cases[:FIRST_QUESTIONS], budget)
        # One that has printed the same for all of those, or always crashed, has no more to show.
        if len({a.verdict == "RE" or a.run.output for a in probe.seen.values()}) > 1:
            probe.ask([*evidence.cases, *cases], budget)
    return evidence


def ask_the_judged_cases(evidence: Evidence) -> Evidence:
    if evidence.has_a_habit and evidence.probe:
        evidence.probe.ask(evidence.cases, Budget(EVIDENCE_SECONDS))
    return evidence


def count_what_passes(evidence: Evidence) -> Evidence:
    """Counts among the cases that it was judged on. Where none fails, the counts add up to all."""
    probe = evidence.probe
    total = len(evidence.cases)
    if not evidence.has_a_habit:
        attempts = evidence.judgement.attempts
        is_known = probe and len(attempts) == total
        return (
            evidence.plus(LogicPassed(sum(a.verdict == "AC" for a in attempts)))
            if is_known
            else evidence
        )
    if not probe:
        return evidence.plus(LogicPassed(None))
    if not probe.failures():
        probe.settle_time_outs(evidence.cases)
    seen = [probe.seen[case] for case in evidence.cases if case in probe.seen]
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


def score_subtasks(evidence: Evidence) -> Evidence:
    """Each is tried up to its first failure, so time-outs in one cost no other its mark."""
    probe = evidence.probe if evidence.has_a_habit else evidence.as_it_is
    if not (probe and evidence.judgement.failure):
        return evidence
    # A question has less time than a case, so only a time-out of the judging counts.
    known = {case: a for case, a in probe.seen.items() if a.verdict not in OVER_A_LIMIT}
    if probe.subject is evidence.subject:
        known |= {a.case: probe.reading(a) for a in evidence.judgement.attempts}
    passes = {
        name: _passes_all([evidence.cases[at] for at in positions], known, probe, evidence)
        for name, positions in by_subtask(evidence.cases).items()
    }
    if None in passes.values():
        return evidence
    counted = last(evidence.findings, LogicPassed)
    passed = tuple(name for name in passes if passes[name])
    return evidence.plus(LogicPassed(counted.count if counted else None, passed))


def _passes_all(
    cases: list[Case], known: dict[Case, Attempt], probe: Probe, evidence: Evidence
) -> bool | None:
    """None if its only failures are runs that a habit of printing has cut off."""

    def is_cut_off(attempt: Attempt) -> bool:
        return evidence.has_a_habit and attempt.run.ending == "flood"

    def fails(attempt: Attempt) -> bool:
        return probe.reading(attempt).verdict != "AC"

    failures = [known[case] for case in cases if case in known and fails(known[case])]
    if not failures:
        failures = [*filter(fails, probe.subject.ask([c for c in cases if c not in known], fails))]
    return None if failures and all(map(is_cut_off, failures)) else not failures
