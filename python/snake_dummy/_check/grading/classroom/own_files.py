"""Which of one student's files are solutions, and a ledger of what became of each file."""

import shutil
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from snake_dummy._check.grading.archives import Unpacker
from snake_dummy._check.grading.classroom.helpers import is_of_the_project, users_of_helpers
from snake_dummy._check.grading.classroom.listing import Entry
from snake_dummy._check.grading.classroom.platforms import own_name
from snake_dummy._check.languages.building import CannotRun
from snake_dummy._support.messages import printable
from snake_dummy._words import Words

NAMED_FILES = 3  # in the reason why a student has no solution
LARGEST_INCLUDED = 1 << 20  # bytes. A larger file that is no code is not copied


class FileUse(NamedTuple):
    path: str
    key: str  # of its sentence
    values: Mapping[str, object]

    @property
    def is_used(self) -> bool:
        return self.key in ("file.graded", "file.part")

    def render(self, words: Words) -> str:
        said = words(self.key, **self.values)
        return said if self.is_used else words("file.passed_over", why=said)


class Ledger:
    """What became of each file. All begin as passed over, so that none can go unaccounted for."""

    def __init__(self, everything: Entry) -> None:
        self._uses: dict[Entry, FileUse] = {}
        for entry in everything.leaves():
            if entry.is_clutter:
                self.note(entry, "teachers" if entry.is_the_teachers else "clutter")
            elif entry.problem:
                self.refuse(entry, entry.problem)
            else:
                self.note(entry, "no_solution" if entry.code else "no_code")

    def note(self, entry: Entry, why: str, of: Entry | None = None) -> None:
        """Records why a file is used or not. `of` is the solution that the reason speaks of."""
        path = f"{entry.path}/" if entry.is_folder else entry.path
        values = {"solution": printable(of.path)} if of else {}
        self._uses[entry] = FileUse(path, f"file.{why}", values)

    def refuse(self, entry: Entry, why: CannotRun) -> None:
        self._uses[entry] = FileUse(entry.path, why.key, why.values)

    def uses(self) -> list[FileUse]:
        return list(self._uses.values())


@dataclass
class Student:
    entries: list[Entry]  # the first names the row if there is no solution
    found_as: str  # "folder", "zip", "file", or a platform
    name: str
    id: str = ""  # a platform's
    section: str = ""
    has_a_prefix: bool = False  # which its files lose before they are built

    def own_path(self, entry: Entry) -> list[str]:
        parts = entry.path.split("/")
        return list(map(own_name, parts)) if self.has_a_prefix else parts


class Row(NamedTuple):
    name: str
    solution: Path | CannotRun


def rows_of(student: Student, ledger: Ledger, unpacker: Unpacker) -> list[Row]:
    """The student's rows, of which there is at least one. It notes their files in the ledger."""
    files = [leaf for entry in student.entries for leaf in entry.leaves() if not leaf.is_clutter]
    _set_apart(files, student, unpacker)
    helpers = users_of_helpers(files)
    code = [entry for entry in files if entry.holds_code]
    solutions = _solutions([entry for entry in code if entry not in helpers] or code, student)
    for entry in code:
        if entry.code and _is_of_the_project(entry, student):
            ledger.note(entry, "of_the_project")
    for helper, users in helpers.items():
        ledger.note(helper, "part", of=users[0])
    for entry in solutions:
        if not entry.problem:
            ledger.note(entry, "graded")
    rows = [Row(entry.path, entry.problem or entry.on_disk) for entry in solutions]
    return rows or [Row(student.entries[0].path, _why_none(files, student))]


def _set_apart(files: list[Entry], student: Student, unpacker: Unpacker) -> None:
    """Copies them, under their own names, to where no other student's can be used."""
    root = unpacker.new_folder()
    # Of two with one name, the later was handed in last, and is the one that the others use.
    for entry in reversed(files):
        if entry.problem or not (entry.code or entry.on_disk.stat().st_size <= LARGEST_INCLUDED):
            continue
        copy = unpacker.free_path(root, student.own_path(entry))
        try:
            shutil.copyfile(entry.on_disk, copy)
        except PermissionError as error:
            name = printable(entry.name)
            entry.problem = CannotRun(error, "unreadable", name=name, said=error.strerror)
        entry.move_to(copy)


def _is_of_the_project(entry: Entry, student: Student) -> bool:
    """Whether it is a test or a setup, by its path below the student's own folder."""
    depth = min(top.path.count("/") + top.is_folder for top in student.entries)
    return is_of_the_project("/".join(student.own_path(entry)[depth:]))


def _solutions(code: list[Entry], student: Student) -> list[Entry]:
    """The best kind that it has: real solutions, then any code of its own, then empty files."""
    own = [entry for entry in code if not _is_of_the_project(entry, student)]
    if any(entry.is_whole for entry in own):
        return [entry for entry in own if entry.is_whole or _is_an_attempt(entry)]
    written = [entry for entry in own if not entry.code or entry.code.text.strip()]
    # Many call their one solution test.py.
    return [entry for entry in code if entry in written or entry.is_whole] or own


def _is_an_attempt(entry: Entry) -> bool:
    """Whether it prints, as a broken solution does and a library does not, or cannot be read."""
    code = entry.code
    return not code or any(code.language.prints(code.syntax))


def _why_none(files: list[Entry], student: Student) -> CannotRun:
    if problem := next((entry.problem for entry in files if entry.problem), None):
        return problem
    if not files:
        return CannotRun(ValueError, "nothing")
    shown = [printable(student.own_path(entry)[-1]) for entry in files]
    if len(shown) > NAMED_FILES:
        shown[NAMED_FILES:] = ["..."]
    return CannotRun(ValueError, "no_solution", files=", ".join(shown))
