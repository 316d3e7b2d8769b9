"""What became of each file of a class."""

from collections.abc import Mapping
from typing import NamedTuple

from snake_dummy._check.grading.classroom.listing import Entry
from snake_dummy._check.languages.language import CannotRun
from snake_dummy._support.messages import printable
from snake_dummy._words import Words


class FileUse(NamedTuple):
    path: str
    key: str  # of its sentence
    values: Mapping[str, object]

    @property
    def is_used(self) -> bool:
        return self.key in ("file.graded", "file.part")

    def says(self, words: Words) -> str:
        said = words(self.key, **self.values)
        return said if self.is_used else words("file.passed_over", why=said)


class Ledger:
    """It begins with every file passed over, so that none can go unaccounted for."""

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
        """`of` is the solution that the reason speaks of."""
        path = f"{entry.path}/" if entry.is_folder else entry.path
        values = {"solution": printable(of.path)} if of else {}
        self._uses[entry] = FileUse(path, f"file.{why}", values)

    def refuse(self, entry: Entry, why: CannotRun) -> None:
        self._uses[entry] = FileUse(entry.path, why.key, why.values)

    def uses(self) -> list[FileUse]:
        return list(self._uses.values())
