"""What a confined process may read. src/sandbox/ starts it, and holds it to that.

A solution can change nothing but its own folder, and can learn nothing but its own case. Each
language adds what it needs to the few things of the system that are listed here.
"""

import glob
import os
import re
import tempfile
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from snake_dummy._check.process.runs import FOLDER_LIMIT

PACKAGE = Path(__file__).resolve().parents[2]
NEWEST_LANDLOCK = 6  # later versions add nothing that the filter of calls does not deny

# Under the prefix of the system or of a toolchain.
PROGRAMS_AND_LIBRARIES = ("bin", "lib", "lib32", "lib64", "libexec", "include")
SYSTEM = [
    *(
        f"{prefix}/{part}"
        for prefix in ("", "/usr", "/usr/local")
        for part in PROGRAMS_AND_LIBRARIES
    ),
    *("/usr/share", "/nix/store"),
    *("/etc/ld.so.cache", "/etc/localtime"),
    *("/dev/zero", "/dev/random", "/dev/urandom"),
    *("/proc/cpuinfo", "/proc/meminfo", "/proc/stat", "/sys/devices/system/cpu"),
]
SHARED_LIBRARY = re.compile(r"\.so(\.\d\w*)*$")


class Needs(NamedTuple):
    """What a language needs beyond the system. A path that does not exist does no harm."""

    readable: tuple[Path, ...] = ()
    listable: tuple[Path, ...] = ()  # the names in these, even where a part of one is hidden
    hidden: tuple[Path, ...] = ()

    def plus(self, other: "Needs") -> "Needs":
        return Needs(*(ours + theirs for ours, theirs in zip(self, other, strict=True)))


class Confinement(NamedTuple):
    readable: list[str]
    listable: list[str]
    file_size: int
    newest_landlock: int

    def can_read(self, path: str) -> bool:
        """Whether it can read that, or something within it."""
        real = os.path.realpath(path)
        return any(_is_within(real, each) or _is_within(each, real) for each in self.readable)


class Sandbox:
    """What solutions may read. `private` paths stay unreadable, even among the system's."""

    def __init__(self, private: Iterable[Path] = ()) -> None:
        self._hidden = _real([PACKAGE, os.path.expanduser("~"), tempfile.gettempdir(), *private])
        self._system = _real(SYSTEM)
        self._system |= _libraries_outside(self._system)

    def confinement(self, needs: Needs) -> Confinement:
        hidden = self._hidden | _real(needs.hidden)
        roots = self._system | _real(needs.readable)
        readable = [path for root in roots for path in _all_but(root, hidden)]
        listable = list(_real(needs.listable) - hidden)
        return Confinement(readable, listable, FOLDER_LIMIT + 1, NEWEST_LANDLOCK)


def toolchain_of(program: str) -> Needs:
    """What lies in the prefix of `prefix/bin/program`, but not whatever else a user keeps there."""
    real = Path(program).resolve()
    prefix = real.parent.parent
    if real.parent.name != "bin" or prefix == Path.home().resolve():
        return Needs((real,))
    parts = (prefix / part for part in PROGRAMS_AND_LIBRARIES)
    return Needs((*parts, *prefix.glob("*-linux-gnu")))  # conda's compilers have a folder so named


def matching(pattern: str) -> tuple[Path, ...]:
    return tuple(map(Path, glob.glob(pattern)))


def _libraries_outside(system: set[str]) -> set[str]:
    """The shared libraries on LD_LIBRARY_PATH. Anything else in those folders may be private."""
    folders = filter(os.path.isabs, os.environ.get("LD_LIBRARY_PATH", "").split(os.pathsep))
    files = (path for folder in folders for path in Path(folder).glob("*.so*"))
    libraries = _real(
        path for path in files if SHARED_LIBRARY.search(path.name) and os.path.isfile(path)
    )
    return {path for path in libraries if not any(_is_within(path, root) for root in system)}


def _all_but(path: str, hidden: set[str]) -> Iterator[str]:
    """Landlock can only allow. So round what is hidden, it allows all that stands beside it."""
    if path in hidden:
        return
    if not (within := {each for each in hidden if _is_within(each, path)}):
        yield path
        return
    try:
        # A link may lead anywhere. What it leads to is allowed or not by its own path.
        parts = [entry.path for entry in os.scandir(path) if not entry.is_symlink()]
    except OSError:
        return
    for part in parts:
        yield from _all_but(part, within)


def _real(paths: Iterable[str | Path]) -> set[str]:
    return {os.path.realpath(path) for path in paths if os.path.exists(path)}


def _is_within(path: str, folder: str) -> bool:
    return path == folder or path.startswith(folder.rstrip("/") + "/")
