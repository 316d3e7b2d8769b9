"""A solution that is a function, called in this process."""

from __future__ import annotations

import copy
import inspect
import io
import os
import sys
import time
import traceback
import warnings
from collections import deque
from collections.abc import Callable
from contextlib import ExitStack, nullcontext, suppress
from functools import partial
from pathlib import Path
from types import FunctionType, TracebackType
from typing import Any

from snake_dummy._check.languages.hosts.last_test import LastTest
from snake_dummy._check.languages.hosts.python import returned
from snake_dummy._check.languages.hosts.recorder import Recorder, is_a_library
from snake_dummy._check.languages.language import Code, Stored, as_stored
from snake_dummy._check.languages.python import PYTHON, compiles
from snake_dummy._check.process.runs import Abandoned, Cancelled, Limits, Run, clipped
from snake_dummy._check.process.scheduler import Scheduler
from snake_dummy._check.process.streams import Capture, Typed, other_threads, redirected
from snake_dummy._check.process.verdicts import OVER_A_LIMIT, Attempt, judged
from snake_dummy._check.process.watchdog import Watchdog
from snake_dummy._check.report.findings import (
    AsksForInput,
    Finding,
    KeepsState,
    Listing,
    WrongArguments,
)
from snake_dummy._check.solution.clone import clone, names_in, recompiling
from snake_dummy._check.solution.subject import Subject
from snake_dummy._native import Case
from snake_dummy._support.progress import ipython_shell

JUDGES_LIMIT = 5.0  # CPU seconds, for Python
FIRST_CALL = 4  # times as long, since it may have to import or compile
ASKED_AGAIN = 20  # of its earlier cases, to see whether its answers have changed
SHOWN_FRAMES = 20  # the last of a traceback. To format a million would take seconds


class Function(Subject):
    language = PYTHON
    any_thread = False

    def __init__(self, function: Callable[..., Any], limits: Limits, scheduler: Scheduler) -> None:
        super().__init__(limits._replace(seconds=max(limits.seconds, JUDGES_LIMIT)), scheduler)
        name = str(getattr(function, "__name__", ""))
        if _takes(function, 3) or not _takes(function, 0):
            self.call = name if name.isidentifier() else "solve"
            self.findings = () if _takes(function, 3) else (WrongArguments(),)
        self._function = function
        self._clone = clone(function)
        inner = self._inner = inspect.unwrap(getattr(function, "func", function))
        self._filename = getattr(getattr(inner, "__code__", None), "co_filename", "")
        with suppress(Exception):  # its source may be anywhere, or nowhere
            self._set_source(inspect.findsource(inner)[0], *_lines_with_its_helpers(inner))
        self._bystanders = other_threads()  # one that starts later may be the function's own
        self._watchdog = Watchdog(scheduler.stopping)
        self._cleanup.callback(self._watchdog.close)
        self._called = self._as_file = self._records = False
        self._on_stdin = True

    def nondeterminism(
        self, first: Attempt, again: Attempt, earlier: list[Attempt]
    ) -> Finding | None:
        if not again.agrees_with(first):
            return KeepsState()
        if first.verdict in OVER_A_LIMIT:
            return None
        # The clone was copied before the first call, and so has kept nothing.
        if (fresh := clone(self._clone)) and judged(
            first.case, self._call(fresh, first.case, self.limits)
        ).verdict == "AC":
            return KeepsState()
        has_changed = any(
            not self.confirm(old.case).agrees_with(old) for old in earlier[:ASKED_AGAIN]
        )
        return KeepsState() if has_changed else None

    def with_file(self, name: str, *, on_stdin: bool) -> Subject | None:
        """Whatever file it opens to read holds the case."""
        return None if self.call else self._changed(_as_file=True, _on_stdin=on_stdin)

    def recorded(self) -> Subject | None:
        return None if sys.gettrace() else self._changed(_records=True)  # a debugger is at work

    def _set_source(self, lines: list[str], first: int, end: int) -> None:
        """Takes these of its file's lines for its code, under their numbers there."""
        self._file_lines = lines
        self._end = end
        self.listing = Listing("".join(lines[first - 1 : end - 1]), first)
        name = _cell_named(self._filename) or os.path.basename(self._filename)
        self.code = Code(
            "\n" * (first - 1) + self.listing.text,
            PYTHON,
            name,
            stored=_as_stored(self._filename, lines),
        )

    def _of_code(self, code: Code) -> Subject | None:
        first, old = self.listing.first_line, self._file_lines
        own = [*io.StringIO(code.text)][first - 1 :]
        new = [*old[: first - 1], *own, *old[self._end - 1 :]]
        if not compiles("".join(new)):
            return None
        with warnings.catch_warnings(action="ignore"):
            recompiled = recompiling(self._filename, "".join(old), "".join(new))
        if not (function := clone(self._function, recompiled)):
            return None
        edited = self._changed(_function=function, _clone=clone(function), _cleanup=ExitStack())
        edited._set_source(new, first, first + len(own))
        return edited

    def _changed(self, **fields: object) -> Function:
        changed = copy.copy(self)
        vars(changed).update(fields)
        return changed

    def _run(self, case: Case, limits: Limits, cancelled: Cancelled) -> Run:
        if cancelled():
            raise Abandoned
        if self._records:
            stop = partial(self._watchdog.stop, "time")
            recorder = Recorder(self._filename, stop, LastTest(self._filename))
            return self._call(self._function, case, limits, recorder)._replace(
                events=recorder.events
            )
        if self._called:
            return self._call(self._function, case, limits)
        self._called = True
        longer = limits._replace(seconds=FIRST_CALL * limits.seconds)
        run = self._call(self._function, case, longer)
        return run._replace(certain=True, allowed=longer.seconds) if run.ending == "time" else run

    def _call(
        self,
        function: Callable[..., Any],
        case: Case,
        limits: Limits,
        recorder: Recorder | None = None,
    ) -> Run:
        errors = Capture()
        output = errors if self.call else Capture(lambda: self._watchdog.stop("flood"))
        arguments = (case.n, list(case.apples), list(case.turns)) if self.call else ()

        def attempt() -> tuple[Any, BaseException | None]:
            try:
                with recorder or nullcontext():
                    return function(*arguments), None
            except (Exception, SystemExit) as error:
                return None, error

        stdin = Typed("" if self.call else f"{case}\n" * self._on_stdin)
        names = getattr(function, "__globals__", {})
        file = f"{case}\n" if self._as_file else None
        with redirected(stdin, output, errors, names, file, self._bystanders):
            started = time.perf_counter()
            value, error = self._watchdog.call(attempt, limits) or (None, None)
            seconds = time.perf_counter() - started
        ending = "memory" if isinstance(error, MemoryError) else self._watchdog.ending
        if isinstance(error, SystemExit) and not self.call and not error.code:
            error = None
        if error is None:
            answer = (returned(value) if ending == "exit" else "") if self.call else output.data
            return Run(ending, 0, clipped(answer), clipped(errors.data), seconds, in_process=True)
        if self.call and stdin.was_read:
            self.findings = (AsksForInput(),)
        frames = _last_frames(error.__traceback__ and error.__traceback__.tb_next)
        report = "".join(traceback.format_exception(type(error), error, frames))
        places = [(frame.f_code.co_filename, line) for frame, line in traceback.walk_tb(frames)]
        for file in {file for file, _ in places}:
            report = report.replace(f'"{file}"', f'"{_cell_named(file) or file}"')
        printed = "" if self.call else clipped(output.data)
        said = clipped(f"{clipped(errors.data)}\n{report}")
        run = Run(ending, 1, printed, said, seconds, in_process=True)
        for file, line in places:
            if file == self._filename:
                run = run._replace(line=line, elsewhere=None)
            elif not is_a_library(file):
                run = run._replace(elsewhere=(_cell_named(file) or os.path.basename(file), line))
        return run


