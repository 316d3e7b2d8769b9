"""Habits that have no name, and how a solution does once its habits are set aside."""

from snake_dummy._check.process.verdicts import Attempt
from snake_dummy._check.report.findings.finding import Finding
from snake_dummy._words import Words


class SplitsOnCrlf(Finding, kind="splits_on_crlf"):
    line: int

    def advice(self, words: Words) -> str:
        return words("next.line_ends")

    def lines_named(self) -> list[int]:
        return [self.line]


class PrecompiledHeader(Finding, kind="precompiled_header", warns=True):
    pass


class MicrosoftFunction(Finding, kind="microsoft_function", warns=True):
    pass


class CppInC(Finding, kind="cpp_in_c", warns=True):
    pass


class LibraryName(Finding, kind="library_name", warns=True):
    name: str

    def advice(self, words: Words) -> str:
        return words("next.rename", name=self.name)


class OddSpaces(Finding, kind="odd_spaces", warns=True):
    line: int

    def advice(self, words: Words) -> str:
        return words("next.plain_spaces")

    def lines_named(self) -> list[int]:
        return [self.line]


class PassesAll(Finding, kind="passes_all"):
    count: int


class PassesSome(Finding, kind="passes_some"):
    count: int


class CutOff(Finding, kind="cut_off"):
    count: int


class NotTried(Finding, kind="not_tried"):
    count: int


class WithoutHabits(Finding, kind="behind"):
    """What it does on the case shown, with its habits set aside."""

    verdict: str
    answer: int | None
    line: int | None
    error: str
    elsewhere: tuple[str, int] | None = None

    @classmethod
    def of(cls, attempt: Attempt) -> "WithoutHabits":
        run = attempt.run
        return cls(attempt.verdict, attempt.answer, run.line, run.error, run.elsewhere)

    def render(self, words: Words) -> str:
        key = "wrong.behind_failure" if self.answer is None else "wrong.behind_answer"
        return words(key, meaning=words(f"verdict.{self.verdict}"), answer=self.answer)


class LogicPassed(Finding, kind="logic_passed"):
    """The cases that are right with its habits set aside, if all could be judged."""

    count: int | None
    subtasks: tuple[str, ...] | None = None  # that it then passes, if that is known
