"""The prefixes that learning platforms put before the names of a student's files."""

import re
from collections import defaultdict
from typing import NamedTuple

from snake_dummy._check.classroom.helpers import less_helpers
from snake_dummy._check.classroom.listing import Entry

# In the order in which they are tried, since Canvas's own fits some of the others too.
PATTERNS = [
    ("moodle", r"(?P<name>.+?)(?:_(?P<id>\d+))?_assignsubmission_[a-z]+_?(?P<own>.*)"),
    ("blackboard", r".+?_(?P<name>.+)_attempt_[\d-]{19}(?:_(?P<own>.+)|\.txt)"),
    ("canvas", r"(?:LATE_)?(?P<name>anon_[^_]+)_(?:\d+_(?P<own>.+)|(?:text|link)\.html)"),
    ("canvas", r"(?P<name>.+?)_(?:LATE_)?(?P<id>\d+)_(?:\d+_(?P<own>.+)|(?:text|link)\.html)"),
]
# Canvas makes main-1.py of main.py, and a browser main (1).py.
HANDED_IN_AGAIN = re.compile(r"(?:-\d{1,2}| ?\(\d+\))+(?=\.\w+$)")
MANY_PROGRAMS = 3


class Prefix(NamedTuple):
    platform: str
    name: str
    id: str


class Prefixed(NamedTuple):
    prefix: Prefix
    own_name: str


def prefixed(name: str) -> Prefixed | None:
    for platform, pattern in PATTERNS:
        if found := re.fullmatch(pattern, name, re.IGNORECASE):
            prefix = Prefix(platform, found["name"], found.groupdict().get("id") or "")
            return Prefixed(prefix, HANDED_IN_AGAIN.sub("", found["own"] or name))
    return None


def own_name(name: str) -> str:
    return found.own_name if (found := prefixed(name)) else name


def students_prefixes(everything: Entry) -> dict[Entry, Prefix]:
    """The entries with a prefix that tells a student apart.

    `CS101_2_20260001_kim.py` has the form of Canvas's too, and there the prefix is a course's.
    """
    found = {entry: named.prefix for entry in everything.walk() if (named := prefixed(entry.name))}
    by_name: dict[str, list[Entry]] = defaultdict(list)
    for entry, prefix in found.items():
        if prefix.platform == "canvas" and prefix.id:
            by_name[prefix.name.casefold()].append(entry)
    works = {name: less_helpers(entries, own_name) for name, entries in by_name.items()}
    programs = {name: sum(entry.holds_code for entry in some) for name, some in works.items()}
    total = sum(programs.values())
    for name, entries in by_name.items():
        is_everyones = len(entries) == len(found) and len(works[name]) > 1
        if is_everyones or programs[name] >= max(MANY_PROGRAMS, total / 3):
            for entry in entries:
                del found[entry]
    return found
