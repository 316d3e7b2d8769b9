"""Giving a name and a student to each of the solutions that `grade` or a command was given."""

import os
from collections.abc import Collection, Hashable, Iterable, Mapping
from contextlib import ExitStack
from pathlib import Path
from typing import Any, NamedTuple

from snake_dummy._check.grading.archives import Unpacker
from snake_dummy._check.grading.classroom import by_a_roster, by_its_layout
from snake_dummy._check.grading.classroom.class_list import ClassList, Enrolled, each_its_own
from snake_dummy._check.grading.classroom.own_files import FileUse
from snake_dummy._check.grading.classroom.roster_table import RosterTable, read_roster
from snake_dummy._check.solution.source import Source
from snake_dummy._support.messages import printable, tell
from snake_dummy._words import Words


class Submissions(NamedTuple):
    solutions: dict[Hashable, Any]
    class_list: ClassList
    files: list[FileUse]  # what became of each file of the folders that were searched
    folders: list[Path]  # and those themselves

    def with_more(self, solutions: dict[Hashable, Any]) -> "Submissions":
        """Each of them is its own student."""
        students = self.class_list.students + each_its_own(solutions).students
        class_list = self.class_list._replace(students=students)
        return self._replace(solutions=self.solutions | solutions, class_list=class_list)

    def tell_what_was_passed_over(self, words: Words) -> None:
        for use in self.files:
            if not use.is_used:
                path = printable(use.path.removesuffix("/"))
                why = words(use.key, **use.values)
                tell(f"snake-dummy: {words('command.passed_over', path=path, why=why)}")


class ClassOptions(NamedTuple):
    """What the user has told of a class."""

    roster: RosterTable | None = None
    key: tuple[str, ...] = ()  # the roster's columns that stand in the paths
    sections: bool = False


NOTHING_TOLD = ClassOptions()


def class_options(roster: Any, key: Any, sections: bool, encoding: str | None) -> ClassOptions:
    columns = () if key is None else key if isinstance(key, list | tuple) else (key,)
    if not all(isinstance(column, str) for column in columns):
        raise TypeError(f"key: expected a column's name or a list of them, not {key!r}")
    if columns and roster is None:
        raise ValueError("key: it names a column of the roster, so give a roster too")
    table = None if roster is None else read_roster(roster, encoding)
    return ClassOptions(table, tuple(columns), bool(sections))


def named(
    solutions: Any,
    cleanup: ExitStack,
    told: ClassOptions = NOTHING_TOLD,
    teachers: Iterable[object] = (),
) -> Submissions:
    """What was unpacked or copied lasts until `cleanup` is closed.

    The paths among `teachers`, such as that of the cases, are nobody's work.
    """
    roster, key, sections = told
    unpacker = Unpacker(cleanup)
    apart = [Path(path) for path in teachers if isinstance(path, str | os.PathLike)]
    is_one_class = _is_a_path(solutions) and is_folder(solutions)
    if isinstance(solutions, str | os.PathLike):
        if _is_a_path(solutions):
            os.stat(solutions)
        solutions = [solutions]
    is_series = getattr(solutions, "ndim", 0) == 1 and hasattr(solutions, "items")
    if (is_series or isinstance(solutions, Mapping)) and not roster:
        return Submissions({}, ClassList(()), [], []).with_more(_unique(solutions.items()))
    is_table = hasattr(solutions, "columns")
    if is_table or isinstance(solutions, Source | bytes) or not isinstance(solutions, Iterable):
        raise TypeError(
            "solutions: expected a mapping, a Series, an iterable of solutions or a folder, not "
            f"{type(solutions).__name__}; put one solution in a list, and give a table's one column"
        )
    given = list(solutions)
    if roster:
        if is_series or isinstance(solutions, Mapping) or not all(map(_is_a_path, given)):
            raise TypeError("roster: it names files, so give folders, zips or paths with it")
        roots = {Path(path): "" if is_one_class else Path(path).as_posix() for path in given}
        rows, files, class_list = by_a_roster(roots, roster, key, unpacker, apart, sections)
        return Submissions(
            dict(rows), class_list, files, [root for root in roots if is_folder(root)]
        )
    found = {
        os.fspath(solution) if _is_a_path(solution) else position: solution
        for position, solution in enumerate(given)
    }
    return _with_folders_opened(found, is_one_class, unpacker, apart, sections)


def _with_folders_opened(
    given: dict[Hashable, Any],
    is_one_class: bool,
    unpacker: Unpacker,
    teachers: Collection[Path],
    sections: bool,
) -> Submissions:
    solutions: dict[Hashable, Any] = {}
    students: list[Enrolled] = []
    files: list[FileUse] = []
    folders: list[Path] = []
    found_as: list[str] = []
    for name, solution in given.items():
        if not (_is_a_path(solution) and is_folder(solution)):
            solutions[name] = solution
            students.append(Enrolled(name, (name,)))
            continue
        folders.append(Path(solution))
        path = "" if is_one_class else Path(solution).as_posix()
        rows, uses, class_list = by_its_layout(Path(solution), path, unpacker, teachers, sections)
        solutions.update(rows)
        students += class_list.students
        files += uses
        found_as += class_list.found_as
    return Submissions(
        solutions, ClassList(tuple(students), (*dict.fromkeys(found_as),)), files, folders
    )


def _is_a_path(solution: Any) -> bool:
    return isinstance(solution, str | os.PathLike) and "\n" not in os.fspath(solution)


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
