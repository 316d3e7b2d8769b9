"""Which files are there only to be used by others."""

import os
import re
from collections.abc import Callable
from pathlib import Path

from snake_dummy._check.grading.classroom.listing import Entry
from snake_dummy._check.languages.helpers import is_helper

# What build and test tools look for. Many also call their one solution test.py.
PROJECT_FILE = re.compile(
    r"(?i)(?:.*/)?(?:(?:setup|conftest|noxfile|__init__|build|tests?|test_[^/]*"
    r"|[^/]*[_.](?:test|spec|config))\.\w+|(?-i:\w*Tests?)\.(?:java|kt)|(?:tests?|__tests__)/.*)"
)


def is_of_the_project(path: str) -> bool:
    """Whether this is a repository's own code, such as `setup.py` or a test."""
    return bool(PROJECT_FILE.fullmatch(path))


def users_of_helpers(
    files: list[Entry], called: Callable[[str], str] = str
) -> dict[Entry, list[Entry]]:
    """Each helper with the files that use it. `called` gives the name by which a file is used."""
    code = [entry for entry in files if entry.code]
    users = {entry: [user for user in code if _serves(entry, user, called)] for entry in files}
    return {helper: found for helper, found in users.items() if found}


def less_helpers(entries: list[Entry], called: Callable[[str], str] = str) -> list[Entry]:
    helpers = users_of_helpers(entries, called)
    return [entry for entry in entries if entry not in helpers]


def _serves(helper: Entry, user: Entry, called: Callable[[str], str]) -> bool:
    if helper is user or helper.problem or helper.is_folder or not user.code:
        return False
    path = Path(os.path.abspath(helper.on_disk)).with_name(called(helper.on_disk.name))
    return is_helper(path, helper.code, user.code)
