"""Ctrl-C while our own code runs: it is only noted, and raised where we choose.

Python raises KeyboardInterrupt between any two instructions, and no `finally` block is safe from
that. So work that must tidy up holds interrupts, asks now and then whether one has come, and stops
in good order.
"""

import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from types import FrameType, TracebackType
from typing import Any, ClassVar, Self

Handler = Callable[[int, FrameType | None], Any]
# The command makes the others act as Ctrl-C. SIGINT is last, so that it is the last to be held
# and the last to be let go, and cannot strike in the middle of either.
SIGNALS = [
    getattr(signal, name)
    for name in ("SIGTERM", "SIGHUP", "SIGQUIT", "SIGINT")
    if hasattr(signal, name)
]


class HeldInterrupts:
    """A context in which an interrupt is noted, to be raised when the outermost one is left.

    Only the main thread gets signals, so in any other this does nothing.
    """

    _outermost: ClassVar["HeldInterrupts | None"] = None

    def __init__(self) -> None:
        self._noted: dict[int, FrameType | None] = {}
        self._usual: dict[int, Handler] = {}

    @property
    def has_come(self) -> bool:
        return bool(self._noted)

    def raise_if_one_has_come(self) -> None:
        if self._noted:
            raise KeyboardInterrupt

    @contextmanager
    def let_through(self) -> Iterator[None]:
        """For work that may block and has nothing to tidy up. The first interrupt is raised at
        once. It is noted too, so that a finalizer which swallows it cannot lose it.
        """

        def note_and_raise(number: int, frame: FrameType | None) -> None:
            is_the_first = not self._noted
            holding[number](number, frame)
            if is_the_first:
                self.raise_if_one_has_come()

        holding: dict[int, Any] = {number: signal.getsignal(number) for number in self._usual}
        try:
            for number in holding:
                signal.signal(number, note_and_raise)
            self.raise_if_one_has_come()
            yield
        finally:
            for number, handler in holding.items():
                signal.signal(number, handler)
        self.raise_if_one_has_come()

    def __enter__(self) -> Self:
        if threading.current_thread() is not threading.main_thread():
            return self
        if outer := HeldInterrupts._outermost:
            self._noted = outer._noted
            return self
        for number in SIGNALS:
            if callable(usual := signal.getsignal(number)):
                self._usual[number] = usual
                signal.signal(number, self._noting(usual))
        HeldInterrupts._outermost = self
        return self

    def __exit__(
        self, kind: object, error: BaseException | None, frames: TracebackType | None
    ) -> None:
        if HeldInterrupts._outermost is self:
            HeldInterrupts._outermost = None
            for number, usual in self._usual.items():
                signal.signal(number, usual)
            if error is None:
                self.raise_if_one_has_come()

    def _noting(self, usual: Handler) -> Handler:
        # A method written in C cannot be cut short by the stop of a runaway function, and so loses
        # no signal. Windows needs one written in Python, to wake a function that sleeps.
        if usual is signal.default_int_handler and sys.platform != "win32":
            return self._noted.__setitem__

        def handler(number: int, frame: FrameType | None) -> None:
            try:
                usual(number, frame)
            except KeyboardInterrupt:
                self._noted[number] = None

        return handler
