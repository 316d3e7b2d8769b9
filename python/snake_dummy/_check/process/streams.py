"""Standard streams of its own for a function that runs in this process."""

import builtins
import io
import sys
import threading
from collections.abc import Callable, Iterator, Set
from contextlib import contextmanager
from functools import partial
from typing import Any, Self

from snake_dummy._check.process.runs import OUTPUT_LIMIT

# The streams are the whole process's, so one function runs at a time.
_ONE_AT_A_TIME = threading.RLock()


class Capture(io.RawIOBase):
    """Keeps the start and the end of what is written."""

    def __init__(self, when_flooded: Callable[[], None] = lambda: None) -> None:
        self.data = bytearray()
        self._when_flooded = when_flooded

    def writable(self) -> bool:
        return True

    def write(self, chunk: Any) -> int:
        self.data += chunk
        if len(self.data) > OUTPUT_LIMIT:
            del self.data[OUTPUT_LIMIT // 8 : -OUTPUT_LIMIT // 8]
            self._when_flooded()
        return len(chunk)


class Typed(io.RawIOBase):
    """Standard input, which knows whether it was read."""

    def __init__(self, text: str) -> None:
        self.was_read = False
        self._rest = io.BytesIO(text.encode())

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        self.was_read = True
        return self._rest.readinto(buffer)


class _ByThread:
    """Stands in for `sys.stdout` or `sys.stderr`. The caller's other threads keep the usual one."""

    usual: Any
    own: Any = None  # the function's, while it is being called
    bystanders: Set[threading.Thread] = frozenset()

    def __getattr__(self, name: str) -> Any:
        is_its_own = self.own and threading.current_thread() not in self.bystanders
        return getattr(self.own if is_its_own else self.usual, name)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()


# They are never freed: `print` holds no reference to its stream, and would crash in another thread.
_BY_THREAD = {"stdout": _ByThread(), "stderr": _ByThread()}


def other_threads() -> frozenset[threading.Thread]:
    return frozenset(threading.enumerate()) - {threading.current_thread()}


@contextmanager
def redirected(
    stdin: Typed,
    output: Capture,
    errors: Capture,
    names: dict[str, Any],
    file: str | None,
    bystanders: Set[threading.Thread],
) -> Iterator[None]:
    """Swaps the standard streams, in `names` too, as for `input = stdin.readline`.

    A `file` is what its `open` reads. The `bystanders` print and open files as before.
    """
    ours: dict[str, Any] = {
        name: io.TextIOWrapper(capture, "utf-8", "backslashreplace", write_through=True)
        for name, capture in (("stdout", output), ("stderr", errors))
    }
    ours["stdin"] = io.TextIOWrapper(io.BufferedReader(stdin), "utf-8")
    with _ONE_AT_A_TIME:
        swaps = [(vars(sys), "stdin", ours["stdin"])]
        for name, stand_in in _BY_THREAD.items():
            if (usual := getattr(sys, name)) is not stand_in:
                stand_in.usual = usual
            swaps.append((vars(stand_in), "bystanders", bystanders))
            swaps += [(vars(stand_in), "own", ours[name]), (vars(sys), name, stand_in)]
        swaps += [(names, *swap) for swap in _stand_ins(names, ours)]
        swaps.append((vars(builtins), "input", _input))  # a notebook's would ask the user
        swaps.append((vars(builtins), "open", partial(_open, open, ours, None, bystanders)))
        # A notebook has an `open` of its own.
        swaps.append((names, "open", partial(_open, open, ours, file, bystanders)))
        originals = [(space, name, space.get(name)) for space, name, _ in swaps]
        # One that it sets for itself would hold this call's stream ever after.
        originals += [(names, name, None) for name in ("input", "print") if name not in names]
        try:
            for space, name, value in swaps:
                space[name] = value
            yield
        finally:
            for space, name, value in reversed(originals):
                if value is None and space is names:
                    space.pop(name, None)
                else:
                    space[name] = value


def _stand_ins(names: dict[str, Any], ours: dict[str, Any]) -> Iterator[tuple[str, Any]]:
    replacing = {}
    for name, stream in ours.items():
        for real in filter(None, [getattr(sys, name), getattr(sys, f"__{name}__")]):
            replacing[id(real)] = stream
            if (buffer := getattr(real, "buffer", None)) is not None:
                replacing.setdefault(id(buffer), stream.buffer)
    for name, value in list(names.items()):
        kind = type(value).__name__
        if id(value) in replacing:
            yield name, replacing[id(value)]
        elif kind in ("method", "builtin_function_or_method") and id(value.__self__) in replacing:
            is_readline = value == getattr(value.__self__, "readline", None)
            method = "readline" if is_readline else value.__name__
            yield name, getattr(replacing[id(value.__self__)], method, value)
        elif kind.endswith("ExitAutocall"):  # a notebook's `exit` would end the kernel
            yield name, sys.exit


def _open(
    usual: Callable[..., Any],
    ours: dict[str, Any],
    text: str | None,
    bystanders: Set[threading.Thread],
    /,
    file: Any,
    mode: str = "r",
    *more: Any,
    **options: Any,
) -> Any:
    """Stands in for `open`, as `open(0)` would read and close this process's own input."""
    if threading.current_thread() in bystanders:
        return usual(file, mode, *more, **options)
    if file in (1, "/dev/stdout"):
        return ours["stdout"].buffer if "b" in mode else ours["stdout"]
    if file in (0, "/dev/stdin"):
        text = ours["stdin"].read()
    if text is None:
        return usual(file, mode, *more, **options)
    content = text if mode.startswith("r") else ""  # what it writes goes nowhere
    return io.BytesIO(content.encode()) if "b" in mode else io.StringIO(content)


def _input(prompt: object = "") -> str:
    sys.stdout.write(str(prompt))
    if not (line := sys.stdin.readline()):
        raise EOFError("EOF when reading a line")
    return str(line).removesuffix("\n")
