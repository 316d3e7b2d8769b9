"""A solution that runs outside this process: in a host where it can, and else in its own."""

from __future__ import annotations

import json
import re
import shutil
import threading
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path
from typing import NamedTuple

from snake_dummy._check.languages.building import Build, BuildDir, CannotRun, CompileError
from snake_dummy._check.languages.helpers import helper_that_raised
from snake_dummy._check.languages.language import Code, Language
from snake_dummy._check.process import plain
from snake_dummy._check.process.host import Host
from snake_dummy._check.process.runs import EVENTS_FILE, Cancelled, Limits, Run
from snake_dummy._check.process.scheduler import Scheduler
from snake_dummy._check.process.starting import Command
from snake_dummy._check.process.sweeper import remove
from snake_dummy._check.process.verdicts import Attempt, judged
from snake_dummy._check.process.workspace import Workspace
from snake_dummy._check.report.findings import Finding, Listing, Varies
from snake_dummy._check.solution.subject import Subject
from snake_dummy._native import Case
from snake_dummy._puzzle.samples import SAMPLES
from snake_dummy._support.messages import printable

NO_SUCH_COMMAND = (126, 127, 9009)  # from a shell
SANITIZED_STACK = 256  # megabytes: the sanitizer's own memory lies where a larger stack would


class Feed(NamedTuple):
    """How a program is given its case."""

    on_stdin: bool = True
    file: str | None = None

    def text(self, case: Case, folder: Path) -> str:
        """Gives what goes to standard input, and writes the file if there is one."""
        if self.file:
            (folder / self.file).write_bytes(f"{case}\n".encode())
        return f"{case}\n" if self.on_stdin else ""


