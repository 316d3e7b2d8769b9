"""What a running program and its children have used, on a clock that is fair to them."""

import os
import re
import sys
import time
from contextlib import suppress
from functools import cache

import psutil

from snake_dummy._check.process.quota import group, has_too_many, holds_too_much
from snake_dummy._check.process.runs import Ending, Limits

# A program that never gets its turn is given up on after this, and ten times its limit.
PATIENCE = 30.0
LONGEST_TICK = 0.25  # a longer one means that this process was itself held up
TICKS_PER_SEARCH = 8  # for children, which takes a look at every process


class Meter:
    """Counts the time spent computing or asleep, but not waiting for a core or suspended.

    Only a confined program has a `folder`. Its processes and its files are counted too.
    """

    def __init__(self, pid: int, limits: Limits, folder: str | None = None) -> None:
        self._folder = folder
        self._pid = pid
        self._limits = limits
        self._started = self._looked = time.monotonic()
        self._family: list[psutil.Process] = []
        self._cpu: dict[int, float] = {}
        self._ticks = self._last_busy_tick = 0
        self._computing = self._asleep = self._waited = 0.0
        self.peak = 0  # bytes

    @property
    def tick(self) -> float:
        """How long to wait before the next look."""
        return 0.01 if self._ticks < 10 else 0.025

    @property
    def seconds(self) -> float:
        since = min(time.monotonic() - self._looked, self.tick)
        return min(self._computing, self._looked - self._started) + self._asleep + since

    def limit_passed(self) -> Ending | None:
        now = time.monotonic()
        elapsed = min(now - self._looked, LONGEST_TICK)
        self._looked = now
        if self._folder:
            self._family = group(self._pid)
            if has_too_many(self._family):
                return "processes"
            if holds_too_much(self._folder, self._family):
                return "files"
        elif self._ticks % TICKS_PER_SEARCH == 0 or not self._wants_a_core():
            self._family = family(self._pid)
        self._read_usage()
        if not self._ticks or not self._wants_a_core():
            self._asleep += min(elapsed, self.tick * (1.5 if self._ticks else 1))
        self._ticks += 1
        self._waited += elapsed
        if self.peak > self._limits.megabytes << 20:
            return "memory"
        allowed = self._limits.seconds
        return "time" if self.seconds > allowed or self._waited > PATIENCE + 10 * allowed else None

    def _read_usage(self) -> None:
        memory = 0
        for process in self._family:
            with suppress(psutil.Error):
                cpu = sum(process.cpu_times()[:2]) * _cpu_scale()
                if used := cpu - self._cpu.get(process.pid, cpu):
                    self._computing += used
                    self._last_busy_tick = self._ticks
                self._cpu[process.pid] = cpu
                memory += process.memory_info().rss
                self.peak = max(self.peak, recorded_peak(process.pid))
        self.peak = max(self.peak, memory)

    def _wants_a_core(self) -> bool:
        for process in self._family:
            with suppress(psutil.Error, OSError):
                if _is_held_up(process):
                    return True
        # Only Linux tells whether a thread is waiting for a core.
        return sys.platform != "linux" and self._ticks - self._last_busy_tick < 4


def recorded_peak(pid: int) -> int:
    """The most bytes that it has held, between two looks too. It is 0 where Linux does not say."""
    with suppress(OSError), open(f"/proc/{pid}/status", "rb") as status:
        if found := re.search(rb"VmHWM:\s*(\d+) kB", status.read()):
            return int(found[1]) << 10
    return 0


def can_tell_a_peak_above(most: int) -> bool:
    """Whether this process's recorded peak is no higher. One from earlier work is reset."""
    if recorded_peak(os.getpid()) <= most:
        return True
    with suppress(OSError), open("/proc/self/clear_refs", "w") as reset:
        reset.write("5")
    return recorded_peak(os.getpid()) <= most


@cache
def _cpu_scale() -> float:
    """Under Rosetta, psutil takes the ticks of Apple's 24 MHz clock for nanoseconds.

    That shows in what it says of this process, beside what Python says.
    """
    is_far_too_low = 10 * sum(psutil.Process().cpu_times()[:2]) < time.process_time()
    return 1000 / 24 if sys.platform == "darwin" and is_far_too_low else 1


def _is_held_up(process: psutil.Process) -> bool:
    if sys.platform != "linux":
        return process.status() == psutil.STATUS_STOPPED
    for thread in os.listdir(f"/proc/{process.pid}/task"):
        with open(f"/proc/{process.pid}/task/{thread}/stat", "rb") as stat:
            if stat.read().rpartition(b") ")[2].startswith((b"R", b"D", b"T", b"t")):
                return True
    return False


def family(pid: int) -> list[psutil.Process]:
    try:
        process = psutil.Process(pid)
        return [process, *process.children(recursive=True)]
    except psutil.Error:
        return []
