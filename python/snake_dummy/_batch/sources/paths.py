"""The files that a path names."""

from __future__ import annotations

import os

from snake_dummy._native import CaseError
from snake_dummy._support.messages import passed_over, printable

TYPE_CHECKING = False  # importing `typing` would slow the command's start
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable


def case_files(path: str, skipped: Callable[[str, str], None] = passed_over) -> list[str]:
    """The file itself, or a folder's case files. `skipped` is told of others, and why."""
    if os.path.isdir(path):
        from snake_dummy._batch.sources.folders import sort_out

        chosen, others = sort_out(path)
        for name, why in sorted(others):
            skipped(name, why)
        if not chosen:
            raise CaseError(
                f"{printable(path)}: no *.in, *.txt, *.json, *.jsonl, *.parquet, *.csv, *.tsv "
                "or *.xlsx file here has a case"
            )
        return sorted(chosen, key=natural_order)
    if "\n" in path:
        raise CaseError("source: this looks like a case, not a path: use Case.parse")
    os.stat(path)
    return [path]


def natural_order(name: str) -> tuple[list[str | int], str]:
    import re

    parts = re.split(r"([0-9]+)", os.path.splitext(name)[0].lower())
    return [int(part) if index % 2 else part for index, part in enumerate(parts)], name


def size_of(paths: Iterable[str]) -> int | None:
    """The files' total size in bytes, or None if one of them is a pipe."""
    sizes = [os.path.getsize(path) if os.path.isfile(path) else None for path in paths]
    return None if None in sizes else sum(filter(None, sizes))
