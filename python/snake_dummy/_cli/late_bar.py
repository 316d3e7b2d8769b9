"""The progress bar of `solve`."""

from __future__ import annotations

import sys
import time

from snake_dummy._batch.sources.paths import size_of

TYPE_CHECKING = False  # importing `typing` would slow the command's start
if TYPE_CHECKING:
    from typing import NoReturn

    from tqdm import tqdm

SECONDS_BEFORE_BAR = 1.0


class LateBar:
    """A bar of one path's bytes, which appears on a terminal once the work has proved long."""

    def __init__(self) -> None:
        self._started = time.monotonic()
        self._bar: tqdm[NoReturn] | None = None
        self._total: int | None = None
        self._done = 0

    def begin(self, files: list[str]) -> None:
        self.close()
        self._bar = None
        self._total = size_of(files)
        self._done = 0

    def advance(self, count: int) -> None:
        self._done += count
        is_long = time.monotonic() - self._started > SECONDS_BEFORE_BAR
        if self._bar is not None:
            self._bar.update(count)
        elif is_long and sys.stderr.isatty() and (self._total or not sys.stdin.isatty()):
            from tqdm import tqdm

            self._bar = tqdm(
                total=self._total, initial=self._done, unit="B", unit_scale=True, leave=False
            )

    def clear(self) -> None:
        if self._bar is not None:
            self._bar.clear()

    def close(self) -> None:
        if self._bar is not None:
            self._bar.close()
