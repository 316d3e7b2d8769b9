"""A solution that runs outside this process: in a host where it can, and else in its own."""

import copy
import marshal
import re
import shutil
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, Self

from snake_dummy._check.languages import BUILDERS
from snake_dummy._check.languages.language import Bench, Build, Code, without_folders
from snake_dummy._check.run import process
from snake_dummy._check.run.host import Host
from snake_dummy._check.run.record import Cancelled, Limits, Listing, Run
from snake_dummy._check.run.workspace import Workspace, remove
from snake_dummy._messages import printable
from snake_dummy._native import Case

OUT_OF_MEMORY = re.compile(r"OutOfMemoryError|heap out of memory|\bMemoryError|std::bad_alloc")
NO_SUCH_COMMAND = (126, 127, 9009)  # from a shell


class Program:
    def __init__(self, build: Build, workspace: Workspace, code: Code | None = None) -> None:
        self.code, self.call, self.warnings = code, build.call, build.warnings
        self.listing = Listing(code.text if code else "")
        self.quick = build.host is not None
        self.workspace, self._build = workspace, build
        self._environment = workspace.environment() | (build.settings or {})
        self._folder: Path | None = None
        self._file: str | None = None
        self._on_stdin = True
        self._idle: list[Host] = []
        self._trusted_endings = {"exit", "flood"}

    @classmethod
    def built(
        cls,
        code: Code,
        megabytes: int,
        workspace: Workspace,
        builder: Callable[[Bench], Build] | None = None,
    ) -> Self:
        folder = workspace.new_folder()
        try:
            build = (builder or BUILDERS[code.language])(Bench(code, megabytes, folder, workspace))
        except BaseException:
            remove(folder)
            raise
        program = cls(build, workspace, code)
        program._folder = folder
        return program

    def given_as_file(self, name: str, *, on_stdin: bool) -> Self:
        """The same program, finding each case in the file `name` in its folder."""
        program = copy.copy(self)
        program._file, program._on_stdin, program._folder, program._idle = name, on_stdin, None, []
        return program

    def run(self, case: Case, limits: Limits, cancelled: Cancelled) -> Run:
        quick = self._run_in_a_host(case, limits, cancelled) if self.quick else None
        if quick and quick.ending in self._trusted_endings:
            return self._tidied(quick)
        plain = self.run_plainly(case, limits, cancelled)
        # One plain run shows whether a limit was the solution's doing or the host's.
        if quick and quick.ending == plain.ending:
            self._trusted_endings.add(quick.ending)
            return plain._replace(repeated=True)
        self.quick = False
        return plain

    def run_plainly(self, case: Case, limits: Limits, cancelled: Cancelled, *more: str) -> Run:
        words = [*self._build.words, *more] if more else self._build.words
        if self.code is None:  # a command keeps the caller's folder
            command = process.Command(words, self._environment)
            run = process.run(command, f"{case}\n", limits, cancelled)
            if isinstance(words, str) and _names_no_program(words, run):
                raise FileNotFoundError(f"-c {printable(words)}: {printable(run.errors)}")
            return self._tidied(run)
        with self.workspace.folder() as folder:
            command = process.Command(words, self._environment, str(folder))
            return self._tidied(process.run(command, self._feed(case, folder), limits, cancelled))

    def watch(self, case: Case, limits: Limits, cancelled: Cancelled) -> tuple[Run, Any] | None:
        if self.code and self.code.language == "py":
            with self.workspace.folder() as folder, suppress(OSError, EOFError):
                run = self.run_plainly(case, limits, cancelled, str(folder / "events"))
                return run, marshal.loads((folder / "events").read_bytes())
        return None

    def close(self) -> None:
        while self._idle:
            self._idle.pop().close()
        if self._folder:
            remove(self._folder)

    def _run_in_a_host(self, case: Case, limits: Limits, cancelled: Cancelled) -> Run | None:
        try:
            host = self._idle.pop()
        except IndexError:
            command = process.Command(self._build.host or [], self._environment)
            host = Host(command, self.workspace.new_folder())
        try:
            return host.run(self._feed(case, host.folder), limits, cancelled)
        finally:
            if host.usable:
                self._idle.append(host)
            else:
                host.close()

    def _feed(self, case: Case, folder: Path) -> str:
        """Gives the text for standard input."""
        if self._file:
            (folder / self._file).write_bytes(f"{case}\n".encode())
        return f"{case}\n" if self._on_stdin else ""

    def _tidied(self, run: Run) -> Run:
        if not run.errors:
            return run
        errors = without_folders(run.errors, self.workspace.root)
        crashed = run.ending == "exit" and run.status
        thrown = crashed and self._build.thrown_at and re.search(self._build.thrown_at, errors)
        ending = "memory" if crashed and OUT_OF_MEMORY.search(errors) else run.ending
        return run._replace(ending=ending, errors=errors, line=int(thrown[1]) if thrown else None)


def _names_no_program(line: str, run: Run) -> bool:
    if run.ending != "exit" or run.output or not run.errors:
        return False
    if run.status == 1 and (first := re.match(r'\s*(?:"([^"]+)"|(\S+))', line)):
        # The shell of Windows gives 1, and quotes the word in a message in any language.
        word = first[1] or first[2]
        return run.errors.startswith((f"'{word}'", f"'\"{word}\"'")) and not shutil.which(word)
    return run.status in NO_SUCH_COMMAND
