"""Standard streams of its own for a function that runs in this process."""

import builtins
import io
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any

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


@contextmanager
def redirected(
    stdin: Typed, output: Capture, errors: Capture, names: dict[str, Any], file: str | None
) -> Iterator[None]:
    """Swaps the standard streams, in `names` too, as for `input = stdin.readline`.

    A `file` is what its `open` reads.
    """
    ours: dict[str, Any] = {
        name: io.TextIOWrapper(capture, "utf-8", "backslashreplace", write_through=True)
        for name, capture in (("stdout", output), ("stderr", errors))
    }
    ours["stdin"] = io.TextIOWrapper(io.BufferedReader(stdin), "utf-8")
    with _ONE_AT_A_TIME:
        swaps = [(vars(sys), name, stream) for name, stream in ours.items()]
        swaps += [(names, *swap) for swap in _stand_ins(names, ours)]
        swaps.append((vars(builtins), "input", _input))  # a notebook's would ask the user
        swaps.append((vars(builtins), "open", partial(_open, open, ours, None)))
        swaps.append((names, "open", partial(_open, open, ours, file)))  # a notebook has its own
        originals = [(space, name, space.get(name)) for space, name, _ in swaps]
        # One that it sets for itself would hold this call's stream ever after.
        originals += [(names, name, None) for name in ("input", "print") if name not in names]
        try:
            for space, name, value in swaps:
                space[name] = value
            yield
        finally:
            for space, name, value in originals:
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
    /,
    file: Any,
    mode: str = "r",
    *more: Any,
    **options: Any,
) -> Any:
    """Stands in for `open`, as `open(0)` would read and close this process's own input."""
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
