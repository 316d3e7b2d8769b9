"""Running one program once, within limits of time and output."""

import contextlib
import os
import signal
import subprocess
import sys
import tempfile
import threading
from collections.abc import Callable
from typing import IO, NamedTuple

OUTPUT_LIMIT = 1 << 16  # bytes


class Command(NamedTuple):
    words: list[str] | str  # a string goes to the shell
    folder: str | None = None
    environment: dict[str, str] | None = None


class Finished(NamedTuple):
    status: int
    output: str
    errors: str  # the end of standard error
    timed_out: bool
    flooded: bool  # it was stopped for printing too much


def run(command: Command, text: str, timeout: float, done: threading.Event) -> Finished:
    """Runs `command` on the input `text`. Setting `done` from another thread ends it early."""
    output, errors = bytearray(), bytearray()

    def keep_start(chunk: bytes) -> None:
        output.extend(chunk[: OUTPUT_LIMIT + 1 - len(output)])
        if len(output) > OUTPUT_LIMIT:
            done.set()

    def keep_end(chunk: bytes) -> None:
        errors.extend(chunk)
        del errors[:-OUTPUT_LIMIT]

    def wait() -> None:
        process.wait()
        done.set()

    # A file, as on a judge: solutions read /dev/stdin, ask its size, or never read it at all.
    with tempfile.TemporaryFile() as stdin:
        stdin.write(text.encode())
        stdin.seek(0)
        process = subprocess.Popen(
            command.words,
            shell=isinstance(command.words, str),
            cwd=command.folder,
            env=command.environment,
            stdin=stdin,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            bufsize=0,
            start_new_session=True,  # a group to end as one; ignored on Windows
        )
    try:
        threads = [
            threading.Thread(target=_drain, args=(process.stdout, keep_start), daemon=True),
            threading.Thread(target=_drain, args=(process.stderr, keep_end), daemon=True),
            threading.Thread(target=wait, daemon=True),
        ]
        for thread in threads:
            thread.start()
        timed_out = not done.wait(min(timeout, threading.TIMEOUT_MAX))
    finally:
        _end_with_children(process)
    for thread in threads:
        # Bounded, since a child that has left the group may still hold a pipe open.
        thread.join(1)
    flooded = len(output) > OUTPUT_LIMIT
    return Finished(process.wait(), _decode(output), _decode(errors), timed_out, flooded)


def _drain(pipe: IO[bytes], keep: Callable[[bytes], None]) -> None:
    with pipe:
        while chunk := pipe.read(OUTPUT_LIMIT):
            keep(chunk)


def _end_with_children(process: "subprocess.Popen[bytes]") -> None:
    with contextlib.suppress(OSError):
        if sys.platform != "win32":
            os.killpg(process.pid, signal.SIGKILL)
        elif process.poll() is None:
            subprocess.run(["taskkill", "/F", "/T", "/PID", str(process.pid)], capture_output=True)
    process.kill()


def _decode(data: bytearray) -> str:
    return data.decode("utf-8-sig", errors="replace").replace("\r\n", "\n")
