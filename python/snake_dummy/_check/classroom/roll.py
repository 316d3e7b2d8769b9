"""Who the students are and which solutions are theirs, as the plain values that `Grades` keeps."""

from collections.abc import Hashable, Iterable
from typing import Any, NamedTuple, TypeAlias

Cell: TypeAlias = str | int | float | None


class Enrolled(NamedTuple):
    student: Hashable
    solutions: tuple[Hashable, ...]  # by their names
    label: str = ""  # to be shown, if `student` is only a key
    cells: tuple[Cell, ...] = ()  # the roster's row
    is_a_stray: bool = False  # a file that names nobody on the roster, or several


class Roll(NamedTuple):
    students: tuple[Enrolled, ...]
    found_as: tuple[str, ...] = ()  # such as "folder". Solutions that were given by name have none
    columns: tuple[str, ...] = ()  # the roster's
    key: str = ""  # the one of those that names the files

    def plain(self) -> dict[str, Any]:
        return self._asdict() | {"students": tuple(map(tuple, self.students))}

    @classmethod
    def of_plain(cls, values: dict[str, Any]) -> "Roll":
        roll = cls(**values)
        return roll._replace(students=tuple(Enrolled(*each) for each in roll.students))


def each_its_own(names: Iterable[Hashable]) -> Roll:
    return Roll(tuple(Enrolled(name, (name,)) for name in names))
