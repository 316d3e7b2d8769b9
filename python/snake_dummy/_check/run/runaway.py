"""Stopping a function in this process that computes or grows without end."""

import ctypes
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from types import FrameType
from typing import Any

import psutil

from snake_dummy._check.run.record import Ending, Limits

TICK = 0.02


class Runaway(BaseException):
    """Raised inside the function. If that catches it, its next line raises it again."""

    def __init__(self) -> None:
        frame: FrameType | None = sys._getframe(1)
        inside = []
        while frame and frame.f_globals is not globals():
            inside.append(frame)
            frame = frame.f_back
        if frame and inside:
            for frame in inside:
                frame.f_trace = _raise_again
            sys.settrace(lambda *event: None)


def _raise_again(frame: FrameType, event: str, argument: Any) -> Any:
    if event == "line":
        raise Runaway.__new__(Runaway)
    return _raise_again


class Leash:
    """Watches calls made by the thread that made it, from a thread of its own."""

    def __init__(self) -> None:
        self.ending: Ending = "exit"
        self._thread = ctypes.c_ulong(threading.get_ident())
        self._process = psutil.Process()
        self._cpu: Callable[[], float] = time.process_time
        if sys.platform == "linux":
            self._cpu = partial(time.clock_gettime, time.pthread_getcpuclockid(self._thread.value))
        self._grown = 0  # bytes, over the calls so far
        self._bounds: tuple[float, int] | None = None
        self._lock, self._closed = threading.Lock(), threading.Event()
        threading.Thread(target=self._watch, daemon=True).start()

    def call(self, function: Callable[[], Any], limits: Limits) -> Any:
        """What it returns, or None if it was stopped, and then `ending` says why."""
        self.ending, tracer, before = "exit", sys.gettrace(), self._memory()
        ceiling = before - self._grown + (limits.megabytes << 20)

        def leashed() -> Iterator[Any]:
            # In a generator, since a stop inside an `except` block can leave its exception as the
            # one being handled, and a generator takes that state with it when it ends.
            try:
                try:
                    self._bounds = self._cpu() + limits.seconds, ceiling
                    value = function()
                finally:
                    self._bounds = None
                    with self._lock:
                        _let_a_stop_arrive()
            except Runaway:
                value = None
            yield value

        try:
            with self._interruptible():
                return next(leashed())
        finally:
            if self.ending != "exit":
                sys.settrace(tracer)
            grown = self._grown + self._memory() - before
            self._grown = max(0, grown) if self.ending == "exit" else 0

    @contextmanager
    def _interruptible(self) -> Iterator[None]:
        """Ctrl-C ends the call and then the check, even if the function catches everything."""
        usual, interrupts = signal.getsignal(signal.SIGINT), []
        if not callable(usual) or threading.current_thread() is not threading.main_thread():
            yield
            return

        def on_interrupt(number: int, frame: FrameType | None) -> None:
            try:
                usual(number, frame)
            except KeyboardInterrupt as interrupt:
                self.ending = "time"  # so that the watching thread goes on to stop it
                interrupts.append(interrupt)
                raise

        signal.signal(signal.SIGINT, on_interrupt)
        try:
            yield
        finally:
            signal.signal(signal.SIGINT, usual)
        if interrupts:
            raise interrupts[0]

    def stop(self, ending: Ending) -> None:
        """From within the call."""
        self.ending = ending
        raise Runaway

    def close(self) -> None:
        self._closed.set()

    def _memory(self) -> int:
        return int(self._process.memory_info().rss)

    def _watch(self) -> None:
        while not self._closed.wait(TICK):
            with self._lock:
                if not (bounds := self._bounds):
                    continue
                if self.ending == "exit" and self._memory() > bounds[1]:
                    self.ending = "memory"
                elif self.ending == "exit" and self._cpu() > bounds[0]:
                    self.ending = "time"
                if self.ending != "exit":
                    stop = ctypes.py_object(Runaway)
                    ctypes.pythonapi.PyThreadState_SetAsyncExc(self._thread, stop)


def _let_a_stop_arrive() -> None:
    """Python looks for one that is on its way whenever a function begins."""
