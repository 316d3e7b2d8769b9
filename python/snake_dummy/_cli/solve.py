"""`snake-dummy solve`: a line of output for each case."""

from __future__ import annotations

import os
import sys
import time

from snake_dummy._batch.batch import Unreadable
from snake_dummy._batch.sources.files import size_of
from snake_dummy._cli.answers import Played, Printer, Sheet
from snake_dummy._cli.console import (
    BAD_INPUT,
    FAILED,
    complain,
    drop_output,
    expanded,
    is_closed_pipe,
    print_if_read,
)
from snake_dummy._cli.inputs import STANDARD_INPUT, batches_of, files_of
from snake_dummy._cores import usable_cores
from snake_dummy._messages import describe, printable
from snake_dummy._native import BatchRunner, CaseError, Places

TYPE_CHECKING = False  # importing `typing` would slow the command's start
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

    from tqdm import tqdm

    from snake_dummy._batch.batch import Batch
    from snake_dummy._cli.scoring import Scoring

SECONDS_BEFORE_BAR = 1.0


def run(
    paths: list[str],
    *,
    example: bool = False,
    form: str = "plain",
    keep_going: bool = False,
    workers: int = -1,
    answers: str | None = None,
) -> int:
    paths = expanded(paths) or ([] if example else [STANDARD_INPUT])
    workers = usable_cores() if workers == -1 else workers
    if answers is not None:
        if example or (answers.startswith(".") and STANDARD_INPUT in paths):
            raise ValueError(
                f"--answers {answers}: name the files or the folder that hold the cases"
            )
        return _score(paths, form, keep_going, workers, answers)
    solver = Solver(Sheet(paths, workers) if form == "csv" else Printer(form), keep_going, workers)
    if example:
        solver.solve(_samples())
    solver.solve_all(paths)
    return BAD_INPUT if solver.failed else 0


def _score(paths: list[str], form: str, keep_going: bool, workers: int, answers: str) -> int:
    from snake_dummy._batch.sources.answers import SCORE_COLUMNS
    from snake_dummy._cli.scoring import Scoring, WrongRows

    printer = WrongRows(form) if form == "plain" else Printer(form)
    if form == "csv":
        printer = Sheet(paths, workers, SCORE_COLUMNS)
    solver = Solver(printer, keep_going, workers, scoring := Scoring(answers))
    solver.solve_all(paths)
    if form == "plain":
        print_if_read(scoring.summary())
    if solver.failed:
        return BAD_INPUT
    return FAILED if scoring.correct < scoring.rows else 0


def _samples() -> Batch:
    from snake_dummy._batch.sources.objects import ObjectRows
    from snake_dummy._samples import SAMPLES

    batch = ObjectRows(SAMPLES, in_memory=True)
    batch.places = Places("example", 1, len(SAMPLES))
    return batch


class Solver:
    def __init__(
        self, printer: Printer, keep_going: bool, workers: int, scoring: Scoring | None = None
    ) -> None:
        self.printer = printer
        self.keep_going = keep_going
        self.workers = workers
        self.scoring = scoring
        self.failed = False
        self.bar = LateBar()
        self._file = ""

    def solve_all(self, paths: list[str]) -> None:
        batches = self.batches(paths)
        try:
            for batch in self.scoring.of_all_files(batches) if self.scoring else batches:
                self.solve(batch)
        finally:
            self.bar.close()

    def batches(self, paths: list[str]) -> Iterator[Batch]:
        """What cannot be opened or read on is a refused row, so that the next file may follow."""
        for path in paths:
            try:
                files = files_of(path)
            except (OSError, CaseError) as error:
                yield Unreadable(Places(printable(path), 0, 1), error)
                continue
            self.bar.begin(size_of(files))
            for self._file in files:
                try:
                    batches = batches_of(self._file, self.workers, self.bar.advance)
                    yield from (
                        self.scoring.of_one_file(batches, self._file) if self.scoring else batches
                    )
                except (OSError, CaseError) as error:
                    yield Unreadable(Places(printable(self._file), 0, 1), error)

    def solve(self, batch: Batch) -> None:
        scoring = self.scoring
        runner = scoring.runner_for(batch, self.workers) if scoring else BatchRunner(self.workers)
        errors: dict[int, Exception] = {}
        batch.play(runner, errors.__setitem__)
        count = len(runner) if self.keep_going else min(errors, default=len(runner))
        if errors or sys.stdout.isatty():
            self.bar.clear()
        if count:
            messages = {row: describe(error) for row, error in errors.items()}
            self._print(Played(batch, runner, messages, count))
        for error in errors.values():
            if not self.keep_going:
                raise _pointing_to_check(self._file) or error
            self.failed = True
            complain(_pointing_to_check(self._file) or error)

    def _print(self, played: Played) -> None:
        if self.scoring:
            self.scoring.score(played, self.printer.form)
        try:
            self.printer.print(played)
        except OSError as error:
            # The status says whether all are correct, so scoring goes on when nobody reads.
            if not (self.scoring and is_closed_pipe(error)):
                raise
            drop_output()


def _pointing_to_check(path: str) -> CaseError | None:
    suffix = os.path.splitext(path)[1].lower()
    if suffix in ("", ".in", ".txt", ".json", ".jsonl", ".csv", ".tsv", ".parquet", ".gz"):
        return None  # which spares loading the checker
    import shlex

    from snake_dummy._check.languages import with_suffix

    if not (with_suffix(suffix) or suffix == ".ipynb") or not os.path.isfile(path):
        return None
    command = shlex.join(["snake-dummy", "check", path])
    return CaseError(f"{path} is a solution, not a case. To test it, use: {command}")


class LateBar:
    """A bar of one path's bytes, which appears on a terminal once the work has proved long."""

    def __init__(self) -> None:
        self._started = time.monotonic()
        self._bar: tqdm[Any] | None = None
        self._total: int | None = None
        self._done = 0

    def begin(self, total: int | None) -> None:
        self.close()
        self._bar = None
        self._total = total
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
