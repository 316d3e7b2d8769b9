"""A turn's letter compared with `==`, where that asks whether two strings are one object."""

from snake_dummy._check.explain.evidence import Evidence
from snake_dummy._check.report.findings import ComparesByIdentity


def compare_with_equals(evidence: Evidence) -> Evidence:
    probe = evidence.probe
    failure = evidence.shown_failure
    code = probe and probe.subject.code
    if not (probe and failure and code and (edit := code.language.by_contents(code.syntax))):
        return evidence
    with probe.subject.edited(edit) as copy:
        if not copy or (then := probe.reading(copy.confirm(failure.case))).agrees_with(failure):
            return evidence
    line = code.syntax.line_at(edit[0].start)
    return evidence.plus(ComparesByIdentity(line, passes=then.verdict == "AC"))
