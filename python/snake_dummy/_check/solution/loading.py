"""From a solution, in whatever form it was given, to a Subject."""

import errno
import os
import re
import reprlib
import shutil
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, NamedTuple, TypeAlias

from snake_dummy._check import languages
from snake_dummy._check.languages.building import Build, CannotRun
from snake_dummy._check.languages.language import Code
from snake_dummy._check.process.runs import Limits
from snake_dummy._check.process.scheduler import Scheduler
from snake_dummy._check.process.workspace import Workspace
from snake_dummy._check.solution.files import may_be_a_solution, read_code
from snake_dummy._check.solution.function import Function
from snake_dummy._check.solution.program import Program
from snake_dummy._check.solution.source import Source
from snake_dummy._check.solution.subject import Subject
from snake_dummy._support.messages import printable

Solution: TypeAlias = (
    Callable[..., Any] | Source | str | os.PathLike[str] | Sequence[str | os.PathLike[str]]
)


class ShellLine(NamedTuple):
    line: str


def code_of(solution: Any) -> Code | None:
    """Reads a file or a Source. A function or a command gives None."""
    if isinstance(solution, CannotRun):  # found so while a folder was searched
        raise solution
    if isinstance(solution, Code):  # a notebook's cell
        return solution
    if isinstance(solution, Source):
        if not (language := languages.called(solution.language)):
            raise CannotRun(ValueError, "other_language", tag=printable(solution.language[:30]))
        return Code(
            solution.text, language, f"solution.{solution.language}", is_unsaid=solution._is_unsaid
        )
    if not isinstance(solution, str | os.PathLike):
        return None
    name = os.fsdecode(solution)
    if not os.path.lexists(name) and (
        "\n" in name or (re.search("[(=;]", name) and not may_be_a_solution(Path(name)))
    ):
        raise CannotRun(ValueError, "code_as_path")
    if os.path.isdir(name):
        error = IsADirectoryError(errno.EISDIR, "this is a folder: give it to grade", name)
        raise CannotRun(error, "folder", name=printable(name))
    if name.lower().endswith(".zip") and os.path.exists(name):
        raise CannotRun(ValueError, "zip", name=printable(name))
    return read_code(Path(name))


def subject_of(
    solution: Any, limits: Limits, scheduler: Scheduler, workspace: Workspace
) -> Subject:
    """Makes a Subject of a function, a command, or what `code_of` gave."""
    if isinstance(solution, Code):
        return Program.built(solution, limits, scheduler, workspace)
    if callable(solution):
        return Function(solution, limits, scheduler)
    argv = solution.line if isinstance(solution, ShellLine) else _command(solution)
    return Program(Build(argv), None, limits, scheduler, workspace)


def _command(solution: Any) -> list[str]:
    is_words = isinstance(solution, list | tuple) and len(solution) > 0
    if not (is_words and all(isinstance(word, str | os.PathLike) for word in solution)):
        raise CannotRun(TypeError, "no_solution_type", given=reprlib.repr(solution))
    program, *arguments = map(os.fspath, solution)
    if not (found := shutil.which(program)):
        raise CannotRun(FileNotFoundError, "no_program", name=printable(program))
    return [found, *arguments]
