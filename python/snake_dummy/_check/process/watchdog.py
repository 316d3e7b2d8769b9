"""Stopping a function in this process that computes, waits or grows without end, or is interrupted.

A thread looks at the call every tick, and to stop it raises `Stop` in the calling thread. That is
the only exception that we ever raise from outside, and it can only land within `_guarded`.

A function may catch it. So from the second tick on, each further line that it runs raises it again.
"""

import ctypes
import os
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from types import FrameType
from typing import Any

import psutil

from snake_dummy._check.process.meter import can_tell_a_peak_above, recorded_peak
from snake_dummy._check.process.runs import Abandoned, Ending, Limits
from snake_dummy._check.process.workspace import Stopping

TICK = 0.02
LONGEST_TICK = 0.1  # one that took longer was spent suspended, and counts as this
USUAL_WAIT = 10.0  # seconds that a call may spend waiting, unless its limit is far from the usual

_relentless: set[int] = set()  # the threads whose function has outlived its first stop


class Stop(BaseException):
    def __init__(self) -> None:
        _lay_tripwires()


def _raise_on_a_line(frame: FrameType, event: str, argument: object) -> None:
    if event == "line" and threading.get_ident() in _relentless:
        raise Stop.__new__(Stop)


class _Tripwire:
    """A frame's trace function. Python drops one that has raised, and so it then lays a new one."""

    __call__ = staticmethod(_raise_on_a_line)  # with no `self`, which a traceback would keep alive

    def __del__(self) -> None:
        _lay_tripwires()


def _lay_tripwires() -> None:
    """Lays a tripwire in each of the function's frames that has none."""
    if threading.get_ident() not in _relentless:
        return
    frame: FrameType | None = sys._getframe()
    bare = []
    while frame and frame.f_code is not Watchdog._guarded.__code__:
        if isinstance(frame.f_trace, _Tripwire):
            break  # those that called it have one too
        if frame.f_globals is not globals():
            bare.append(frame)
        frame = frame.f_back
    if frame:
        for caller in bare:
            caller.f_trace = _Tripwire()
        sys.settrace(lambda *event: None)


@dataclass
class _Bounds:
    """The limits of the call that is being watched, and how far it has come."""

    cpu_at_start: float
    cpu_seconds: float
    wait_seconds: float
    memory: int  # bytes
    elapsed: float = 0.0
    stops: int = 0


class Watchdog:
    """Watches the calls of the thread that made it. That thread must close it too."""

    def __init__(self, stopping: Stopping) -> None:
        self.ending: Ending = "exit"
        self._stopping = stopping
        self._thread = threading.get_ident()
        self._process = psutil.Process()
        self._cpu: Callable[[], float] = time.process_time
        if sys.platform == "linux":
            self._cpu = partial(time.clock_gettime, time.pthread_getcpuclockid(self._thread))
        self._grown = 0  # bytes, over the calls so far
        self._bounds: _Bounds | None = None
        self._lock = threading.Lock()
        self._closed = threading.Event()
        self._alarm = _Alarm()
        threading.Thread(target=self._watch, daemon=True).start()

    def call(self, function: Callable[[], Any], limits: Limits) -> Any:
        """What it returns, or None if it was stopped, and then `ending` says why."""
        self.ending = "exit"
        tracer = sys.gettrace()
        memory_before = self._memory()
        bounds = _Bounds(
            cpu_at_start=self._cpu(),
            cpu_seconds=limits.seconds,
            wait_seconds=max(limits.seconds, min(USUAL_WAIT, 10 * limits.seconds)),
            memory=memory_before - self._grown + (limits.megabytes << 20),
        )
        # One call into C can take memory and free it again before the watching thread gets a turn.
        sees_a_peak = can_tell_a_peak_above(bounds.memory)
        try:
            value = None if self._stopping.is_set() else next(self._guarded(function, bounds))
        finally:
            _relentless.discard(self._thread)
            if sys.gettrace() is not tracer:
                sys.settrace(tracer)
        if self._stopping.is_set():
            raise Abandoned
        if sees_a_peak and self.ending == "exit" and recorded_peak(os.getpid()) > bounds.memory:
            self.ending = "memory"
        grown = self._grown + self._memory() - memory_before
        self._grown = max(0, grown) if self.ending == "exit" else 0
        return value

    def stop(self, ending: Ending) -> None:
        """Ends the call, from within it."""
        self.ending = ending
        raise Stop

    def close(self) -> None:
        self._closed.set()
        self._alarm.close()

    def _guarded(self, function: Callable[[], Any], bounds: _Bounds) -> Iterator[Any]:
        # A generator, since a stop inside an `except` block can leave its exception as the one
        # being handled, and a generator takes that state with it when it ends.
        try:
            try:
                self._bounds = bounds
                value = function()
            finally:
                self._bounds = None
                with self._lock:
                    _let_a_stop_arrive()
        except Stop:
            value = None
        yield value

    def _memory(self) -> int:
        return int(self._process.memory_info().rss)

    def _watch(self) -> None:
        last_look = time.monotonic()
        while not self._closed.wait(TICK):
            now = time.monotonic()
            with self._lock:
                if bounds := self._bounds:
                    bounds.elapsed += min(now - last_look, LONGEST_TICK)
                    if self.ending == "exit":
                        self.ending = self._limit_passed(bounds)
                    if self.ending != "exit":
                        self._send_a_stop(bounds)
            last_look = now

    def _limit_passed(self, bounds: _Bounds) -> Ending:
        if self._memory() > bounds.memory:
            return "memory"
        cpu = self._cpu() - bounds.cpu_at_start
        is_late = cpu > bounds.cpu_seconds or bounds.elapsed - cpu > bounds.wait_seconds
        return "time" if is_late or self._stopping.is_set() else "exit"

    def _send_a_stop(self, bounds: _Bounds) -> None:
        # The first is plain, so that a function that lets it pass still runs its `finally` blocks.
        if bounds.stops:
            _relentless.add(self._thread)
        bounds.stops += 1
        thread = ctypes.c_ulong(self._thread)
        stop = ctypes.py_object(Stop)
        ctypes.pythonapi.PyThreadState_SetAsyncExc(thread, stop)
        self._alarm.ring(self._stopping.is_interrupted)


def _let_a_stop_arrive() -> None:
    """Python looks for one that is on its way whenever a function begins."""


class _Alarm:
    """Wakes the main thread from a sleep or a wait, with a signal whose handler does nothing.

    That handler is a function that begins, and so the stop arrives in it.
    """

    def __init__(self) -> None:
        self._usual: Any = None
        if sys.platform != "win32" and threading.current_thread() is threading.main_thread():
            self._usual = signal.getsignal(signal.SIGURG)
            if self._usual is not None:
                signal.signal(signal.SIGURG, lambda number, frame: None)

    def ring(self, is_interrupted: bool) -> None:
        if sys.platform == "win32":
            if is_interrupted:  # only Ctrl-C ends a sleep there, and one more does no harm
                signal.raise_signal(signal.SIGINT)
        elif self._usual is not None:
            signal.pthread_kill(threading.main_thread().ident or 0, signal.SIGURG)

    def close(self) -> None:
        if sys.platform != "win32" and self._usual is not None:
            signal.signal(signal.SIGURG, self._usual)
