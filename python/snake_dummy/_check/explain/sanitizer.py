"""A second build of C or C++, which stops at the first undefined behaviour and says where."""

from dataclasses import replace

from snake_dummy._check.cases.suite import FIXED
from snake_dummy._check.explain.evidence import Evidence
from snake_dummy._check.explain.name.candidates import Candidates, short_games
from snake_dummy._check.explain.probe import Budget, Probe
from snake_dummy._check.process.runs import Limits
from snake_dummy._check.process.verdicts import Attempt
from snake_dummy._check.report.findings import Undefined, last
from snake_dummy._check.solution.subject import Subject
from snake_dummy._native import Case

RETRIED = 40  # wrong answers, to see whether the sanitizer fires on any
ASKED = 120  # short games, of which only some will be answered


def leave_out_undefined_runs(evidence: Evidence) -> Evidence:
    """Such a run may answer anything and fit no model, so it counts for nothing, like a crash."""
    probe = evidence.probe
    found = evidence.candidates
    if not (probe and found) or found.suspects or not (built := probe.subject.sanitized()):
        return evidence
    wrong = [attempt.case for attempt in probe.answered() if attempt.verdict == "WA"]
    if not (undefined := _first_complaint(built, wrong[:RETRIED])):
        return evidence
    sanitized = Probe(built, reading=probe.reading)
    sanitized.limits = _limits(built)
    sanitized.ask([*wrong[:RETRIED], *short_games()[:ASKED]], Budget(over_a_limit=1))
    candidates = Candidates(sanitized, found.bound, "defined")
    candidates.question(Budget(over_a_limit=1))
    return replace(
        evidence.plus(undefined), candidates=candidates if candidates.suspects else found
    )


def look_for_undefined_behaviour(evidence: Evidence) -> Evidence:
    """On the case shown; or, if its logic has passed, on the samples and the tricky cases."""
    subject: Subject | None = evidence.subject
    failure = evidence.shown
    if evidence.has_a_habit:
        # Without its file a solution reads nothing, and what it then does is beside the point.
        subject = evidence.probe.subject if evidence.probe else None
        failure = evidence.failure
    if not (subject and (built := subject.sanitized())):
        return evidence
    undefined = _first_complaint(built, [failure.case] if failure else list(FIXED))
    known = last(evidence.findings, Undefined)
    if not undefined or (known and known.line == undefined.line):
        return evidence
    return evidence.plus(undefined)


def _limits(built: Subject) -> Limits:
    """It needs several times the memory, and an endless run need not be waited for."""
    return Limits(min(built.limits.seconds, 1.0), 4 * built.limits.megabytes + 256)


def _first_complaint(built: Subject, cases: list[Case]) -> Undefined | None:
    def has_stopped(attempt: Attempt) -> bool:
        return attempt.verdict in ("RE", "TLE", "MLE")

    if not (cases and built.language and built.language.sanitizer):
        return None
    run = built.ask(cases, has_stopped, _limits(built))[-1].run
    file, line = run.elsewhere or ("", run.line)
    said = built.language.sanitizer.complaint(run.errors)
    return Undefined(line, said, file) if said and line else None
