"""Unpacking zips, as learning platforms hand them out, into a folder of ours."""

import re
import shutil
import stat
import tempfile
import unicodedata
import zipfile
import zlib
from contextlib import ExitStack
from itertools import count
from pathlib import Path

from snake_dummy._messages import passed_over, printable
from snake_dummy._native import decode

MOST_BYTES, MOST_FILES, MOST_DEPTH = 10**9, 100_000, 3
UTF8_FLAG = 0x800
CP437 = set(bytes(range(256)).decode("cp437"))
# What zipfile raises for a file that is damaged, has a password or uses a method that it lacks.
UNREADABLE = (zipfile.BadZipFile, RuntimeError, EOFError, zlib.error, UnicodeError)


class Unpacker:
    """The limits hold for all that one of these unpacks. `cleanup` removes it again."""

    def __init__(self, cleanup: ExitStack) -> None:
        self._cleanup, self._bytes, self._files = cleanup, 0, 0

    def unpacked(self, path: Path, shown: str, depth: int) -> Path:
        """The folder. `depth` is 1 for a zip that lies in no other."""
        if depth > MOST_DEPTH:
            raise ValueError(
                f"{printable(shown)}: this lies more than three zips deep: unpack it first"
            )
        with zipfile.ZipFile(path) as archive:
            members = archive.infolist()
            # zipfile never gives more of a file than the size that is declared for it.
            self._bytes += sum(member.file_size for member in members)
            self._files += len(members)
            if self._bytes > MOST_BYTES or self._files > MOST_FILES:
                raise ValueError(
                    f"{printable(shown)}: unpacked, this would pass the limit of 1 GB or of "
                    "100,000 files: leave out what is not source code"
                )
            folder = Path(
                self._cleanup.enter_context(
                    tempfile.TemporaryDirectory(prefix="snake-dummy-", ignore_cleanup_errors=True)
                )
            )
            for member, name in zip(members, _names_of(members), strict=True):
                try:
                    _unpack(archive, member, name, folder)
                except (*UNREADABLE, FileExistsError, NotADirectoryError) as error:
                    passed_over(f"{shown}/{name}", f": {printable(str(error))}")
        return folder


def _names_of(members: list[zipfile.ZipInfo]) -> list[str]:
    """Windows writes names in its own code page, which zipfile takes for the American one."""
    undeclared = {
        member.filename: member.filename.encode("cp437")
        for member in members
        if not member.flag_bits & UTF8_FLAG and set(member.filename) <= CP437
    }
    sample = b"".join(name + b"\n" for name in undeclared.values())
    # The names are decoded as one text, so that they have one encoding.
    decoded = decode(b"\0".join(undeclared.values()), sample).split("\0")
    names = dict(zip(undeclared, decoded, strict=False))
    found = (
        names.get(member.filename, member.filename)
        if not member.flag_bits & UTF8_FLAG
        else member.filename
        for member in members
    )
    return [unicodedata.normalize("NFC", name).replace("\\", "/") for name in found]


def _unpack(archive: zipfile.ZipFile, member: zipfile.ZipInfo, name: str, folder: Path) -> None:
    if stat.S_ISLNK(member.external_attr >> 16):
        raise RuntimeError("it is a link")
    # With no "..", no root and no drive left in it, a name cannot lead out of the folder.
    parts = [
        re.sub(r'[\x00-\x1f:*?"<>|]', "_", part) for part in name.split("/") if part.strip(". ")
    ]
    target = folder.joinpath(*(_within_200_bytes(part) for part in parts))
    if name.endswith("/") or not parts:
        target.mkdir(parents=True, exist_ok=True)
        return
    target.parent.mkdir(parents=True, exist_ok=True)
    names = (target.with_stem(f"{target.stem} ({n})") if n > 1 else target for n in count(1))
    free = next(path for path in names if not path.exists())
    try:
        with archive.open(member) as source, open(free, "xb") as file:
            shutil.copyfileobj(source, file)
    except UNREADABLE:
        free.unlink(missing_ok=True)  # half a solution must not be graded
        raise


def _within_200_bytes(part: str) -> str:
    """Its end, which has the suffix. A long Korean name is too long for Linux."""
    return part.encode()[-200:].decode(errors="ignore")
