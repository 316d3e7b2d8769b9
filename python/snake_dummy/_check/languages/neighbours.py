"""Reading source files, and building a solution with those beside it that it needs."""

import codecs
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path

from snake_dummy._check.findings import OneFile
from snake_dummy._check.languages.language import BuildDir, Code, CompileError
from snake_dummy._check.run.runs import Run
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
    """The other sources of its language in its folder."""
    paths: list[Path] = []
    with suppress(OSError):
        paths = sorted(Path(code.folder).iterdir()) if code.folder else []
    for path in paths:
        if path.suffix.lower()[1:] in code.language.suffixes and path.name != code.name:
            with suppress(OSError):
                yield code._replace(text=decoded(path.read_bytes()), name=path.name)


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
                for other in (neighbours(build_dir.code) if names else ())
                if other not in added
                and names & {*re.findall(r"\w+", other.text)}
                and any(build_dir.code.language.serves(other, user) for user in users)
            ]
            if not helpers:
                raise
        # One at a time, since two students' helpers may define the same name.
        added.append(helpers[0])
        (build_dir.folder / "beside").mkdir(exist_ok=True)
        files.append(build_dir.write(f"beside/{helpers[0].name}", helpers[0].text))


def one_file(names: list[str]) -> tuple[OneFile, ...]:
    return (OneFile(", ".join(names)),) if names else ()
