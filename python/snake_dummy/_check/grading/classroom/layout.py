"""The students that a class's layout gives.

A student is a folder, a zip or a loose file at the top of the class, or the files that share a
platform's prefix. No word means anything here: Sol and Bin are students too.
"""

import re
from collections.abc import Iterator

from snake_dummy._check.grading.classroom.helpers import (
    is_of_the_project,
    less_helpers,
    users_of_helpers,
)
from snake_dummy._check.grading.classroom.listing import Entry
from snake_dummy._check.grading.classroom.own_files import Ledger, Student
from snake_dummy._check.grading.classroom.platforms import students_prefixes

NO_ONES = re.compile(
    r"(?i)(?:readme|licen[cs]e)(?:\.\w+)?|makefile|(?:requirements|input|output)\.txt"
    r"|(?:roster|grades)\.(?:csv|tsv|xlsx)|index\.html|submission_metadata\.yml"
    r"|(?:setup|conftest|__init__)\.py"
)


def is_no_ones(entry: Entry) -> bool:
    """Whether it is one of the few files, such as a README, that are plainly no student's work."""
    return not entry.is_folder and bool(NO_ONES.fullmatch(entry.name)) and not entry.is_whole


class Layout:
    """The students of one class, and the folders that only group them. With `lends_helpers`, a
    loose helper goes to the one program that uses it; a roster's students get none, since that file
    may be a classmate's. `no_wrapper` is known to be a student.
    """

    def __init__(
        self,
        everything: Entry,
        ledger: Ledger,
        *,
        sections: bool,
        lends_helpers: bool,
        no_wrapper: Entry | None = None,
    ) -> None:
        self.prefixes = students_prefixes(everything)
        self.students: list[Student] = []
        self.groups: dict[Entry, str] = {}  # each wrapper and section, with the section's name
        self._no_wrapper = no_wrapper
        self._ledger = ledger
        self._lends_helpers = lends_helpers
        self._add_class(everything, "", sections)

    def _add_class(self, folder: Entry, section: str, has_sections: bool) -> None:
        entries = folder.handed_in
        if _is_one_program(folder):
            parts = [entry for entry in entries if entry.holds_code]
            self.students.append(Student(parts, "folder", folder.stem or folder.on_disk.stem))
            entries = [entry for entry in entries if entry not in parts]
        while (wrapper := self._wrapper_among(entries)) and wrapper is not self._no_wrapper:
            if has_sections and not self._holds_sections(wrapper):
                break  # it is the only section, and its folders are students
            self.groups[wrapper] = section
            entries = [*wrapper.handed_in, *(entry for entry in entries if entry is not wrapper)]
        sections = [e for e in entries if has_sections and e.is_folder and e not in self.prefixes]
        for entry in sections:
            self.groups[entry] = entry.stem
            self._add_class(entry, entry.stem, has_sections=False)

        # `kim.py` and `kim.zip` are one student, as are the files that share a prefix.
        by_name: dict[tuple[str, str], Student] = {}
        for found in self._students_among([entry for entry in entries if entry not in sections]):
            found.section = section
            first = by_name.setdefault((found.name.casefold(), found.id), found)
            if first is not found:
                first.entries += found.entries
        self.students += by_name.values()

    def _wrapper_among(self, entries: list[Entry]) -> Entry | None:
        """A folder with no work beside it, and more than one student's within it."""
        works = _works_among(entries)
        if len(works) != 1 or not (folder := works[0]).is_folder or folder in self.prefixes:
            return None
        return folder if self._holds_a_class(folder) else None

    def _holds_a_class(self, folder: Entry) -> bool:
        within = folder.handed_in
        return not _is_one_program(folder) and bool(
            len(_works_among(within)) > 1
            or any(entry in self.prefixes for entry in within)
            or self._wrapper_among(within)
        )

    def _holds_sections(self, wrapper: Entry) -> bool:
        """Whether at least half of the works in it are classes."""
        works = _works_among(wrapper.handed_in)
        folders = (work for work in works if work.is_folder and work not in self.prefixes)
        return 2 * sum(map(self._holds_a_class, folders)) >= len(works)

    def _students_among(self, entries: list[Entry]) -> Iterator[Student]:
        for entry in entries:
            if named := self.prefixes.get(entry):
                platform, name, its_id = named.prefix
                yield Student([entry], platform, name, its_id, has_a_prefix=True)
            elif entry.is_folder:
                yield Student([entry], "zip" if entry.is_archive else "folder", entry.stem)
        others = [entry for entry in entries if entry not in self.prefixes]
        yield from _LooseFiles(others, self._ledger, self._lends_helpers).students()


