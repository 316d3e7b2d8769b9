"""Naming solutions, and finding them in a folder or a zip as a learning platform hands it out."""

import os
import unicodedata
from collections.abc import Hashable, Iterable, Iterator, Mapping
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from snake_dummy._batch.files import natural_order
from snake_dummy._check import languages
from snake_dummy._check.archives import UNREADABLE, Unpacker
from snake_dummy._check.languages.language import CannotRun, Code
from snake_dummy._check.solution_files import read_code
from snake_dummy._check.source import Source
from snake_dummy._messages import passed_over, printable

# Folders that tools make. Those whose names begin with a dot are passed over too.
NOT_SEARCHED = {"__MACOSX", "__pycache__", "node_modules", "site-packages", "CMakeFiles"}

# A solution's file, or why a student's folder has none.
Found = tuple[str, Path | CannotRun]


def named(solutions: Any, cleanup: ExitStack) -> dict[Hashable, Any]:
    """What was unpacked from zips lasts until `cleanup` is closed."""
    unpacker = Unpacker(cleanup)
    if isinstance(solutions, str | os.PathLike):
        if is_folder(solutions):
            return _unique(Search(Path(solutions), unpacker).all())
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
        elif is_folder(solution):
            folder = Path(solution)
            found |= {
                f"{folder.as_posix()}/{name}": path for name, path in Search(folder, unpacker).all()
            }
        else:
            found[os.fspath(solution)] = solution
    return found


def is_folder(path: str | os.PathLike[str]) -> bool:
    return os.path.isdir(path) or (
        os.fspath(path).lower().endswith(".zip") and os.path.isfile(path)
    )


class Search:
    """Of one folder or zip. Each solution is named by its path within it."""

    def __init__(self, root: Path, unpacker: Unpacker) -> None:
        self._root, self._unpacker = root, unpacker

    def all(self) -> list[Found]:
        root, shown = self._root, printable(str(self._root))
        is_zip = not root.is_dir()
        try:
            folder = self._unpacker.unpacked(root, str(root), 1) if is_zip else root
        except UNREADABLE as error:
            raise ValueError(f"{shown}: this cannot be read as a zip: {error}") from None
        found = list(self._within(folder, "", int(is_zip), set(), holds_students=True))
        if not any(isinstance(path, Path) for _, path in found):
            raise ValueError(
                f"{shown}: there is no {languages.suffixes()} or .ipynb file in this folder"
            )
        return found

    def _within(
        self, folder: Path, prefix: str, zips: int, searched: set[Path], holds_students: bool
    ) -> Iterator[Found]:
        """`zips` is how many the folder lies in."""
        if (real := folder.resolve()) in searched:  # a link leads back to it
            return
        paths = self._listed(folder, prefix)
        solutions = self._solutions([path for path in paths if not is_folder(path)], prefix)
        # A zip is often made of the class's folder, rather than of what is in it.
        is_a_wrapper = holds_students and zips > 0 and len(paths) == 1
        for path in paths:
            name = prefix + unicodedata.normalize("NFC", path.name)  # macOS stores Korean in pieces
            if path in solutions:
                yield name, path
            elif is_folder(path):
                inner, is_zip = self._opened(path, name, zips), not path.is_dir()
                found = (
                    list(
                        self._within(
                            inner, f"{name}/", zips + is_zip, searched | {real}, is_a_wrapper
                        )
                    )
                    if inner
                    else []
                )
                yield from found or [(name, CannotRun(ValueError, "no_solution"))] * holds_students

    def _listed(self, folder: Path, prefix: str) -> list[Path]:
        try:
            paths = sorted(folder.iterdir(), key=lambda path: natural_order(path.name))
        except OSError as error:
            self._pass_over(prefix, error.strerror)
            return []
        hidden = [path for path in paths if path.name.startswith(".") or path.name in NOT_SEARCHED]
        for path in hidden:
            self._pass_over(prefix + path.name, "it is hidden, or a tool's own")
        return [path for path in paths if path not in hidden]

    def _opened(self, path: Path, name: str, zips: int) -> Path | None:
        """One student's damaged zip must not stop the grading of the rest."""
        try:
            return (
                path
                if path.is_dir()
                else self._unpacker.unpacked(path, f"{self._root}/{name}", zips + 1)
            )
        except UNREADABLE as error:
            self._pass_over(name, f"it cannot be read as a zip: {error}")
            return None

    def _solutions(self, files: list[Path], prefix: str) -> set[Path]:
        """Less the files that are no code, and those that only serve another."""
        codes: dict[Path, Code] = {}
        damaged = set()  # these get a row, which says what is wrong
        for path in files:
            try:
                codes[path] = read_code(path)
            except CannotRun as refusal:
                if refusal.key != "not_run.suffix":
                    damaged.add(path)
                else:
                    self._pass_over(prefix + path.name, "it is not source code in a known language")
        helpers = set()
        for path, code in codes.items():
            others = (
                other
                for other in codes.values()
                if other is not code and other.language is code.language
            )
            if user := next((other for other in others if code.language.serves(code, other)), None):
                self._pass_over(prefix + path.name, f"it only serves {user.name}")
                helpers.add(path)
        return damaged | (codes.keys() - helpers or set(codes))

    def _pass_over(self, name: str, why: object) -> None:
        passed_over(f"{self._root}/{name}", f": {printable(str(why))}")


def _unique(pairs: Iterable[tuple[Hashable, Any]]) -> dict[Hashable, Any]:
    solutions = {}
    for name, solution in pairs:
        if name in solutions:
            raise ValueError(f"solutions: {name!r} names more than one: give each its own name")
        solutions[name] = solution
    return solutions
