"""Which of one student's files are solutions, or else why there is none."""

import re
import shutil
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from snake_dummy._check.classroom import names
from snake_dummy._check.classroom.ledger import Ledger
from snake_dummy._check.classroom.listing import Entry
from snake_dummy._check.languages.language import CannotRun
from snake_dummy._check.solution_files import may_be_a_solution
from snake_dummy._messages import printable

NAMED_FILES = 3  # in the reason why a student has no solution


@dataclass
class Student:
    entries: list[Entry]  # the first names the row if there is no solution
    is_among_others: bool = False  # its files lie in one folder with other students' files
    own_names: dict[Entry, str] = field(default_factory=dict)  # without a platform's prefix


class Row(NamedTuple):
    name: str
    solution: Path | CannotRun


def rows_of(student: Student, ledger: Ledger, new_folder: Callable[[], Path]) -> list[Row]:
    """The student's rows, of which there is at least one. It notes their files in the ledger."""
    if student.is_among_others:
        _set_apart(student, new_folder())
    files = [leaf for entry in student.entries for leaf in entry.leaves() if not leaf.is_clutter]
    helpers = {
        helper: users[0]
        for folder in _folders(student)
        for helper, users in _helpers(folder).items()
    }
    code = [entry for entry in files if may_hold_code(entry)]
    solutions = _solutions([entry for entry in code if entry not in helpers] or code, student)
    for entry in code:
        if entry.code and _is_of_the_project(entry, student):
            ledger.note(entry, "of_the_project")
    for helper, user in helpers.items():
        ledger.note(helper, "part", of=user)
    for entry in solutions:
        if not entry.problem:
            ledger.note(entry, "graded")
    rows = [Row(entry.path, entry.problem or entry.on_disk) for entry in solutions]
    return rows or [Row(student.entries[0].path, _why_none(files, student))]


def may_hold_code(entry: Entry) -> bool:
    """Whether it is code, or a source file that cannot be read and so needs a row to say that."""
    is_named_so = may_be_a_solution(Path(entry.name)) and entry.suffix != ".txt"
    return not (entry.is_folder or entry.is_clutter) and (is_named_so or entry.code is not None)


def users_of_helpers(files: list[Entry]) -> dict[Entry, list[Entry]]:
    """The files of one folder that are there only to be used by others, each with those others."""
    code = [entry for entry in files if entry.code]
    users = {entry: [user for user in code if _serves(entry, user)] for entry in files}
    return {helper: found for helper, found in users.items() if found}


def _serves(helper: Entry, user: Entry) -> bool:
    if helper is user or helper.problem or not user.code:
        return False
    if not helper.code:  # a header
        return helper.suffix in (".h", ".hpp") and f'"{helper.on_disk.name}"' in user.code.text
    language = user.code.language
    return helper.code.language is language and language.serves(helper.code, user.code)


def _helpers(folder: list[Entry]) -> dict[Entry, list[Entry]]:
    """The folder's helpers and their users, with the modules of a package that lies in it."""
    files = [entry for entry in folder if not entry.is_folder]
    helpers = users_of_helpers(files)
    for package in (entry for entry in folder if entry.is_folder):
        for module in package.leaves():
            if module.code and module.suffix == ".py":
                imported_as = module.code._replace(name=package.name)
                serves = module.code.language.serves
                if users := [
                    user for user in files if user.code and serves(imported_as, user.code)
                ]:
                    helpers[module] = users
    return helpers


def _folders(student: Student) -> Iterator[list[Entry]]:
    """The entries of each of its folders."""
    folders = [student.entries]
    for entries in folders:
        yield entries
        folders += [entry.handed_in for entry in entries if entry.is_folder]


def _set_apart(student: Student, folder: Path) -> None:
    """Copies its loose files, under their own names, to where no other student's can be used."""
    # Of two with one name, the later was handed in last, and is the one that the others use.
    for entry in reversed(student.entries):
        if entry.is_folder or entry.problem:
            continue
        own = Path(student.own_names.get(entry, entry.name)).name
        copy = folder / own if own.isprintable() and len(own.encode()) < 200 else None
        if copy is None or copy.exists():
            copy = folder / entry.on_disk.name
        try:
            shutil.copyfile(entry.on_disk, copy)
        except PermissionError as error:
            entry.problem = CannotRun(error, "unreadable", name=printable(own), said=error.strerror)
        entry.move_to(copy)


def _is_of_the_project(entry: Entry, student: Student) -> bool:
    within = entry.path.removeprefix(student.entries[0].path) or entry.name
    return names.is_of_the_project(student.own_names.get(entry, within))


def _solutions(code: list[Entry], student: Student) -> list[Entry]:
    """The best kind that it has: real solutions, then any code of its own, then empty files."""
    own = [entry for entry in code if not _is_of_the_project(entry, student)]
    if any(entry.is_whole for entry in own):
        return [entry for entry in own if entry.is_whole or _is_an_attempt(entry)]
    written = [entry for entry in own if not entry.code or entry.code.text.strip()]
    # Many call their one solution test.py.
    return [entry for entry in code if entry in written or entry.is_whole] or own


def _is_an_attempt(entry: Entry) -> bool:
    """It cannot be read, or it prints, as a solution with a syntax error does and a library not."""
    code = entry.code
    return not code or any(re.search(call, code.text) for call in code.language.prints)


def _why_none(files: list[Entry], student: Student) -> CannotRun:
    if problem := next((entry.problem for entry in files if entry.problem), None):
        return problem
    if not files:
        return CannotRun(ValueError, "nothing")
    shown = [printable(student.own_names.get(entry, entry.name)) for entry in files]
    if len(shown) > NAMED_FILES:
        shown[NAMED_FILES:] = ["..."]
    return CannotRun(ValueError, "no_solution", files=", ".join(shown))
