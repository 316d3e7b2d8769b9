"""A solution that is a function, called in this process."""

import copy
import inspect
import sys
import time
import traceback
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext, suppress
from typing import Any, Self

from snake_dummy._check.languages.hosts.python import returned
from snake_dummy._check.languages.hosts.recorder import Recorder
from snake_dummy._check.run.afresh import twin
from snake_dummy._check.run.record import (
    Abandoned,
    Cancelled,
    Finding,
    Limits,
    Listing,
    Run,
    clipped,
)
from snake_dummy._check.run.runaway import Leash
from snake_dummy._check.run.streams import Capture, redirected
from snake_dummy._native import Case

JUDGES_LIMIT = 5.0  # CPU seconds, for Python
FIRST_CALL = 5  # times as long, since it may have to import or compile


class Function:
    """Only the thread that made it may run it."""

    warnings: tuple[Finding, ...] = ()

    def __init__(self, function: Callable[..., Any]) -> None:
        name = str(getattr(function, "__name__", ""))
        self.call = (name if name.isidentifier() else "solve") if _takes_a_case(function) else None
        self._function, self._twin = function, twin(function)
        inner = inspect.unwrap(getattr(function, "func", function))
        self._filename = getattr(getattr(inner, "__code__", None), "co_filename", "")
        self.listing = Listing()
        with suppress(Exception):
            lines, first = inspect.getsourcelines(inner)
            self.listing = Listing("".join(lines), first)
        self._leash, self._called = Leash(), False
        self._as_file, self._on_stdin = False, True

    def given_as_file(self, name: str, *, on_stdin: bool) -> Self:
        """The same function, finding each case in whatever file it opens to read."""
        function = copy.copy(self)
        function._as_file, function._on_stdin, function._leash = True, on_stdin, Leash()
        return function

    def run(self, case: Case, limits: Limits, cancelled: Cancelled) -> Run:
        if cancelled():
            raise Abandoned
        factor, self._called = 1 if self._called else FIRST_CALL, True
        return self._call(self._function, case, limits._replace(seconds=factor * limits.seconds))

    run_plainly = run

    def run_afresh(self, case: Case, limits: Limits) -> Run | None:
        """As its first call would have gone, where that can be arranged."""
        fresh = twin(self._twin)
        return self._call(fresh, case, limits) if fresh else None

    def watch(self, case: Case, limits: Limits, cancelled: Cancelled) -> tuple[Run, Any] | None:
        if sys.gettrace():  # a debugger is at work
            return None
        recorder = Recorder(self._filename, lambda: self._leash.stop("time"))
        return self._call(self._function, case, limits, recorder), recorder.events

    def close(self) -> None:
        self._leash.close()

    def _call(
        self,
        function: Callable[..., Any],
        case: Case,
        limits: Limits,
        recorder: AbstractContextManager[None] | None = None,
    ) -> Run:
        errors = Capture()
        output = errors if self.call else Capture(lambda: self._leash.stop("flood"))
        arguments = (case.n, list(case.apples), list(case.turns)) if self.call else ()

        def attempt() -> tuple[Any, BaseException | None]:
            try:
                with recorder or nullcontext():
                    return function(*arguments), None
            except (Exception, SystemExit) as error:
                return None, error

        text = None if self.call else f"{case}\n" * self._on_stdin
        names = getattr(function, "__globals__", {})
        with redirected(text, output, errors, names, f"{case}\n" if self._as_file else None):
            started = time.perf_counter()
            value, error = self._leash.call(attempt, limits) or (None, None)
            seconds = time.perf_counter() - started
        ending = "memory" if isinstance(error, MemoryError) else self._leash.ending
        if isinstance(error, SystemExit) and not self.call and not error.code:
            error = None
        if error is None:
            answer = (returned(value) if ending == "exit" else "") if self.call else output.data
            return Run(ending, 0, clipped(answer), clipped(errors.data), seconds)
        frames = error.__traceback__ and error.__traceback__.tb_next
        report = "".join(traceback.format_exception(type(error), error, frames))
        lines = [
            line
            for frame, line in traceback.walk_tb(frames)
            if frame.f_code.co_filename == self._filename
        ]
        printed = "" if self.call else clipped(output.data)
        said = clipped(f"{clipped(errors.data)}\n{report}")
        return Run(ending, 1, printed, said, seconds, lines[-1] if lines else None)


def _takes_a_case(function: Callable[..., Any]) -> bool:
    """False only for one that takes no arguments, and cannot take three."""

    def takes(*arguments: object) -> bool:
        try:
            inspect.signature(function).bind(*arguments)
        except (TypeError, ValueError):
            return False
        return True

    return takes(0, [], []) or not takes()
