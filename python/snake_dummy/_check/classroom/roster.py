"""Who the students are where there is a roster: a file is theirs whose key stands in its path."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple, TypeAlias

from snake_dummy._check.classroom.roll import Cell
from snake_dummy._check.classroom.roster_table import RosterTable, text_of
from snake_dummy._messages import printable

Key: TypeAlias = tuple[str, ...]  # its words

# Korean is written with no space after a number, so there a word ends with its digits.
WORD_END = re.compile(r"[\W_]+|(?<=\d)(?=[^\x00-\x7f])|(?<=[^\x00-\x7f])(?=\d)")
POINTS_POSSIBLE = ("points", "possible")  # Canvas has this row where a student's name stands


class Roster(NamedTuple):
    columns: list[str]
    rows: list[list[Cell]]
    key: int  # the column

    def key_of(self, row: list[Cell]) -> Key:
        return words_of(text_of(row[self.key]))

    def labels(self) -> list[str]:
        """Each key with the student's name: the first column of words that tells most apart."""
        for at in range(len(self.columns)):
            cells = [text_of(row[at]) for row in self.rows]
            if 2 * len({*cells} - {""}) > len(cells) and not re.search(r"[\d@]", "".join(cells)):
                keys = (text_of(row[self.key]) for row in self.rows)
                return [
                    f"{name} ({key})" if name and key and name != key else name or key
                    for name, key in zip(cells, keys, strict=True)
                ]
        return [text_of(row[self.key]) for row in self.rows]


def words_of(text: str) -> Key:
    return tuple(filter(None, WORD_END.split(unicodedata.normalize("NFC", text).casefold())))


class KeyFinder:
    def __init__(self, keys: Iterable[Key]) -> None:
        self._keys = set(keys) - {()}
        self._lengths = sorted({len(key) for key in self._keys}, reverse=True)

    def keys_in(self, path: list[Key]) -> set[Key]:
        """`path` has the words of each of its parts. `kim-min` is not also `kim`."""
        found = set()
        for words in path:
            covered = 0
            for start in range(len(words)):
                runs = (words[start : start + length] for length in self._lengths)
                key = next(filter(self._keys.__contains__, runs), None)
                if key and start + len(key) > covered:
                    found.add(key)
                    covered = start + len(key)
        return found


def roster_for(table: RosterTable, paths: list[list[Key]]) -> Roster:
    """It finds the key, and from that the header and the students' rows."""
    width = len(table.rows[0]) if table.rows else 0
    named = [_naming(table, at, paths) for at in range(width)]
    # By students first, since a section's name stands in more paths than any student's key.
    key = max(range(width), key=lambda at: _merit(table, at, named[at]), default=None)
    if key is None or not named[key]:
        raise ValueError(
            f"{table.name}: no value of any column stands in a file's path as a whole word. "
            "Is it this class's roster, and does it have the ids or names that the files have?"
        )
    header, rows = (table.header, table.rows) if table.header else _split(table, key, named[key])
    rows = [row for row in rows if any(map(text_of, row)) and row != header]
    # What stands between the header and the first student is about the columns.
    while words_of(text_of(rows[0][key])) in ((), POINTS_POSSIBLE):
        rows.pop(0)
    kept = [at for at in range(width) if header[at] or any(text_of(row[at]) for row in rows)]
    roster = Roster(
        [header[at] or str(at + 1) for at in kept],
        [[row[at] for at in kept] for row in rows],
        kept.index(key),
    )
    _refuse_a_repeated_key(roster, table.name)
    return roster


def _keys(table: RosterTable, column: int) -> list[Key]:
    return [words_of(text_of(row[column])) for row in table.rows]


def _naming(table: RosterTable, column: int, paths: list[list[Key]]) -> Counter[Key]:
    """How many files each of the column's values names."""
    finder = KeyFinder(_keys(table, column))
    return Counter(key for path in paths for key in finder.keys_in(path))


def _merit(table: RosterTable, column: int, named: Counter[Key]) -> tuple[int, int, int]:
    return len(named), len({*_keys(table, column)}), named.total()


def _split(table: RosterTable, key: int, named: Counter[Key]) -> tuple[list[str], list[list[Cell]]]:
    """The header, and the rows below it. It stands above the first student who has a file."""
    keys = _keys(table, key)
    known = [at for at, each in enumerate(keys) if each in named]
    shapes = _shared_shapes([table.rows[at] for at in known])
    above = [table.rows[at] for at in range(known[0]) if keys[at] not in ((), POINTS_POSSIBLE)]
    # A student who handed in nothing may stand there too.
    above = [row for row in above if not _has_shapes(row, shapes)]
    if not above:
        return [""] * len(table.rows[0]), table.rows
    if all("".join(each).isdecimal() for each in named):
        # Above a column of numbers it is the last row that has none there.
        above = [row for row in above if "9" not in _shape(row[key])][-1:] or above
    # A title has fewer cells.
    header = max(above, key=lambda row: sum(map(bool, map(text_of, row))))
    return list(map(text_of, header)), table.rows[table.rows.index(header) + 1 :]


def _has_shapes(row: list[Cell], shapes: dict[int, str]) -> bool:
    """In all of those cells that are filled, and at least one is."""
    return {_shape(row[at]) == shape for at, shape in shapes.items() if text_of(row[at])} == {True}


def _shape(cell: Cell) -> str:
    """`@` for an address, `9` for a number, `a9` for `s2026001`, and so on."""
    text = text_of(cell)
    return "@" if "@" in text else re.sub(r"\d+(?:\.\d+)?", "9", re.sub(r"[^\W\d]+", "a", text))


def _shared_shapes(students: list[list[Cell]]) -> dict[int, str]:
    """For each column in which all these have one shape that a heading would not have."""
    columns = enumerate({*map(_shape, cells)} for cells in zip(*students, strict=True))
    return {
        column: shape
        for column, (shape, *others) in columns
        if not others and ("9" in shape or shape == "@")
    }


def _refuse_a_repeated_key(roster: Roster, name: str) -> None:
    counts = Counter(map(roster.key_of, roster.rows))
    for row in roster.rows:
        if (key := roster.key_of(row)) and counts[key] > 1:
            value = printable(text_of(row[roster.key]))
            column = printable(text_of(roster.columns[roster.key]))
            raise ValueError(
                f"{name}: {value!r} stands in {counts[key]} rows of the column {column!r}, which "
                "names the files: give each student a key of their own"
            )
