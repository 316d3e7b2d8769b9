"""A class in a folder or a zip: who the students are, and what each of them handed in.

Three rules hold. Every student has a row. Every file is accounted for. A solution is built only
from its own student's files.

`listing` says what is there. `roster` says whose it is, or `students` where there is no roster.
`own_files` says which of one student's files are solutions.
"""

from collections.abc import Collection
from pathlib import Path
from typing import NamedTuple

from snake_dummy._batch.sources.paths import natural_order
from snake_dummy._check import languages
from snake_dummy._check.archives import Unpacker
from snake_dummy._check.classroom.ledger import FileUse, Ledger
from snake_dummy._check.classroom.listing import Entry, listed, without_suffix
from snake_dummy._check.classroom.own_files import Row, Student, rows_of
from snake_dummy._check.classroom.people import is_no_ones
from snake_dummy._check.classroom.roll import Enrolled, Roll
from snake_dummy._check.classroom.roster import Key, KeyFinder, roster_for, words_of
from snake_dummy._check.classroom.roster_table import RosterTable, text_of
from snake_dummy._check.classroom.students import common_folder, students_in
from snake_dummy._check.languages.language import CannotRun
from snake_dummy._messages import printable


class Classroom(NamedTuple):
    """The rows' files last as the unpacker's do."""

    rows: list[Row]
    files: list[FileUse]
    roll: Roll


def by_its_layout(
    root: Path, path: str, unpacker: Unpacker, teachers: Collection[Path]
) -> Classroom:
    """`path` begins every name. `teachers` are the cases and the like, which may lie within."""
    everything = _opened(root, path, unpacker, teachers)
    ledger = Ledger(everything)
    students = students_in(everything, ledger)
    if not students:
        raise ValueError(
            f"{printable(str(root))}: there is no {languages.suffixes()} or .ipynb file "
            "in this folder"
        )
    students.sort(key=lambda each: [natural_order(part) for part in each.name.split("/")])
    rows = [rows_of(student, ledger, unpacker) for student in students]
    within = f"{path}/" if path else ""
    enrolled = (
        Enrolled(within + student.name.removeprefix(within), tuple(row.name for row in own))
        for student, own in zip(students, rows, strict=True)
    )
    roll = Roll(tuple(enrolled), tuple(dict.fromkeys(student.found_as for student in students)))
    return Classroom([row for own in rows for row in own], ledger.uses(), roll)


def by_a_roster(
    roots: dict[Path, str], table: RosterTable, unpacker: Unpacker, teachers: Collection[Path]
) -> Classroom:
    """`roots` are files and folders, each with the path that begins its names."""
    given = [
        listed(root, path, unpacker, teachers) if path else _opened(root, path, unpacker, teachers)
        for root, path in roots.items()
    ]
    everything = Entry("", Path(), is_folder=True, children=given)
    ledger = Ledger(everything)
    above = common_folder(list(roots.values())) if len(roots) > 1 else ""
    paths = {
        entry: [
            words_of(part) for part in without_suffix(entry.path).removeprefix(above).split("/")
        ]
        for entry in everything.leaves()
        if not entry.is_clutter
    }
    roster = roster_for(table, list(paths.values()))
    keys = list(map(roster.key_of, roster.rows))
    finder = KeyFinder(keys)
    owners = {entry: finder.keys_in(path) for entry, path in paths.items()}
    files: dict[Key, list[Entry]] = {}
    for entry, found in owners.items():
        if len(found) == 1:
            files.setdefault(min(found), []).append(entry)

    rows: list[Row] = []
    enrolled: list[Enrolled] = []
    for key, cells, label in zip(keys, roster.rows, roster.labels(), strict=True):
        name = text_of(cells[roster.key]) or next(filter(None, map(text_of, cells)))
        student = Student(files.get(key, []), "roster", name, has_a_prefix=True)
        own = rows_of(student, ledger, unpacker) if student.entries else []
        rows += own
        enrolled.append(Enrolled(name, tuple(row.name for row in own), label, tuple(cells)))
    for entry, found in owners.items():
        if len(found) != 1 and is_no_ones(entry):
            ledger.note(entry, "no_student")
        elif len(found) != 1:
            names = [
                each.student for key, each in zip(keys, enrolled, strict=False) if key in found
            ]
            why = "several" if found else "nobody"
            refusal = CannotRun(ValueError, why, students=printable(", ".join(map(str, names))))
            ledger.refuse(entry, refusal)
            rows.append(Row(entry.path, refusal))
            enrolled.append(Enrolled(entry.path, (entry.path,), is_a_stray=True))
    roll = Roll(tuple(enrolled), ("roster",), tuple(roster.columns), roster.columns[roster.key])
    return Classroom(rows, ledger.uses(), roll)


def _opened(root: Path, path: str, unpacker: Unpacker, teachers: Collection[Path]) -> Entry:
    everything = listed(root, path, unpacker, teachers)
    if everything.problem:
        raise ValueError(f"{printable(str(root))}: {everything.problem}")
    return everything
