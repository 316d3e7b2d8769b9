"""The folder in which a solution is built, what comes of that, and why it may not."""

from __future__ import annotations

import errno
import os
import re
import shutil
import sys
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from snake_dummy._check.languages.language import NEVER, Code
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
    """An error that holds the key of a sentence of ours, and the values for that."""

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
        """Lets its compilers and its runs read that too."""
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
