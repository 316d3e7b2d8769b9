"""Reading source files, and building a solution with those beside it that it needs."""

import codecs
import os
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from itertools import product
from pathlib import Path

from snake_dummy._check.languages.language import BESIDE, BuildDir, Code, CompileError
from snake_dummy._check.process.runs import Run
from snake_dummy._check.report.findings import OneFile
from snake_dummy._native import decode

CODING = re.compile(rb"(?:.*\n)??[ \t\f]*#.*?coding[:=][ \t]*([-\w.]+)")


def decoded(code: bytes) -> str:
    """Decodes a source file. If it is not UTF-8, a Python file may declare its encoding."""
    text = decode(code)
    if (declared := CODING.match(code)) and text.encode() != code.removeprefix(codecs.BOM_UTF8):
        with suppress(UnicodeError, LookupError):
            text = code.decode(declared[1].decode())
    return text.replace("\r\n", "\n").replace("\r", "\n")


def neighbours(code: Code) -> Iterator[Code]:
    """The other sources of its language in its folder, and in the packages that it imports."""
    for folder in [Path(code.folder), *code.language.packages(code)] if code.folder else []:
        there = code if folder == Path(code.folder) else code._replace(folder=str(folder), name="")
        paths: list[Path] = []
        with suppress(OSError):
            paths = sorted(folder.iterdir())
        for path in paths:
            if path.suffix.lower()[1:] in code.language.suffixes and _may_use(there, path):
                with suppress(OSError):
                    yield there._replace(text=decoded(path.read_bytes()), name=path.name)


def helpers_folder(build_dir: BuildDir, text: str) -> str:
    """The folder in which the text finds the modules and headers that lie beside the solution.

    A confined one gets copies of just those that it asks for: the original folder may be a home,
    or hold a whole class.
    """
    code = build_dir.code
    if not (code.folder and build_dir.is_confined):
        return code.folder
    top = Path(code.folder)
    users = [(top, text)]
    for folder, user in users:
        for path in _asked_for(code.language.uses(user), {folder, top}):
            if (
                _may_use(code, path)
                and not (copy := build_dir.folder / BESIDE / path.relative_to(top)).exists()
            ):
                with suppress(OSError):
                    content = path.read_bytes()
                    copy.parent.mkdir(parents=True, exist_ok=True)
                    copy.write_bytes(content)
                    users.append((path.parent, decoded(content)))
    return str(build_dir.folder / BESIDE)


def _asked_for(patterns: Iterable[str], folders: set[Path]) -> Iterator[Path]:
    for pattern, folder in product(patterns, folders):
        with suppress(OSError, ValueError, NotImplementedError):  # no file can have that name
            yield from (Path(os.path.normpath(path)) for path in folder.glob(pattern))


def _may_use(code: Code, path: Path) -> bool:
    """Whether it is a file within the solution's folder, and no other solution."""
    top, real = Path(code.folder), Path(os.path.realpath(path))
    with suppress(OSError):
        if path.is_relative_to(top) and real.is_relative_to(top.resolve()) and real.is_file():
            is_a_solution = real in code.others and code.language.is_whole(
                decoded(real.read_bytes())
            )
            return not is_a_solution and path != top / code.name
    return False


def compile_with_neighbours(
    build_dir: BuildDir, compile_with: Callable[[list[str]], Run], missing: str
) -> tuple[Run, list[Code]]:
    """Adds a neighbour only when the compiler says that a name is `missing`, and it has that name.

    A folder often holds many solutions, which must not be built into each other.
    """
    added: list[Code] = []
    files: list[str] = []
    while True:
        try:
            return compile_with(files), added
        except CompileError as error:
            names = {"".join(groups) for groups in re.findall(missing, str(error))}
            users = [build_dir.code, *added]
            helpers = [
                other
                for near in (users if names else ())
                for other in neighbours(near)
                if other not in users
                and names & {*re.findall(r"\w+", other.text)}
                and any(build_dir.code.language.serves(other, user) for user in users)
            ]
            if not helpers:
                raise
        # One at a time, since two students' helpers may define the same name.
        added.append(helpers[0])
        helpers_folder(build_dir, helpers[0].text)
        (build_dir.folder / BESIDE).mkdir(exist_ok=True)
        files.append(build_dir.write(f"{BESIDE}/{helpers[0].name}", helpers[0].text))


def one_file(names: list[str]) -> tuple[OneFile, ...]:
    return (OneFile(", ".join(names)),) if names else ()


def helper_that_raised(build_dir: BuildDir, errors: str) -> tuple[str, int] | None:
    """The file and the line, if the innermost of the solution's own is a helper's.

    `errors` have been tidied, so its own files have no folder before them.
    """
    code = build_dir.code
    frames = re.findall(r'File "([^"\n]+)", line (\d+)', errors)[::-1]  # Python's go inwards
    for file, line in frames or re.findall(r"([^\s(]{1,200}\.\w+):(\d+)", errors):
        if file == code.name or not code.folder:
            return None
        places = (os.path.join(folder, file) for folder in (code.folder, build_dir.folder / BESIDE))
        if not os.path.isabs(file) and any(map(os.path.isfile, places)):
            return file, int(line)
    return None
