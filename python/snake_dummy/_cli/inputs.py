"""The cases that a command's paths name."""

from __future__ import annotations

import sys

from snake_dummy._batch.sources.files import FileReader, unreadable
from snake_dummy._batch.sources.paths import case_files
from snake_dummy._native import CaseError

TYPE_CHECKING = False  # importing `typing` would slow the command's start
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Iterator

    from snake_dummy._batch.batch import Batch

STANDARD_INPUT = "-"


def batches_of(
    paths: Iterable[str],
    reader: FileReader,
    begin: Callable[[list[str]], None] = lambda files: None,
) -> Iterator[Batch]:
    """`begin` is told the files of each path, before they are read."""
    for path in paths:
        try:
            files = [path] if path == STANDARD_INPUT else case_files(path)
        except (OSError, CaseError) as error:
            yield unreadable(path, error)
            continue
        begin(files)
        yield from reader.batches([sys.stdin.buffer] if path == STANDARD_INPUT else files)
