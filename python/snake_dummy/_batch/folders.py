"""Which of a folder's files hold cases."""

import os
import re
from contextlib import suppress

from snake_dummy._native import CaseError, Reader

OTHER_SUFFIXES = (".txt", ".json", ".jsonl")
SNIFFED = 1 << 16  # bytes
# An apple's or a turn's line, a case on one line, or a case's key.
PART_OF_A_CASE = re.compile(
    rb"""(?m)^\W*\d+[ \t,]+(?:\d+|[A-Za-z])\W*$|(?:\d+[ \t,]+){2}\d|\d[ \t]+[LDld]\b"""
    rb"""|["'](?:apples|turns)["']\s*:"""
)


def sort_out(folder: str) -> tuple[list[str], list[tuple[str, str]]]:
    """The files to read, and those that might be taken for cases, each with why it is not read."""
    with os.scandir(folder) as entries:
        files = {e.path: e.name.lower() for e in entries if not e.is_dir() and e.name[0] != "."}
    has_in_files = any(name.endswith(".in") for name in files.values())
    chosen, others = [], []
    for path, name in files.items():
        is_likely = name.endswith(OTHER_SUFFIXES)
        if name.endswith(".in"):
            chosen.append(path)
        elif name == "input" or (is_likely and not has_in_files):
            if _may_hold_a_case(path, name):
                chosen.append(path)
            else:
                others.append((path, ": it holds no case"))
        elif is_likely:
            others.append((path, ", as the folder has .in files"))
        elif not name.endswith(".out") and holds_cases(path):
            others.append((path, ", as its name does not end in .in"))
    return chosen, others


def _start(path: str) -> bytes | None:
    if os.path.isfile(path):  # to read a pipe would empty it
        with suppress(OSError), open(path, "rb") as file:
            return file.read(SNIFFED)
    return None


def _begins_with_a_case(start: bytes) -> bool:
    chunks = iter([start])
    with suppress(CaseError):
        return next(Reader(lambda: next(chunks, b""), ""), None) is not None
    return False


def _may_hold_a_case(path: str, name: str) -> bool:
    """A damaged case counts, and so does a file that cannot be read: each must give its error."""
    start = _start(path)
    if start is None or _begins_with_a_case(start):
        return True
    text = start.replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe")
    if re.fullmatch(rb"\s*\d[\d\s]*", text) and all(
        len(row.split()) < 2 for row in text.splitlines()
    ):
        # Answers, or a case that is cut short. No answer is 0.
        return b"0" in text.split() or bool(re.match("in(?![a-z])|input", name))
    return bool(PART_OF_A_CASE.search(text.replace(b"\r", b"\n")))


def holds_cases(path: str) -> bool:
    return _begins_with_a_case(_start(path) or b"")
