"""What batches and checks share: the number of workers, and the progress bar."""

import operator
import sys
import threading
import warnings
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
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
        self._bar, self._lock = bar, threading.Lock()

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
    with warnings.catch_warnings():
        # In a notebook without ipywidgets tqdm warns, and then draws a text bar that works well.
        warnings.simplefilter("ignore")
        from tqdm.auto import tqdm

    # A notebook keeps the red ground of a text bar that has been wiped, so there it stays.
    is_widget = any(base.__module__ == "tqdm.notebook" for base in tqdm.__mro__)
    leave = leave or not (is_widget or sys.stderr.isatty())
    unit = "B" if of_bytes else " cases"
    with tqdm(total=total, unit=unit, unit_scale=of_bytes, leave=leave) as bar:
        yield Progress(bar)


def above_the_bar() -> AbstractContextManager[object]:
    """Within it, what is printed does not run into a bar."""
    tqdm = sys.modules.get("tqdm")
    return tqdm.tqdm.external_write_mode() if tqdm else nullcontext()
