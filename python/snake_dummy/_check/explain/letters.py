"""Java that compares a turn's letter with `==`, which asks whether two strings are one object."""

import re

from snake_dummy._check.explain.evidence import Evidence
from snake_dummy._check.report.findings import ComparesByIdentity

_GROUP = r"\((?:[^()\n]|\([^()\n]*\))*+\)|\[(?:[^\[\]\n]|\[[^\[\]\n]*\])*+\]"
VALUE = rf"(?<![\w$.])[\w$]++(?:\.[\w$]+|{_GROUP})*+"
COMPARISON = re.compile(
    rf'(?P<value>{VALUE}) *(?P<sign>[=!])= *(?P<letter>"[DL]")'
    rf'|(?P<first>"[DL]") *(?P<its_sign>[=!])= *(?P<second>{VALUE})'
)


def compare_with_equals(evidence: Evidence) -> Evidence:
    probe = evidence.probe
    failure = evidence.shown_failure
    language = evidence.subject.language
    if not (probe and failure and language and "java" in language.suffixes):
        return evidence
    text = probe.subject.listing.text
    bare = language.bare(text)
    in_code = (found for found in COMPARISON.finditer(text) if "=" in bare[slice(*found.span())])
    if not (first := next(in_code, None)):
        return evidence
    if not (copy := probe.subject.with_source(COMPARISON.sub(_with_equals, text))):
        return evidence
    mended = probe.reading(copy.confirm(failure.case))
    if mended.agrees_with(failure):
        return evidence
    line = text.count("\n", 0, first.start()) + 1
    return evidence.plus(ComparesByIdentity(line, passes=mended.verdict == "AC"))


def _with_equals(found: re.Match[str]) -> str:
    negation = "!" if "!" in (found["sign"], found["its_sign"]) else ""
    return (
        f"{negation}{found['letter'] or found['first']}.equals({found['value'] or found['second']})"
    )
