"""Running one program once, within limits of time, memory and output."""

import os
import select
import signal
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from typing import IO

import psutil

from snake_dummy._check.process.meter import Meter, family
from snake_dummy._check.process.runs import (
    FOLDER_LIMIT,
    OUTPUT_LIMIT,
    Abandoned,
    Cancelled,
    Ending,
    Limits,
    Run,
    clipped,
)
from snake_dummy._check.process.starting import Command, Process, start


def run(command: Command, text: str, limits: Limits, cancelled: Cancelled) -> Run:
    # Files, as on a judge: solutions read /dev/stdin, ask its size, or never read it at all.
    # They have no names, but a confined process can open them again only within its folder.
    folder = command.folder if command.confinement else None
    with (
        tempfile.TemporaryFile(dir=folder) as stdin,
        tempfile.TemporaryFile(dir=folder) as stdout,
        tempfile.TemporaryFile(dir=folder) as stderr,
    ):
        stdin.write(text.encode())
        stdin.seek(0)

        def flooded() -> bool:
            return _size(stdout) > OUTPUT_LIMIT or _size(stderr) > FOLDER_LIMIT

        inherited = _our_peak()
        process = start(command, stdin, stdout, stderr)
        try:
            meter = Meter(process.pid, limits, folder)
            ending: Ending | None = None
            while not ending:
                if (peak := _wait(process, meter.tick, inherited)) is not None:
                    ending = "memory" if peak > limits.megabytes << 20 else "exit"
                elif cancelled():
                    raise Abandoned
                else:
                    ending = "flood" if flooded() else meter.limit_passed()
            seconds = meter.seconds
        finally:
            end(process)
        ending = "flood" if ending == "exit" and flooded() else ending
        return Run(ending, process.wait(), _read(stdout), _read(stderr), seconds)


def end(process: Process) -> None:
    """Ends it and its children. If it is not confined, any that it has disowned are left to
    the workspace.
    """
    may_have_strays = process.returncode is None and isinstance(process, subprocess.Popen)
    members = family(process.pid) if may_have_strays else []
    if sys.platform != "win32":
        with suppress(OSError):
            os.killpg(process.pid, signal.SIGKILL)
    for member in members:
        with suppress(psutil.Error):
            member.kill()
    process.wait()


def _wait(process: Process, seconds: float, inherited: int) -> int | None:
    """Gives None while it runs, and then the most bytes that it held, or 0 if not known."""
    if sys.platform == "win32":
        with suppress(subprocess.TimeoutExpired):
            process.wait(seconds)
            return 0
        return None

    _sleep_until_ended(process.pid, seconds)
    ended, status, usage = os.wait4(process.pid, os.WNOHANG)
    if not ended:
        return None
    process.returncode = os.waitstatus_to_exitcode(status)
    # A child starts with its parent's peak, so only a higher one is its own.
    if usage.ru_maxrss <= max(inherited, _our_peak()) + 1024:
        return 0
    return usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)


def _our_peak() -> int:
    """In the unit of `ru_maxrss`. It may fall, since the watchdog of a function resets it."""
    if sys.platform == "win32":
        return 0
    import resource

    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss


def _sleep_until_ended(pid: int, seconds: float) -> None:
    if sys.platform == "linux":
        with suppress(OSError, AttributeError), open(os.pidfd_open(pid), "rb", 0) as handle:
            waiting = select.poll()
            waiting.register(handle, select.POLLIN)
            waiting.poll(seconds * 1000)
            return
    time.sleep(seconds / 2)


def _size(file: IO[bytes]) -> int:
    return os.fstat(file.fileno()).st_size


def _read(file: IO[bytes]) -> str:
    file.seek(0)
    start = file.read(OUTPUT_LIMIT)
    file.seek(max(len(start), _size(file) - OUTPUT_LIMIT))
    return clipped(start + file.read(OUTPUT_LIMIT))
