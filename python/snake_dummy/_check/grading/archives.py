"""Unpacking zips, as learning platforms hand them out, into a folder of ours."""

import errno
import lzma
import re
import shutil
import stat
import struct
import tempfile
import unicodedata
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import ExitStack
from itertools import count
from pathlib import Path, PurePosixPath

from snake_dummy._check.languages.building import CannotRun
from snake_dummy._native import decode
from snake_dummy._support.messages import printable

MOST_BYTES = 10**9
MOST_FILES = 100_000
MOST_DEPTH = 3
# With these, any path in a zip fits the 4,096 bytes that a system allows.
MOST_FOLDERS = 30
NAME_BYTES = 100
LOCKED_FLAG = 0x1
UTF8_FLAG = 0x800
UNICODE_PATH_FIELD = 0x7075
# What zipfile and its decompressors raise for bytes that make no sense.
DAMAGE = (zipfile.BadZipFile, EOFError, zlib.error, lzma.LZMAError, OSError, ValueError)
FULL_DISK = (errno.ENOSPC, errno.EDQUOT)


class Unpacker:
    """The limits hold for all that one of these unpacks. `cleanup` removes it again.

    On disk a name is short and harmless. The names as they were handed in are kept here.
    """

    def __init__(self, cleanup: ExitStack) -> None:
        self._cleanup = cleanup
        self._bytes = 0
        self._files = 0
        self._names: dict[Path, dict[Path, str]] = {}  # of what lies in each folder
        self._folders: dict[tuple[Path, str], Path] = {}  # by their parent and their name
        self._problems: dict[Path, CannotRun] = {}

    def new_folder(self) -> Path:
        """An empty folder, which `cleanup` removes."""
        folder = tempfile.TemporaryDirectory(prefix="snake-dummy-", ignore_cleanup_errors=True)
        return Path(self._cleanup.enter_context(folder))

    def names_in(self, folder: Path) -> dict[Path, str]:
        """Gives the names in an unpacked folder, even of what could not be written."""
        return self._names.get(folder, {})

    def problem_with(self, path: Path) -> CannotRun | None:
        return self._problems.get(path)

    def unpacked(self, path: Path, shown: str, depth: int) -> Path:
        """The folder. `depth` is 1 for a zip that lies in no other.

        It raises CannotRun for what concerns this zip alone, and ValueError past a limit.
        """
        name = printable(shown.rpartition("/")[2])
        if depth > MOST_DEPTH:
            raise CannotRun(ValueError, "too_deep", name=name)
        try:
            archive = zipfile.ZipFile(path)
        except PermissionError:
            raise
        except (*DAMAGE, NotImplementedError):
            raise CannotRun(ValueError, "no_zip", name=name) from None
        with archive:
            members = archive.infolist()
            self._count(members, shown)
            root = self.new_folder()
            for member, member_name in zip(members, _names_of(members), strict=True):
                self._unpack(archive, member, member_name, root)
        return root

    def _count(self, members: list[zipfile.ZipInfo], shown: str) -> None:
        # zipfile never gives more of a file than the size that is declared for it.
        self._bytes += sum(member.file_size for member in members)
        self._files += len(members)
        if self._bytes > MOST_BYTES or self._files > MOST_FILES:
            raise ValueError(
                f"{printable(shown)}: unpacked, this would pass the limit of 1 GB or of "
                "100,000 files: leave out what is not source code"
            )

    def _unpack(
        self, archive: zipfile.ZipFile, member: zipfile.ZipInfo, name: str, root: Path
    ) -> None:
        # With no "..", no root and no drive left in it, a name cannot lead out of the folder.
        parts = [part for part in name.split("/") if part.strip(". ")]
        if name.endswith("/") or not parts:
            self._made_folder(root, parts[:MOST_FOLDERS])
            return
        target = self.free_path(root, parts)
        if why := _extract(archive, member, target):
            self._problems[target] = CannotRun(ValueError, why, name=printable(parts[-1]))

    def free_path(self, root: Path, parts: list[str]) -> Path:
        """A harmless place for a file of that path within one of our folders."""
        *folders, file = [*parts[:MOST_FOLDERS], *filter(None, ["/".join(parts[MOST_FOLDERS:])])]
        return self._free_path(self._made_folder(root, folders), file)

    def _made_folder(self, folder: Path, parts: list[str]) -> Path:
        for part in parts:
            if (folder, part) not in self._folders:
                self._folders[folder, part] = self._free_path(folder, part)
                self._folders[folder, part].mkdir()
            folder = self._folders[folder, part]
        return folder

    def _free_path(self, folder: Path, name: str) -> Path:
        # Its end is kept, which has the suffix.
        short = name.encode(errors="replace")[-NAME_BYTES:].decode(errors="ignore")
        short = short if short.strip(". ") else "_"
        harmless = re.sub(r'[\x00-\x1f:*?"<>|/\\]', "_", short)
        taken = self._names.setdefault(folder, {})
        paths = (folder / each for each in numbered(harmless))
        free = next(path for path in paths if path not in taken and not path.exists())
        taken[free] = name
        return free


def numbered(name: str) -> Iterator[str]:
    """Gives "a.py", "a (2).py" and so on, of which to take the first that is free."""
    path = PurePosixPath(name)
    yield name
    yield from (f"{path.stem} ({number}){path.suffix}" for number in count(2))


def _names_of(members: list[zipfile.ZipInfo]) -> list[str]:
    """Windows writes names in its own code page, which zipfile takes for the American one."""
    names = {member: _declared_name(member) for member in members}
    undeclared = [member for member in members if names[member] is None]
    # The names are decoded as one text, so that they have one encoding.
    decoded = decode(b"\0".join(_as_stored(member).partition(b"\0")[0] for member in undeclared))
    names |= dict(zip(undeclared, decoded.split("\0"), strict=False))
    # macOS stores Korean in pieces, and code looks for a neighbour by its whole name.
    return [unicodedata.normalize("NFC", name or "").replace("\\", "/") for name in names.values()]


def _as_stored(member: zipfile.ZipInfo) -> bytes:
    return member.orig_filename.encode("cp437")


def _declared_name(member: zipfile.ZipInfo) -> str | None:
    """Its name if the zip has it in Unicode: marked so, or in a field of its own."""
    if member.flag_bits & UTF8_FLAG:
        return member.filename
    extra = member.extra
    while len(extra) >= 4:
        kind, size = struct.unpack_from("<HH", extra)
        field, extra = extra[4 : 4 + size], extra[4 + size :]
        # It holds only while the name is the one that it was made for.
        made_for = struct.pack("<BI", 1, zlib.crc32(_as_stored(member)))
        if kind == UNICODE_PATH_FIELD and field.startswith(made_for):
            return field.removeprefix(made_for).decode(errors="replace")
    return None


def _extract(archive: zipfile.ZipFile, member: zipfile.ZipInfo, target: Path) -> str | None:
    """Writes the file, or gives the key of the reason why that cannot be done."""
    if stat.S_ISLNK(member.external_attr >> 16):
        return "no_file"
    if member.flag_bits & LOCKED_FLAG:
        return "locked"
    try:
        with archive.open(member) as source, open(target, "xb") as file:
            shutil.copyfileobj(source, file)
    except NotImplementedError:
        return "compression"
    except DAMAGE as error:
        if isinstance(error, OSError) and error.errno in FULL_DISK:
            raise
        target.unlink(missing_ok=True)  # half a solution must not be graded
        return "damaged"
    return None
