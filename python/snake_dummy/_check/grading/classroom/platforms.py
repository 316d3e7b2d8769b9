"""The prefixes that learning platforms put before the names of a student's files."""

import re
from collections import defaultdict
from typing import NamedTuple

from snake_dummy._check.grading.classroom.helpers import less_helpers
from snake_dummy._check.grading.classroom.listing import Entry

_LATE = r"(?P<late>(?i:late)_)?"
_CANVAS_FILE = r"(?:\d+_(?P<own>.+)|(?:text|link)\.html)"
# In the order in which they are tried, since Canvas's own fits some of the others too.
PATTERNS = [
    ("moodle", r"(?i)(?P<name>.+?)(?:_(?P<id>\d+))?_assignsubmission_[a-z]+_?(?P<own>.*)"),
    ("blackboard", r"(?i).+?_(?P<name>.+)_attempt_[\d-]{19}(?:_(?P<own>.+)|\.txt)"),
    ("d2l", r"(?P<id>\d+)-\d+ - (?P<name>.+?) - (?:(?! - ).)*\d{4}.*?(?: - (?P<own>.+))?"),
    ("canvas", rf"{_LATE}(?P<name>anon_[^_]+)_{_CANVAS_FILE}"),
    # Canvas writes no capital in a name, and no zero before an id.
    ("canvas", rf"(?P<name>[^A-Z]+?)_{_LATE}(?P<id>0|[1-9]\d*)_{_CANVAS_FILE}"),
]
# Canvas makes main-1.py of main.py, and a browser main (1).py.
HANDED_IN_AGAIN = re.compile(r"(?:-\d{1,2}| ?\(\d+\))+(?=\.\w+$)")


class Prefix(NamedTuple):
    platform: str
    name: str
    id: str


class Prefixed(NamedTuple):
    prefix: Prefix
    own_name: str
    is_late: bool | None  # None where the platform does not say


def prefixed(name: str) -> Prefixed | None:
    for platform, pattern in PATTERNS:
        if found := re.fullmatch(pattern, name):
            parts = found.groupdict()
            return Prefixed(
                Prefix(platform, parts["name"], parts.get("id") or ""),
                HANDED_IN_AGAIN.sub("", parts["own"] or name),
                bool(parts["late"]) if "late" in parts else None,
            )
    return None


def own_name(name: str) -> str:
    return found.own_name if (found := prefixed(name)) else name


def students_prefixes(everything: Entry) -> dict[Entry, Prefixed]:
    """The entries with a prefix that tells a student apart.

    `cs101_2_20260001_kim.py` has the form of Canvas's too. A name that all such files share, before
    more than one piece of work, is a course's.
    """
    found = {entry: named for entry in everything.walk() if (named := prefixed(entry.name))}
    like_canvas: dict[Prefix, list[Entry]] = defaultdict(list)
    for entry, (prefix, _, _) in found.items():
        if prefix.platform == "canvas" and prefix.id:
            like_canvas[prefix].append(entry)
    if len({prefix.name for prefix in like_canvas}) == 1 and any(
        len(less_helpers(entries, own_name)) > 1 for entries in like_canvas.values()
    ):
        return {entry: named for entry, named in found.items() if named.prefix not in like_canvas}
    return found
