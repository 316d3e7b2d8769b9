"""What the checker knows of a language, and the folder in which a solution is built."""

from __future__ import annotations

import errno
import os
import re
import shutil
import sys
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from snake_dummy._check.process import plain
from snake_dummy._check.process.runs import Limits, Run
from snake_dummy._check.process.sandbox import Needs
from snake_dummy._check.process.starting import Command
from snake_dummy._check.process.workspace import Surroundings, Workspace
from snake_dummy._check.report.findings import Finding
from snake_dummy._words import ENGLISH, Words

HOSTS = Path(__file__).parent / "hosts"
EXECUTABLE = "main.exe" if os.name == "nt" else "main"
BESIDE = "beside"  # the folder of a build that has the copies of its helpers
DEFINED = ("ONLINE_JUDGE", "BOJ")  # as on the judge
COMPILE_LIMITS = Limits(seconds=120, megabytes=8192)  # only to stop a compiler that has run away
NEVER = "(?!)"  # a pattern that matches nothing
STRING = r""""(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'"""
C_COMMENT = r"//[^\n]*|/\*(?s:.*?)\*/"


@dataclass(frozen=True, eq=False)
class Language:
    """The fields of type `str` are regular expressions, apart from `hello`."""

    suffixes: tuple[str, ...]  # the first is its key
    names: tuple[str, ...]
    build: Callable[[BuildDir], Build]
    hello: str  # a program that prints 9, to try the tools with
    is_whole: Callable[[str], bool]  # whether a text is a solution, rather than part of one
    begins: str = NEVER  # matches at the start of a text that is plainly this language
    or_else: str = ""  # the suffix to try next, where nothing names the language and this one fails
    comments_and_strings: str = f"{C_COMMENT}|{STRING}"
    starts_slowly: bool = False

    # How its failures look on standard error.
    out_of_memory: str = NEVER
    file_not_found: str = NEVER
    noise: str = NEVER  # lines that are about the runtime, and not the solution

    # How its habits look in the source, each with the text that sets it aside.
    opens: str = NEVER  # a function that opens a file
    sends_output_to_a_file: Mapping[str, str] = field(default_factory=dict)
    prints: Mapping[str, str] = field(default_factory=dict)  # with a way to print to no effect
    # Given code and its compile error, gives code without a local habit, and that habit.
    mend: Callable[[Code, str], tuple[Code, Finding] | None] = lambda code, error: None
    # Whether the first is there only to be used by the second.
    serves: Callable[[Code, Code], bool] = lambda helper, other: False

    # The files beside it that a text asks for, as patterns for `Path.glob`.
    uses: Callable[[str], Iterable[str]] = lambda text: ()
    # The other folders whose sources it may be built with.
    packages: Callable[[Code], list[Path]] = lambda code: []

    sanitizer: Sanitizer | None = None
    recorder: Recorder | None = None

    def bare(self, text: str) -> str:
        """The text with its comments and strings blanked out, and all else in its place."""
        return re.sub(self.comments_and_strings, lambda found: re.sub(".", " ", found[0]), text)


class Sanitizer(NamedTuple):
    """A second build, which stops at the first undefined behaviour."""

    build: Callable[[BuildDir], Build]
    complaint: Callable[[str], str | None]  # picks what it said out of standard error


class Recorder(NamedTuple):
    """A second build, which records the variables; and a little syntax to read them by."""

    build: Callable[[BuildDir, Build], Build]  # given the first build
    cell: str  # a pattern for two names written as a cell, with {a} and {b} in their places
    # The names to which a line of code gives a sum, each with the end if it is a sequence.
    sums: Callable[[str], list[tuple[str, int | None]]]


class Code(NamedTuple):
    text: str
    language: Language
    name: str  # of its file
    folder: str = ""  # in which its neighbours lie: the modules and headers that it may use
    others: frozenset[Path] = frozenset()  # the solutions that are tried with it, which it may not
    is_unsaid: bool = False  # nothing names its language


class Build(NamedTuple):
    argv: list[str] | str
    host: list[str] | None = None  # starts a process that runs case after case
    settings: Mapping[str, str] = {}  # of the environment
    thrown_at: str = NEVER  # finds the line in the report of an exception
    sources: Sequence[str] = ()  # the files that were compiled, the solution's own first
    call: str | None = None  # the function of three arguments, if it is not a script
    findings: tuple[Finding, ...] = ()
    stack: int | None = None  # megabytes
    records: bool = False  # each run leaves a recorder's events


class Refusal(Exception):
    """Its text is the key of a sentence of ours, with the values for that."""

    def __init__(self, key: str, **values: object) -> None:
        super().__init__(ENGLISH(key, **values))
        self.key = key
        self.values = values

    def render(self, words: Words) -> str:
        return words(self.key, **self.values)


class CannotRun(Refusal):
    """The solution is not to blame. `grade` shows it as not run, and `check` raises `error`."""

    def __init__(self, error: Exception | type[Exception], why: str, **values: object) -> None:
        super().__init__(f"not_run.{why}", **values)
        self.error = error(str(self)) if isinstance(error, type) else error


