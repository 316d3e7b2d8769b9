"""A second build of C or C++, which stops at the first undefined behaviour and says where."""

import re

from snake_dummy._check.explain.evidence import Evidence, SetAside
from snake_dummy._check.findings import Example, Finding
from snake_dummy._check.run.runs import Limits
from snake_dummy._check.suite import FIXED
from snake_dummy._words import Words

# What sanitizers say, and the key of our sentence for it. Anything else is passed on as it is.
MEANINGS = {
    r"!(?:this->)?empty\(\)": "empty",
    r"< this->size\(\)": "past_the_end",
    r"index (?P<index>-?\d+) out of bounds": "index",
    r"buffer-(?:over|under)flow|insufficient space": "outside",
    r"SEGV|null pointer|misaligned": "no_such_memory",
    r"use-after-": "freed",
    r"signed integer overflow": "overflow",
    r"division by zero|FPE": "zero",
    r"without returning a value": "no_return",
}


class Undefined(Finding, kind="sanitizer", role="evidence", warns=True):
    line: int
    text: str

    def says(self, words: Words) -> str:
        for pattern, key in MEANINGS.items():
            if found := re.search(pattern, self.text):
                return words(
                    "warning.sanitizer",
                    line=self.line,
                    text=words(f"undefined.{key}", **found.groupdict()),
                )
        return super().says(words)

    def lines_named(self) -> list[int]:
        return [self.line]

    def line_of_fault(self) -> int:
        return self.line


def look_for_undefined_behaviour(evidence: Evidence) -> list[Finding]:
    """On the case shown; or, if its logic has passed, on the samples and the tricky cases."""
    aside = evidence.found(SetAside)
    # Without its file a solution reads nothing, and what it then does is beside the point.
    subject = (aside.inquiry and aside.inquiry.subject) if aside else evidence.subject
    language = subject and subject.language
    if not (subject and language and language.sanitizer and (built := subject.sanitized())):
        return []
    example = evidence.found(Example)
    first = evidence.judgement.failure
    failure = evidence.failure if aside else example.shown if example else first
    cases = [failure.case] if failure else FIXED
    # It needs several times the memory, and an endless run need not be waited for.
    limits = Limits(min(subject.limits.seconds, 1.0), 4 * subject.limits.megabytes + 256)
    run = built.ask(cases, lambda attempt: attempt.verdict in ("RE", "TLE", "MLE"), limits)[-1].run
    said = language.sanitizer.complaint(run.errors)
    return [Undefined(run.line, said)] if said and run.line else []
