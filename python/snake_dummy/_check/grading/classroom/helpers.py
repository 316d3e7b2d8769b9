"""Which files are there only to be used by others."""

import re
from collections.abc import Callable
from pathlib import Path

from snake_dummy._check.grading.classroom.listing import Entry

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
    if helper is user or helper.problem or not user.code:
        return False
    name = called(helper.on_disk.name)
    if not helper.code:  # a header, in this folder or in one below it
        return helper.suffix in (".h", ".hpp") and bool(
            re.search(rf'["/]{re.escape(name)}"', user.code.text)
        )
    language = user.code.language
    if helper.code.language is not language:
        return False
    its_folder, users_folder = Path(helper.code.folder), Path(user.code.folder)
    if its_folder != users_folder and its_folder not in language.packages(user.code):
        if helper.suffix != ".py" or not its_folder.is_relative_to(users_folder):
            return False
        name = its_folder.relative_to(users_folder).parts[0]  # it is imported with its package
    return language.serves(helper.code._replace(name=name), user.code)
