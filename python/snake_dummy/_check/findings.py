"""Findings: what was learnt about a solution, as plain values that are worded only when shown.

A report is pickled with each finding as `(kind, values)`. So once released, a kind and its fields
stay, and a new field has a default. Those here are shared; a step of an explanation defines the
ones that only it makes, and `stored_findings.py` lists them all.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Any, ClassVar, Literal, TypeVar, dataclass_transform

from snake_dummy._check.run.verdicts import Attempt
from snake_dummy._geometry import Cell
from snake_dummy._words import Words

Role = Literal[
    "habit",  # fails on a judge whatever the logic, such as a debug print
    "aside",  # how the solution does once its habits are set aside
    "mistake",  # a known mistake that reproduces its answers
    "cause",  # says in full why it stops with an error, so that no line or game need be shown
    "evidence",  # anything else that points to the fault
    "addition",  # a sentence that goes on from the evidence before it
    "warning",  # worth knowing, also on a pass
    "denial",  # what the sandbox kept it from doing
    "notice",  # a line under the headline, about how it was run
    "detail",  # has no sentence of its own
    "working",  # is passed from step to step, and not stored
]


@dataclass_transform(frozen_default=True)
class Finding:
    """Each subclass is a frozen dataclass. Its sentence is `wrong.KIND` or `warning.KIND`."""

    kind: ClassVar[str]
    role: ClassVar[Role]
    warns: ClassVar[bool]  # it is in `Report.warnings`

    def __init_subclass__(cls, kind: str = "", role: Role = "working", warns: bool = False) -> None:
        cls.kind = kind
        cls.role = role
        cls.warns = warns or role == "warning"
        dataclass(frozen=True, repr=False)(cls)

    def says(self, words: Words) -> str:
        section = "warning" if self.warns else "report" if self.role == "notice" else "wrong"
        return words(f"{section}.{self.kind}", **vars(self))

    def in_brief(self, words: Words) -> str:
        """Its sentence for a table, which has no room to explain a count."""
        return self.says(words)

    def advice(self, words: Words) -> str | None:
        """What to do next, where this finding alone shows that."""
        return None

    def lines_named(self) -> list[int]:
        """The lines of the source that its sentence points to."""
        return []

    def line_of_fault(self) -> int | None:
        """The line at which it shows that the program went wrong."""
        return None


Kind = TypeVar("Kind", bound=Finding)


def last(findings: Sequence[Finding], wanted: type[Kind]) -> Kind | None:
    return next((found for found in reversed(findings) if isinstance(found, wanted)), None)


def stored(finding: Finding) -> tuple[str, dict[str, Any]]:
    """As a pickle holds it. `stored_findings.restored` is the way back."""
    return finding.kind, dict(vars(finding))


def line_ranges(numbers: Iterable[int]) -> str:
    """Writes line numbers briefly, as in "3-5, 9"."""
    runs = ([n for _, n in run] for _, run in groupby(enumerate(numbers), lambda at: at[1] - at[0]))
    return ", ".join(f"{run[0]}-{run[-1]}" if run[1:] else str(run[0]) for run in runs)


class Listing(Finding, kind="listing", role="detail"):
    """The solution's text, or the part of it that is known."""

    text: str = ""
    first_line: int = 1
    is_blank: bool = False  # the file is empty, rather than not known


class NotRun(Finding, kind="cannot_run", role="detail"):
    """Nothing is known of the solution. `Report.actual` has the reason."""


class NotCompiled(Finding, kind="not_compiled", role="detail"):
    line: int | None

    def lines_named(self) -> list[int]:
        return [self.line] if self.line else []


class Failure(Finding, kind="run", role="detail"):
    """The run on the case that the report shows."""

    shrunk: bool
    call: str | None  # the name by which it was called, if it is a function of three arguments
    is_number: bool
    flooded: bool
    line: int | None  # of an exception
    error: str
    output: str
    errors: str
    limits: tuple[float, int]
    answers_others: bool = False  # it gave a number for some other case


class Example(Finding):
    """The case for the report."""

    shown: Attempt  # of the solution as it is, in a plain process
    behind: Attempt  # with its habits set aside, if it fails even so; otherwise the same


class Named(Finding):
    """What `Report.mistakes` lists."""

    name: str

    def details(self, words: Words) -> list[str]:
        return []

    def does(self, words: Words) -> str:
        return words(f"does.{self.name}")

    def says(self, words: Words) -> str:
        does = " ".join([self.does(words), *self.details(words)])
        return words("wrong.named", does=does, name=self.name)

    def advice(self, words: Words) -> str:
        return words(f"fix.{self.name}")


class Habit(Named, kind="habit", role="habit"):
    line: int | None = None  # that opens a file
    printed_at: int | None = None  # the line that prints too much

    def details(self, words: Words) -> list[str]:
        lines = {"opened_at": self.line, "printed_at": self.printed_at}
        return [words(f"wrong.{key}", line=line) for key, line in lines.items() if line]

    def lines_named(self) -> list[int]:
        return [line for line in (self.line, self.printed_at) if line]


