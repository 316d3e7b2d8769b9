"""Naming solutions, and finding them in a folder as a learning platform hands it out."""

import os
import unicodedata
from collections.abc import Hashable, Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any

from snake_dummy._batch.files import natural_order
from snake_dummy._check.source import SUFFIXES, Source
from snake_dummy._messages import passed_over, printable

# Folders that tools make. Those whose names begin with a dot are passed over too.
NOT_SEARCHED = {"__MACOSX", "__pycache__", "node_modules", "site-packages", "CMakeFiles"}


def named(solutions: Any) -> dict[Hashable, Any]:
    if isinstance(solutions, str | os.PathLike):
        if os.path.isdir(solutions):
            return _unique(in_folder(Path(solutions)))
        if "\n" not in os.fspath(solutions):
            os.stat(solutions)
        solutions = [solutions]
    is_series = getattr(solutions, "ndim", 0) == 1 and hasattr(solutions, "items")
    if is_series or isinstance(solutions, Mapping):
        return _unique(solutions.items())
    is_table = hasattr(solutions, "columns")
    if is_table or isinstance(solutions, Source | bytes) or not isinstance(solutions, Iterable):
        raise TypeError(
            "solutions: expected a mapping, a Series, an iterable of solutions or a folder, not "
            f"{type(solutions).__name__}; put one solution in a list, and give a table's one column"
        )
    found: dict[Hashable, Any] = {}
    for position, solution in enumerate(solutions):
        if not isinstance(solution, str | os.PathLike) or "\n" in os.fspath(solution):
            found[position] = solution
        elif os.path.isdir(solution):
            folder = Path(solution)
            found |= {f"{folder.as_posix()}/{name}": path for name, path in in_folder(folder)}
        else:
            found[os.fspath(solution)] = solution
    return found


def in_folder(folder: Path) -> list[tuple[str, Path]]:
    """Each is named by its path within the folder. macOS stores Korean names in pieces."""
    found = [
        (unicodedata.normalize("NFC", path.relative_to(folder).as_posix()), path)
        for path in _sources(folder, set())
    ]
    if not found:
        suffixes = ", .".join(SUFFIXES)
        raise ValueError(f"{printable(str(folder))}: there is no .{suffixes} file in this folder")
    return found


def _sources(folder: Path, searched: set[Path]) -> Iterator[Path]:
    if (real := folder.resolve()) in searched:  # a link leads back to it
        return
    try:
        paths = sorted(folder.iterdir(), key=lambda path: natural_order(path.name))
    except OSError as error:
        passed_over(str(folder), f": {error.strerror}")
        return
    for path in paths:
        if path.name.startswith(".") or path.name in NOT_SEARCHED:
            passed_over(str(path), ": it is hidden, or a tool's own")
        elif path.is_dir():
            yield from _sources(path, searched | {real})
        elif path.suffix.lower()[1:] in SUFFIXES:
            yield path
        else:
            passed_over(str(path), ": it is not source code in a known language")


def _unique(pairs: Iterable[tuple[Hashable, Any]]) -> dict[Hashable, Any]:
    solutions = {}
    for name, solution in pairs:
        if name in solutions:
            raise ValueError(f"solutions: {name!r} names more than one: give each its own name")
        solutions[name] = solution
    return solutions
