"""The folders and the environment that programs get, and the promise that none outlives them."""

import os
import sys
import tempfile
import threading
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO, NamedTuple

from snake_dummy._check.process import sweeper
from snake_dummy._check.process.sandbox import Confinement, Needs, Sandbox
from snake_dummy._check.process.starting import Command, Process, pipe, start
from snake_dummy._support.interrupts import HeldInterrupts


class Stopping:
    """Whether the work is to stop: since it has ended or failed, or for an interrupt."""

    def __init__(self, interrupts: HeldInterrupts) -> None:
        self._interrupts = interrupts
        self._is_set = False

    @property
    def is_interrupted(self) -> bool:
        return self._interrupts.has_come

    def is_set(self) -> bool:
        return self._is_set or self.is_interrupted

    def set(self) -> None:
        self._is_set = True


class Surroundings(NamedTuple):
    """What all the processes of one build start with."""

    variables: dict[str, str]
    confinement: Confinement | None

    def command(self, argv: list[str], folder: Path, stack: int | None = None) -> Command:
        variables = _in_folder(self.variables, str(folder))
        return Command(argv, variables, str(folder), stack, self.confinement)


class Workspace:
    """The folders of one check, made as they are needed. With a `sandbox`, solutions are
    confined.
    """

    def __init__(
        self, interrupts: HeldInterrupts | None = None, sandbox: Sandbox | None = None
    ) -> None:
        self.stopping = Stopping(interrupts or HeldInterrupts())
        self.sandbox = sandbox
        self._lock = threading.Lock()
        self._opened: tuple[Path, Process, IO[bytes]] | None = None

    def surroundings(self, settings: Mapping[str, str], needs: Needs) -> Surroundings:
        """Gives the environment and the confinement of a solution or its compiler."""
        confinement = self.sandbox.confinement(needs) if self.sandbox else None
        variables = _variables_for_a_solution(settings, confinement)
        return Surroundings(variables | {sweeper.MARK: self.root.name}, confinement)

    def callers_command(self, argv: list[str] | str) -> Command:
        """Gives a command that is not confined, in the caller's folder and environment."""
        return Command(argv, _variables_for_a_command() | {sweeper.MARK: self.root.name})

    def new_folder(self) -> Path:
        return Path(tempfile.mkdtemp(dir=self.root))

    @contextmanager
    def folder(self) -> Iterator[Path]:
        folder = self.new_folder()
        try:
            yield folder
        finally:
            sweeper.remove(folder)

    def close(self) -> None:
        self.stopping.set()
        if self._opened:
            root, guard, to_guard = self._opened
            sweeper.sweep(str(root))
            with to_guard, suppress(OSError):
                to_guard.write(b".")
            guard.wait()

    @property
    def root(self) -> Path:
        with self._lock:
            if not self._opened:
                root = Path(tempfile.mkdtemp(prefix="snake-dummy-")).resolve()
                command = Command(
                    [sys.executable, "-P", sweeper.__file__, str(root)], dict(os.environ)
                )
                its_input, to_guard = pipe()
                with its_input:
                    self._opened = root, start(command, its_input, None, None), to_guard
            return self._opened[0]


# All that a solution and its compiler inherit. Any other may hold a secret.
INHERITED = ["PATH", "LANG", "LC_ALL", "LC_CTYPE", "LOCPATH", "LD_LIBRARY_PATH"]
INHERITED += ["DEVELOPER_DIR", "SDKROOT"]  # by which macOS finds its compiler
if os.name == "nt":
    INHERITED += ["SYSTEMROOT", "SYSTEMDRIVE", "WINDIR", "COMSPEC", "PATHEXT", "INCLUDE", "LIB"]
    INHERITED += ["PROGRAMDATA", "PROGRAMFILES", "PROGRAMFILES(X86)"]
USER = {"USER": "judge"}  # without which a program would ask /etc/passwd for its user
OWN_FOLDER = ["HOME", "TMPDIR", *(["USERPROFILE", "TEMP", "TMP"] if os.name == "nt" else [])]

# A notebook sets some of these, and Node then colours the number that it prints.
NOT_FOR_A_COMMAND = {"FORCE_COLOR", "CLICOLOR", "CLICOLOR_FORCE", "PYTHON_COLORS", "PYTHONINSPECT"}
NOT_FOR_A_COMMAND |= {"PYTHONUNBUFFERED"}  # makes a solution that prints much several times as slow


def _variables_for_a_solution(
    settings: Mapping[str, str], confinement: Confinement | None
) -> dict[str, str]:
    """Gives the environment, with its language's `settings`. `_in_folder` adds each run's own."""
    variables = {name: os.environ[name] for name in INHERITED if name in os.environ}
    variables |= USER | {**settings}
    if confinement:  # a compiler would find a tool elsewhere, and then fail to run it
        folders = filter(os.path.isabs, variables.get("PATH", os.defpath).split(os.pathsep))
        variables["PATH"] = os.pathsep.join(filter(confinement.can_read, folders))
    return variables


def _in_folder(variables: dict[str, str], folder: str) -> dict[str, str]:
    return variables | dict.fromkeys(OWN_FOLDER, folder)


def _variables_for_a_command() -> dict[str, str]:
    """A list of words, or a line for the shell, is the caller's own."""
    return {name: value for name, value in os.environ.items() if name not in NOT_FOR_A_COMMAND}
