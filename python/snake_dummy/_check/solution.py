"""From a solution, in whatever form it was given, to something that runs."""

import errno
import os
import re
import reprlib
import shutil
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, NamedTuple, TypeAlias

from snake_dummy._check.function import Function
from snake_dummy._check.languages.language import Build, Code
from snake_dummy._check.program import Program
from snake_dummy._check.run.record import Runner
from snake_dummy._check.run.workspace import Workspace
from snake_dummy._check.source import SUFFIXES, Source, decoded
from snake_dummy._messages import printable

Solution: TypeAlias = (
    Callable[..., Any] | Source | str | os.PathLike[str] | Sequence[str | os.PathLike[str]]
)


class ShellLine(NamedTuple):
    line: str


def code_of(solution: Any) -> Code | None:
    """None for a function or a command."""
    if isinstance(solution, Source):
        return Code(solution.text, solution.language, f"solution.{solution.language}")
    if not isinstance(solution, str | os.PathLike):
        return None
    name = os.fsdecode(solution)
    path = Path(name)
    language = SUFFIXES.get(path.suffix.lower()[1:])
    if not os.path.lexists(path) and ("\n" in name or (not language and re.search("[(=;]", name))):
        raise ValueError("solution: this looks like code, not a path: give it as Source(text)")
    if os.path.isdir(path):
        raise IsADirectoryError(errno.EISDIR, "this is a folder: give it to grade", name)
    if not language:
        raise ValueError(
            f"{printable(name)}: a solution's name ends in .{', .'.join(SUFFIXES)}; "
            "give any other program as a command"
        )
    return Code(
        decoded(path.read_bytes()), language, printable(path.name), str(path.absolute().parent)
    )


def prepare(solution: Any, code: Code | None, megabytes: int, workspace: Workspace) -> Runner:
    """`code` is what `code_of` gave for it."""
    if code:
        return Program.built(code, megabytes, workspace)
    if callable(solution):
        return Function(solution)
    if isinstance(solution, ShellLine):
        return Program(Build(solution.line), workspace)
    if not is_command(solution):
        raise TypeError(
            "solution: expected a function, a Source, a source file's path or a list of words, "
            f"not {reprlib.repr(solution)}"
        )
    program, *arguments = map(os.fspath, solution)
    if not (found := shutil.which(program)):
        raise FileNotFoundError(f"solution: there is no program {program!r} to run")
    return Program(Build([found, *arguments]), workspace)


def is_command(solution: Any) -> bool:
    is_words = isinstance(solution, list | tuple) and len(solution) > 0
    return is_words and all(isinstance(word, str | os.PathLike) for word in solution)
