"""Where in a report each finding is told, in what order, and what makes it needless."""

from collections.abc import Callable, Sequence
from typing import Literal, NamedTuple, TypeAlias

from snake_dummy._check.report.findings import habits, named, runs, seen, shown
from snake_dummy._check.report.findings.finding import Finding

Role: TypeAlias = Literal[
    "notice",  # a line under the headline, about how it was run
    # These stand under "What is wrong", since an experiment has shown them.
    "habit",  # fails on a judge whatever the logic, such as a debug print
    "aside",  # how the solution does once its habits are set aside
    "cause",  # says in full why it stops with an error, so that no line or game need be shown
    "mistake",  # a known mistake that reproduces its answers
    "shown",  # anything else that an experiment has shown
    # And these do not.
    "seen",
    "addition",  # a sentence that goes on from that of the rank above it
]
Test: TypeAlias = Callable[[Finding], bool]


def _is(*kinds: type[Finding]) -> Test:
    return lambda finding: type(finding) in kinds


def _parts(*hows: str) -> Test:
    return lambda finding: isinstance(finding, shown.Divergence) and finding.how in hows


def _is_an_errors_line(finding: Finding) -> bool:
    is_undefined = isinstance(finding, shown.Undefined) and finding.role == "cause"
    return is_undefined or isinstance(finding, shown.Thrown)


CAUSES: list[type[Finding]] = [
    runs.ReadsNoInput,
    runs.AsksForInput,
    runs.UsesAnotherCell,
    shown.TooDeep,
]
A_CAUSE = _is(*CAUSES)
A_MODEL = _is(named.Mistake)
A_NAME = _is(named.Mistake, named.SameAnswer)
A_WRONG_SNAKE = _parts("head", "length", "first_move")
A_WHOLE_GAME = _parts("goes_on", "all_the_way", "to_the_crash")


class Rank(NamedTuple):
    role: Role
    kinds: list[type[Finding]]
    silenced_by: tuple[Test, ...] = (A_CAUSE,)

    def is_told_among(self, findings: Sequence[Finding]) -> bool:
        return not any(test(other) for test in self.silenced_by for other in findings)


RANKS = [
    Rank("notice", [runs.NotConfined], ()),
    Rank("habit", [named.Habit, habits.SplitsOnCrlf, habits.OddSpaces, habits.CppInC], ()),
    Rank("habit", [habits.PrecompiledHeader, habits.MicrosoftFunction, habits.LibraryName], ()),
    Rank("aside", [habits.PassesAll, habits.PassesSome, habits.WithoutHabits], ()),
    Rank("aside", [habits.CutOff, habits.NotTried], ()),
    Rank("cause", CAUSES, ()),
    Rank("mistake", [named.Mistake, named.SameAnswer], ()),
    Rank("shown", [runs.Denied], ()),
    Rank("shown", [shown.ComparesByIdentity, shown.Thrown]),
    Rank("shown", [shown.Divergence]),
    Rank("addition", [shown.LinesRun], (A_CAUSE, _is(seen.Seen))),
    Rank("shown", [shown.PassesWithAFarTurn], (A_CAUSE, A_NAME, _is_an_errors_line)),
    Rank("shown", [shown.Undefined, runs.NeverCalled, runs.WrongArguments]),
    Rank("seen", [seen.Seen]),
    Rank("addition", [shown.LinesRun], (A_CAUSE, _is(shown.Divergence))),
    Rank("seen", [seen.Clue], (A_CAUSE, A_MODEL, _is_an_errors_line)),
    Rank("addition", [seen.WithoutApples], (A_CAUSE, A_MODEL, _is_an_errors_line)),
    Rank("seen", [seen.SimplestGames], (A_CAUSE, A_NAME)),
    Rank("seen", [seen.EndedAt], (A_CAUSE, A_MODEL, A_WRONG_SNAKE, A_WHOLE_GAME)),
    Rank("seen", [seen.EndsOnLeftCells], (A_CAUSE, A_NAME, A_WRONG_SNAKE)),
    Rank("seen", [seen.Spins]),
]


def ranked(findings: Sequence[Finding]) -> list[tuple[Role, Finding]]:
    """Gives the findings that are told, in order. Any other is a warning, or has no sentence."""
    return [
        (rank.role, finding)
        for rank in RANKS
        if rank.is_told_among(findings)
        for finding in findings
        if type(finding) in rank.kinds
    ]


def would_be_told(kind: type[Finding], findings: Sequence[Finding]) -> bool:
    """Whether a finding of this kind would be told, so that a step can spare its runs."""
    return any(kind in rank.kinds and rank.is_told_among(findings) for rank in RANKS)
