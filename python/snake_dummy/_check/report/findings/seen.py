"""What was merely seen. It is worded as seen, and never as a law."""

from snake_dummy._check.report.findings.finding import Finding, line_ranges
from snake_dummy._check.report.findings.shown import Divergence
from snake_dummy._words import Words


class Seen(Divergence, kind="seen"):
    """What its variables showed, where it is not certain that the games first differ there."""

    def advice(self, words: Words) -> str | None:
        return words("next.count") if self.how == "all_the_way" else None


class Clue(Finding, kind="clue"):
    event: str
    bound: int
    failing: int
    passing: int
    also: int  # passing games that have the event too

    def render(self, words: Words) -> str:
        event = words(f"clue.{self.event}", bound=self.bound)
        return words("wrong.clue", **vars(self) | {"event": event})

    def in_brief(self, words: Words) -> str:
        return words("wrong.clue_in_brief", event=words(f"clue.{self.event}", bound=self.bound))


class WithoutApples(Finding, kind="without_apples"):
    count: int


class EndsOnLeftCells(Finding, kind="ends_on_left_cells"):
    count: int

    def advice(self, words: Words) -> str:
        return words("next.left_cells")


class SimplestGames(Finding, kind="straight"):
    count: int
    games: str = "straight"
    off_by: int | None = None  # if that is the same in all of them

    def render(self, words: Words) -> str:
        how = "wrong" if self.off_by is None else "high" if self.off_by > 0 else "low"
        games = words(f"simplest.{self.games}")
        return words(f"simplest.{how}", games=games, count=self.count, by=abs(self.off_by or 0))

    def advice(self, words: Words) -> str | None:
        if self.games != "straight":
            return None
        return words("next.straight" if self.off_by is None else "next.count_or_wall")


class Spins(Finding, kind="spins"):
    lines: list[int]

    def render(self, words: Words) -> str:
        return words("wrong.spins", lines=line_ranges(self.lines))

    def advice(self, words: Words) -> str:
        return words("next.spins", lines=line_ranges(self.lines))

    def lines_named(self) -> list[int]:
        return self.lines


class EndedAt(Finding, kind="ended_at"):
    """The test at which a game ended too early. It may be right, and its values wrong."""

    line: int
    test: str
    held: bool
    values: str

    def render(self, words: Words) -> str:
        said = words("wrong.ended_as_true" if self.held else "wrong.ended_as_false", **vars(self))
        return f"{said} {words('wrong.ended_with', values=self.values)}" if self.values else said

    def advice(self, words: Words) -> str:
        return words("next.ended_at", line=self.line)

    def lines_named(self) -> list[int]:
        return [self.line]
