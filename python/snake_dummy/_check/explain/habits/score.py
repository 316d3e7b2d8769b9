"""How many cases, and which subtasks, a solution passes once its habits are set aside."""

from snake_dummy._check.cases.subtasks import by_subtask
from snake_dummy._check.explain.habits.logic import Logic
from snake_dummy._check.explain.probe import Judged, Probe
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


def count_what_passes(judged: Judged, logic: Logic) -> list[Finding]:
    """Counts among the cases that it was judged on. Where none fails, the counts add up to all."""
    probe = logic.probe
    total = len(judged.cases)
    if not logic.habits:
        attempts = judged.judgement.attempts
        is_known = probe and len(attempts) == total
        return [LogicPassed(sum(a.verdict == "AC" for a in attempts))] if is_known else []
    if not probe:
        return [LogicPassed(None)]
    if not probe.failures():
        probe.settle_time_outs(judged.cases)
    seen = [probe.seen[case] for case in judged.cases if case in probe.seen]
    passed = sum(attempt.verdict == "AC" for attempt in seen)
    cut_off = sum(attempt.run.ending == "flood" for attempt in seen)
    are_all_judged = len(seen) == total and all(attempt.run.ending == "exit" for attempt in seen)
    findings: list[Finding] = [LogicPassed(passed if are_all_judged else None)]
    if passed and not logic.first_failure(judged):
        findings.append(PassesAll(passed) if passed == total else PassesSome(passed))
        if len(seen) < total:
            findings.append(NotTried(total - len(seen)))
    if cut_off:
        findings.append(CutOff(cut_off))
    return findings


def score_subtasks(judged: Judged, logic: Logic, counts: list[Finding]) -> list[Finding]:
    """Each is tried up to its first failure, so time-outs in one cost no other its mark."""
    probe = logic.probe if logic.habits else logic.as_given
    if not (probe and judged.failure):
        return []
    # A question has less time than a case, so only a time-out of the judging counts.
    known = {case: a for case, a in probe.seen.items() if a.verdict not in OVER_A_LIMIT}
    if probe.subject is judged.subject:
        known |= {a.case: probe.reading(a) for a in judged.judgement.attempts}
    passes = {
        name: _passes_all([judged.cases[at] for at in positions], known, probe, logic)
        for name, positions in by_subtask(judged.cases).items()
    }
    if None in passes.values():
        return []
    counted = last(counts, LogicPassed)
    passed = tuple(name for name in passes if passes[name])
    return [LogicPassed(counted.count if counted else None, passed)]


def _passes_all(
    cases: list[Case], known: dict[Case, Attempt], probe: Probe, logic: Logic
) -> bool | None:
    """Whether it passes them all; or None if it fails only where its printing was cut off."""

    def is_cut_off(attempt: Attempt) -> bool:
        return bool(logic.habits) and attempt.run.ending == "flood"

    def fails(attempt: Attempt) -> bool:
        return probe.reading(attempt).verdict != "AC"

    failures = [known[case] for case in cases if case in known and fails(known[case])]
    if not failures:
        failures = [*filter(fails, probe.subject.ask([c for c in cases if c not in known], fails))]
    return None if failures and all(map(is_cut_off, failures)) else not failures
