"""Whether a confined run has too many processes, or holds too much in files.

The kernel can limit neither for one run: its limit of processes is for a whole user, and does not
bind root. So both are looked at on each tick of the meter.
"""

import os
import sys
from collections.abc import Iterator
from contextlib import suppress

import psutil

from snake_dummy._check.process.runs import FOLDER_LIMIT, MOST_PROCESSES, MOST_THREADS

SMALLEST_FILE = 1 << 16  # bytes that any file counts for, which bounds their number too


def group(leader: int) -> list[psutil.Process]:
    """The processes of a run, which cannot leave its group, up to one too many."""
    members: list[psutil.Process] = []
    with os.scandir("/proc") as entries:
        for pid in (int(entry.name) for entry in entries if entry.name.isdecimal()):
            with suppress(ProcessLookupError, PermissionError, psutil.Error):
                if sys.platform != "win32" and os.getpgid(pid) == leader:
                    members.append(psutil.Process(pid))
            if len(members) > MOST_PROCESSES:
                break
    return members


def has_too_many(members: list[psutil.Process]) -> bool:
    threads = 0
    for member in members:
        with suppress(psutil.Error):
            threads += member.num_threads()
    return len(members) > MOST_PROCESSES or threads > MOST_THREADS


def holds_too_much(folder: str, members: list[psutil.Process]) -> bool:
    total = 0
    try:
        for sizes in _sizes_within(folder), _sizes_of_nameless_files(members):
            if any((total := total + max(size, SMALLEST_FILE)) > FOLDER_LIMIT for size in sizes):
                return True
    except OSError:  # it has made a folder that cannot be looked into
        return True
    return False


def _sizes_within(top: str) -> Iterator[int]:
    folders = [top]
    for folder in folders:
        with suppress(FileNotFoundError, NotADirectoryError), os.scandir(folder) as entries:
            for entry in entries:
                with suppress(FileNotFoundError):
                    yield entry.stat().st_size
                    folders += [entry.path] * entry.is_dir()


def _sizes_of_nameless_files(members: list[psutil.Process]) -> Iterator[int]:
    """Gives the sizes of open files that were deleted or never had a name, less the streams."""
    sizes = {}
    for member in members:
        with suppress(OSError):
            for number in {*os.listdir(f"/proc/{member.pid}/fd")} - {"0", "1", "2"}:
                with suppress(OSError):
                    if not (found := os.stat(f"/proc/{member.pid}/fd/{number}")).st_nlink:
                        sizes[found.st_dev, found.st_ino] = found.st_size
    yield from sizes.values()
