"""The code in a file: a source, a notebook, or a text file that holds a program."""

import os
from pathlib import Path

from snake_dummy._check import languages
from snake_dummy._check.languages.building import CannotRun
from snake_dummy._check.languages.language import Code, as_stored, decoded
from snake_dummy._check.solution.notebook import notebook_code
from snake_dummy._support.messages import printable

LARGEST_TEXT = 1 << 20  # bytes. A larger .txt is data, and is not searched for a program


def may_be_a_solution(path: Path) -> bool:
    """Whether a file of this name could hold a solution."""
    return bool(languages.with_suffix(path.suffix)) or path.suffix.lower() in (".ipynb", ".txt")


def read_code(path: Path) -> Code:
    name = printable(path.name)
    suffix = path.suffix.lower()
    language = languages.with_suffix(Path(path.stem).suffix if suffix == ".txt" else suffix)
    not_code = CannotRun(
        ValueError, "suffix", name=printable(str(path)), suffixes=languages.suffixes()
    )
    if not may_be_a_solution(path):
        raise not_code
    try:
        if suffix == ".txt" and not language and path.stat().st_size > LARGEST_TEXT:
            raise not_code
        content = path.read_bytes()
    except OSError as error:
        why = "missing" if isinstance(error, FileNotFoundError) else "unreadable"
        raise CannotRun(error, why, name=printable(str(path)), said=error.strerror) from None
    text, folder = decoded(content), os.path.dirname(os.path.abspath(path))
    if suffix == ".ipynb":
        return Code(*notebook_code(text, name), name, folder)
    if not (found := language or languages.plainly(text)):
        raise not_code
    return Code(text, found, name, folder, is_unsaid=not language, stored=as_stored(content))
