"""A roster's header, its students' rows, and their whole names."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeAlias

from snake_dummy._check.grading.classroom.class_list import Cell
from snake_dummy._check.grading.classroom.roster_table import RosterTable, text_of
from snake_dummy._support.messages import printable

Key: TypeAlias = tuple[int, ...]  # the columns that name a student's files
Rows: TypeAlias = list[list[Cell]]

# Headings, as `letters_and_digits` gives them.
FIRST_NAMES = ("firstname", "givenname", "first", "name", "이름")
LAST_NAMES = ("lastname", "familyname", "surname", "last", "성")
WHOLE_NAMES = ("fullname", "studentname", "student", "identifier", "name", "성명", "이름")
# No student's cell holds one of these, so they tell a header from a title that is as wide.
SURE_HEADINGS = {"id", "username", "email", "학번", *FIRST_NAMES, *WHOLE_NAMES} - {
    "student",
    "first",
}


def letters_and_digits(text: str) -> str:
    """The form in which names are compared. A vowel sign, as in Thai, counts as a letter."""
    folded = unicodedata.normalize("NFKC", text).casefold()
    return "".join(each for each in folded if unicodedata.category(each)[0] in "LMN")


class Roster(NamedTuple):
    columns: list[str]
    rows: Rows  # one for each student
    source: str  # for a message

    def texts(self, key: Key) -> list[str]:
        """Each row's cells in these columns, as one text."""
        return [" ".join(filter(None, (text_of(row[at]) for at in key))) for row in self.rows]

    def key_called(self, names: Sequence[str]) -> Key:
        headings = list(map(letters_and_digits, self.columns))
        for name in names:
            if letters_and_digits(name) not in headings:
                raise ValueError(
                    f"{self.source}: there is no column {printable(name)!r} to be the key. It has "
                    + ", ".join(repr(printable(column)) for column in self.columns)
                )
        return tuple(headings.index(letters_and_digits(name)) for name in names)

    def whole_names(self) -> list[str]:
        """Each student's, where the headings say which columns hold it."""
        columns = {letters_and_digits(name): at for at, name in enumerate(self.columns)}
        first, last, whole = (
            [columns[name] for name in names if name in columns]
            for names in (FIRST_NAMES, LAST_NAMES, WHOLE_NAMES)
        )
        if first and last and "성" in columns:
            return [name.replace(" ", "") for name in self.texts((last[0], first[0]))]
        if first and last:
            return self.texts((first[0], last[0]))
        names = (self.texts((at,)) for at in whole)
        has_no_ids = (some for some in names if not all(map(_looks_like_an_id, some)))
        return next(has_no_ids, [""] * len(self.rows))


def roster_of(
    table: RosterTable, key: Sequence[str], names_a_student: Callable[[str], bool]
) -> Roster:
    """Finds a table's header and its students. `key` has the headings that the user gave."""
    sheets = [[row for row in rows if any(map(text_of, row))] for rows in table.sheets]
    if not any(sheets):
        raise ValueError(f"{table.name}: there is no student on this roster")
    rows, *others = _from_the_first_headed(list(filter(None, sheets)), key)
    if table.header:
        header = table.header
    elif (at := _header_among(rows, key, names_a_student, table.name)) is None:
        header = [""] * len(rows[0])
    else:
        header, rows = [str(cell) for cell in rows[at]], rows[at + 1 :]
        rows += [row for other in others for row in _below(header, other)]
    rows = _less_canvas_points([row for row in rows if row != header])
    kept = [at for at, name in enumerate(header) if name or any(text_of(row[at]) for row in rows)]
    return Roster(
        [header[at] or f"column {at + 1}" for at in kept],
        [[row[at] for at in kept] for row in rows],
        table.name,
    )


def _from_the_first_headed(sheets: list[Rows], key: Sequence[str]) -> list[Rows]:
    """Without the sheets that come before any heading, such as a cover."""
    headings = set(map(letters_and_digits, key)) or SURE_HEADINGS
    for at, rows in enumerate(sheets):
        if any(letters_and_digits(text_of(cell)) in headings for row in rows for cell in row):
            return sheets[at:]
    return sheets


def _below(header: list[str], rows: Rows) -> Rows:
    """Another sheet's students, in the header's order of columns. No rows, if it lacks
    the header.
    """
    wanted = list(map(letters_and_digits, header))
    for at, row in enumerate(rows):
        names = [letters_and_digits(text_of(cell)) for cell in row]
        if sorted(names) == sorted(wanted):
            ours, theirs = (
                sorted(range(len(row)), key=each.__getitem__) for each in (wanted, names)
            )
            places = [place for _, place in sorted(zip(ours, theirs, strict=True))]
            return [[student[place] for place in places] for student in rows[at + 1 :]]
    return []


def _header_among(
    rows: Rows, key: Sequence[str], names_a_student: Callable[[str], bool], source: str
) -> int | None:
    """The row that holds the key, or else the first of the fullest. None if that is a student's."""
    cells = [{letters_and_digits(text_of(cell)) for cell in row} for row in rows]
    wanted = set(map(letters_and_digits, key))
    if key and (told := [at for at, held in enumerate(cells) if wanted <= held]):
        return told[0]
    headed = [at for at, held in enumerate(cells) if held & SURE_HEADINGS]
    widths = [sum(map(bool, map(text_of, row))) for row in rows]
    at = max(headed or range(len(rows)), key=widths.__getitem__)
    first, *below = ([*map(text_of, row)] for row in rows[at:])
    if not headed and (any(map(names_a_student, first)) or _has_ids_like(first, below)):
        return None
    heads_ids = all(_looks_like_an_id("".join(row)) for row in below)
    if max(widths) == 1 and not key and not heads_ids:
        word = printable("".join(first))
        raise ValueError(
            f"{source}: its first line, {word!r}, could be a heading or a student. If it is a "
            f"heading, name it with key={word!r} or --key. If not, add a heading and name that"
        )
    return at if max(widths) > 1 or heads_ids else None


def _looks_like_an_id(text: str) -> bool:
    return bool(re.search(r"[\d@]", text))


def _has_ids_like(row: list[str], below: list[list[str]]) -> bool:
    """Whether it has an id or an address wherever all the rows below do, and of the same form."""

    def form(text: str) -> str:
        return "@" if "@" in text else re.sub(r"\d+", "9", re.sub(r"[^\W\d]+", "a", text))

    alike = [
        form(cell) in map(form, others)
        for cell, *others in zip(row, *below, strict=True)
        if others and all(map(_looks_like_an_id, others))
    ]
    return bool(alike) and all(alike)


def _less_canvas_points(rows: Rows) -> Rows:
    """Canvas has "Points Possible" where a name stands, and may have a nameless row above it."""
    for at, row in enumerate(rows[:2]):
        for column, cell in enumerate(row):
            if text_of(cell).casefold() == "points possible":
                return [above for above in rows[:at] if text_of(above[column])] + rows[at + 1 :]
    return rows
