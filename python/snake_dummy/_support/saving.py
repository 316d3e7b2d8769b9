"""Writing files whole or not at all."""

import errno
import os
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from snake_dummy._native import Case
from snake_dummy._support.messages import printable

PAGE_SUFFIXES = (".html", ".htm")


def save(path: str | os.PathLike[str], text: str) -> None:
    """Replaces the file if there is one."""
    target = Path(os.fsdecode(path))
    if target.exists() and not target.is_file():  # a device or a pipe has no whole to keep
        target.write_bytes(text.encode())
    else:
        _write({target.resolve() if target.is_symlink() else target: text}, replace=True)


def save_page(path: str | os.PathLike[str], html: str) -> None:
    """Like `save`. Another suffix is refused, as that file may be the user's own work."""
    _, dot, suffix = os.path.basename(os.fsdecode(path)).rpartition(".")
    if dot and dot + suffix.lower() not in PAGE_SUFFIXES:
        name = printable(os.fsdecode(path))
        raise ValueError(f"{name}: this is saved as a web page, so its name must end in .html")
    save(path, html)


def save_new(folder: Path, files: Mapping[str, str]) -> None:
    """All of them or none. It fails rather than overwrite."""
    folder.mkdir(parents=True, exist_ok=True)
    _write({folder / name: text for name, text in files.items()}, replace=False)


def judge_files(name: str, case: Case) -> dict[str, str]:
    """A case and its answer, as the pair of files that judges' tools read."""
    return {f"{name}.in": f"{case}\n", f"{name}.out": f"{case.outcome().time}\n"}


def require_folder(folder: Path) -> None:
    """Raises now what saving in `folder` would raise later. It makes nothing."""
    nearest = next((path for path in [folder, *folder.parents] if os.path.lexists(path)), folder)
    if not nearest.is_dir():
        raise NotADirectoryError(errno.ENOTDIR, "this is a file, not a folder", str(nearest))
    try:
        draft = _draft_beside(nearest / "probe")
        draft.touch()
        draft.unlink()
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(folder)) from None


def _draft_beside(path: Path) -> Path:
    return path.with_name(f".{os.urandom(6).hex()}.part")


def _write(files: Mapping[Path, str], replace: bool) -> None:
    drafts = {path: _draft_beside(path) for path in files}
    made: list[Path] = []
    path = None
    try:
        for path, text in files.items():
            if not replace and os.path.lexists(path):
                raise FileExistsError(errno.EEXIST, "this exists, so nothing was written")
            drafts[path].write_bytes(text.encode(errors="replace"))
        for path, draft in drafts.items():
            if not replace:
                path.touch(exist_ok=False)  # claims the name against another process
                made.append(path)
            elif path.exists():
                draft.chmod(path.stat().st_mode)
            draft.replace(path)
    except BaseException as error:
        for leftover in [*drafts.values(), *made]:
            with suppress(OSError):
                leftover.unlink()
        if isinstance(error, OSError):
            raise OSError(error.errno, error.strerror, str(path)) from None
        raise
