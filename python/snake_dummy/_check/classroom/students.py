"""Who the students are, and which files are theirs.

The folder given is a group of students. Each folder or zip in a group is a student, unless it is
a group itself. Where that is in doubt it is taken for a group, since a row too many is seen at
once and a row too few is not.
"""

from collections.abc import Iterator

from snake_dummy._check.classroom import names
from snake_dummy._check.classroom.ledger import Ledger
from snake_dummy._check.classroom.listing import Entry
from snake_dummy._check.classroom.own_files import Student, may_hold_code, users_of_helpers


def students_in(group: Entry, ledger: Ledger) -> Iterator[Student]:
    by_prefix: dict[str, Student] = {}
    folders: list[Entry] = []
    loose: list[Entry] = []
    for entry in group.handed_in:
        if found := names.prefixed(entry.name):
            student = by_prefix.setdefault(found.student, Student([], is_among_others=True))
            student.entries.append(entry)
            student.own_names[entry] = found.own_name
        elif entry.is_folder or entry.is_archive:
            folders.append(entry)
        else:
            loose.append(entry)
    yield from by_prefix.values()

    looks_like_groups = len(folders) == 1 or any(map(_is_surely_a_group, folders))
    for folder in folders:
        may_be = looks_like_groups or names.SECTION.fullmatch(folder.name)
        if _is_surely_a_group(folder) or (may_be and _could_be_a_group(folder)):
            yield from students_in(folder, ledger)
        elif not _is_a_part_without_code(folder):
            yield Student([folder])
    yield from _LooseFiles(loose, folders, ledger).students()


def _people(entries: list[Entry]) -> int:
    return len({names.person_in(entry.name) for entry in entries} - {()})


def _is_surely_a_group(folder: Entry) -> bool:
    entries = folder.handed_in
    inner = [entry for entry in entries if entry.is_folder or entry.is_archive]
    solutions = [entry for entry in entries if entry.is_whole]
    if len({found.student for entry in entries if (found := names.prefixed(entry.name))}) > 1:
        return True
    if solutions and not any(leaf.is_whole for entry in inner for leaf in entry.leaves()):
        return _people(solutions) >= 3  # its folders are then the solution's own
    is_a_wrapper = len(entries) == len(inner) == 1 and _is_surely_a_group(inner[0])
    return is_a_wrapper or _people(inner) >= 2 or _people(solutions) >= 3


def _could_be_a_group(folder: Entry) -> bool:
    """A weaker test, for a folder that stands alone or beside a group, or is named like one."""
    entries = [entry for entry in folder.handed_in if entry.code or not _is_no_ones(entry)]
    if any(names.prefixed(entry.name) for entry in entries):
        return True
    if entries and all(entry.is_folder for entry in entries):
        is_a_person = names.person_in(folder.name) and not names.SECTION.fullmatch(folder.name)
        return (_people(entries) > 0 and not is_a_person) or any(map(_could_be_a_group, entries))
    return _people([entry for entry in entries if entry.is_whole or not entry.code]) >= 2


def _is_no_ones(entry: Entry) -> bool:
    return not (entry.is_folder or entry.is_archive) and names.is_no_ones(entry.name)


def _is_a_part_without_code(folder: Entry) -> bool:
    """Whether it is a folder such as `docs`, or `tests` with the class's cases in it."""
    if folder.is_archive or not names.is_a_part(folder.name):
        return False
    return not any(
        may_hold_code(leaf) and (leaf.is_whole or not names.is_of_the_project(leaf.path))
        for leaf in folder.leaves()
    )


class _LooseFiles:
    """The files that lie in a group by themselves, with no platform's prefix."""

    def __init__(self, files: list[Entry], folders: list[Entry], ledger: Ledger) -> None:
        self._files = files
        self._folders_beside = folders
        self._ledger = ledger
        code = [entry for entry in files if may_hold_code(entry)]
        self._users = users_of_helpers(files)
        self._programs: list[Entry] = []
        for entry in self._users:
            ledger.note(entry, "unclear")  # until a student is found to own it
        for entry in [entry for entry in code if entry not in self._users] or code:
            if names.is_of_the_project(entry.name) and not entry.is_whole:
                ledger.note(entry, "of_the_project")
            else:
                self._programs.append(entry)

    def students(self) -> Iterator[Student]:
        programs = self._programs
        for program in programs:
            yield Student([program, *self._helpers_of(program)], is_among_others=len(programs) > 1)
        # `kim.pdf` is no further student beside `kim.py` or `kim/`.
        known = {names.person_in(entry.name) for entry in programs}
        known |= {
            person for entry in self._folders_beside if (person := names.person_in(entry.name))
        }
        others: dict[tuple[str, ...], Student] = {}
        for entry in self._files:
            if may_hold_code(entry) or entry in self._users:
                continue
            if names.is_no_ones(entry.name):
                self._ledger.note(entry, "no_student")
            elif (person := names.person_in(entry.name)) not in known:
                others.setdefault(person or (entry.name,), Student([])).entries.append(entry)
        yield from others.values()

    def _helpers_of(self, program: Entry) -> list[Entry]:
        """Those that no other program uses, and that have no rival, as `b_Snake` to `a_Snake`."""
        helpers = [helper for helper in self._users if self._owners(helper) == {program}]
        roles = [(names.words_in(helper.name)[-1:], helper.suffix) for helper in helpers]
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
