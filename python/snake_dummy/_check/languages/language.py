"""Source code, and the folder in which it becomes something to run."""

import os
import re
import shutil
import sys
from pathlib import Path
from typing import NamedTuple

from snake_dummy._check.run import process
from snake_dummy._check.run.record import CompileError, Finding, Limits, Run
from snake_dummy._check.run.workspace import Workspace

COMPILE_LIMITS = Limits(seconds=120, megabytes=8192)


class Code(NamedTuple):
    text: str
    language: str
    name: str  # of its file
    neighbours: str = ""  # the folder of the modules and headers that it may use


class Build(NamedTuple):
    words: list[str] | str
    host: list[str] | None = None  # starts its quick runner
    settings: dict[str, str] | None = None  # of the environment
    thrown_at: str | None = None  # finds the line in the report of an exception
    call: str | None = None
    warnings: tuple[Finding, ...] = ()


class Bench:
    def __init__(self, code: Code, megabytes: int, folder: Path, workspace: Workspace) -> None:
        self.code, self.megabytes, self.folder = code, megabytes, folder
        self._workspace = workspace

    def tool(self, *names: str) -> str:
        for name in names:
            if path := shutil.which(name):
                return path
        raise FileNotFoundError(
            f"{self.code.name} needs {' or '.join(names)}: install it, or put it on PATH"
        )

    def write(self, name: str, text: str | None = None) -> str:
        """As UTF-8, which compilers want and editors on Windows often do not save."""
        content = self.code.text if text is None else text
        (self.folder / name).write_bytes(content.encode(errors="replace"))
        return str(self.folder / name)

    def compile(self, *words: str, settings: dict[str, str] | None = None) -> Run:
        environment = self._workspace.environment() | (settings or {})
        command = process.Command(list(words), environment, str(self.folder))
        run = process.run(command, "", COMPILE_LIMITS, self._workspace.stopping.is_set)
        if run.ending != "exit":
            raise CompileError(f"the compiler was stopped, as it passed its limit of {run.ending}")
        if run.status:
            said = without_folders(f"{run.errors}\n{run.output}".strip(), self.folder.parent)
            raise CompileError(said)
        return run


def with_stack(megabytes: int, *words: str) -> list[str]:
    """A shell raises the limit, since doing so between fork and exec is not safe among threads."""
    if sys.platform == "win32":
        return list(words)
    raised = f'ulimit -s {megabytes << 10} || ulimit -s "$(ulimit -Hs)"'
    return ["/bin/sh", "-c", f'{{ {raised}; }} 2>/dev/null; exec "$@"', "sh", *words]


def without_folders(text: str, root: Path) -> str:
    """Without the folders' random names, the same failure gives the same report."""
    if root.name not in text:
        return text
    separator = f"{re.escape(os.sep)}+"
    return re.sub(
        f"{separator.join(map(re.escape, str(root).split(os.sep)))}.\\w+{separator}", "", text
    )
