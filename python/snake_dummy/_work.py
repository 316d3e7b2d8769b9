"""What `evaluate` and `check` share: the number of workers, and the progress bar."""

import operator
import os
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

MOST_WORKERS = 1024


def whole_number(name: str, value: Any) -> int:
    if isinstance(value, bool) or not hasattr(value, "__index__"):
        raise TypeError(f"{name}: expected a whole number, not {value!r}")
    return operator.index(value)


def count_workers(workers: int) -> int:
    workers = whole_number("workers", workers)
    if workers == -1:
        if hasattr(os, "sched_getaffinity"):
            return len(os.sched_getaffinity(0))
        return os.cpu_count() or 1
    if workers < 1:
        raise ValueError(f"workers: use 1 or more, or -1 for every core, not {workers}")
    return min(workers, MOST_WORKERS)


@contextmanager
def progress_bar(shown: bool, total: int | None, **style: Any) -> Iterator[Callable[[int], object]]:
    """Gives a function to call with the number of cases just done."""
    if not shown:
        yield lambda cases: None
        return
    with warnings.catch_warnings():
        # In a notebook without ipywidgets tqdm warns, and then draws a text bar that works well.
        warnings.simplefilter("ignore")
        from tqdm.auto import tqdm

    with tqdm(total=total, unit=" cases", **style) as bar:
        yield bar.update
