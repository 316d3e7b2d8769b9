"""The code in a file: a source, a notebook, or a text file that holds a program."""

import json
import os
import re
from pathlib import Path

from snake_dummy._check import languages
from snake_dummy._check.languages.building import CannotRun
from snake_dummy._check.languages.language import Code, decoded
from snake_dummy._check.languages.python import PYTHON, compiles
from snake_dummy._support.messages import printable

LARGEST_TEXT = 1 << 20  # bytes. A larger .txt is data, and is not searched for a program
CELL_OF_PYTHON = re.compile(
    r"%%(?:time|capture|(?:write)?file .*\.py|check(?:\s+(?:py\w*|-.*))?\s*$)"
)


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
        text = decoded(path.read_bytes())
    except OSError as error:
        why = "missing" if isinstance(error, FileNotFoundError) else "unreadable"
        raise CannotRun(error, why, name=printable(str(path)), said=error.strerror) from None
    if suffix == ".ipynb":
        text = _notebook_code(text, name)
        language = PYTHON
    if not (found := language or languages.plainly(text)):
        raise not_code
    return Code(text, found, name, os.path.dirname(os.path.abspath(path)), is_unsaid=not language)


def _notebook_code(text: str, name: str) -> str:
    try:
        cells = [
            "".join(cell["source"])
            for cell in json.loads(text)["cells"]
            if cell["cell_type"] == "code"
        ]
    except (ValueError, LookupError, TypeError, RecursionError):
        raise CannotRun(ValueError, "notebook", name=name) from None
    return "".join(f"{_without_magics(cell).rstrip()}\n" for cell in cells)


def _without_magics(cell: str) -> str:
    if compiles(cell):
        return cell  # so a line that begins with % continues an expression
    if cell.lstrip().startswith("%%"):
        magic, _, body = cell.lstrip().partition("\n")
        return _without_magics(body) if CELL_OF_PYTHON.match(magic) else ""
    cell = re.sub(r"(?m)^(\s*)%time\s+", r"\1", cell)
    return re.sub(r"(?m)^([ \t]*)[%!][A-Za-z./].*", r"\1pass", cell)