class Program(Subject):
    """A built solution. With no `build_dir` it is a command, of which nothing more is known."""

    def __init__(
        self,
        build: Build,
        build_dir: BuildDir | None,
        limits: Limits,
        scheduler: Scheduler,
        workspace: Workspace,
    ) -> None:
        super().__init__(limits, scheduler)
        self._build = build
        self._build_dir = build_dir
        self._workspace = workspace
        self.call = build.call
        self.findings = build.findings
        if build_dir:
            self.code = build_dir.code
            self.language = build_dir.code.language
            self.listing = Listing(build_dir.code.text, 1, not build_dir.code.text.strip())
        self.starts_slowly = not self.language or self.language.starts_slowly
        self.uses_a_host = build.host is not None
        self._host_differs = False
        self._surroundings = build_dir and build_dir.surroundings(build.settings)
        self._feed = Feed()
        self._idle_hosts: list[Host] = []
        self._trusted_endings = {"exit", "flood"}
        self._second_builds: dict[str, Program | None] = {}
        self._building = threading.Lock()

    @classmethod
    def built(
        cls,
        code: Code,
        limits: Limits,
        scheduler: Scheduler,
        workspace: Workspace,
        builder: Callable[[BuildDir], Build] | None = None,
        stack: int | None = None,
    ) -> Program:
        build_dir = BuildDir(code, stack or limits.megabytes, workspace.new_folder(), workspace)
        try:
            program = cls(
                (builder or code.language.build)(build_dir), build_dir, limits, scheduler, workspace
            )
        except BaseException:
            remove(build_dir.folder)
            raise
        program._cleanup.callback(remove, build_dir.folder)
        return program

    def confirm(self, case: Case) -> Attempt:
        return judged(case, self._run_plainly(case, self.limits, self.scheduler.stopping.is_set))

    def drop_host(self) -> None:
        self.uses_a_host = False
        self._host_differs = True

    def nondeterminism(
        self, first: Attempt, again: Attempt, earlier: list[Attempt]
    ) -> Finding | None:
        return None if again.agrees_with(first) else Varies()

    def _of_code(self, code: Code) -> Subject | None:
        return self._rebuilt(code)

    def with_file(self, name: str, *, on_stdin: bool) -> Subject | None:
        if not self._build_dir:
            return None
        program = Program(
            self._build, self._build_dir, self.limits, self.scheduler, self._workspace
        )
        self._cleanup.callback(program.close)
        return self._fed_alike(program, Feed(on_stdin, name))

    def recorded(self) -> Subject | None:
        if not (recorder := self.language and self.language.recorder):
            return None
        return self._second_build(
            "recorded",
            lambda build_dir: recorder.build(build_dir, self._build)._replace(records=True),
        )

    def sanitized(self) -> Subject | None:
        sanitizer = self.language and self.language.sanitizer
        return (
            self._second_build("sanitized", sanitizer.build, SANITIZED_STACK) if sanitizer else None
        )

    def close(self) -> None:
        while self._idle_hosts:
            self._idle_hosts.pop().close()
        super().close()

    def _second_build(
        self, name: str, builder: Callable[[BuildDir], Build], stack: int | None = None
    ) -> Program | None:
        with self._building:
            if self.code and name not in self._second_builds:
                built = self._second_builds[name] = self._rebuilt(self.code, builder, stack)
                if built:
                    self._cleanup.callback(built.close)
            return self._second_builds.get(name)

    def _rebuilt(
        self,
        code: Code,
        builder: Callable[[BuildDir], Build] | None = None,
        stack: int | None = None,
    ) -> Program | None:
        with suppress(CompileError):
            program = Program.built(
                code, self.limits, self.scheduler, self._workspace, builder, stack
            )
            return self._fed_alike(program, self._feed)
        return None

    def _fed_alike(self, program: Program, feed: Feed) -> Program:
        program._feed = feed
        if self._host_differs:
            program.drop_host()
        return program

    def _run(self, case: Case, limits: Limits, cancelled: Cancelled) -> Run:
        hosted = self._run_in_a_host(case, limits, cancelled) if self.uses_a_host else None
        if hosted and hosted.ending in self._trusted_endings:
            return hosted
        alone = self._run_plainly(case, limits, cancelled)
        # One plain run shows whether a limit was the solution's doing or the host's.
        if hosted and hosted.ending == alone.ending:
            self._trusted_endings.add(hosted.ending)
            return alone._replace(certain=True)
        self.uses_a_host = False
        return alone

    def _run_plainly(self, case: Case, limits: Limits, cancelled: Cancelled) -> Run:
        argv = self._build.argv
        if self._build_dir is None:
            run = plain.run(self._workspace.callers_command(argv), f"{case}\n", limits, cancelled)
            if isinstance(argv, str) and _names_no_program(argv, run):
                raise CannotRun(
                    FileNotFoundError,
                    "failed_command",
                    line=printable(argv),
                    said=printable(run.errors),
                )
            return run
        with self._workspace.folder() as folder:
            command = self._command(argv, folder)
            return self._read(
                plain.run(command, self._feed.text(case, folder), limits, cancelled), folder
            )

    def _run_in_a_host(self, case: Case, limits: Limits, cancelled: Cancelled) -> Run | None:
        try:
            host = self._idle_hosts.pop()
        except IndexError:
            host = Host(self._command(self._build.host, self._workspace.new_folder()))
        try:
            run = host.run(self._feed.text(case, host.folder), limits, cancelled)
            return run and self._read(run, host.folder)
        finally:
            host.empty_folder()
            if host.usable:
                self._idle_hosts.append(host)
            else:
                host.close()

    def _command(self, argv: list[str] | str | None, folder: Path) -> Command:
        assert self._surroundings and isinstance(argv, list)
        return self._surroundings.command(argv, folder, self._build.stack)

    def _read(self, run: Run, folder: Path) -> Run:
        """Adds what can be read from its standard error, and from a recorder's file."""
        assert self._build_dir
        if self._build.records:
            with suppress(OSError, ValueError):  # there is none, or it was cut off
                lines = (folder / EVENTS_FILE).read_bytes().splitlines()
                run = run._replace(events=json.loads(b"[%b]" % b",".join(lines)))
        if not run.errors:
            return run
        errors = self._build_dir.tidied(run.errors)
        if run.ending == "exit" and run.status:
            if thrown := re.search(self._build.thrown_at, run.errors):
                run = run._replace(line=int(thrown[1]))
            if re.search(self._build_dir.code.language.out_of_memory, run.errors):
                run = run._replace(ending="memory")
            run = run._replace(elsewhere=helper_that_raised(self._build_dir, errors))
        return run._replace(errors=errors)


def try_tools(language: Language, scheduler: Scheduler, workspace: Workspace) -> CannotRun | None:
    """Whether even a one-line program fails, as with a stub or a `java` older than `javac`."""
    suffix = language.suffixes[0]
    code = Code(language.hello, language, f"hello.{suffix}")
    try:
        with closing(Program.built(code, Limits(60, 1024), scheduler, workspace)) as program:
            run = program.confirm(SAMPLES[0]).run
    except CompileError as error:
        said = str(error)
    else:
        if run.output == "9":
            return None
        said = run.errors or run.output
    return CannotRun(
        FileNotFoundError,
        "broken_tool",
        suffix=suffix,
        said=printable(" ".join(said.split())[:300]),
    )


def _names_no_program(line: str, run: Run) -> bool:
    if run.ending != "exit" or run.output or not run.errors:
        return False
    if run.status == 1 and (first := re.match(r'\s*(?:"([^"]+)"|(\S+))', line)):
        # The shell of Windows gives 1, and quotes the word in a message in any language.
        word = first[1] or first[2]
        return run.errors.startswith((f"'{word}'", f"'\"{word}\"'")) and not shutil.which(word)
    return run.status in NO_SUCH_COMMAND
