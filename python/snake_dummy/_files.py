"""Cases from files, folders and open files."""

from __future__ import annotations

import os

from snake_dummy._native import Case, CaseError, Reader

TYPE_CHECKING = False  # importing `typing` would slow the command's start
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import IO, Any

CHUNK = 256 * 1024


def read_cases(source: str | os.PathLike[str] | IO[Any]) -> Iterator[Case]:
    """Yield the cases of a file, a folder or an open file, reading only as far as is needed.

    Text, JSON and JSON Lines are told apart by their content. A folder gives its *.in files in
    natural order or, if it has none, its *.txt, *.json and *.jsonl. What cannot be read without
    guessing raises CaseError, with the file, the line and the likely cause.
    """
    if isinstance(source, str | os.PathLike):
        return _read_paths(case_files(os.fsdecode(source)))
    if not hasattr(source, "read"):
        raise TypeError(
            f"source: expected a path or an open file, not {type(source).__name__}; "
            "for text in memory, use Case.parse or io.BytesIO"
        )
    return _read_file(source)


def case_files(path: str) -> list[str]:
    """The file itself, or a folder's case files."""
    if not os.path.isdir(path):
        if "\n" in path:
            raise CaseError("source: this looks like a case, not a path: use Case.parse")
        os.stat(path)
        return [path]
    with os.scandir(path) as entries:
        names = [e.name for e in entries if not e.is_dir() and not e.name.startswith(".")]
    for suffixes in (".in",), (".txt", ".json", ".jsonl"):
        if chosen := [name for name in names if name.lower().endswith(suffixes)]:
            return [os.path.join(path, name) for name in sorted(chosen, key=_natural_order)]
    raise CaseError(f"{printable(path)}: there is no *.in, *.txt, *.json or *.jsonl file here")


def printable(name: str) -> str:
    """A path for a message. Bytes that the locale could not decode are tried as UTF-8."""
    name = name.encode(errors="surrogateescape" if os.name == "posix" else "replace").decode(
        errors="backslashreplace"
    )
    return escaped(name)


def escaped(text: str, keep: str = "") -> str:
    """With its control characters written out, so that they cannot drive a terminal."""
    return "".join(c if c.isprintable() or c in keep else ascii(c)[1:-1] for c in text)


def read_chunk(file: IO[Any], name: str) -> bytes:
    try:
        # `read1` gives what a pipe has now, where `read` would wait for a full chunk.
        chunk: bytes | str = getattr(file, "read1", file.read)(CHUNK)
    except UnicodeDecodeError as error:
        raise CaseError(f"{name}: this is not {error.encoding} text: open it with 'rb'") from None
    return chunk.encode(errors="replace") if isinstance(chunk, str) else chunk


def _read_file(file: IO[Any]) -> Iterator[Case]:
    name = getattr(file, "name", None)
    name = printable(name) if isinstance(name, str) else "<file>"
    yield from Reader(lambda: read_chunk(file, name), name)


def _read_paths(paths: list[str]) -> Iterator[Case]:
    for path in paths:
        with open(path, "rb") as file:
            yield from _read_file(file)


def _natural_order(name: str) -> tuple[list[str | int], str]:
    import re

    parts = re.split(r"([0-9]+)", os.path.splitext(name)[0].lower())
    return [int(part) if index % 2 else part for index, part in enumerate(parts)], name
