"""How many workers to use. It imports little, so that the command starts quickly."""

import os

MOST_WORKERS = 1024


def whole_number(name: str, value: object) -> int:
    if isinstance(value, bool) or not hasattr(value, "__index__"):
        raise TypeError(f"{name}: expected a whole number, not {value!r}")
    return int(value.__index__())


def count_workers(workers: int) -> int:
    workers = whole_number("workers", workers)
    if workers == -1:
        return usable_cores()
    if workers < 1:
        raise ValueError(f"workers: use 1 or more, or -1 for every core, not {workers}")
    return min(workers, MOST_WORKERS)


def usable_cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1
