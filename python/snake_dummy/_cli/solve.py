"""`snake-dummy solve`: a line of output for each case."""

from __future__ import annotations

import sys
import time

from snake_dummy._batch.files import case_files, cases_and_errors, read_chunk, reader_of
from snake_dummy._cli.answers import JsonLines, Plain
from snake_dummy._cli.console import BAD_INPUT, complain, expanded
from snake_dummy._messages import describe, passed_over, printable
from snake_dummy._native import Case, CaseError

TYPE_CHECKING = False  # importing `typing` would slow the command's start
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import IO, Any

    from tqdm import tqdm

    from snake_dummy._cli.answers import Answer, Origin

# The cases in hand are answered once there are this many, or this much input has been read.
MOST_CASES, MOST_BYTES = 4096, 2**20
FEWEST_FOR_A_BATCH = 256  # fewer are answered one by one, which spares loading NumPy
SECONDS_BEFORE_BAR = 1.0


def run(
    paths: list[str],
    *,
    example: bool = False,
    form: str = "plain",
    keep_going: bool = False,
    workers: int = -1,
) -> int:
    paths = expanded(paths) or ([] if example else ["-"])
    solver = Solver(_printer(form, paths), keep_going, workers)
    try:
        if example:
            from snake_dummy._samples import SAMPLES

            solver.cases, solver.origins = list(SAMPLES), [(f"example:{n}", ()) for n in (1, 2, 3)]
            solver.answer()
        for path in paths:
            solver.solve_path(path)
    finally:
        if solver.bar is not None:
            solver.bar.close()
    return BAD_INPUT if solver.failed else 0


def _printer(form: str, paths: list[str]) -> Plain:
    if form == "csv":
        from snake_dummy._cli.answer_sheet import Sheet

        return Sheet(paths)
    return JsonLines() if form == "json" else Plain()


class Solver:
    """Collects cases as they are read, and answers them a batch at a time."""

    def __init__(self, printer: Plain, keep_going: bool, workers: int) -> None:
        self.printer, self.keep_going, self.workers = printer, keep_going, workers
        self.cases: list[Case] = []
        self.origins: list[Origin] = []
        self.unanswered_bytes = self.answered = 0
        self.failed = False
        self.started = time.monotonic()
        self.bar: tqdm[Any] | None = None

    def solve_path(self, path: str) -> None:
        if path == "-":
            self.solve_file(sys.stdin.buffer, "<stdin>")
            return
        try:
            files = case_files(path, passed_over)
        except (OSError, CaseError) as error:
            self.refuse(error, (printable(path), ()))
            return
        for name in files:
            try:
                file = open(name, "rb")  # noqa: SIM115 - an error in writing is not the file's
            except OSError as error:
                self.refuse(error, (printable(name), ()))
                continue
            with file:
                self.solve_file(file, printable(name))

    def solve_file(self, file: IO[bytes], name: str) -> None:
        may_wait = file.isatty() or not file.seekable()

        def next_chunk() -> bytes:
            if may_wait or self.unanswered_bytes >= MOST_BYTES:
                self.answer()
            try:
                chunk = read_chunk(file, name)
            except OSError as error:  # told apart here from an error in writing the answers
                raise CaseError(describe(error)) from None
            self.unanswered_bytes += len(chunk)
            return chunk

        try:
            reader = reader_of(file, name, next_chunk)
        except CaseError as error:
            self.refuse(error, (name, ()))
            return
        for item in cases_and_errors(reader):
            origin = f"{name}:{reader.line}", reader.labels
            if isinstance(item, CaseError):
                self.answer()
                self.refuse(item, origin)
                continue
            self.cases.append(item)
            self.origins.append(origin)
            if len(self.cases) == MOST_CASES:
                self.answer()
        self.answer()

    def answer(self) -> None:
        cases, origins = self.cases, self.origins
        self.cases, self.origins, self.unanswered_bytes = [], [], 0
        if cases:
            self.write(self.printer.answers(origins, self.play(cases)))
            self.show_progress(len(cases))

    def play(self, cases: list[Case]) -> Iterable[Answer]:
        if len(cases) < FEWEST_FOR_A_BATCH:
            return [(o.time, o.cause, *o.cell, o.length) for o in map(Case.outcome, cases)]
        from snake_dummy._batch.evaluate import evaluate

        played = evaluate(cases, workers=self.workers)
        columns = played.time, played.cause, played.row, played.col, played.length
        return zip(*(column.tolist() for column in columns), strict=True)

    def refuse(self, error: Exception, origin: Origin) -> None:
        if not self.keep_going:
            raise error
        self.failed = True
        self.write(self.printer.refusal(origin, describe(error)))
        if self.bar is not None:
            self.bar.clear()
        complain(error)

    def write(self, text: str) -> None:
        if self.bar is not None and sys.stdout.isatty():
            self.bar.clear()
        print(text, end="", flush=True)

    def show_progress(self, cases: int) -> None:
        self.answered += cases
        if self.bar is not None:
            self.bar.update(cases)
        elif (
            cases > 1
            and time.monotonic() - self.started > SECONDS_BEFORE_BAR
            and sys.stderr.isatty()
        ):
            from tqdm import tqdm

            self.bar = tqdm(initial=self.answered, unit=" cases", unit_scale=True, leave=False)
