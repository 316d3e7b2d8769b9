"""The one place where a process starts, confined or not."""

import os
import signal
import subprocess
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO, Any, NamedTuple

from snake_dummy._check.process.sandbox import Confinement
from snake_dummy._native import start_confined

INTERNAL_ERROR = 1359  # with which Wine fails to start one process in some thousands
# A group of its own, to be ended as one, and which the terminal's Ctrl-C does not reach.
APART: dict[str, Any] = {"start_new_session": True}
if sys.platform == "win32":
    APART = {"creationflags": subprocess.CREATE_NEW_PROCESS_GROUP}


class Command(NamedTuple):
    argv: list[str] | str  # a string goes to the shell
    environment: dict[str, str]
    folder: str | None = None
    stack: int | None = None  # megabytes, where that is set at the start and not by the linker
    confinement: Confinement | None = None


class Confined:
    """What the checker needs of `Popen`, for a process that was started in the sandbox."""

    def __init__(self, pid: int) -> None:
        self.pid = pid
        self.returncode: int | None = None

    def kill(self) -> None:
        if sys.platform != "win32" and self.returncode is None:
            os.kill(self.pid, signal.SIGKILL)

    def wait(self, timeout: float | None = None) -> int:
        if self.returncode is None:
            self.returncode = os.waitstatus_to_exitcode(os.waitpid(self.pid, 0)[1])
        return self.returncode


Process = subprocess.Popen[bytes] | Confined
Stream = IO[bytes] | None  # None is the null device


def start(command: Command, stdin: Stream, stdout: Stream, stderr: Stream) -> Process:
    with open(os.devnull, "r+b") as nothing:
        streams = [(stream or nothing).fileno() for stream in (stdin, stdout, stderr)]
        return _confined(command, streams) if command.confinement else _free(command, streams)


def _confined(command: Command, streams: list[int]) -> Confined:
    argv, environment, folder, stack, confinement = command
    assert isinstance(argv, list) and folder
    variables = [f"{name}={value}" for name, value in environment.items()]
    stack_bytes = stack and min(stack << 20, sys.maxsize)
    return Confined(start_confined(argv, variables, folder, streams, stack_bytes, confinement))


def _free(command: Command, streams: list[int]) -> "subprocess.Popen[bytes]":
    argv, environment, folder, stack, _ = command
    if stack and sys.platform != "win32":
        # A shell raises the limit, since doing so between fork and exec is not safe among threads.
        raised = f'ulimit -s {stack << 10} || ulimit -s "$(ulimit -Hs)"'
        argv = ["/bin/sh", "-c", f'{{ {raised}; }} 2>/dev/null; exec "$@"', "sh", *argv]
    options: dict[str, Any] = {"shell": isinstance(argv, str), "cwd": folder, "env": environment}
    options |= dict(zip(["stdin", "stdout", "stderr"], streams, strict=True))
    try:
        return subprocess.Popen(argv, **options, **APART)
    except OSError as error:
        if getattr(error, "winerror", None) != INTERNAL_ERROR:
            raise
    return subprocess.Popen(argv, **options, **APART)


def pipe() -> tuple[IO[bytes], IO[bytes]]:
    """Its end for reading, and its end for writing, which has no buffer."""
    reading, writing = os.pipe()
    return open(reading, "rb"), open(writing, "wb", buffering=0)


_lock = threading.Lock()
_users = 0


@contextmanager
def keeping_exit_statuses() -> Iterator[None]:
    """Stops SIGCHLD from being ignored, which would discard each child's exit status."""
    if sys.platform == "win32" or signal.getsignal(signal.SIGCHLD) != signal.SIG_IGN:
        yield
        return
    _count_user(1)
    try:
        yield
    finally:
        _count_user(-1)


def _count_user(change: int) -> None:
    import ctypes  # the module `signal` works only in the main thread

    global _users
    with _lock:
        _users += change
        handler = ctypes.c_void_p(signal.SIG_DFL if _users else signal.SIG_IGN)
        if sys.platform != "win32":
            ctypes.CDLL(None).signal(int(signal.SIGCHLD), handler)
