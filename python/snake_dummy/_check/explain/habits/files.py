"""Habits with files and line ends: reading the case from a file, writing one, and CRLF."""

import re
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import PureWindowsPath

from snake_dummy._check.explain.habits.logic import SetAside
from snake_dummy._check.explain.probe import Budget, Probe
from snake_dummy._check.languages import languages
from snake_dummy._check.languages.edits import Edit, joined, replaced
from snake_dummy._check.languages.language import Code, Opening
from snake_dummy._check.process.verdicts import Attempt
from snake_dummy._check.report.findings import Habit, SplitsOnCrlf
from snake_dummy._check.solution.subject import Subject
from snake_dummy._puzzle.samples import SAMPLES

STANDARD_INPUT = re.compile(r"""0|["']/dev/stdin["']""")
FILE_NAME = re.compile(r"(?i).*\.(?:txt|in|inp|dat)")
MOST_REBUILDS = 3  # of a source that opens several files
SCRATCH_FILE = "scratch.txt"


def reads_a_file(as_given: Probe, failure: Attempt, copies: ExitStack) -> SetAside | None:
    subject = as_given.subject
    # A command may be in any language.
    not_found = re.compile("|".join(language.file_not_found for language in languages()))
    found = openings(subject.code)
    is_not_found = failure.verdict == "RE" and not_found.search(failure.run.errors)
    if not (is_not_found or any(not opening.writes for opening in found)):
        return None
    before = _on_the_samples(as_given)
    if sum(attempt.verdict == "AC" for attempt in before) > 1:
        return None  # it gets its case from somewhere
    name = _name_of_its_file(subject.code)
    for line, edit, also in _edits_that_open(name, found):
        with ExitStack() as trial:
            copy = trial.enter_context(subject.edited(edit)) if edit else subject
            if copy and (probe := _reading_the_file(name, copy, before)):
                copies.push(trial.pop_all())
                habit = Habit("reads-a-file", failure.run.line if is_not_found else line)
                return SetAside((habit, *also), probe)
    # The file could not be supplied. It is still the cause if every sample fails for want of it.
    if (
        is_not_found
        and not any(each.writes and each.call.line == failure.run.line for each in found)
        and "Permission denied" not in failure.run.errors  # Java calls that "not found" too
        and all(not_found.search(a.run.errors) for a in before)
    ):
        return SetAside((Habit("reads-a-file", failure.run.line),), None)
    return None


def writes_a_file(probe: Probe, copies: ExitStack) -> SetAside | None:
    """Finds that it fails on a file outside its folder, or sends its answer to a file."""
    found = openings(probe.subject.code)
    before = _on_the_samples(probe) if found else []
    if any(attempt.answer is not None for attempt in before):
        return None
    trials = []
    if outside := [each for each in found if each.is_outside]:
        how = "outside" if outside[0].writes else "reads_outside"
        edit = joined(each.moved_to(SCRATCH_FILE) for each in outside)
        trials.append((Habit("writes-a-file", outside[0].call.line, how=how), edit))
    if not any(attempt.run.output for attempt in before):
        written = [each for each in found if each.writes and each.standard][:MOST_REBUILDS]
        trials += [(Habit("writes-a-file", each.call.line), each.standard) for each in written]
    for habit, edit in trials:
        with ExitStack() as trial:
            copy = trial.enter_context(probe.subject.edited(edit))
            if copy and habit.how == "reads_outside":
                copy = copy.with_file(SCRATCH_FILE, on_stdin=True)
            after = _on_the_samples(edited := Probe(copy)) if copy else []
            if any(map(_shows_its_answer, after)) and not any(map(_shows_its_answer, before)):
                copies.push(trial.pop_all())
                return SetAside((habit,), edited)
    return None


def _shows_its_answer(attempt: Attempt) -> bool:
    """Whether it prints just a number, or the right one last."""
    ends_rightly = re.search(rf"\b{attempt.case.outcome().time}\D*\Z", attempt.run.output)
    return attempt.answer is not None or (attempt.verdict == "WA" and bool(ends_rightly))


def splits_on_crlf(probe: Probe, copies: ExitStack) -> SetAside | None:
    code = probe.subject.code
    if not (code and (edit := with_plain_line_ends(code))):
        return None
    before = _on_the_samples(probe)
    with ExitStack() as trial:
        copy = trial.enter_context(probe.subject.edited(edit))
        if not copy or _outcomes(_on_the_samples(edited := Probe(copy))) == _outcomes(before):
            return None
        copies.push(trial.pop_all())
    return SetAside((SplitsOnCrlf(code.syntax.line_at(min(edit).start)),), edited)


def with_plain_line_ends(code: Code) -> Edit:
    calls = code.syntax.calls(r"(?s).*split\w*")
    marks = [mark for call in calls for mark in call.arguments[:1] if mark.string == r"\r\n"]
    return joined(replaced(mark, mark.text.replace(r"\r", "")) for mark in marks)


def openings(code: Code | None) -> list[Opening]:
    """Gives the calls that open a file, in their order. Standard input is none."""
    found = code.language.opens(code.syntax) if code else ()
    files = (each for each in found if not STANDARD_INPUT.fullmatch(each.path.text))
    return sorted(files, key=lambda opening: opening.call.start)


def _name_of_its_file(code: Code | None) -> str:
    """Gives the first that it mentions, so that a copy finds the file however it gets at it."""
    strings = [node.string or "" for node in code.syntax.find("string")] if code else []
    name = next((PureWindowsPath(path).name for path in strings if FILE_NAME.fullmatch(path)), "")
    return name if name and name.isascii() else "input.txt"


def _edits_that_open(
    name: str, found: list[Opening]
) -> Iterator[tuple[int | None, Edit, list[Habit]]]:
    """Gives edits that open that file, each with its line and any other habit that it sets aside.

    One that also sends its output to a file shows nothing until both are. The last changes nothing.
    """
    reading = [each for each in found if not each.writes]
    for opening in reading[:MOST_REBUILDS]:
        yield opening.call.line, opening.moved_to(name), []
        for written in [each for each in found if each.writes and each.standard][:1]:
            also = [Habit("writes-a-file", written.call.line)]
            yield opening.call.line, opening.moved_to(name) + written.standard, also
    lines = {opening.call.line for opening in reading}
    yield min(lines) if len(lines) == 1 else None, (), []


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
