"""Random classes whose names, row numbers, dates and ids collide, in every platform's layout."""

import ast
import re
from collections import Counter
from contextlib import ExitStack
from itertools import permutations
from random import Random
from typing import NamedTuple

import pytest

from snake_dummy._check.grading.submissions import class_options, named

NAMES = ["Ana", "James", "May", "Lee", "Jan", "O'Neil"]  # first and last alike
OWN_FILES = ["main.py", "snake_2.py", "hw_3.py", "1.py", "snake (4).py", "May.py"]


class Person(NamedTuple):
    first: str
    last: str
    id: int  # the platform's
    number: int  # the school's
    user: str


def moodle(p, day, own):
    return f"{p.first} {p.last}_{p.id}_assignsubmission_file/{own}".replace("'", "")


def canvas(p, day, own):
    name = (p.last + p.first).lower().replace("'", "")
    return f"{name}_{'LATE_' * (day % 2)}{p.id}_{day}_{own}"


def d2l(p, day, own):
    prefix = f"{p.id}-{day} - {p.first} {p.last} - May {day}, 2027 926 PM"
    return f"{prefix}/{own}" if day % 2 else f"{prefix} - {own}"


def blackboard(p, day, own):
    return f"HW 3_{p.user}_attempt_2027-01-{day:02}-10-11-12_{own}"


GRADEBOOK = {"First name": "{p.first}", "Last name": "{p.last}", "ID number": "{p.number}"}
USERS = {"Last Name": "{p.last}", "First Name": "{p.first}", "Username": "{p.user}"}
# Each with its roster's columns, and those of them that tell whose a file is.
PLATFORMS = {
    "moodle": (moodle, GRADEBOOK, ["First name", "Last name"]),
    "worksheet": (
        moodle,
        {"Identifier": "Participant {p.id}", "Full name": "{p.first} {p.last}"},
        "Identifier",
    ),
    "canvas": (
        canvas,
        {"Student": '"{p.last}, {p.first}"', "ID": "{p.id}", "SIS": "{p.number}"},
        "ID",
    ),
    "d2l": (d2l, {"OrgDefinedId": "#{p.number}"} | USERS, ["Last Name", "First Name"]),
    "blackboard": (blackboard, USERS | {"Student ID": "{p.number}"}, "Username"),
    "folders": (lambda p, day, own: f"class/{p.user}/{own}", USERS, "Username"),
    "github": (lambda p, day, own: f"snake-3-{p.user}/{own}", USERS, "Username"),
    "sakai": (lambda p, day, own: f"HW/{p.last}, {p.first}({p.user})/{own}", USERS, "Username"),
}


def people(dice, may_share_names):
    """A stranger with the whole name of a student cannot be told by a roster of names."""
    names = list(permutations(NAMES, 2))
    count = dice.randint(6, 14)
    drawn = dice.choices(names, k=count) if may_share_names else dice.sample(names, count)
    ids, numbers = (dice.sample(range(1, dice.choice([20, 400])), count) for _ in range(2))
    users = [f"{first[0]}{last[-2:]}x{at}".lower() for at, (first, last) in enumerate(drawn)]
    return [Person(*name, *rest) for name, *rest in zip(drawn, ids, numbers, users, strict=True)]


def owners(folder, key):
    """For each row of the roster, the users whose files it was given."""
    with ExitStack() as cleanup:
        told = class_options(folder / "roster.csv", key, False, None)
        solutions, class_list, _, _ = named(folder / "class", cleanup, told)
        rows = (each.solutions for each in class_list.students if not each.is_unmatched)
        return [{solutions[name].read_text().split()[-1] for name in own} for own in rows]


@pytest.mark.parametrize("platform", PLATFORMS)
def test_each_row_has_its_own_file_or_none_or_a_key_is_offered_that_works(platform, tmp_path):
    path_of, columns, sure_key = PLATFORMS[platform]
    outcomes = Counter()
    for seed in range(120):
        dice = Random(seed)
        everyone = people(dice, may_share_names=isinstance(sure_key, str))
        enrolled = everyone[dice.randint(0, 3) :]
        handed_in = [p for p in everyone if dice.random() < 0.8 or p in enrolled[-2:]]
        folder = tmp_path / str(seed)
        for p in handed_in:
            path = folder / "class" / path_of(p, dice.randint(1, 12), dice.choice(OWN_FILES))
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(f"print(9)  # {p.user}")
        cells = ({"No": "{at}"} if dice.random() < 0.5 else {}) | columns | {"Quiz": "{mark}"}
        row = ",".join(cells.values())
        lines = [
            row.format(p=p, at=at, mark=dice.randint(0, 10)) for at, p in enumerate(enrolled, 1)
        ]
        (folder / "roster.csv").write_text("\n".join([",".join(cells), *lines]))

        try:
            given = owners(folder, None)
        except ValueError as refusal:
            offers = re.findall(r"(\[[^\]]*\]|'[^']*') would find", str(refusal))
            assert sure_key in map(ast.literal_eval, offers), (seed, refusal)
            given = owners(folder, sure_key)
            outcomes["refused"] += 1
        for p, users in zip(enrolled, given, strict=True):
            assert users <= {p.user}, (seed, p)
            outcomes["found" if users else "lost"] += p in handed_in
    assert outcomes["lost"] <= outcomes["found"] / 50
    assert outcomes["refused"] < 120 or platform in ("github", "sakai")
