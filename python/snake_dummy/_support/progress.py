"""The progress bar, in a terminal or a notebook."""

import importlib
import io
import sys
import threading
from collections.abc import Iterator
from contextlib import AbstractContextManager, closing, contextmanager, nullcontext
from typing import Any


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
