"""`snake-dummy solve`: a line of output for each case."""

from __future__ import annotations

import sys
import time

from snake_dummy._batch.files import case_files, read_chunk
from snake_dummy._cli.console import BAD_INPUT, complain, expanded
from snake_dummy._messages import describe, passed_over, printable
from snake_dummy._native import Case, CaseError, Reader

TYPE_CHECKING = False  # importing `typing` would slow the command's start
if TYPE_CHECKING:
    from typing import IO, Any

    from tqdm import tqdm

BATCH_BYTES = 2**20  # of input read before its cases are answered; this bounds the memory
BATCH_CASES = 256  # fewer are answered one by one, which spares loading NumPy
SECONDS_BEFORE_BAR = 1.0


def run(
    paths: list[str],
    *,
    example: bool = False,
    as_json: bool = False,
    keep_going: bool = False,
    workers: int = -1,
) -> int:
    solver = Solver(as_json, keep_going, workers)
    try:
        if example:
            from snake_dummy._samples import SAMPLES

            solver.name, solver.cases, solver.lines = "example", list(SAMPLES), [1, 2, 3]
            solver.answer()
        for path in expanded(paths) or ([] if example else ["-"]):
            solver.solve_path(path)
    finally:
        if solver.bar is not None:
            solver.bar.close()
    return BAD_INPUT if solver.failed else 0


class Solver:
    """Collects cases as they are read, and answers them a batch at a time."""

    def __init__(self, as_json: bool, keep_going: bool, workers: int) -> None:
        self.as_json, self.keep_going, self.workers = as_json, keep_going, workers
        self.name = ""
        self.cases: list[Case] = []
        self.lines: list[int] = []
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
            self.refuse(error, printable(path))
            return
        for name in files:
            try:
                file = open(name, "rb")  # noqa: SIM115 - an error in writing is not the file's
            except OSError as error:
                self.refuse(error, printable(name))
                continue
            with file:
                self.solve_file(file, printable(name))

    def solve_file(self, file: IO[bytes], name: str) -> None:
        may_wait = file.isatty() or not file.seekable()

        def next_chunk() -> bytes:
            if may_wait or self.unanswered_bytes >= BATCH_BYTES:
                self.answer()
            try:
                chunk = read_chunk(file, name)
            except OSError as error:  # told apart here from an error in writing the answers
                raise CaseError(describe(error)) from None
            self.unanswered_bytes += len(chunk)
            return chunk

        self.name = name
        reader = Reader(next_chunk, name)
        while True:
            try:
                for case in reader:
                    self.cases.append(case)
                    self.lines.append(reader.line)
            except CaseError as error:
                self.answer()
                self.refuse(error, f"{name}:{reader.line}")
            else:
                self.answer()
                return

    def answer(self) -> None:
        cases, lines = self.cases, self.lines
        self.cases, self.lines, self.unanswered_bytes = [], [], 0
        if not cases:
            return
        results = None
        if len(cases) >= BATCH_CASES:
            from snake_dummy._batch.evaluate import evaluate

            results = evaluate(cases, workers=self.workers)
        outcomes = (case.outcome() for case in cases) if results is None else filter(None, results)
        if self.as_json:
            rows = [
                _json(
                    source=f"{self.name}:{line}",
                    time=o.time,
                    cause=o.cause,
                    cell=o.cell,
                    length=o.length,
                )
                for line, o in zip(lines, outcomes, strict=True)
            ]
        else:
            times = (o.time for o in outcomes) if results is None else results.time.tolist()
            rows = list(map(str, times))
        self.write("\n".join(rows))
        self.show_progress(len(rows))

    def refuse(self, error: Exception, source: str) -> None:
        if not self.keep_going:
            raise error
        self.failed = True
        self.write(_json(source=source, error=describe(error)) if self.as_json else "error")
        if self.bar is not None:
            self.bar.clear()
        complain(error)

    def write(self, text: str) -> None:
        if self.bar is not None and sys.stdout.isatty():
            self.bar.clear()
        print(text, flush=True)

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


def _json(**fields: object) -> str:
    import json

    return json.dumps(fields)
