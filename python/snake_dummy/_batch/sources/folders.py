"""Which of a folder's files hold cases."""

import os
import re
from contextlib import suppress

from snake_dummy._batch.sources.chunks import Chunks
from snake_dummy._native import Case, CaseError

TEXTS = (".txt", ".json", ".jsonl")
TABLES = (".csv", ".tsv", ".csv.gz", ".tsv.gz")
# A folder gives the files of the first of these kinds that has a case.
KINDS = [(".in",), TEXTS, (".parquet",), TABLES, (".in.gz",), tuple(f"{end}.gz" for end in TEXTS)]
SNIFFED = 1 << 16  # bytes
# An apple's or a turn's line, a case on one line, or a case's key.
PART_OF_A_CASE = re.compile(
    rb"""(?m)^\W*\d+[ \t,]+(?:\d+|[A-Za-z])\W*$|(?:\d+[ \t,]+){2}\d|\d[ \t]+[LDld]\b"""
    rb"""|["'](?:apples|turns)["']\s*:"""
)
HEADER_OF_CASES = re.compile(rb"(?i)\b(?:apples|turns|input)\b")


def sort_out(folder: str) -> tuple[list[str], list[tuple[str, str]]]:
    """The files to read, and those that might be taken for cases, each with why it is not read."""
    with os.scandir(folder) as entries:
        visible = [entry for entry in entries if entry.name[0] != "."]
    files = {entry.path: entry.name.lower() for entry in visible if not entry.is_dir()}
    # Tools that split a table by a column name its parts so.
    others = {e.path: ", as it is a folder" for e in visible if e.is_dir() and "=" in e.name}
    chosen: list[str] = []
    for suffixes in KINDS:
        of_kind = [path for path, name in files.items() if name.endswith(suffixes)]
        if chosen:
            kind = os.path.splitext(chosen[0])[1]
            others |= dict.fromkeys(of_kind, f", as the folder has {kind} files")
            continue
        if suffixes == TEXTS:
            of_kind += [path for path, name in files.items() if name == "input"]
        chosen = [path for path in of_kind if _may_hold_a_case(path, files[path])]
        others |= dict.fromkeys(set(of_kind) - set(chosen), ": it holds no case")
    has_in_files = any(name.endswith(".in") for name in files.values())
    for path in files.keys() - others.keys() - set(chosen):
        if files[path] == "input" and has_in_files and _may_hold_a_case(path, "input"):
            chosen.append(path)
        elif not files[path].endswith(".out") and holds_cases(path):
            others[path] = ", as its name does not end in .in"
    return chosen, list(others.items())


def _start(path: str) -> bytes | None:
    if os.path.isfile(path):  # to read a pipe would empty it
        with suppress(OSError, CaseError), open(path, "rb") as file:
            return Chunks(file, path).next()[:SNIFFED]
    return None


def _begins_with_a_case(start: bytes, name: str) -> bool:
    from io import BytesIO

    rows = next(Chunks(BytesIO(start), name).reader())[0]
    return isinstance(rows.read(0), Case)


def _may_hold_a_case(path: str, name: str) -> bool:
    """A damaged case counts, and so does a file that cannot be read: each must give its error."""
    if name.endswith((".in", ".in.gz", ".parquet")):
        return True
    start = _start(path)
    if start is None or _begins_with_a_case(start, name):
        return True
    text = start.replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe")
    if name.endswith(TABLES):  # Spark writes a header alone for a part with no rows
        return bool(HEADER_OF_CASES.search(text)) and len(text.strip().splitlines()) > 1
    if re.fullmatch(rb"\s*\d[\d\s]*", text) and all(
        len(row.split()) < 2 for row in text.splitlines()
    ):
        # Answers, or a case that is cut short. No answer is 0.
        return b"0" in text.split() or bool(re.match("in(?![a-z])|input", name))
    return bool(PART_OF_A_CASE.search(text.replace(b"\r", b"\n")))


def holds_cases(path: str) -> bool:
    return _begins_with_a_case(_start(path) or b"", "")
