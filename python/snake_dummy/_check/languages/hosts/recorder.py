"""Records, line by line, those of a Python solution's variables that could hold a snake.

explain/watch/recording.py describes the events.
"""

import os
import sys
from collections import deque
from collections.abc import Callable
from itertools import islice
from types import CodeType, FrameType
from typing import Any

MOST_WORK = 400_000  # values looked at, which takes some 0.3 s. After that only lines are noted
LEAST_WORK = 8  # that an event counts for, or a loop with no variables would be recorded too long
MOST_LINES = 300_000  # three times what the longest game needs. After that it is stopped
LAST_LINES = 2000
MOST_ITEMS = 128  # the longest snake has 101 cells
GRID_SIDE = 16  # of a larger grid, only this corner is kept
CONTAINERS = (list, tuple, deque, set, frozenset, dict)
LIBRARIES = (
    os.path.dirname(os.__file__),
    sys._getframe().f_code.co_filename.rpartition("_check")[0],  # this package
    "<frozen",
)


def is_a_library(filename: str) -> bool:
    return filename.startswith(LIBRARIES) or "site-packages" in filename


class Recorder:
    def __init__(self, filename: str, stop: Callable[[], None], last_test: Any) -> None:
        """`last_test` is a LastTest. This file cannot import it, as it runs outside the package."""
        self._last_test = last_test
        self.events: list[tuple[Any, ...]] = []
        self._filename = filename
        self._stop = stop
        self._values: dict[tuple[str, str], Any] = {}
        self._stack: list[CodeType] = []
        self._newest: dict[int, FrameType] = {}
        self._work = 0
        self._lines: list[int] = []
        self._last: tuple[FrameType, int] | None = None

    def __enter__(self) -> None:
        sys.settrace(self._enter)

    def __exit__(self, *error: object) -> None:
        sys.settrace(None)
        if self._work < MOST_WORK and (ended := self._last_test.event()):
            self.events.append(ended)

    def _enter(self, frame: FrameType, event: str, argument: Any) -> Any:
        code = frame.f_code
        if is_a_library(code.co_filename) and code.co_filename != self._filename:
            return None
        if code.co_name.endswith(("comp>", "<genexpr>", "<lambda>")):
            return None
        self._stack.append(code)
        self._newest[id(code)] = frame
        return self._step

    def _step(self, frame: FrameType, event: str, argument: Any) -> Any:
        if self._work >= MOST_WORK:
            return self._note_line(frame, event)
        code = frame.f_code
        place = (frame, frame.f_lineno)
        self._work += 1
        if code.co_filename == self._filename:
            self._last_test.note(frame, event, argument)
        if event == "return" or (event == "line" and place != self._last):
            self._last = place
            line = frame.f_lineno * (1 if code.co_filename == self._filename else -1)
            depth = len({*map(id, self._stack)})
            self.events.append((line, line, depth, code.co_name, self._changes(frame)))
        if event == "return":
            self._stack.pop()
        if self._work >= MOST_WORK:
            self.events.append(("full",))
        return self._step

    def _note_line(self, frame: FrameType, event: str) -> Any:
        if event == "line":
            self._lines.append(frame.f_lineno * (frame.f_code.co_filename == self._filename))
        if len(self._lines) >= MOST_LINES:
            sys.settrace(None)
            self.events.append(("stopped", sorted({*self._lines[-LAST_LINES:]} - {0})))
            self._stop()
        return self._step

    def _changes(self, frame: FrameType) -> list[tuple[str, str, Any]]:
        code = frame.f_code
        shared = frame.f_globals
        variables = [("", name, shared[name]) for name in code.co_names if name in shared]
        # As a recursion unwinds, its older calls would seem to take the snake back.
        if frame.f_locals is not shared and frame is self._newest.get(id(code)):
            variables += [(code.co_name, *item) for item in frame.f_locals.items()]
        for scope, name, value in variables[:]:
            if _is_record(value):
                variables += [(scope, f"{name}.{key}", part) for key, part in vars(value).items()]
        changes = []
        self._work += max(len(variables), LEAST_WORK)
        for scope, name, value in variables:
            if type(value) is not int:
                if not isinstance(value, CONTAINERS):
                    continue
                value = tuple([_frozen(item) for item in islice(value, MOST_ITEMS)])
                self._work += len(value)
            if self._values.get((scope, name)) != value:
                self._values[scope, name] = value
                changes.append((scope, name, value))
        return changes


def _is_record(value: Any) -> bool:
    """Whether it is an object of a class written in Python, with attributes."""
    kind = type(value)
    return bool(kind.__flags__ & 512 and kind.__dictoffset__) and not isinstance(value, type)


def _frozen(item: Any) -> Any:
    if type(item) is int:
        return item
    if isinstance(item, list | tuple):
        parts = tuple(item[:GRID_SIDE])
    elif _is_record(item):
        parts = tuple(vars(item).values())[:2]
    else:
        return None
    if {int, bool, str}.issuperset(map(type, parts)):
        return parts
    return tuple(part if type(part) in (int, bool, str) else None for part in parts)