class SameAnswer(Named, kind="same_answer", role="mistake"):
    answer: int

    def details(self, words: Words) -> list[str]:
        return [words("wrong.always", answer=self.answer)]

    def advice(self, words: Words) -> str:
        return words("fix.near-walls" if self.answer == 1 else "fix.same-answer")


class Mistake(Named, kind="mistake", role="mistake"):
    compared: int  # answers
    passes_through: bool = False
    with_others: bool = False  # a further mistake is needed to match, and several would do
    bound: str = ""  # at which it gives up, such as "n * n"
    only_after_last_turn: bool = False
    from_last_turn: bool = False  # the bound is counted from there
    # Which half of `never-grows` it is, "growth" or "collision". Only after the last turn can
    # answers tell them apart, since the snake may be long by then.
    lacks: str = ""

    def does(self, words: Words) -> str:
        if self.only_after_last_turn and self.name == "never-grows":  # it may still run into itself
            return words(f"wrong.lacks_{self.lacks}" if self.lacks else "wrong.stops_growing")
        return super().does(words)

    def details(self, words: Words) -> list[str]:
        if self.from_last_turn:
            return [words("wrong.short_run")]
        shown = {
            "passes_through": self.passes_through,
            "only_after_last_turn": self.only_after_last_turn,
            "gives_up_about" if self.only_after_last_turn else "gives_up": self.bound,
        }
        return [words(f"wrong.{key}", bound=self.bound) for key in shown if shown[key]]

    def advice(self, words: Words) -> str:
        if not self.only_after_last_turn:
            return super().advice(words)
        fix = words(f"next.lacks_{self.lacks}") if self.lacks else super().advice(words)
        return f"{words('next.second_loop')} {fix}"


class PassesAll(Finding, kind="passes_all", role="aside"):
    count: int


class Behind(Finding, kind="behind", role="aside"):
    """What it does on the case shown, with its habits set aside."""

    verdict: str
    answer: int | None
    line: int | None
    error: str

    def says(self, words: Words) -> str:
        key = "wrong.behind_failure" if self.answer is None else "wrong.behind_answer"
        return words(key, meaning=words(f"verdict.{self.verdict}"), answer=self.answer)


class LogicPassed(Finding, kind="logic_passed", role="detail"):
    """The cases that are right with its habits set aside, if all could be judged."""

    count: int | None


class Varies(Finding, kind="varies", role="warning"):
    pass


class KeepsState(Finding, kind="keeps_state", role="warning"):
    pass


class OneFile(Finding, kind="one_file", role="warning"):
    others: str


class CalledAsFunction(Finding, kind="called", role="detail"):
    call: str
    is_a_guess: bool = False  # it has none of the usual names, and only takes three arguments


class ReadsNoInput(Finding, kind="reads_no_input", role="cause"):
    """It raised when a function was called that may never have been meant as the solution."""

    call: str

    def advice(self, words: Words) -> str:
        return words("next.read_input")


class NeverCalled(Finding, kind="never_called", role="evidence"):
    name: str

    def advice(self, words: Words) -> str:
        return words("next.call", name=self.name)


class Parting(Finding, kind="parting", role="evidence"):
    """The first second at which its game differs from the right one."""

    second: int
    how: str  # the key of its sentence: "head", "length", "ends", "goes_on" and others
    right_cell: Cell | None = None
    right_length: int | None = None
    cell: Cell | None = None
    length: int | None = None
    # The rest is set if the solution was watched, and not modelled.
    head: str | None = None  # the variables that hold the head
    value: Cell | None = None  # what they hold
    held: Cell | None = None  # the same, counted as the puzzle counts
    body: str | None = None
    counted: bool = False  # `body` is not simply the snake's cells

    def says(self, words: Words) -> str:
        if self.head is None:
            return words(f"parting.{self.how}", **vars(self))
        how = self.how
        if how == "length":
            how = "counted" if self.counted else how
        counts_otherwise = self.value != self.held and how in ("head", "ends", "goes_on", "so_far")
        if how == "ends" and self.held == self.right_cell:
            how = "ends_there"
        elif how == "ends_at_once" and self.held == (1, 2):
            how = "ends_there"
            counts_otherwise = self.value != self.held
        said = words(f"watched.{how}", **vars(self))
        return f"{said} {words('watched.counting', **vars(self))}" if counts_otherwise else said

    def advice(self, words: Words) -> str | None:
        return words("next.second", second=self.second)


class Seen(Parting, kind="seen", role="evidence"):
    """What its variables showed, where it is not certain that the games first differ there."""

    def advice(self, words: Words) -> str | None:
        return words("next.count") if self.how == "all_the_way" else None


class ItsGame(Finding, kind="its_game", role="detail"):
    """The solution's own game, as far as it is known."""

    moves: list[tuple[int, int, int | None]]  # the head and the length, from second 1
    over: bool
    # From second `first` on, for the seconds around the parting. None is not known.
    first: int = 1
    bodies: Sequence[Sequence[Cell] | None] = ()
    apples: Sequence[Sequence[Cell] | None] = ()
    in_order: bool = True  # a body's cells run from the head to the tail