def _as_stored(file: str, lines: list[str]) -> Stored:
    """Gives the file with its own line ends. A notebook's cell has none on disk."""
    with suppress(OSError):
        stored = as_stored(Path(file).read_bytes())
        if len(stored.text.splitlines()) == len(lines):
            return stored
    return Stored("".join(lines))


def _cell_named(file: str) -> str | None:
    """A notebook keeps each cell under the name of a temporary file."""
    name_of = getattr(getattr(ipython_shell(), "compile", None), "format_code_name", None)
    return " ".join(name_of(file) or ()) if name_of else None


def _takes(function: Callable[..., Any], count: int) -> bool:
    try:
        inspect.signature(function).bind(*range(count))
    except TypeError:
        return False
    except ValueError:  # it has no signature to tell by
        return count == 3
    return True


def _last_frames(frames: TracebackType | None) -> TracebackType | None:
    kept: deque[TracebackType] = deque(maxlen=SHOWN_FRAMES)
    while frames:
        kept.append(frames)
        frames = frames.tb_next
    return kept[0] if kept else None


def _and_its_helpers(function: Any) -> list[FunctionType]:
    """Gives the function, and those of its file that it uses."""
    file = function.__code__.co_filename
    found = [function]
    for known in found:
        values = [known.__globals__.get(name) for name in names_in(known.__code__)]
        values += [cell.cell_contents for cell in known.__closure__ or ()]
        values += [
            member for value in values if isinstance(value, type) for member in vars(value).values()
        ]
        functions = (value for value in values if inspect.isfunction(value))
        found += {f for f in functions if f.__code__.co_filename == file and f not in found}
    return found


def _lines_with_its_helpers(function: Any) -> tuple[int, int]:
    """The first line of it and the functions that it uses, and the line after their last."""
    sources = map(inspect.getsourcelines, _and_its_helpers(function))
    spans = [(first, first + len(lines)) for lines, first in sources]
    return min(spans)[0], max(end for _, end in spans)
