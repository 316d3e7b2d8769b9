"""What a folder holds, as a tree in which a zip is one more folder."""

from __future__ import annotations

import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path, PurePosixPath

from snake_dummy._batch.sources.paths import natural_order
from snake_dummy._check.archives import Unpacker, numbered
from snake_dummy._check.languages.language import CannotRun, Code
from snake_dummy._check.solution_files import read_code
from snake_dummy._messages import printable

# What tools and systems make. So is whatever begins with a dot, and a virtual environment.
CLUTTER = {"__macosx", "__pycache__", "node_modules", "site-packages", "cmakefiles"}
CLUTTER |= {"desktop.ini", "thumbs.db"}
ENVIRONMENT_MARKS = ("pyvenv.cfg", "conda-meta")
OTHER_ARCHIVES = {".7z", ".alz", ".bz2", ".egg", ".gz", ".rar", ".tar", ".tgz", ".xz", ".zst"}


@dataclass(eq=False)
class Entry:
    """A file, a folder or a zip."""

    path: str  # within the class, in whole names as they were handed in
    on_disk: Path
    is_folder: bool = False  # or a zip that could be opened
    children: list[Entry] = field(default_factory=list)
    is_clutter: bool = False
    problem: CannotRun | None = None  # why it cannot be looked into

    @property
    def name(self) -> str:
        return self.path.rpartition("/")[2]

    @property
    def suffix(self) -> str:
        return PurePosixPath(self.name).suffix.lower()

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

    @cached_property
    def is_whole(self) -> bool:
        """Whether it is a program by itself, and not just a part of one."""
        return self.code is not None and self.code.language.is_whole(self.code.text)

    def move_to(self, copy: Path) -> None:
        """From now on it is read there, and its code has that name and those neighbours."""
        self.on_disk = copy
        for cached in "code", "is_whole":
            vars(self).pop(cached, None)

    def leaves(self) -> Iterator[Entry]:
        """The files within it, or itself if it is one. A folder of clutter counts as one file."""
        if self.is_clutter or not self.is_folder:
            yield self
        for child in self.children:
            yield from child.leaves()


def listed(root: Path, unpacker: Unpacker) -> Entry:
    return _Lister(root, unpacker).entry("", root, zips=0, above=frozenset())


class _Lister:
    def __init__(self, root: Path, unpacker: Unpacker) -> None:
        self._root = root
        self._unpacker = unpacker

    def entry(self, path: str, on_disk: Path, zips: int, above: frozenset[Path]) -> Entry:
        """`zips` is how many it lies in, and `above` has the folders that it lies in."""
        entry = Entry(path, on_disk, problem=self._unpacker.problem_with(on_disk))
        name = entry.name or on_disk.name
        try:
            if path and _is_clutter(name, on_disk):
                entry.is_clutter = True
                entry.is_folder = on_disk.is_dir()
            elif entry.problem:
                pass
            elif on_disk.is_dir():
                self._fill(entry, on_disk, zips, above)
            elif name.lower().endswith(".zip"):
                shown = f"{self._root}/{path}" if path else str(self._root)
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
            if not path:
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
    # `python -m venv .` makes an environment of the student's own folder, which then holds code.
    is_environment = any((on_disk / mark).exists() for mark in ENVIRONMENT_MARKS)
    return is_environment and not any(on_disk.glob("*.py"))
