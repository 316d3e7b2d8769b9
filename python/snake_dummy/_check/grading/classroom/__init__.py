"""A class in a folder or a zip: who the students are, and what each of them handed in.

Every student has one row, and never another's file. Every file is accounted for. A solution is
built only from its own student's files.

`listing` says what is there, and `layout` which students that makes. With a `roster`, `matching`
gives each one's work to a row. `own_files` says which of one student's files are solutions.
"""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from snake_dummy._batch.sources.paths import natural_order
from snake_dummy._check import languages
from snake_dummy._check.grading.archives import Unpacker
from snake_dummy._check.grading.classroom.class_list import ClassList, Enrolled
from snake_dummy._check.grading.classroom.layout import Layout, is_no_ones
from snake_dummy._check.grading.classroom.listing import Entry, common_folder, listed
from snake_dummy._check.grading.classroom.matching import (
    Matching,
    Work,
    by_a_key,
    by_equality,
    files_in,
    is_named,
    names_any,
    work_of,
)
from snake_dummy._check.grading.classroom.own_files import FileUse, Ledger, Row, Student, rows_of
from snake_dummy._check.grading.classroom.roster import roster_of
from snake_dummy._check.grading.classroom.roster_table import RosterTable, text_of
from snake_dummy._check.languages.building import CannotRun
from snake_dummy._support.messages import printable


class Classroom(NamedTuple):
    """The rows' files last as the unpacker's do."""

    rows: list[Row]
    files: list[FileUse]
    class_list: ClassList


def by_its_layout(
    root: Path, path: str, unpacker: Unpacker, teachers: Collection[Path], sections: bool
) -> Classroom:
    """Finds the students of a class with no roster. `path` begins every name. `teachers` are the
    cases and the like, which may lie within.
    """
    everything = _opened(root, path, unpacker, teachers)
    ledger = Ledger(everything)
    layout = Layout(everything, ledger, sections=sections, lends_helpers=True)
    if not layout.students:
        raise ValueError(
            f"{printable(str(root))}: there is no {languages.suffixes()} or .ipynb file "
            "in this folder"
        )
    students = sorted(
        layout.students, key=lambda each: (natural_order(each.section), natural_order(each.name))
    )
    alike = Counter((student.section, student.name) for student in students)
    rows: list[Row] = []
    enrolled: list[Enrolled] = []
    for student in students:
        name = "/".join(filter(None, [path, student.section, student.name]))
        if alike[student.section, student.name] > 1:
            name += f" ({student.id or student.entries[0].path})"
        own = rows_of(student, ledger, unpacker)
        rows += own
        late = _is_late(student.entries, layout)
        enrolled.append(Enrolled(name, tuple(row.name for row in own), is_late=late))
    class_list = ClassList(
        tuple(enrolled), tuple(dict.fromkeys(student.found_as for student in students))
    )
    return Classroom(rows, ledger.uses(), class_list)


def by_a_roster(
    roots: dict[Path, str],
    table: RosterTable,
    headings: Sequence[str],
    unpacker: Unpacker,
    teachers: Collection[Path],
    sections: bool,
) -> Classroom:
    """Gives a class's files to a roster's rows. `roots` are files and folders, each with the path
    that begins its names. `headings` are those of the key, if the user has named one.
    """
    given = [
        listed(root, path, unpacker, teachers) if path else _opened(root, path, unpacker, teachers)
        for root, path in roots.items()
    ]
    is_one_class = [*roots.values()] == [""]
    everything = given[0] if is_one_class else Entry("", Path(), is_folder=True, children=given)
    ledger = Ledger(everything)
    laid_out = partial(Layout, everything, ledger, sections=sections, lends_helpers=False)
    above = common_folder(list(roots.values()))
    layout = laid_out()
    in_names = [Work([], (each.name,), each.id, searched=(each.name,)) for each in layout.students]
    roster = roster_of(table, headings, lambda cell: is_named(cell, in_names))
    key = roster.key_called(headings)
    if layout.groups and not names_any(roster, key, files_in(everything, layout, above)):
        layout = laid_out(no_wrapper=[*layout.groups][-1])  # as when a late student is graded alone
    files = files_in(everything, layout, above)
    works = files if key else [work_of(student, layout) for student in layout.students]
    matching = by_a_key(roster, key, files) if key else by_equality(roster, works, files)

    rows: list[Row] = []
    enrolled: list[Enrolled] = []
    for at, (cells, name) in enumerate(zip(roster.rows, roster.whole_names(), strict=True)):
        called = matching.cells[at] or name or next(filter(None, map(text_of, cells)))
        named = matching.named.get(at, [])
        entries = [entry for work in named if work in matching.owners for entry in work.entries]
        student = Student(entries, "roster", called, has_a_prefix=True)
        own = rows_of(student, ledger, unpacker) if entries else []
        rows += own
        enrolled.append(
            Enrolled(
                called,
                tuple(row.name for row in own),
                name,
                tuple(cells),
                is_late=_is_late(entries, layout),
                disputed=() if entries else tuple(work.entries[0].path for work in named),
            )
        )
    unmatched = [work for work in works if work not in matching.owners]
    for row in _rows_of_unmatched(unmatched, matching, enrolled, ledger):
        rows.append(row)
        enrolled.append(Enrolled(row.name, (row.name,), is_unmatched=True))
    columns = " + ".join(roster.columns[at] for at in matching.key)
    class_list = ClassList(tuple(enrolled), ("roster",), tuple(roster.columns), columns)
    return Classroom(rows, ledger.uses(), class_list)


def _opened(root: Path, path: str, unpacker: Unpacker, teachers: Collection[Path]) -> Entry:
    everything = listed(root, path, unpacker, teachers)
    if everything.problem:
        raise ValueError(f"{printable(str(root))}: {everything.problem}")
    return everything


def _rows_of_unmatched(
    unmatched: list[Work], matching: Matching, enrolled: list[Enrolled], ledger: Ledger
) -> Iterator[Row]:
    """A row for each work that went to nobody. It notes their files in the ledger."""
    for work in unmatched:
        files = [leaf for entry in work.entries for leaf in entry.leaves() if not leaf.is_clutter]
        if all(map(is_no_ones, work.entries)):
            ledger.note(work.entries[0], "no_student")
            continue
        claimed = [enrolled[at].label for at in sorted(matching.claims.get(work, ()))]
        why = "several" if claimed[1:] else "namesake" if claimed else "nobody"
        refusal = CannotRun(ValueError, why, students=printable(", ".join(claimed)))
        for file in files:
            ledger.refuse(file, refusal)
        yield Row((files if len(files) == 1 else work.entries)[0].path, refusal)


def _is_late(entries: list[Entry], layout: Layout) -> bool | None:
    said = {layout.prefixes[entry].is_late for entry in entries if entry in layout.prefixes}
    return any(said) if said - {None} else None
