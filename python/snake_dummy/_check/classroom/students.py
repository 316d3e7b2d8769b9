"""Who the students are where there is no roster: the layout decides.

The folder given is a group. In a group, a student is a folder, a zip, a loose file, or the files
that share a platform's prefix. `people.py` says which folders are groups themselves.
"""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import replace

from snake_dummy._check.classroom.helpers import users_of_helpers
from snake_dummy._check.classroom.ledger import Ledger
from snake_dummy._check.classroom.listing import Entry
from snake_dummy._check.classroom.own_files import Student
from snake_dummy._check.classroom.people import groups_among, is_no_ones, is_one_program, words_in
from snake_dummy._check.classroom.platforms import Prefix, students_prefixes


def students_in(everything: Entry, ledger: Ledger) -> list[Student]:
    prefixes = students_prefixes(everything)
    students: list[Student] = []
    groups = [everything]
    while groups:
        for group in groups:
            students += _beside_the_folders(group, prefixes, ledger)
        level = [
            entry
            for group in groups
            if not is_one_program(group)
            for entry in group.handed_in
            if entry.is_folder and entry not in prefixes
        ]
        groups = groups_among(level, prefixes)
        students += [
            Student([folder], "zip" if folder.is_archive else "folder", folder.bare_path)
            for folder in level
            if folder not in groups
        ]
    return _with_readable_names(students)


def _beside_the_folders(
    group: Entry, prefixes: Mapping[Entry, Prefix], ledger: Ledger
) -> Iterator[Student]:
    entries = group.handed_in
    if is_one_program(group):
        parts = [entry for entry in entries if entry.holds_code]
        yield Student(parts, "folder", group.bare_path or group.on_disk.stem)
        entries = [entry for entry in entries if entry not in parts]
    by_prefix: dict[Prefix, list[Entry]] = {}
    for entry in filter(prefixes.__contains__, entries):
        by_prefix.setdefault(prefixes[entry], []).append(entry)
    for (platform, name, its_id), own in by_prefix.items():
        within = own[0].path.removesuffix(own[0].name)
        yield Student(own, platform, within + name, its_id, has_a_prefix=True)
    others = [entry for entry in entries if entry not in prefixes]
    yield from _LooseFiles(others, ledger).students()


def _with_readable_names(students: list[Student]) -> list[Student]:
    """Without the folder that all are in, and with an id or a suffix only where two are alike."""
    wrapper = common_folder([student.name for student in students])
    alike = Counter(student.name for student in students)

    def name_of(student: Student) -> str:
        if alike[student.name] == 1:
            return student.name
        return f"{student.name} ({student.id})" if student.id else student.entries[0].path

    return [replace(each, name=name_of(each).removeprefix(wrapper)) for each in students]


def common_folder(paths: list[str]) -> str:
    """The folder that all the paths begin with, with its last slash."""
    folder = paths[0][: paths[0].rfind("/") + 1] if len(paths) > 1 else ""
    while not all(path.startswith(folder) for path in paths):
        folder = folder[: folder.rfind("/", 0, -1) + 1]
    return folder


class _LooseFiles:
    """The files that lie in a group by themselves, with no platform's prefix."""

    def __init__(self, entries: list[Entry], ledger: Ledger) -> None:
        self._folders = [entry for entry in entries if entry.is_folder]
        files = [entry for entry in entries if not entry.is_folder]
        for entry in filter(is_no_ones, files):
            ledger.note(entry, "no_student")
        files = [entry for entry in files if not is_no_ones(entry)]
        self._users = users_of_helpers(files)
        for entry in self._users:
            ledger.note(entry, "unclear")  # until a student is found to own it
        code = [entry for entry in files if entry.holds_code]
        self._programs = [entry for entry in code if entry not in self._users] or code
        self._documents = [e for e in files if not e.holds_code and e not in self._users]

    def students(self) -> Iterator[Student]:
        for program in self._programs:
            yield Student([program, *self._helpers_of(program)], "file", program.bare_path)
        # `kim_report.pdf` is no further student beside `kim_main.py` or `kim/`.
        known = {*_people(self._programs).values(), *_people(self._folders).values()}
        others: dict[frozenset[str], list[Entry]] = {}
        for entry, person in _people(self._documents).items():
            if person not in known or entry.is_archive:
                others.setdefault(person, []).append(entry)
        yield from (Student(files, "file", files[0].bare_path) for files in others.values())

    def _helpers_of(self, program: Entry) -> list[Entry]:
        """Those that no other program uses, and that have no rival, as `b_Snake` to `a_Snake`."""
        helpers = [helper for helper in self._users if self._owners(helper) == {program}]
        roles = [(words_in(helper)[-1:], helper.suffix) for helper in helpers]
        pairs = zip(helpers, roles, strict=True)
        return [
            helper for helper, role in pairs if roles.count(role) == 1 and helper is not program
        ]

    def _owners(self, helper: Entry) -> set[Entry]:
        """The programs that use it, at first hand or through other helpers."""
        reached = [helper]
        for entry in reached:
            reached += [user for user in self._users.get(entry, []) if user not in reached]
        return set(reached).intersection(self._programs)


def _people(entries: list[Entry]) -> dict[Entry, frozenset[str]]:
    """Each name's words, less those that all of the names have. What is left tells them apart."""
    words = {entry: frozenset(words_in(entry)) for entry in entries}
    shared = frozenset.intersection(*words.values()) if len(words) > 1 else frozenset()
    return {entry: own - shared or own for entry, own in words.items()}