class CompileError(Refusal):
    def __init__(self, said: str = "", line: int | None = None, why: str = "said") -> None:
        super().__init__(f"not_compiled.{why}", said=said)
        self.line = line


class BuildDir:
    """One build of one solution."""

    def __init__(self, code: Code, megabytes: int, folder: Path, workspace: Workspace) -> None:
        self.code = code
        self.megabytes = megabytes
        self.folder = folder
        self._workspace = workspace
        self._copy = ""
        self._needs = Needs((folder,))

    @property
    def is_confined(self) -> bool:
        return self._workspace.sandbox is not None

    def allow(self, needs: Needs) -> None:
        """From now on, its compilers and its runs may read that too."""
        self._needs = self._needs.plus(needs)

    def surroundings(self, settings: Mapping[str, str]) -> Surroundings:
        return self._workspace.surroundings(settings, self._needs)

    def ask(self, *argv: str) -> Run:
        """Asks a tool where it lies. A version manager needs the user's environment for that."""
        return self._run_tool(self._workspace.callers_command(list(argv)))

    def tool(self, *names: str) -> str:
        """The first of them that is on the user's PATH."""
        for name in names:
            if path := shutil.which(name):
                return os.path.abspath(path)
        raise CannotRun(
            FileNotFoundError, "needs_tool", suffix=self.code.language.suffixes[0], tool=names[0]
        )

    def write(self, name: str, text: str | None = None) -> str:
        """Writes a file as UTF-8, which compilers want. The first is the solution's copy."""
        content = self.code.text if text is None else text
        (self.folder / name).write_bytes(content.encode(errors="replace"))
        self._copy = self._copy or name
        return name

    def _run_tool(self, command: Command) -> Run:
        try:
            return plain.run(command, "", COMPILE_LIMITS, self._workspace.stopping.is_set)
        except OSError as error:
            if error.filename != command.argv[0]:
                raise
            raise CannotRun(
                FileNotFoundError, "broken_tool", suffix=self.code.language.suffixes[0], said=error
            ) from None

    def executable(self) -> str:
        """The program that was built. A confined linker cannot change its mode."""
        with suppress(FileNotFoundError):  # then running it will show that the tools are broken
            (self.folder / EXECUTABLE).chmod(0o700)
        return str(self.folder / EXECUTABLE)

    def compile(self, *argv: str, settings: Mapping[str, str] = {}) -> Run:
        run = self._run_tool(self.surroundings(settings).command(list(argv), self.folder))
        if run.ending != "exit":
            raise CompileError(why=run.ending)
        if run.status:
            said = f"{run.errors}\n{run.output}".strip()
            if os.strerror(errno.ENOSPC) in said:
                raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC), str(self.folder))
            place = rf"\b{re.escape(self._copy)}:(\d+)"
            line = re.search(rf"{place}[:\d]*: (?:fatal )?error", said) or re.search(place, said)
            raise CompileError(self.tidied(said), int(line[1]) if line else None)
        return run

    def tidied(self, text: str) -> str:
        """A tool's message, with the student's name for the file and without our folders."""
        text = re.sub(rf"(?m)^(?:{self.code.language.noise}).*\n?", "", text)
        if (root := self.folder.parent).name in text:
            separator = f"{re.escape(os.sep)}+"
            parts = separator.join(map(re.escape, str(root).split(os.sep)))
            text = re.sub(rf"{parts}.\w+{separator}(?:{BESIDE}{separator})?", "", text)
        if os.path.basename(self.code.folder):
            text = text.replace(self.code.folder + os.sep, "")
        return re.sub(rf"\b{re.escape(self._copy)}\b", lambda _: self.code.name, text).strip()


def linked_stack(megabytes: int, microsoft_linker: bool = False) -> list[str]:
    """Flags for where the stack's size is part of the program. macOS allows 512 MB at most."""
    size = min(megabytes, 512 if sys.platform == "darwin" else 1024) << 20
    windows = f"/STACK:{size}" if microsoft_linker else f"-Wl,--stack,{size}"
    return {"win32": [windows], "darwin": [f"-Wl,-stack_size,{size:#x}"]}.get(sys.platform, [])


def is_the_tool_itself(path: str) -> bool:
    """Whether it is no script or link of a version manager's, which stands in for the tool."""
    real = Path(path).resolve()
    with suppress(OSError), real.open("rb") as file:
        return (
            real.stem == Path(path).stem and real.parent.name != "shims" and file.read(2) != b"#!"
        )
    return True


def has(pattern: str) -> Callable[[str], bool]:
    """A test of a text, less its comments, for `Language.is_whole`."""
    # Remembered, since each file of a folder is tested against every other.
    return lru_cache(16)(lambda text: bool(re.search(pattern, re.sub(C_COMMENT, "", text))))


def stem(code: Code) -> str:
    return code.name.partition(".")[0]
