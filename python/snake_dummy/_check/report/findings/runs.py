"""What is known of how a solution was built and run, with no explaining."""

from snake_dummy._check.process.runs import FOLDER_LIMIT, MOST_PROCESSES, MOST_THREADS
from snake_dummy._check.report.findings.finding import Finding
from snake_dummy._words import Words


class Listing(Finding, kind="listing"):
    """The solution's text, or the part of it that is known."""

    text: str = ""
    first_line: int = 1
    is_blank: bool = False  # the file is empty, rather than not known


class NotRun(Finding, kind="cannot_run"):
    """Nothing is known of the solution. `Report.actual` has the reason."""


class NotCompiled(Finding, kind="not_compiled"):
    line: int | None

    def lines_named(self) -> list[int]:
        return [self.line] if self.line else []


class Failure(Finding, kind="run"):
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
    elsewhere: tuple[str, int] | None = None  # the helper or the cell that raised, and its line


class Varies(Finding, kind="varies", warns=True):
    pass


class KeepsState(Finding, kind="keeps_state", warns=True):
    pass


class OneFile(Finding, kind="one_file", warns=True):
    others: str


class CalledAsFunction(Finding, kind="called"):
    call: str
    is_a_guess: bool = False  # it has none of the usual names, and only takes three arguments


class ReadsNoInput(Finding, kind="reads_no_input"):
    """It raised when a function was called that may never have been meant as the solution."""

    call: str

    def advice(self, words: Words) -> str:
        return words("next.read_input")


class NeverCalled(Finding, kind="never_called"):
    name: str

    def advice(self, words: Words) -> str:
        return words("next.call", name=self.name)


class WrongArguments(Finding, kind="wrong_arguments"):
    def advice(self, words: Words) -> str:
        return words("next.arguments")


class AsksForInput(Finding, kind="asks_for_input"):
    """A function of (n, apples, turns) read standard input, and then raised."""

    def advice(self, words: Words) -> str:
        return words("next.use_arguments")


class UsesAnotherCell(Finding, kind="uses_another_cell"):
    """A notebook's cell was checked, and raised for a name that only the notebook has."""

    name: str

    def advice(self, words: Words) -> str:
        return words("next.copy_it_in", name=self.name)


class NotConfined(Finding, kind="not_confined"):
    """The system could not confine it."""

    folder: str = ""  # the one that the sandbox could not use, if that is why

    def render(self, words: Words) -> str:
        key = "not_confined_there" if self.folder else "not_confined"
        return words(f"report.{key}", folder=self.folder)


class Denied(Finding, kind="denied"):
    what: str  # a key of `confinement.DENIALS`, or "processes"

    def render(self, words: Words) -> str:
        limits = {"processes": MOST_PROCESSES, "threads": MOST_THREADS}
        return words(f"denied.{self.what}", megabytes=FOLDER_LIMIT >> 20, **limits)


class CompilerWarning(Finding, kind="compiler_warning", warns=True):
    line: int
    text: str

    def lines_named(self) -> list[int]:
        return [self.line]


class ClassName(Finding, kind="class_name", warns=True):
    name: str


class ImportsThePackage(Finding, kind="imports_the_package", warns=True):
    pass
