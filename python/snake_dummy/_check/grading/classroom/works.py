"""What a roster's rows are matched against: the layout's students or, given a key, single files."""

from collections.abc import Hashable, Iterator
from dataclasses import dataclass

from snake_dummy._check.grading.classroom.layout import Layout
from snake_dummy._check.grading.classroom.listing import Entry
from snake_dummy._check.grading.classroom.own_files import Student


@dataclass(frozen=True, eq=False)
class Work:
    """Files that go to one row together, and what is known of whose they are."""

    entries: list[Entry]
    names: tuple[str, ...]  # that a cell may equal
    id: str = ""  # a platform's
    is_a_platforms: bool = False
    person: Hashable = None  # where it is known. No row gets the work of two
    searched: tuple[str, ...] = ()  # the texts in which a key may stand


def work_of(student: Student, layout: Layout) -> Work:
    names = student.name, *[f"{student.section} {student.name}"] * bool(student.section)
    person = student.id or (student.section, student.name)
    return Work(student.entries, names, student.id, student.entries[0] in layout.prefixes, person)


def files_in(everything: Entry, layout: Layout, above: str) -> list[Work]:
    """Each file, with the parts of its path in which a key may stand.

    Of a platform's name those are the student's name and id, and nothing below it.
    """
    names = {entry: work_of(s, layout).names for s in layout.students for entry in s.entries}

    def within(entry: Entry, known: Work) -> Iterator[Work]:
        if named := layout.prefixes.get(entry):
            _, name, its_id = named.prefix
            yield Work([entry], (name,), its_id, True, its_id or name, (*known.searched, name))
            return
        if section := layout.groups.get(entry):
            known = Work([], (), person=section)
        elif entry not in layout.groups:
            searched = (*known.searched, entry.stem)
            known = Work([entry], names.get(entry, known.names), "", False, known.person, searched)
        if not entry.is_folder:
            yield known
        for child in entry.handed_in:
            yield from within(child, known)

    files: list[Work] = []
    for top in everything.handed_in:
        # What was given by its path has the folders of that too.
        folders = top.path.removeprefix(above).split("/")[:-1]
        files += within(top, Work([], (), searched=tuple(folders)))
    return files
