"""Giving a name to each of the solutions that `grade` or a command was given."""

import os
from collections.abc import Hashable, Iterable, Mapping
from contextlib import ExitStack
from pathlib import Path
from typing import Any, NamedTuple

from snake_dummy._check.archives import Unpacker
from snake_dummy._check.classroom import searched
from snake_dummy._check.classroom.ledger import FileUse
from snake_dummy._check.source import Source
from snake_dummy._messages import passed_over
from snake_dummy._words import ENGLISH


class Submissions(NamedTuple):
    solutions: dict[Hashable, Any]
    files: list[FileUse]  # what became of each file of the folders that were searched
    folders: list[Path]  # and those themselves


def named(solutions: Any, cleanup: ExitStack) -> Submissions:
    """What was unpacked from zips lasts until `cleanup` is closed."""
    found = Submissions({}, [], [])
    unpacker = Unpacker(cleanup)

    def add_class(folder: Path, prefix: str) -> None:
        rows, files = searched(folder, unpacker)
        found.folders.append(folder)
        found.solutions.update((prefix + name, solution) for name, solution in rows)
        found.files.extend(use._replace(path=prefix + use.path) for use in files)
        for use in files:
            if not use.is_used:
                why = ENGLISH(use.key, **use.values)
                passed_over(f"{folder}/{use.path.removesuffix('/')}", f": {why}")

    if isinstance(solutions, str | os.PathLike):
        if is_folder(solutions):
            add_class(Path(solutions), "")
            return found
        if "\n" not in os.fspath(solutions):
            os.stat(solutions)
        solutions = [solutions]
    is_series = getattr(solutions, "ndim", 0) == 1 and hasattr(solutions, "items")
    if is_series or isinstance(solutions, Mapping):
        return Submissions(_unique(solutions.items()), [], [])
    is_table = hasattr(solutions, "columns")
    if is_table or isinstance(solutions, Source | bytes) or not isinstance(solutions, Iterable):
        raise TypeError(
            "solutions: expected a mapping, a Series, an iterable of solutions or a folder, not "
            f"{type(solutions).__name__}; put one solution in a list, and give a table's one column"
        )
    for position, solution in enumerate(solutions):
        if not isinstance(solution, str | os.PathLike) or "\n" in os.fspath(solution):
            found.solutions[position] = solution
        elif is_folder(solution):
            add_class(Path(solution), f"{Path(solution).as_posix()}/")
        else:
            found.solutions[os.fspath(solution)] = solution
    return found


def is_folder(path: str | os.PathLike[str]) -> bool:
    return os.path.isdir(path) or (
        os.fspath(path).lower().endswith(".zip") and os.path.isfile(path)
    )


def _unique(pairs: Iterable[tuple[Hashable, Any]]) -> dict[Hashable, Any]:
    solutions = {}
    for name, solution in pairs:
        if name in solutions:
            raise ValueError(f"solutions: {name!r} names more than one: give each its own name")
        solutions[name] = solution
    return solutions
