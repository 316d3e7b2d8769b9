"""What `Report.mistakes` lists."""

from snake_dummy._check.report.findings.finding import Finding
from snake_dummy._words import Words


class Named(Finding):
    name: str

    def details(self, words: Words) -> list[str]:
        return []

    def does(self, words: Words) -> str:
        return words(f"does.{self.name}")

    def render(self, words: Words) -> str:
        does = " ".join([self.does(words), *self.details(words)])
        return words("wrong.named", does=does, name=self.name)

    def advice(self, words: Words) -> str:
        return words(f"fix.{self.name}")


class Habit(Named, kind="habit"):
    line: int | None = None  # that opens a file
    printed_at: int | None = None  # the line that prints too much
    how: str = (
        ""  # a file is not its output, but is written "outside" its folder or "reads_outside"
    )

    def does(self, words: Words) -> str:
        return words(f"wrong.{self.how}") if self.how else super().does(words)

    def advice(self, words: Words) -> str:
        return words("next.no_such_file") if self.how else super().advice(words)

    def details(self, words: Words) -> list[str]:
        lines = {"opened_at": self.line, "printed_at": self.printed_at}
        return [words(f"wrong.{key}", line=line) for key, line in lines.items() if line]

    def lines_named(self) -> list[int]:
        return [line for line in (self.line, self.printed_at) if line]


class SameAnswer(Named, kind="same_answer"):
    answer: int

    def details(self, words: Words) -> list[str]:
        return [words("wrong.always", answer=self.answer)]

    def advice(self, words: Words) -> str:
        return words("fix.near-walls" if self.answer == 1 else "fix.same-answer")


class Mistake(Named, kind="mistake"):
    compared: int  # answers
    passes_through: bool = False
    with_others: bool = False  # a further mistake is needed to match, and several would do
    bound: str = ""  # at which it gives up, such as "n * n"
    only_after_last_turn: bool = False
    from_last_turn: bool = False  # the bound is counted from there
    # Which half of `never-grows` it is, "growth" or "collision". Only after the last turn can
    # answers tell them apart, since the snake may be long by then.
    lacks: str = ""
    # The only runs whose answers it gives: "no_apples", or "defined" where no sanitizer fired.
    among: str = ""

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
