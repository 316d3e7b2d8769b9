"""Telling a file that is no text by its name or by its first bytes."""

from __future__ import annotations

from snake_dummy._native import CaseError

WORKBOOKS = (".xlsx", ".xlsm")
OTHER_WORKBOOKS = (".xls", ".xlsb", ".ods", ".numbers", ".cell", ".xlsx.gz")
PARQUET_MARK = b"PAR1\x15"
ZIP_MARK = b"PK\x03\x04"
# Excel keeps both an old workbook and a locked one in this container.
COMPOUND_FILE_MARK = b"\xd0\xcf\x11\xe0"


def is_parquet(path: str, start: bytes | None) -> bool:
    return path.lower().endswith(".parquet") or (start or b"").startswith(PARQUET_MARK)


def is_workbook(path: str, start: bytes | None) -> bool:
    """Raises CaseError for a workbook of a kind that cannot be read."""
    name, start = path.lower(), start or b""
    if name.endswith(OTHER_WORKBOOKS):
        raise CaseError("this kind of workbook cannot be read: save it as .xlsx or as CSV")
    if start.startswith(COMPOUND_FILE_MARK):
        raise CaseError(
            "this workbook is locked with a password, or is an old .xls: "
            "save it as .xlsx with no password"
        )
    return name.endswith(WORKBOOKS) or start.startswith(ZIP_MARK)
