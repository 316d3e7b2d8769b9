"""What batches and checks share: the number of workers, and the progress bar."""

import importlib
import io
import operator
import sys
import threading
from collections.abc import Iterator
from contextlib import AbstractContextManager, closing, contextmanager, nullcontext
from typing import Any

from snake_dummy._cores import usable_cores

MOST_WORKERS = 1024


def whole_number(name: str, value: Any) -> int:
    if isinstance(value, bool) or not hasattr(value, "__index__"):
        raise TypeError(f"{name}: expected a whole number, not {value!r}")
    return operator.index(value)


def count_workers(workers: int) -> int:
    workers = whole_number("workers", workers)
    if workers == -1:
        return usable_cores()
    if workers < 1:
        raise ValueError(f"workers: use 1 or more, or -1 for every core, not {workers}")
    return min(workers, MOST_WORKERS)


class Progress:
    """A bar that any thread may move. Without a tqdm bar to wrap, it shows nothing."""

    def __init__(self, bar: Any = None) -> None:
        self._bar = bar
        self._lock = threading.Lock()

    def __call__(self, count: int) -> None:
        if self._bar is not None:
            with self._lock:
                self._bar.update(count)

    def say(self, doing: str) -> None:
        if self._bar is not None:
            with self._lock:
                self._bar.set_description_str(doing)


_NO_BAR = nullcontext(Progress())


def progress_bar(
    shown: bool, total: int | None, leave: bool = True, of_bytes: bool = False
) -> AbstractContextManager[Progress]:
    return _bar(total, leave, of_bytes) if shown else _NO_BAR


@contextmanager
def _bar(total: int | None, leave: bool, of_bytes: bool) -> Iterator[Progress]:
    from tqdm import tqdm

    options: dict[str, Any] = {"total": total, "unit": "B" if of_bytes else " cases"}
    options["unit_scale"] = of_bytes
    if is_in_a_notebook():
        with closing(_NotebookLine(leave)) as line, tqdm(**options, file=line, ncols=80) as bar:
            yield Progress(bar)
        return
    # Only a terminal can wipe a line.
    with tqdm(**options, leave=leave or not sys.stderr.isatty()) as bar:
        yield Progress(bar)


def ipython_shell() -> Any:
    """The one that is running, or None."""
    ipython = sys.modules.get("IPython")
    return ipython.get_ipython() if ipython else None


def is_in_a_notebook() -> bool:
    return hasattr(ipython_shell(), "kernel")


class _NotebookLine(io.StringIO):
    """An output that is rewritten in place. On standard error a bar would sit in a red box."""

    def __init__(self, leave: bool) -> None:
        super().__init__()
        self._leave = leave
        display = importlib.import_module("IPython.display").display
        self._output = display({"text/plain": ""}, raw=True, display_id=True)

    def write(self, text: str) -> int:
        if text.strip():
            self._output.update({"text/plain": text.strip()}, raw=True)
        return len(text)

    def close(self) -> None:
        if not (self.closed or self._leave):
            self._output.update({"text/plain": ""}, raw=True)
        super().close()


def above_the_bar() -> AbstractContextManager[object]:
    """Within it, what is printed does not run into a bar."""
    tqdm = sys.modules.get("tqdm")
    return tqdm.tqdm.external_write_mode() if tqdm else nullcontext()