def _works_among(entries: list[Entry]) -> list[Entry]:
    """The folders, archives and programs. A document may as well be a teacher's."""
    code = [entry for entry in entries if not entry.is_folder and entry.holds_code]
    programs = [entry for entry in less_helpers(code) if not _is_beside_the_work(entry)]
    return programs + [entry for entry in entries if entry.is_folder or entry.is_archive]


def _is_one_program(folder: Entry) -> bool:
    """Whether its folders are no students, but the packages of its one program."""
    inner = [entry for entry in folder.handed_in if entry.is_folder]
    parts = [entry for entry in folder.handed_in if entry.holds_code]
    if not inner or len(parts) < 2 or not all(entry.holds_code for entry in inner):
        return False
    code = [leaf for leaf in folder.leaves() if leaf.code and not _is_beside_the_work(leaf)]
    if sum(leaf.is_whole for leaf in code) > 1 or len(less_helpers(code)) != 1:
        return False
    return all(any(leaf in code for leaf in entry.leaves()) for entry in inner)


def _is_beside_the_work(entry: Entry) -> bool:
    return is_no_ones(entry) or (is_of_the_project(entry.name) and not entry.is_whole)


class _LooseFiles:
    """The files that lie at the top of a class, with no platform's prefix."""

    def __init__(self, entries: list[Entry], ledger: Ledger, lends_helpers: bool) -> None:
        self._folders = [entry for entry in entries if entry.is_folder]
        files = [entry for entry in entries if not entry.is_folder]
        for entry in filter(is_no_ones, files):
            ledger.note(entry, "no_student")
        files = [entry for entry in files if not is_no_ones(entry)]
        self._users = users_of_helpers(files) if lends_helpers else {}
        for entry in self._users:
            ledger.note(entry, "unclear")  # until a student is found to own it
        code = [entry for entry in files if entry.holds_code]
        self._programs = [entry for entry in code if entry not in self._users] or code
        self._documents = [e for e in files if not e.holds_code and e not in self._users]

    def students(self) -> Iterator[Student]:
        for program in self._programs:
            yield Student([program, *self._helpers_of(program)], "file", program.stem)
        # `kim_report.pdf` is no further student beside `kim_main.py` or `kim/`.
        known = {*_people(self._programs).values(), *_people(self._folders).values()}
        others: dict[frozenset[str], list[Entry]] = {}
        for entry, person in _people(self._documents).items():
            if person not in known or entry.is_archive:
                others.setdefault(person, []).append(entry)
        yield from (Student(files, "file", files[0].stem) for files in others.values())

    def _helpers_of(self, program: Entry) -> list[Entry]:
        """Gives the helpers that only it uses, and that have no rival, as `b_Snake` to
        `a_Snake`.
        """
        helpers = [helper for helper in self._users if self._owners(helper) == {program}]
        roles = [(_words_in(helper)[-1:], helper.suffix) for helper in helpers]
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


def _words_in(entry: Entry) -> list[str]:
    """The runs of letters or of digits in its name, in small letters."""
    return re.findall(r"[^\W\d_]+|\d+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", entry.stem).casefold())


def _people(entries: list[Entry]) -> dict[Entry, frozenset[str]]:
    """Each name's words, less those that all of the names have. What is left tells them apart."""
    words = {entry: frozenset(_words_in(entry)) for entry in entries}
    shared = frozenset.intersection(*words.values()) if len(words) > 1 else frozenset()
    return {entry: own - shared or own for entry, own in words.items()}
