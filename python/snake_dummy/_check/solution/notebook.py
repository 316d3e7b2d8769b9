"""The solution in a notebook, apart from what its author did to try it."""

import json
import re

from snake_dummy._check import languages
from snake_dummy._check.languages.building import CannotRun
from snake_dummy._check.languages.edits import applied, joined, removed
from snake_dummy._check.languages.language import Language
from snake_dummy._check.languages.python import PYTHON, compiles, imported, mentioned
from snake_dummy._check.languages.syntax import Node

CELL_OF_PYTHON = re.compile(r"%%(?:time|capture|(?:write)?file .*\.py)")
CHECKED_CELL = re.compile(r"(?s)\s*%%check\b([^\n]*)\n(.*)")


def notebook_code(text: str, name: str) -> tuple[str, Language]:
    """Gives its last `%%check` cell, or else the Python of all its cells."""
    try:
        cells = [
            "".join(cell["source"])
            for cell in json.loads(text)["cells"]
            if cell["cell_type"] == "code"
        ]
    except (ValueError, LookupError, TypeError, RecursionError):
        raise CannotRun(ValueError, "notebook", name=name) from None
    if checked := [found for cell in cells if (found := CHECKED_CELL.match(cell))]:
        options, code = checked[-1].groups()
        return code, next(filter(None, map(languages.called, options.split())), PYTHON)
    python = "".join(f"{_without_magics(cell).rstrip()}\n" for cell in cells)
    return _without_this_package(python), PYTHON


def _without_magics(cell: str) -> str:
    if compiles(cell):
        return cell  # so a line that begins with % continues an expression
    if cell.lstrip().startswith("%%"):
        magic, _, body = cell.lstrip().partition("\n")
        return _without_magics(body) if CELL_OF_PYTHON.match(magic) else ""
    cell = re.sub(r"(?m)^(\s*)%time\s+", r"\1", cell)
    return re.sub(r"(?m)^([ \t]*)[%!][A-Za-z./].*", r"\1pass", cell)


def _without_this_package(text: str) -> str:
    """Leaves out the statements at the top that call it, or that use what such a call gave.

    Its import stays if a function still needs it, since that could have it answer.
    """
    statements = PYTHON.read(text).root.children
    imports = [
        line for line in statements if line.role == "import" and imported(line) == {"snake_dummy"}
    ]
    modules = {
        name.find("name")[-1].text
        for line in imports
        for name in line.children
        if name.field == "name"
    }
    ours = set(modules)
    going: list[Node] = []
    for statement in statements:
        if statement.find("function", "class", "import"):
            continue
        targets = [each.children[0] for each in statement.find("assignment")]
        used = (n for n in statement.find("name") if not any(target.holds(n) for target in targets))
        if ours & mentioned(*used):
            going.append(statement)
            ours |= mentioned(*targets)
        else:
            ours -= mentioned(*targets)
    kept = [statement for statement in statements if statement not in going + imports]
    going += [] if modules & mentioned(*kept) else imports
    return applied(joined(map(removed, going)), text)
