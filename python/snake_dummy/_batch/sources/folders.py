"""Which of a folder's files hold cases."""

import os
from collections.abc import Iterable
from contextlib import suppress

from snake_dummy._batch.sources.chunks import Chunks, start_of
from snake_dummy._batch.sources.formats import WORKBOOKS
from snake_dummy._native import Case, CaseError, Reader, may_hold_a_case

TEXTS = (".txt", ".json", ".jsonl")
TABLES = (".csv", ".tsv", ".csv.gz", ".tsv.gz")
# A folder gives the files of the first of these kinds that has a case.
KINDS = [
    (".in",),
    TEXTS,
    (".parquet",),
    TABLES,
    (".in.gz",),
    tuple(f"{end}.gz" for end in TEXTS),
    WORKBOOKS,  # apart from the tables, as one is often saved from the other
]
# While a workbook is open, Excel keeps a file beside it whose name begins with ~$.
HIDDEN = (".", "~$", "__MACOSX", "__pycache__")
LOOKED_AT = 1 << 16  # bytes


def sort_out(folder: str) -> tuple[list[str], list[tuple[str, str]]]:
    """The files to read, and those that might be taken for cases, each with why it is not read."""
    with os.scandir(folder) as entries:
        visible = [entry for entry in entries if not entry.name.startswith(HIDDEN)]
    files = {entry.path: entry.name.lower() for entry in visible if not entry.is_dir()}
    others = {e.path: ", as it is a folder" for e in visible if e.is_dir()}
    chosen: list[str] = []
    for suffixes in KINDS:
        of_kind = [path for path, name in files.items() if name.endswith(suffixes)]
        if chosen:
            kind = os.path.splitext(chosen[0])[1]
            others |= dict.fromkeys(of_kind, f", as the folder has {kind} files")
            continue
        if suffixes == TEXTS:
            of_kind += [path for path, name in files.items() if name == "input"]
        chosen = [path for path in of_kind if _is_meant_as_cases(path)]
        others |= dict.fromkeys(set(of_kind) - set(chosen), ": it holds no case")
    has_in_files = any(name.endswith(".in") for name in files.values())
    for path in files.keys() - others.keys() - set(chosen):
        if files[path] == "input" and has_in_files and _is_meant_as_cases(path):
            chosen.append(path)
        elif not files[path].endswith(".out") and holds_cases(path):
            others[path] = ", as its name does not end in .in"
    return chosen, list(others.items())


def holds_cases(path: str) -> bool:
    """Whether the file begins with a sound case."""
    return _begins_with_a_case([_top(path) or b""])


def _begins_with_a_case(chunks: Iterable[bytes]) -> bool:
    rows, *_ = next(Reader(iter(chunks), "", False, 1, None))
    return isinstance(rows.read(0), Case)


def _is_meant_as_cases(path: str) -> bool:
    """A damaged case counts, and so does a file that cannot be read: each must give its error."""
    if path.lower().endswith((".in", ".in.gz", ".parquet")):
        return True
    if path.lower().endswith(WORKBOOKS):
        from snake_dummy._batch.sources.sheets import may_hold_cases

        return may_hold_cases(path)
    top = _top(path)
    if top is None or may_hold_a_case(top, os.path.splitext(path.removesuffix(".gz"))[1]):
        return True
    # Long notes, or a long value in JSON, may stand before the first case.
    with suppress(OSError, CaseError), open(path, "rb") as file:
        return _begins_with_a_case(Chunks(file, start_of(file), None))
    return True


def _top(path: str) -> bytes | None:
    if os.path.isfile(path):  # to read a pipe would empty it
        with suppress(OSError, CaseError), open(path, "rb") as file:
            return next(iter(Chunks(file, start_of(file), None)), b"")[:LOOKED_AT]
    return None
