"""Habits of reading the case: from a file, and with the line ends of Windows."""

import re
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import PureWindowsPath

from snake_dummy._check.explain.habits.logic import SetAside
from snake_dummy._check.explain.probe import Budget, Probe
from snake_dummy._check.languages import languages
from snake_dummy._check.languages.edits import Edit, joined, replaced
from snake_dummy._check.languages.language import Opening
from snake_dummy._check.process.verdicts import Attempt
from snake_dummy._check.report.findings import Habit, SplitsOnCrlf
from snake_dummy._check.solution.subject import Subject
from snake_dummy._puzzle.samples import SAMPLES

STANDARD_INPUT = re.compile(r"""0|["']/dev/stdin["']""")
FILE_NAME = re.compile(r"(?i).*\.(?:txt|in|inp|dat)")
MOST_REBUILDS = 3  # of a source that opens several files


def reads_a_file(as_given: Probe, failure: Attempt, copies: ExitStack) -> SetAside | None:
    subject = as_given.subject
    # A command may be in any language.
    not_found = re.compile("|".join(language.file_not_found for language in languages()))
    opens = any(not opening.writes for opening in _openings(subject))
    is_not_found = failure.verdict == "RE" and not_found.search(failure.run.errors)
    if not (opens or is_not_found):
        return None
    before = _on_the_samples(as_given)
    if sum(attempt.verdict == "AC" for attempt in before) > 1:
        return None  # it gets its case from somewhere
    name = _name_of_its_file(subject)
    for line, edit in _edits_that_open(name, subject):
        with ExitStack() as trial:
            copy = trial.enter_context(subject.edited(edit)) if edit else subject
            if copy and (probe := _reading_the_file(name, copy, before)):
                copies.push(trial.pop_all())
                habit = Habit("reads-a-file", failure.run.line if is_not_found else line)
                return SetAside(habit, probe)
    # The file could not be supplied. It is still the cause if every sample fails for want of it.
    was_to_be_written = any(
        o.writes and o.call.line == failure.run.line for o in _openings(subject)
    )
    if (
        is_not_found
        and not was_to_be_written
        and "Permission denied" not in failure.run.errors  # Java calls that "not found" too
        and all(not_found.search(a.run.errors) for a in before)
    ):
        return SetAside(Habit("reads-a-file", failure.run.line), None)
    return None


def splits_on_crlf(probe: Probe, copies: ExitStack) -> SetAside | None:
    code = probe.subject.code
    calls = code.syntax.calls(r"(?s).*split\w*") if code else []
    marks = [mark for call in calls for mark in call.arguments[:1] if mark.string == r"\r\n"]
    if not marks:
        return None
    before = _on_the_samples(probe)
    edit = joined(replaced(mark, mark.text.replace(r"\r", "")) for mark in marks)
    with ExitStack() as trial:
        copy = trial.enter_context(probe.subject.edited(edit))
        if not copy or _outcomes(_on_the_samples(edited := Probe(copy))) == _outcomes(before):
            return None
        copies.push(trial.pop_all())
    return SetAside(SplitsOnCrlf(min(mark.line for mark in marks)), edited)


def _openings(subject: Subject) -> list[Opening]:
    found = subject.code.language.opens(subject.code.syntax) if subject.code else ()
    files = (each for each in found if not STANDARD_INPUT.fullmatch(each.path.text))
    return sorted(files, key=lambda opening: opening.call.start)


def _name_of_its_file(subject: Subject) -> str:
    """The first that it mentions, so that a copy finds the file however it gets at it."""
    strings = (
        (node.string or "" for node in subject.code.syntax.find("string")) if subject.code else ()
    )
    name = next((PureWindowsPath(path).name for path in strings if FILE_NAME.fullmatch(path)), "")
    return name if name and name.isascii() else "input.txt"


def _edits_that_open(name: str, subject: Subject) -> Iterator[tuple[int | None, Edit]]:
    """Gives edits that open that file, each with its line. The last changes nothing."""
    openings = _openings(subject)
    reading = [each for each in openings if not each.writes]
    to_the_screen = joined(each.standard for each in openings if each.writes)
    for opening in reading[:MOST_REBUILDS]:
        yield opening.call.line, replaced(opening.path, f'"{name}"') + to_the_screen
    lines = {opening.call.line for opening in reading}
    yield min(lines) if len(lines) == 1 else None, ()


def _reading_the_file(name: str, subject: Subject, before: list[Attempt]) -> Probe | None:
    """Gives a probe with the file supplied, if that changes what it does and its input does not."""
    file_only, both = (subject.with_file(name, on_stdin=given) for given in (False, True))
    if not (file_only and both):
        return None
    probe = Probe(both)
    with_file = _outcomes(_on_the_samples(Probe(file_only)))
    return probe if _outcomes(before) != with_file == _outcomes(_on_the_samples(probe)) else None


def _on_the_samples(probe: Probe) -> list[Attempt]:
    probe.ask(SAMPLES, Budget(30))
    return [probe.seen[case] for case in SAMPLES if case in probe.seen]


def _outcomes(attempts: list[Attempt]) -> list[object]:
    return [(attempt.verdict, attempt.run.output, attempt.run.line) for attempt in attempts]
