"""What an experiment has shown of a fault."""

import re
from collections.abc import Sequence

from snake_dummy._check.report.findings.finding import Finding, line_ranges
from snake_dummy._puzzle.geometry import Cell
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
OUT_OF_RANGE = r"IndexError|(?i:index.*out.?of.?bounds)|< this->size|buffer-(?:over|under)flow"


class Undefined(Finding, kind="sanitizer", warns=True):
    line: int
    text: str
    file: str = ""  # if the line is a helper's
    # "beside" if it happens on the case shown and is not known to be why that fails, and
    # "elsewhere" if it was found on another case. Either makes it a warning only.
    role: str = "cause"

    def render(self, words: Words) -> str:
        text = self.text
        for pattern, key in MEANINGS.items():
            if found := re.search(pattern, self.text):
                text = words(f"undefined.{key}", **found.groupdict())
                break
        key = "warning.sanitizer_elsewhere" if self.file else "warning.sanitizer"
        said = words(key, **vars(self) | {"text": text})
        return said if self.role == "cause" else f"{said} {words(f'undefined.{self.role}')}"

    def advice(self, words: Words) -> str | None:
        return words("next.index") if re.search(OUT_OF_RANGE, self.text) else None

    def lines_named(self) -> list[int]:
        return [] if self.file else [self.line]


class Thrown(Finding):
    """The error of the run shown. It is made of `Failure` or `WithoutHabits`, which are stored."""

    line: int | None  # of the solution's own source
    error: str
    elsewhere: tuple[str, int] | None

    def render(self, words: Words) -> str:
        if not self.elsewhere:
            return words("wrong.thrown", line=self.line, error=self.error)
        file, line = self.elsewhere
        return words("wrong.thrown_elsewhere", file=file, line=line, error=self.error)

    def advice(self, words: Words) -> str | None:
        return words("next.index") if re.search(OUT_OF_RANGE, self.error) else None

    def lines_named(self) -> list[int]:
        return [self.line] if self.line else []


class ComparesByIdentity(Finding, kind="compares_by_identity"):
    """A copy with `equals` in place of `==` does otherwise on the case shown."""

    line: int
    passes: bool

    def render(self, words: Words) -> str:
        then = words("wrong.then_passes" if self.passes else "wrong.then_differs")
        return f"{super().render(words)} {then}"

    def advice(self, words: Words) -> str:
        return words("next.equals")

    def lines_named(self) -> list[int]:
        return [self.line]


class Fix(Finding, kind="fix"):
    """A change after which the solution has passed."""

    diff: str
    lines: tuple[int, ...]  # that it changes, or adds others above
    cases: int

    def render(self, words: Words) -> str:
        return words("next.fix", count=self.cases)

    def lines_named(self) -> list[int]:
        return [*self.lines]


class PassesWithAFarTurn(Finding, kind="passes_with_a_far_turn"):
    second: int

    def advice(self, words: Words) -> str:
        return words("next.second_loop")


class TooDeep(Finding, kind="too_deep"):
    seconds: int
    longest_passed: int

    def advice(self, words: Words) -> str:
        return words("next.too_deep")


class Divergence(Finding, kind="parting"):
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

    def render(self, words: Words) -> str:
        if self.head is None:
            return words(f"divergence.{self.how}", **vars(self))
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


class ItsGame(Finding, kind="its_game"):
    """The solution's own game, as far as it is known."""

    moves: list[tuple[int, int, int | None]]  # the head and the length, from second 1
    over: bool
    # From second `first` on, for the seconds around the divergence. None is not known.
    first: int = 1
    bodies: Sequence[Sequence[Cell] | None] = ()
    apples: Sequence[Sequence[Cell] | None] = ()
    in_order: bool = True  # a body's cells run from the head to the tail


class LinesRun(Finding, kind="ran"):
    second: int
    lines: list[int]
    turning: list[int] | None = None  # that ran only in the second before, when a turn was due

    def render(self, words: Words) -> str:
        said = [words("wrong.ran", second=self.second, lines=line_ranges(self.lines))]
        if self.turning:
            said.append(
                words("wrong.ran_before", second=self.second - 1, lines=line_ranges(self.turning))
            )
        return " ".join(said)

    def lines_named(self) -> list[int]:
        return sorted([*self.lines, *(self.turning or [])])
