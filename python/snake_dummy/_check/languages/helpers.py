"""A source's helpers: the files beside it that it imports, or whose declarations it uses."""

import os
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from snake_dummy._check.languages.building import BESIDE, BuildDir, CompileError
from snake_dummy._check.languages.language import Code, decoded
from snake_dummy._check.process.runs import Run
from snake_dummy._check.report.findings import OneFile


def is_helper(path: Path, helper: Code | None, user: Code) -> bool:
    """Whether the file at `path` is there to be used by `user`. A header has no `helper` code."""
    language = user.language
    is_imported = any(path.is_relative_to(wanted) for wanted in _imported(user, Path(user.folder)))
    if not helper:
        return is_imported
    if helper.language is not language:
        return False
    is_linked = path.parent in _linked_folders(user) and bool(
        helper.links.declared & (user.links.used - user.links.declared)
    )
    return (is_imported or is_linked) and not helper.links.is_a_program


def _imported(code: Code, folder: Path) -> list[Path]:
    return [Path(os.path.normpath(folder / path)) for path in code.links.imported]


def _linked_folders(code: Code) -> list[Path]:
    return [Path(os.path.normpath(Path(code.folder, path))) for path in (".", *code.links.packages)]


def imported_files(code: Code) -> dict[Path, Code]:
    """The files in its folder and below that it imports, at first hand or through others."""
    found: dict[Path, Code] = {}
    users = [code] if code.folder else []
    for user in users:
        wanted = {*_imported(user, Path(user.folder)), *_imported(user, Path(code.folder))}
        own = sorted(path for path in wanted if Path(code.folder) in path.parents)
        for path, helper in _sources(own, code, deep=True):
            if path not in found and _is_within(path, Path(code.folder)):
                found[path] = helper
                users.append(helper)
    return found


def _sources(places: list[Path], code: Code, deep: bool) -> Iterator[tuple[Path, Code]]:
    """Each of the places that is a file, and the sources in each that is a folder. It leaves out
    the solution itself, and the others that are tried with it.
    """
    for place in places:
        with suppress(OSError, ValueError):  # no file can have that name
            within = sorted(place.glob("**/*" if deep else "*"))
            sources = [path for path in within if path.suffix.lower()[1:] in code.language.suffixes]
            for path in [place, *sources]:
                if path != Path(code.folder, code.name) and path.is_file():
                    text = decoded(path.read_bytes())
                    other = replace(code, text=text, name=path.name, folder=str(path.parent))
                    if not (path.resolve() in code.others and other.is_whole):
                        yield path, other


def _is_within(path: Path, folder: Path) -> bool:
    """Whether the path lies in the folder, both by its name and by where a link leads."""
    return path.is_relative_to(folder) and path.resolve().is_relative_to(folder.resolve())


def helpers_folder(build_dir: BuildDir) -> str:
    """The folder in which the solution finds the modules and headers that lie beside it.

    A confined one gets copies of just those that it imports: the original folder may be a home,
    or hold a whole class.
    """
    if not (build_dir.code.folder and build_dir.is_confined):
        return build_dir.code.folder
    _copy_imported(build_dir, build_dir.code)
    return str(build_dir.folder / BESIDE)


def _copy_imported(build_dir: BuildDir, user: Code) -> None:
    for path in imported_files(user):
        with suppress(OSError, ValueError):
            copy = build_dir.folder / BESIDE / path.relative_to(build_dir.code.folder)
            copy.parent.mkdir(parents=True, exist_ok=True)
            copy.write_bytes(path.read_bytes())


def compile_with_helpers(
    build_dir: BuildDir, compile_with: Callable[[list[str]], Run], missing: str
) -> tuple[Run, list[Code]]:
    """Adds a helper only when the compiler says that a name is `missing`, and it has that name.

    A folder often holds many solutions, which must not be built into each other.
    """
    added: list[Code] = []
    files: list[str] = []
    while True:
        try:
            return compile_with(files), added
        except CompileError as error:
            names = {"".join(groups) for groups in re.findall(missing, str(error))}
            # One at a time, since two students' helpers may define the same name.
            if not (helper := next(_helpers_with(names, [build_dir.code, *added]), None)):
                raise
        added.append(helper)
        _copy_imported(build_dir, helper)
        (build_dir.folder / BESIDE).mkdir(exist_ok=True)
        files.append(build_dir.write(f"{BESIDE}/{helper.name}", helper.text))


def _helpers_with(names: set[str], users: list[Code]) -> Iterator[Code]:
    for user in (user for user in users if names and user.folder):
        for path, other in _sources(_linked_folders(user), user, deep=False):
            has_one = other not in users and names & other.links.used
            if has_one and _is_within(path, path.parent) and is_helper(path, other, user):
                yield other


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
