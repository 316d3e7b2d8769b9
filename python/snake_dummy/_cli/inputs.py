"""The cases that a command's paths name."""

from __future__ import annotations

import sys

from snake_dummy._batch.sources.files import FileReader, case_files
from snake_dummy._messages import tell

TYPE_CHECKING = False  # importing `typing` would slow the command's start
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Iterator

    from snake_dummy._batch.batch import Batch

STANDARD_INPUT = "-"


def files_of(path: str) -> list[str]:
    return [path] if path == STANDARD_INPUT else case_files(path)


def batches_of(
    file: str, workers: int = 1, advance: Callable[[int], None] = lambda count: None
) -> Iterator[Batch]:
    reader = FileReader(workers, advance, warn=lambda message: tell(f"snake-dummy: {message}"))
    if file == STANDARD_INPUT:
        return reader.of_file(sys.stdin.buffer, "<stdin>")
    return reader.of_paths([file])


def all_batches(paths: Iterable[str]) -> Iterator[Batch]:
    return (batch for path in paths for file in files_of(path) for batch in batches_of(file))
