"""Who the students are and which solutions are theirs, as the plain values that `Grades` keeps."""

from collections.abc import Hashable, Iterable
from typing import Any, NamedTuple, TypeAlias

Cell: TypeAlias = str | int | float | None


class Enrolled(NamedTuple):
    student: Hashable
    solutions: tuple[Hashable, ...]  # by their names
    name: str = ""  # the whole of it, where a roster has it
    cells: tuple[Cell, ...] = ()  # the roster's row
    is_unmatched: bool = False  # work that could be given to no row of the roster
    is_late: bool | None = None  # None where the platform does not say
    disputed: tuple[str, ...] = ()  # the paths that may be this student's, or someone else's

    @property
    def label(self) -> str:
        key = str(self.student)
        key_adds_to_it = self.name and {*key.split()} != {*self.name.split()}
        return f"{self.name} ({key})" if key_adds_to_it else self.name or key


class ClassList(NamedTuple):
    students: tuple[Enrolled, ...]
    found_as: tuple[str, ...] = ()  # such as "folder". Solutions that were given by name have none
    columns: tuple[str, ...] = ()  # the roster's
    key: str = ""  # those of them that name the files
    pick: str | None = None  # which of a student's several solutions counts
    unreached: tuple[Hashable, ...] = ()  # the solutions that an interrupt left

    def plain(self) -> dict[str, Any]:
        return self._asdict() | {"students": tuple(map(tuple, self.students))}

    @classmethod
    def of_plain(cls, values: dict[str, Any]) -> "ClassList":
        class_list = cls(**values)
        return class_list._replace(students=tuple(Enrolled(*each) for each in class_list.students))


def each_its_own(names: Iterable[Hashable]) -> ClassList:
    return ClassList(tuple(Enrolled(name, (name,)) for name in names))
