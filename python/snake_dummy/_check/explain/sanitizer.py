"""A second build of C or C++, which stops at the first undefined behaviour and says where."""

from dataclasses import replace

from snake_dummy._check.cases.suite import FIXED
from snake_dummy._check.process.runs import Limits
from snake_dummy._check.process.verdicts import Attempt
from snake_dummy._check.report.findings import Undefined
from snake_dummy._check.solution.subject import Subject
from snake_dummy._native import Case

RETRIED = 8  # other failures, to see whether it fails without what was found


def look_for_undefined_behaviour(
    subject: Subject, failure: Attempt | None, others: list[Case], is_explained: bool
) -> Undefined | None:
    """Runs the sanitizer on the failing case or, after a pass, on the fixed cases.

    What it finds is not taken for the cause of a wrong answer that a named mistake explains, nor
    where `others` of its cases fail without it.
    """
    if not (built := subject.sanitized()):
        return None
    found = first_complaint(built, [failure.case] if failure else list(FIXED))
    if found and failure and failure.verdict == "WA":
        runs = [] if is_explained else built.ask(others[:RETRIED], limits=sanitized_limits(built))
        if is_explained or any(attempt.verdict == "WA" for attempt in runs):
            return replace(found, role="beside")
    return found


def sanitized_limits(built: Subject) -> Limits:
    """Gives a sanitized run several times the memory, and a second at most."""
    return Limits(min(built.limits.seconds, 1.0), 4 * built.limits.megabytes + 256)


def first_complaint(built: Subject, cases: list[Case]) -> Undefined | None:
    def has_stopped(attempt: Attempt) -> bool:
        return attempt.verdict in ("RE", "TLE", "MLE")

    if not (cases and built.language and built.language.sanitizer):
        return None
    run = built.ask(cases, has_stopped, sanitized_limits(built))[-1].run
    file, line = run.elsewhere or ("", run.line)
    said = built.language.sanitizer.complaint(run.errors)
    return Undefined(line, said, file) if said and line else None
