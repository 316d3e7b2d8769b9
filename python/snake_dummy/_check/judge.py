"""Judging a solution: its attempt at each case, and its first failure that can be repeated."""

from collections.abc import Callable
from typing import NamedTuple

from snake_dummy._check.process.verdicts import OVER_A_LIMIT, Attempt
from snake_dummy._check.report.findings import Finding
from snake_dummy._check.solution.subject import Subject
from snake_dummy._native import Case

MOST_OVER_A_LIMIT = 3  # each takes the whole time, so after these the rest of the cases are skipped


class Judgement(NamedTuple):
    attempts: list[Attempt]  # in the cases' order, as far as they were run
    failure: Attempt | None = None
    position: int = 0  # of the failure, from 1
    varies: Finding | None = None  # how its answers vary, if they do


class HostDiffers(Exception):
    """A plain process did not repeat what happened in the host."""


def judge(
    subject: Subject, cases: list[Case], to_the_end: bool, reached: Callable[[int], None]
) -> Judgement:
    """Judges it up to its first failure, or `to_the_end`. `reached` is told how many are done."""
    try:
        judgement = _judge(subject, cases, to_the_end, reached)
        if to_the_end or not judgement.failure:
            _confirm_a_pass(subject, judgement.attempts)
        return judgement
    except HostDiffers:
        subject.drop_host()
        return _judge(subject, cases, to_the_end, reached)


def _judge(
    subject: Subject, cases: list[Case], to_the_end: bool, reached: Callable[[int], None]
) -> Judgement:
    done: list[Attempt] = []

    def fails(attempt: Attempt) -> bool:
        done.append(attempt)
        reached(len(done))
        return attempt.verdict != "AC"

    def has_had_enough(attempt: Attempt) -> bool:
        is_over = fails(attempt) and attempt.verdict in OVER_A_LIMIT
        return is_over and sum(a.verdict in OVER_A_LIMIT for a in done) >= MOST_OVER_A_LIMIT

    while len(done) < len(cases):
        subject.ask(cases[len(done) :], fails)
        if (first := done[-1]).verdict == "AC":
            break
        again = first if first.run.certain else subject.confirm(first.case)
        if again.agrees_with(first) or first.verdict in OVER_A_LIMIT:
            done[-1] = again  # so a time-out that does not recur does not count
        elif first.run.hosted:
            raise HostDiffers
        if done[-1].verdict != "AC":
            varies = subject.nondeterminism(done[-1], again, done[:-1])
            judgement = Judgement(done, done[-1], len(done), varies)
            subject.ask(cases[len(done) :] if to_the_end else [], has_had_enough)
            return judgement
    return Judgement(done)


def _confirm_a_pass(subject: Subject, attempts: list[Attempt]) -> None:
    """The longest game is the likeliest to meet a difference, such as in the stack or a buffer."""
    hosted = [attempt for attempt in attempts if attempt.run.hosted and attempt.verdict == "AC"]
    longest = max(hosted, key=lambda attempt: attempt.answer or 0, default=None)
    if longest and not subject.confirm(longest.case).agrees_with(longest):
        raise HostDiffers
