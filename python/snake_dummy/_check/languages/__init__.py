"""The languages. Each module here that has a list `LANGUAGES` adds them."""

import importlib
import pkgutil
import re
from functools import cache

from snake_dummy._check.languages.language import Language


@cache
def languages() -> list[Language]:
    """Python comes first, as the commonest."""
    names = (f"{__name__}.{module.name}" for module in pkgutil.iter_modules(__path__))
    modules = map(importlib.import_module, names)
    found = [language for module in modules for language in getattr(module, "LANGUAGES", [])]
    return sorted(found, key=lambda language: (language.suffixes != ("py",), language.suffixes))


def suffixes() -> str:
    """Every suffix of a known language, joined for a message."""
    return ", ".join(f".{suffix}" for language in languages() for suffix in language.suffixes)


def with_suffix(suffix: str) -> Language | None:
    return next((found for found in languages() if suffix.lower()[1:] in found.suffixes), None)


def called(name: str) -> Language | None:
    """The language of this name, in a form such as `.PY`, `python3` and `c++17`."""
    name = name.strip().lower().removeprefix(".").rstrip("0123456789. ")
    return next((found for found in languages() if name in (*found.suffixes, *found.names)), None)


def plainly(text: str) -> Language | None:
    """The language of a text that begins as code does, and is a whole solution."""
    for language in languages():
        begins = re.compile(language.begins)
        if begins.search(text):  # which spares most parsing
            syntax = language.read(text)
            first = syntax.root.children[:1]
            if first and begins.match(text, first[0].start) and language.is_whole(syntax):
                return language
    return None
