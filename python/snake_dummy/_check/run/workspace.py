"""The folders and the environment that programs get, and the promise that none outlives them."""

import os
import shutil
import subprocess
import sys
import tempfile
import threading
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

from snake_dummy._check.run import sweeper
from snake_dummy._check.run.process import Command, start
from snake_dummy._interrupts import HeldInterrupts

# A notebook sets some of these, and Node then colours the number that it prints.
NOT_INHERITED = {"FORCE_COLOR", "CLICOLOR", "CLICOLOR_FORCE", "PYTHON_COLORS", "PYTHONINSPECT"}
NOT_INHERITED |= {"PYTHONUNBUFFERED"}  # makes a solution that prints much several times as slow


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


class Workspace:
    """It makes nothing until a program needs it."""

    def __init__(self, interrupts: HeldInterrupts | None = None) -> None:
        self.stopping = Stopping(interrupts or HeldInterrupts())
        self._lock = threading.Lock()
        self._opened: tuple[Path, subprocess.Popen[bytes]] | None = None

    def environment(self, settings: Mapping[str, str | None]) -> dict[str, str]:
        """Ours, with `settings` laid over it. One that is None is taken away."""
        merged = {
            **os.environ,
            **dict.fromkeys(NOT_INHERITED),
            **settings,
            sweeper.MARK: self.root.name,
        }
        return {name: value for name, value in merged.items() if value is not None}

    def new_folder(self) -> Path:
        return Path(tempfile.mkdtemp(dir=self.root))

    @contextmanager
    def folder(self) -> Iterator[Path]:
        folder = self.new_folder()
        try:
            yield folder
        finally:
            remove(folder)

    def close(self) -> None:
        self.stopping.set()
        if self._opened:
            root, guard = self._opened
            sweeper.sweep(str(root))
            guard.communicate(b".")

    @property
    def root(self) -> Path:
        with self._lock:
            if not self._opened:
                root = Path(tempfile.mkdtemp(prefix="snake-dummy-")).resolve()
                guard = start(
                    Command([sys.executable, "-P", sweeper.__file__, str(root)], dict(os.environ)),
                    stdin=subprocess.PIPE,
                    stdout=subprocess.DEVNULL,
                    stderr=subprocess.DEVNULL,
                )
                self._opened = root, guard
            return self._opened[0]


def remove(folder: Path) -> None:
    try:
        folder.rmdir()
    except OSError:
        shutil.rmtree(folder, ignore_errors=True)
