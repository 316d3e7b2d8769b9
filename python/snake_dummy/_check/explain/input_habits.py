"""Two ways of reading the case that work at home and fail on a judge, and how to set each aside.

Neither is named from the source alone. A copy is changed, and must then behave otherwise.
"""

import re
from collections.abc import Iterator
from pathlib import PureWindowsPath

from snake_dummy._check.explain.evidence import Evidence
from snake_dummy._check.explain.probe import Budget, Probe
from snake_dummy._check.languages import languages
from snake_dummy._check.languages.language import STRING
from snake_dummy._check.process.verdicts import Attempt
from snake_dummy._check.report.findings import Habit, SplitsOnCrlf
from snake_dummy._check.solution.subject import Subject
from snake_dummy._puzzle.samples import SAMPLES

_NESTED = rf"\((?:{STRING}|[^()\n]|\([^()\n]*\))*+\)"
ARGUMENTS = (
    rf"\s*\(\s*(?P<path>(?>{STRING}|{_NESTED}|[^,()\n])+)(?P<rest>(?:{_NESTED}|[^()\n])*+)\)"
)
WRITES = re.compile(r"""["'][wax][bt+]*["']|ios::out""")
STANDARD_INPUT = re.compile(r"""0|["']/dev/stdin["']""")
FILE_NAME = re.compile(r"""["']([^"'\n]*\.(?:txt|in|inp|dat))["']""", re.IGNORECASE)
SPLITS_ON_CRLF = re.compile(r"""(split\w*\(\s*["'`/])\\r(?=\\n["'`/])""")
MOST_REBUILDS = 3  # of a source that opens several files


def reads_a_file(evidence: Evidence) -> Evidence:
    subject = evidence.subject
    failure = evidence.judgement.failure
    # A command may be in any language.
    not_found = re.compile("|".join(language.file_not_found for language in languages()))
    opens = _opens_to_read(subject)
    is_not_found = failure and failure.verdict == "RE" and not_found.search(failure.run.errors)
    if not failure or not (opens or is_not_found):
        return evidence
    before = _on_the_samples(evidence.as_it_is)
    if sum(attempt.verdict == "AC" for attempt in before) > 1:
        return evidence  # it gets its case from somewhere
    for line, copy, name in _copies_that_open_our_file(subject, opens):
        file_only, both = (copy.with_file(name, on_stdin=given) for given in (False, True))
        if not (file_only and both):
            break
        # It reads the file if supplying the file changes what it does, and standard input then
        # makes no difference.
        probe = Probe(both)
        with_file = _outcomes(_on_the_samples(Probe(file_only)))
        if _outcomes(before) != with_file == _outcomes(_on_the_samples(probe)):
            habit = Habit("reads-a-file", failure.run.line if is_not_found else line)
            return evidence.behind(habit, probe)
    # The file could not be supplied. It is still the cause if every sample fails for want of it.
    lines = dict(enumerate(subject.listing.text.split("\n"), subject.listing.first_line))
    was_to_be_written = WRITES.search(lines.get(failure.run.line or 0, ""))
    if (
        is_not_found
        and not was_to_be_written
        and "Permission denied" not in failure.run.errors  # Java calls that "not found" too
        and all(not_found.search(a.run.errors) for a in before)
    ):
        return evidence.behind(Habit("reads-a-file", failure.run.line), None)
    return evidence


def splits_on_crlf(evidence: Evidence) -> Evidence:
    probe = evidence.probe
    if not probe or not (found := SPLITS_ON_CRLF.search(probe.subject.listing.text)):
        return evidence
    before = _on_the_samples(probe)
    if not (copy := probe.subject.with_source(SPLITS_ON_CRLF.sub(r"\1", found.string))):
        return evidence
    mended = Probe(copy)
    if _outcomes(_on_the_samples(mended)) == _outcomes(before):
        return evidence
    return evidence.behind(SplitsOnCrlf(found.string.count("\n", 0, found.start()) + 1), mended)


def _opens_to_read(subject: Subject) -> list[re.Match[str]]:
    if not (language := subject.language):
        return []
    text = subject.listing.text
    bare = language.bare(text)
    return [
        found
        for found in re.finditer(rf"\b(?:{language.opens}){ARGUMENTS}", text)
        if bare[found.start()] != " "  # as it is in a comment
        and not WRITES.search(found["rest"])
        and not STANDARD_INPUT.fullmatch(found["path"].strip())
    ]


def _copies_that_open_our_file(
    subject: Subject, opens: list[re.Match[str]]
) -> Iterator[tuple[int | None, Subject, str]]:
    """Each with the line that was changed, and the name of the file in its own folder."""
    text = subject.listing.text
    names = [PureWindowsPath(path).name for path in FILE_NAME.findall(text)]
    name = names[0] if names and names[0].isascii() else "input.txt"
    lines = [subject.listing.first_line + text.count("\n", 0, found.start()) for found in opens]
    for line, found in zip(lines, opens[:MOST_REBUILDS], strict=False):
        assert subject.language
        start, end = found.span("path")
        changed = f'{text[:start]}"{name}"{text[end:]}'
        for call, nothing in subject.language.sends_output_to_a_file.items():
            changed = re.sub(call, nothing, changed)
        if copy := subject.with_source(changed):
            yield line, copy, name
    yield lines[0] if len({*lines}) == 1 else None, subject, name


def _on_the_samples(probe: Probe) -> list[Attempt]:
    probe.ask(SAMPLES, Budget(30))
    return [probe.seen[case] for case in SAMPLES if case in probe.seen]


def _outcomes(attempts: list[Attempt]) -> list[object]:
    return [(attempt.verdict, attempt.run.output, attempt.run.line) for attempt in attempts]
