"""Where the cases of a file came from: the columns that stand before their results."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Any

from snake_dummy._batch.files import case_files, cases_and_errors, reader_of
from snake_dummy._messages import passed_over, printable
from snake_dummy._native import Case, CaseError

RESULT_COLUMNS = ("time", "cause", "row", "col", "length", "error")

Origins = dict[str, list[Any]]


def labelled(source: str, labels: Sequence[tuple[str, Any]]) -> dict[str, Any]:
    """One row's cells by column, from a reader's `labels`."""
    if not labels:
        return {"source": source}
    names, values = zip(*labels, strict=True)
    return dict(zip(_column_names(names), (source, *values), strict=True))


@lru_cache(64)
def _column_names(names: tuple[str, ...]) -> list[str]:
    columns = ["source"]
    for name in names:
        wanted = f"input_{name}" if name in ("source", *RESULT_COLUMNS) else name
        column, repeats = wanted, 0
        while column in columns:  # numbered, as pandas does
            repeats += 1
            column = f"{wanted}.{repeats}"
        columns.append(column)
    return columns


def read_with_origins(path: str, origins: Origins) -> Iterator[Case | CaseError]:
    """Adds a row to `origins` for each that it gives, with None in a column that the row lacks."""
    sources = origins.setdefault("source", [])
    for file_path in case_files(path, passed_over):
        name = printable(file_path)
        with open(file_path, "rb") as file:
            reader = reader_of(file, name)
            for item in cases_and_errors(reader):
                row = labelled(f"{name}:{reader.line}", reader.labels)
                for column in [column for column in row if column not in origins]:
                    origins[column] = [None] * len(sources)
                for column, values in origins.items():
                    values.append(row.get(column))
                yield item
