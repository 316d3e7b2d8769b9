"""A second build of C or C++, which stops at the first undefined behaviour and says where."""

from snake_dummy._check.cases.suite import FIXED
from snake_dummy._check.process.runs import Limits
from snake_dummy._check.process.verdicts import Attempt
from snake_dummy._check.report.findings import Finding, Undefined, last
from snake_dummy._check.solution.subject import Subject
from snake_dummy._native import Case


def look_for_undefined_behaviour(
    subject: Subject, failure: Attempt | None, known: list[Finding]
) -> list[Finding]:
    """Runs the sanitizer on the failing case or, after a pass, on the fixed cases."""
    built = subject.sanitized()
    undefined = built and first_complaint(built, [failure.case] if failure else list(FIXED))
    earlier = last(known, Undefined)
    return [undefined] if undefined and not (earlier and earlier.line == undefined.line) else []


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
