"""Two habits that fail on a judge whatever the logic, and how to set each aside."""

import re
from collections.abc import Callable, Iterator
from contextlib import ExitStack, suppress
from pathlib import PureWindowsPath
from typing import NamedTuple

from snake_dummy._check.explain.inquiry import Budget, Inquiry
from snake_dummy._check.function import Function
from snake_dummy._check.judge import Trial
from snake_dummy._check.program import Program
from snake_dummy._check.run.record import CompileError, Runner
from snake_dummy._check.run.verdicts import Attempt
from snake_dummy._samples import SAMPLES

NUMBER = re.compile(r"(?<![0-9.])-?[0-9]{1,18}(?![0-9]|\.[0-9])")


def prints_more(attempt: Attempt) -> bool:
    if attempt.verdict != "WA" or attempt.answer is not None:
        return False
    output = attempt.run.output
    is_one_value = re.fullmatch(r"[-+]?[0-9.]+", output)  # a wrong form of answer, as `9.0` is
    return not is_one_value and bool(NUMBER.search(output) or attempt.run.ending == "flood")


def reading_past_extra_output(attempts: list[Attempt]) -> Callable[[Attempt], Attempt]:
    """Takes the last number printed, or the first where that is right more often."""

    def reading(end: int) -> Callable[[Attempt], Attempt]:
        def read(attempt: Attempt) -> Attempt:
            if not prints_more(attempt) or attempt.run.ending == "flood":
                return attempt
            answer = int(NUMBER.findall(attempt.run.output)[end])
            right = answer == attempt.case.outcome().time
            return attempt._replace(verdict="AC" if right else "WA", answer=answer)

        return read

    def right_answers(end: int) -> int:
        return sum(reading(end)(attempt).verdict == "AC" for attempt in attempts)

    return reading(0 if right_answers(0) > max(right_answers(-1), len(attempts) / 2) else -1)


# A call that opens a file, up to the end of its first argument.
_STRING = r""""(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'"""
_NESTED = rf"\((?:{_STRING}|[^()\n]|\([^()\n]*\))*+\)"
OPENS = re.compile(
    r"\b(?:f?(?:re)?open|i?fstream\s+\w+|FileInputStream|FileReader|File|Path|Paths\.get|Path\.of"
    r"|readFileSync|readFile|createReadStream|read_to_string)\s*\(\s*"
    rf"(?P<path>(?>{_STRING}|{_NESTED}|[^,()\n])+)(?P<rest>(?:{_NESTED}|[^()\n])*+)\)"
)
WRITES = re.compile(r"""["'][wax][bt+]*["']|ios::out""")
# Where the answer is sent to a file too, and what stands in for that.
SENDS_OUTPUT = {
    r"freopen\s*\([^;\n]*stdout\s*\)": "((FILE*)1)",
    r"sys\.stdout\s*=\s*open\(.*": "pass",
}
FILE_NAME = re.compile(r"""["']([^"'\n]*\.(?:txt|in|inp|dat))["']""", re.IGNORECASE)
NOT_FOUND = re.compile(r"FileNotFound(?:Error|Exception)|NoSuchFileException|ENOENT.*, open")


class FileHabit(NamedTuple):
    line: int | None
    inquiry: Inquiry | None  # of the solution with the case in that file, if it can be arranged


def reads_a_file(inquiry: Inquiry, failure: Attempt, cleanup: ExitStack) -> FileHabit | None:
    trial, runner = inquiry.trial, inquiry.trial.runner
    opens = [
        found
        for found in OPENS.finditer(runner.listing.text)
        if not WRITES.search(found["rest"])
        and not re.fullmatch(r"""0|["']/dev/stdin["']""", found["path"].strip())
        and not _is_commented_out(found)
    ]
    not_found = failure.verdict == "RE" and NOT_FOUND.search(failure.run.errors)
    if not (opens or not_found):
        return None
    before = _on_the_samples(inquiry)
    if sum(attempt.verdict == "AC" for attempt in before) > 1:
        return None  # it gets its case from somewhere
    lines = runner.listing.text.split("\n")
    for line, variant, name in _redirected(runner, opens, trial, cleanup):
        outcomes = []
        for on_stdin in False, True:
            fed = variant.given_as_file(name, on_stdin=on_stdin)
            cleanup.callback(fed.close)
            given = Inquiry(Trial(fed, trial.limits, trial.scheduler))
            outcomes.append(_outcomes(_on_the_samples(given)))
        # With the file it behaves otherwise, and then needs no standard input.
        if _outcomes(before) != outcomes[0] == outcomes[1]:
            return FileHabit(failure.run.line if not_found else line, given)
    if not not_found or not all(NOT_FOUND.search(attempt.run.errors) for attempt in before):
        return None
    at = (failure.run.line or 0) - runner.listing.first_line
    return (
        None
        if 0 <= at < len(lines) and WRITES.search(lines[at])
        else FileHabit(failure.run.line, None)
    )


def _is_commented_out(found: re.Match[str]) -> bool:
    before = found.string[found.string.rfind("\n", 0, found.start()) + 1 : found.start()]
    return before.lstrip().startswith(("#", "//", "/*", "*"))


def _on_the_samples(inquiry: Inquiry) -> list[Attempt]:
    inquiry.ask(SAMPLES, Budget(30))
    return [inquiry.seen[case] for case in SAMPLES if case in inquiry.seen]


def _outcomes(attempts: list[Attempt]) -> list[object]:
    return [(attempt.verdict, attempt.run.output, attempt.run.line) for attempt in attempts]


def _redirected(
    runner: Runner, opens: list[re.Match[str]], trial: Trial, cleanup: ExitStack
) -> Iterator[tuple[int | None, Program | Function, str]]:
    """Ways to have it open a file in its own folder: the line, the program and the file's name."""
    if isinstance(runner, Function) and not runner.call:
        lines = {runner.listing.text.count("\n", 0, found.start()) for found in opens}
        yield runner.listing.first_line + lines.pop() if len(lines) == 1 else None, runner, ""
    if not isinstance(runner, Program) or runner.code is None:
        return
    text = runner.code.text
    names = [PureWindowsPath(path).name for path in FILE_NAME.findall(text)]
    name = names[0] if names and names[0].isascii() else "input.txt"
    for found in opens[:3]:
        start, end = found.span("path")
        changed = f'{text[:start]}"{name}"{text[end:]}'
        for call, nothing in SENDS_OUTPUT.items():
            changed = re.sub(call, nothing, changed)
        program = runner
        with suppress(CompileError):
            if changed != text:
                code = runner.code._replace(text=changed)
                program = Program.built(code, trial.limits.megabytes, runner.workspace)
                cleanup.callback(program.close)
            yield text.count("\n", 0, start) + 1, program, name
    yield None, runner, name
