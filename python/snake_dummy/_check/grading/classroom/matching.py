"""Which row of a roster each piece of work belongs to.

With no key, a column must equal the names or ids that the layout gives. Only a key that the user
has named is searched for in paths: a search of every column would find row numbers and first names.
"""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator
from dataclasses import dataclass
from itertools import pairwise, permutations
from typing import TypeAlias

from snake_dummy._check.grading.classroom.layout import Layout
from snake_dummy._check.grading.classroom.listing import Entry
from snake_dummy._check.grading.classroom.own_files import Student
from snake_dummy._check.grading.classroom.roster import Key, Roster, letters_and_digits
from snake_dummy._support.messages import printable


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


Words: TypeAlias = tuple[str, ...]

# Korean is written with no space after a number, so there a word ends with its digits.
WORD_END = re.compile(r"[\W_]+|(?<=\d)(?=[^\x00-\x7f])|(?<=[^\x00-\x7f])(?=\d)")
NUMBER = re.compile(r"(?:[^\W\d_]+ +)?#?(\d+)")  # as 811, or Participant 811
MOST_SUGGESTED = 5


Claims: TypeAlias = dict[Work, set[int]]  # the rows that name each work


class Matching:
    """What one key makes of a class. Where there is doubt, the work goes to nobody."""

    def __init__(self, roster: Roster, key: Key, works: list[Work]) -> None:
        self.key = key
        self.cells = roster.texts(key)
        self.claims = _claims_in_either_order(roster, key, works)
        self.named: dict[int, list[Work]] = defaultdict(list)  # by each row
        for work, rows in self.claims.items():
            for row in rows:
                self.named[row].append(work)
        self.owners = {
            work: row
            for row, named in self.named.items()
            if len({work.person for work in named} - {None}) <= 1
            for work in named
            if len(self.claims[work]) == 1
        }
        self.found = len({*self.owners.values()})
        self.is_by_number = all(_number_in(self.cells[row]) for row in self.named)

    @property
    def is_of_row_numbers(self) -> bool:
        counts = (range(first, first + len(self.cells)) for first in (0, 1))
        return any({*self.cells} == {*map(str, count)} for count in counts)

    def disputed_by(self, other: "Matching") -> Work | None:
        """Work that the other gives to someone else, or whose id is not this row's in the other."""
        for work, row in self.owners.items():
            its_id = other.is_by_number and not self.is_by_number and _number_in(other.cells[row])
            if row not in other.claims.get(work, {row}) or (its_id and work.id not in ("", its_id)):
                return work
        return None


def by_equality(roster: Roster, students: list[Work], files: list[Work]) -> Matching:
    """Matches by the column that finds most `students`. The `files` serve only to suggest a key."""
    # A number that repeats, as a mark does, is no one's id.
    fitting = [each for each in _matchings(roster, students) if each.found or not each.is_by_number]
    # Row numbers equal small ids by chance, so they count only where nothing has another name.
    are_numbered = all(work.names[0].isdecimal() and not work.is_a_platforms for work in students)
    best = max(
        (each for each in fitting if each.found and (are_numbered or not each.is_of_row_numbers)),
        key=lambda each: (each.found, each.is_by_number),
        default=None,
    )
    if not best:
        example = f", such as {printable(students[0].names[0])!r}" if students else ""
        raise _key_error(
            roster,
            f"no column equals the names or ids in the class{example}",
            _matchings(roster, files),
        )
    for other in fitting:
        if work := best.disputed_by(other) or other.disputed_by(best):
            both = f"{_called(roster, best.key)} and {_called(roster, other.key)}"
            raise _key_error(
                roster,
                f"{both} disagree about whose {printable(work.entries[0].path)} is",
                [Matching(roster, each.key, files) for each in fitting],
            )
    return best


def by_a_key(roster: Roster, key: Key, files: list[Work]) -> Matching:
    if not (matching := Matching(roster, key, files)).claims:
        raise _key_error(
            roster,
            f"no value of {_called(roster, key)} stands in a file's path as a whole word",
            _matchings(roster, files),
        )
    return matching


