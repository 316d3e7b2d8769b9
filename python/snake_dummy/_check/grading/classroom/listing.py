"""What a folder holds, as a tree in which a zip is one more folder."""

from __future__ import annotations

import os
import re
import unicodedata
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path, PurePosixPath

from snake_dummy._batch.sources.paths import natural_order
from snake_dummy._check.grading.archives import Unpacker, numbered
from snake_dummy._check.languages.building import CannotRun
from snake_dummy._check.languages.language import Code
from snake_dummy._check.solution.files import may_be_a_solution, read_code
from snake_dummy._support.messages import printable

# What tools and systems make. So is whatever begins with a dot, and a virtual environment.
CLUTTER = {"__macosx", "__pycache__", "node_modules", "site-packages", "cmakefiles"}
CLUTTER |= {"desktop.ini", "thumbs.db"}
OF_AN_ENVIRONMENT = {"pyvenv.cfg", "bin", "etc", "include", "lib", "lib64", "scripts", "share"}
OTHER_ARCHIVES = {".7z", ".alz", ".bz2", ".egg", ".gz", ".rar", ".tar", ".tgz", ".xz", ".zst"}


@dataclass(eq=False)
class Entry:
    """A file, a folder or a zip."""

    path: str  # within the class, in whole names as they were handed in
    on_disk: Path
    is_folder: bool = False  # or a zip that could be opened
    children: list[Entry] = field(default_factory=list)
    is_clutter: bool = False
    is_the_teachers: bool = False  # the roster or the cases, which count as clutter
    problem: CannotRun | None = None  # why it cannot be looked into

    @property
    def name(self) -> str:
        return self.path.rpartition("/")[2]

    @property
    def suffix(self) -> str:
        return PurePosixPath(self.name).suffix.lower()

    @property
    def stem(self) -> str:
        return self.name if self.is_folder and not self.is_archive else without_suffix(self.name)

    @property
    def is_archive(self) -> bool:
        return self.suffix == ".zip" or self.suffix in OTHER_ARCHIVES

    @property
    def handed_in(self) -> list[Entry]:
        """Its children, less the clutter."""
        return [child for child in self.children if not child.is_clutter]

    @cached_property
    def code(self) -> Code | None:
        if self.is_folder or self.problem:
            return None
        try:
            return read_code(self.on_disk)
        except CannotRun:
            return None

    @property
    def is_whole(self) -> bool:
        """Whether it is a program by itself, and not just a part of one."""
        return self.code is not None and self.code.is_whole

    @cached_property
    def holds_code(self) -> bool:
        """A source file that cannot be read counts, since it needs a row to say that."""
        if self.is_clutter or self.is_folder:
            return any(child.holds_code for child in self.children)
        is_named_so = may_be_a_solution(Path(self.name)) and self.suffix != ".txt"
        return is_named_so or self.code is not None

    def move_to(self, copy: Path) -> None:
        """Makes it stand for a copy, so that its code has that name and the helpers there."""
        self.on_disk = copy
        vars(self).pop("code", None)

    def leaves(self) -> Iterator[Entry]:
        """The files within it, or itself if it is one. A folder of clutter counts as one file."""
        if self.is_clutter or not self.is_folder:
            yield self
        for child in self.children:
            yield from child.leaves()

    def walk(self) -> Iterator[Entry]:
        """All that was handed in within it, folders too."""
        for child in self.handed_in:
            yield child
            yield from child.walk()


def without_suffix(path: str) -> str:
    return re.sub(r"(?<=[^/])(?:\.tar)?\.[A-Za-z0-9]{0,4}[A-Za-z][0-9]?$", "", path)


def common_folder(paths: list[str]) -> str:
    """The folder that all the paths begin with, with its last slash."""
    folder = paths[0][: paths[0].rfind("/") + 1] if len(paths) > 1 else ""
    while not all(path.startswith(folder) for path in paths):
        folder = folder[: folder.rfind("/", 0, -1) + 1]
    return folder


def listed(root: Path, path: str, unpacker: Unpacker, teachers: Collection[Path]) -> Entry:
    """Lists a file, a folder or a zip, whose own path is `path`. Nobody handed in the
    `teachers`.
    """
    return _Lister(root, path, unpacker, teachers).entry(path, root, zips=0, above=frozenset())


class _Lister:
    def __init__(
        self, root: Path, path: str, unpacker: Unpacker, teachers: Collection[Path]
    ) -> None:
        self._root = root
        self._path = path
        self._unpacker = unpacker
        self._teachers = {each.resolve() for each in teachers}

    def entry(self, path: str, on_disk: Path, zips: int, above: frozenset[Path]) -> Entry:
        """Lists one entry, which lies in so many `zips` and in the folders `above`."""
        entry = Entry(path, on_disk, problem=self._unpacker.problem_with(on_disk))
        name = entry.name or on_disk.name
        try:
            entry.is_the_teachers = (
                bool(above) and Path(os.path.realpath(on_disk)) in self._teachers
            )
            if entry.is_the_teachers or (above and _is_clutter(name, on_disk)):
                entry.is_clutter = True
                entry.is_folder = on_disk.is_dir()
            elif entry.problem:
                pass
            elif len(above) > 1 and on_disk.is_symlink():  # a student's could lead anywhere
                entry.problem = CannotRun(ValueError, "no_file", name=printable(name))
            elif on_disk.is_dir():
                self._fill(entry, on_disk, zips, above)
            elif name.lower().endswith(".zip"):
                shown = path if self._path else f"{self._root}/{path}".removesuffix("/")
                self._fill(
                    entry, self._unpacker.unpacked(on_disk, shown, zips + 1), zips + 1, above
                )
            elif entry.suffix in OTHER_ARCHIVES:
                entry.problem = CannotRun(ValueError, "other_archive", name=printable(name))
            elif not on_disk.is_file():  # to read a pipe would never end
                entry.problem = CannotRun(ValueError, "no_file", name=printable(name))
        except CannotRun as problem:
            entry.problem = problem
        except PermissionError as error:
            if not above:
                raise
            entry.problem = CannotRun(
                error, "unreadable", name=printable(name), said=error.strerror
            )
        return entry

    def _fill(self, entry: Entry, folder: Path, zips: int, above: frozenset[Path]) -> None:
        if (real := folder.resolve()) in above:  # a link leads back to it
            entry.is_folder = entry.is_clutter = True
            return
        found = self._unpacker.names_in(folder) or {path: path.name for path in folder.iterdir()}
        entry.is_folder = True
        taken: set[str] = set()
        for on_disk, name in sorted(found.items(), key=lambda item: natural_order(item[1])):
            whole = unicodedata.normalize("NFC", name)  # macOS stores Korean in pieces
            # A zip may hold one name twice.
            name = next(each for each in numbered(whole) if each not in taken)
            taken.add(name)
            path = f"{entry.path}/{name}" if entry.path else name
            entry.children.append(self.entry(path, on_disk, zips, above | {real}))


def _is_clutter(name: str, on_disk: Path) -> bool:
    if name.startswith((".", "~$")) or name.lower() in CLUTTER:
        return True
    if (on_disk / "conda-meta").exists():
        return True
    # `python -m venv .` makes an environment of the student's own folder, and that one stays.
    if (on_disk / "pyvenv.cfg").exists() and "env" in name.lower():
        return all(_is_clutter(part.name, part) for part in on_disk.iterdir())
    return name.lower() in OF_AN_ENVIRONMENT and (on_disk.parent / "pyvenv.cfg").exists()
