"""The habit of printing more than the answer, and reading the answer from among the rest."""

import re
from functools import partial

from snake_dummy._check.explain.habits.logic import SetAside
from snake_dummy._check.explain.probe import Probe
from snake_dummy._check.languages.edits import joined
from snake_dummy._check.languages.language import Print
from snake_dummy._check.process.verdicts import Attempt
from snake_dummy._check.report.findings import Habit
from snake_dummy._check.solution.subject import Subject

NUMBER = re.compile(r"(?<![0-9.])-?[0-9]{1,18}(?![0-9]|\.[0-9])")
# One value in another form than a plain number, such as `9.0`, `9n`, `[9]` or `np.int64(9)`.
ONE_VALUE = re.compile(r"[^\s:=?]*|[(\[{] *[0-9]+,? *[)\]}]")
# A mark that is printed with no line end, as in `b13`. A final n or L is a form of the number.
GLUED_MARK = re.compile(r"""[^\s\d(\[{'"+.-]+[0-9]+|[0-9]+(?![nL]$)[^\s\d.,]+""")
# Lines are silenced one at a time to find the one to blame, and each try is a build.
MOST_TRIES = 3


def prints_too_much(probe: Probe) -> SetAside | None:
    if probe.subject.call:
        return None
    attempts = list(probe.seen.values())
    if not (noisy := list(filter(_has_more_than_a_number, attempts))):
        return None

    def right_answers(end: int) -> int:
        return sum(_read(end, attempt).verdict == "AC" for attempt in attempts)

    # The last number printed is the answer, unless the first is clearly better.
    end = 0 if right_answers(0) > max(right_answers(-1), len(attempts) / 2) else -1
    if 2 * sum(_shows_an_answer(end, attempt) for attempt in noisy) < len(noisy):
        return None
    line = _line_that_prints(probe.subject, [_read(end, attempt) for attempt in noisy])
    behind = Probe(probe.subject, attempts, partial(_read, end))
    return SetAside((Habit("extra-output", printed_at=line),), behind)


def _has_more_than_a_number(attempt: Attempt) -> bool:
    if attempt.verdict != "WA" or attempt.answer is not None:
        return False
    output = attempt.run.output
    is_one_value = ONE_VALUE.fullmatch(output) and not GLUED_MARK.fullmatch(output)
    return attempt.run.ending == "flood" or bool(NUMBER.search(output) and not is_one_value)


def _read(end: int, attempt: Attempt) -> Attempt:
    """The run as if it had printed only the first number (0), or the last (-1)."""
    if not _has_more_than_a_number(attempt) or attempt.run.ending == "flood":
        return attempt
    answer = int(NUMBER.findall(attempt.run.output)[end])
    return attempt._replace(
        verdict="AC" if answer == attempt.case.outcome().time else "WA", answer=answer
    )


def _shows_an_answer(end: int, attempt: Attempt) -> bool:
    """The number read is the only one on its line, or is right. In `3 4` there may be no answer."""
    lines = [line for line in attempt.run.output.split("\n") if NUMBER.search(line)]
    stands_alone = not lines or len(NUMBER.findall(lines[end])) == 1
    return attempt.run.ending == "flood" or stands_alone or _read(end, attempt).verdict == "AC"


def _line_that_prints(subject: Subject, read: list[Attempt]) -> int | None:
    """The only line that prints, or the one without which just the same answer is printed."""
    if not (code := subject.code):
        return None
    by_line: dict[int, list[Print]] = {}
    for found in sorted(code.language.prints(code.syntax), key=lambda each: each.node.start):
        by_line.setdefault(found.node.line, []).append(found)
    if len(by_line) == 1 and subject.listing.first_line == 1:  # the listing is the whole of it
        return min(by_line)
    if not (attempt := next((attempt for attempt in read if attempt.answer is not None), None)):
        return None
    # A line with a string is the likeliest.
    lines = sorted(by_line, key=lambda at: not any(p.node.find("string") for p in by_line[at]))
    for line in lines[:MOST_TRIES]:
        with subject.edited(joined(each.silenced for each in by_line[line])) as copy:
            if copy and copy.confirm(attempt.case).answer == attempt.answer:
                return line
    return None
