"""Telling people from the parts of one person's work, by the class itself.

A name that recurs from folder to folder, as `src` and `main.py` do, is part of the work. Names that
all differ are people. No word means anything here: Sol and Bin are students too.
"""

import re
from collections import Counter
from collections.abc import Mapping

from snake_dummy._check.classroom.helpers import is_of_the_project, less_helpers
from snake_dummy._check.classroom.listing import Entry
from snake_dummy._check.classroom.platforms import Prefix

NO_ONES = re.compile(
    r"(?i)(?:readme|licen[cs]e)(?:\.\w+)?|makefile|(?:requirements|input|output)\.txt"
    r"|(?:roster|grades)\.(?:csv|tsv|xlsx)|index\.html|(?:setup|conftest|__init__)\.py"
)
A_CROWD = 3  # so many people with code make a folder a group, whatever stands beside it


def is_no_ones(entry: Entry) -> bool:
    """Whether it is one of the few files, such as a README, that are plainly no student's work."""
    return not entry.is_folder and bool(NO_ONES.fullmatch(entry.name)) and not entry.is_whole


def words_in(entry: Entry) -> list[str]:
    """The runs of letters or of digits in its name, in small letters."""
    return re.findall(r"[^\W\d_]+|\d+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", entry.stem).casefold())


def is_one_program(folder: Entry) -> bool:
    """Whether its folders are no students, but the packages of its one program."""
    inner = [entry for entry in folder.handed_in if entry.is_folder]
    parts = [entry for entry in folder.handed_in if entry.holds_code]
    if not inner or len(parts) < 2 or not all(entry.holds_code for entry in inner):
        return False
    code = [leaf for leaf in folder.leaves() if leaf.code and not _is_beside_the_work(leaf)]
    if sum(leaf.is_whole for leaf in code) > 1 or len(less_helpers(code)) != 1:
        return False
    return all(any(leaf in code for leaf in entry.leaves()) for entry in inner)


def groups_among(level: list[Entry], prefixes: Mapping[Entry, Prefix]) -> list[Entry]:
    """The folders of one level that hold students, and are not one. In doubt a folder is a group,
    since a row too many is seen at once and a row too few is not.
    """
    works = {folder: _works_in(folder) for folder in level}
    spread = Counter(
        word for some in works.values() for word in {w for work in some for w in words_in(work)}
    )
    of_the_work = {word for word, folders in spread.items() if folders > 1}

    def person(work: Entry, folder: Entry) -> frozenset[str]:
        return frozenset(words_in(work)) - of_the_work - {*words_in(folder)}

    def people(folder: Entry, with_code: bool = False) -> int:
        some = (work for work in works[folder] if work.holds_code or not with_code)
        return len({person(work, folder) for work in some} - {frozenset()})

    def has_several(folder: Entry) -> bool:
        is_ones_own = any(work.holds_code and not person(work, folder) for work in works[folder])
        return people(folder) > 1 and not is_ones_own

    def is_surely_a_group(folder: Entry) -> bool:
        has_prefixes = any(entry in prefixes for entry in folder.walk())
        return has_prefixes or people(folder, with_code=True) >= A_CROWD

    several = [folder for folder in level if is_surely_a_group(folder) or has_several(folder)]
    if 2 * len(several) >= len(level):
        return [folder for folder in level if works[folder]]  # an empty one is still a student
    return list(filter(is_surely_a_group, level))


def _works_in(folder: Entry) -> list[Entry]:
    """What would be its students if it were a group. A folder that stands alone is looked into."""
    if is_one_program(folder):
        return [leaf for leaf in less_helpers(list(folder.leaves())) if leaf.code][:1]
    works = [entry for entry in less_helpers(folder.handed_in) if not _is_beside_the_work(entry)]
    return (_works_in(works[0]) or works) if len(works) == 1 and works[0].is_folder else works


def _is_beside_the_work(entry: Entry) -> bool:
    return is_no_ones(entry) or (is_of_the_project(entry.name) and not entry.is_whole)