def names_any(roster: Roster, key: Key, files: list[Work]) -> bool:
    """Whether the key, or else any column, stands in a path."""
    keys = [key] if key else [(at,) for at in range(len(roster.columns))]
    return any(Matching(roster, each, files).claims for each in keys)


def is_named(cell: str, works: list[Work]) -> bool:
    """Whether the cell equals the name of one student's work, or stands in it."""
    return len(_claims([cell], works)) == 1


def _matchings(roster: Roster, works: list[Work]) -> list[Matching]:
    """One for each column, and for each two side by side, that names any of the works."""
    columns = range(len(roster.columns))
    singles = [Matching(roster, (at,), works) for at in columns]
    pairs = [Matching(roster, key, works) for key in pairwise(columns)]

    def uses_both(pair: Matching) -> bool:
        return any(all(singles[at].cells[row] for at in pair.key) for row in pair.named)

    return [*(single for single in singles if single.claims), *filter(uses_both, pairs)]


def _key_error(roster: Roster, why: str, matchings: list[Matching]) -> ValueError:
    """The refusal of a class, with the keys that are likely to work."""
    said = f"{roster.source}: {why}, so nothing was run."
    if not matchings:
        return ValueError(f"{said} Is it this class's roster, with the ids that the files have?")
    # A whole name comes before its parts, which strangers share.
    parts = {(at,) for each in matchings if len(each.key) > 1 for at in each.key}
    likely = sorted(matchings, key=lambda m: (m.is_of_row_numbers, m.key in parts, -m.found))
    finds = (
        f"{_called(roster, each.key)} would find {each.found} of {len(roster.rows)} students"
        for each in likely[:MOST_SUGGESTED]
    )
    return ValueError(f"{said} Name the column to go by with key= or --key: {'; '.join(finds)}")


def _called(roster: Roster, key: Key) -> str:
    """Writes a key as Python's `key=` takes it."""
    names = [printable(roster.columns[at]) for at in key]
    return repr(names if len(names) > 1 else names[0])


def _claims_in_either_order(roster: Roster, key: Key, works: list[Work]) -> Claims:
    """A platform writes every name in one order, so there Ana James is not also James Ana."""
    orders = permutations(key) if len(key) == 2 else [key]
    each_order = [_claims(roster.texts(order), works, len(key) == 1) for order in orders]
    platforms = [sum(work.is_a_platforms for work in claims) for claims in each_order]
    joined: Claims = {}
    for claims, count in zip(each_order, platforms, strict=True):
        for work, rows in claims.items():
            if count == max(platforms) or not work.is_a_platforms:
                joined.setdefault(work, set()).update(rows)
    return joined


def _claims(cells: list[str], works: list[Work], may_be_ids: bool = True) -> Claims:
    equal: dict[str, set[int]] = defaultdict(set)
    by_words: dict[Words, set[int]] = defaultdict(set)
    for row, cell in enumerate(cells):
        whole = letters_and_digits(cell)
        if whole and (may_be_ids or not whole.isdecimal()):
            equal[whole].add(row)
            by_words[_words_of(cell)].add(row)
        if may_be_ids and (number := _number_in(cell)):
            equal[number].add(row)
    lengths = sorted({*map(len, by_words)} - {0}, reverse=True)
    claims = {}
    for work in works:
        found = [equal.get(letters_and_digits(name), ()) for name in (*work.names, work.id)]
        for text in work.searched:
            found += (by_words[run] for run in _runs_in(_words_of(text), by_words, lengths))
        if rows := set().union(*found):
            claims[work] = rows
    return claims


def _runs_in(words: Words, keys: dict[Words, set[int]], lengths: list[int]) -> Iterable[Words]:
    """The keys that stand among the words. The longest counts: `kim-min` is not also `kim`."""
    covered = 0
    for start in range(len(words)):
        key = next((run for n in lengths if (run := words[start : start + n]) in keys), None)
        if key and start + len(key) > covered:
            covered = start + len(key)
            yield key


def _words_of(text: str) -> Words:
    return tuple(filter(None, WORD_END.split(unicodedata.normalize("NFC", text).casefold())))


def _number_in(cell: str) -> str:
    return found[1] if (found := NUMBER.fullmatch(cell)) else ""
