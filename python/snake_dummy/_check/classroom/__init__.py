"""A class in a folder or a zip: who the students are, and what each of them handed in.

Three rules hold. Every student has a row. Every file is accounted for. A solution is built only
from its own student's files.

`listing` says what is there, `students` whose it is, and `own_files` which of one student's files
are solutions.
"""

from pathlib import Path
from typing import NamedTuple

from snake_dummy._batch.sources.paths import natural_order
from snake_dummy._check import languages
from snake_dummy._check.archives import Unpacker
from snake_dummy._check.classroom.ledger import FileUse, Ledger
from snake_dummy._check.classroom.listing import listed
from snake_dummy._check.classroom.own_files import Row, rows_of
from snake_dummy._check.classroom.students import students_in
from snake_dummy._messages import printable


class Classroom(NamedTuple):
    rows: list[Row]
    files: list[FileUse]


def searched(root: Path, unpacker: Unpacker) -> Classroom:
    """Finds the rows, named by their paths in `root`. Their files last as the unpacker's do."""
    everything = listed(root, unpacker)
    if everything.problem:
        raise ValueError(f"{printable(str(root))}: {everything.problem}")
    ledger = Ledger(everything)
    students = students_in(everything, ledger)
    rows = [row for student in students for row in rows_of(student, ledger, unpacker.new_folder)]
    if not rows:
        raise ValueError(
            f"{printable(str(root))}: there is no {languages.suffixes()} or .ipynb file "
            "in this folder"
        )
    rows.sort(key=lambda row: [natural_order(part) for part in row.name.split("/")])
    return Classroom(rows, ledger.uses())
