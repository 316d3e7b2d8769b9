"""A solution, whether a function or a program, as something that makes attempts at cases."""

import numbers
import os
import reprlib
import shutil
import signal
import tempfile
import threading
import traceback
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager, suppress
from itertools import islice
from pathlib import Path
from typing import Any, Literal, NamedTuple, TypeAlias

from snake_dummy import Case
from snake_dummy._check import process
from snake_dummy._check.languages import CompileError, build
from snake_dummy._check.process import Command, Finished

Verdict: TypeAlias = Literal["AC", "WA", "RE", "TLE", "CE"]
Function: TypeAlias = Callable[[int, list[tuple[int, int]], list[tuple[int, str]]], Any]
Solution: TypeAlias = Function | str | os.PathLike[str] | Sequence[str | os.PathLike[str]]

SHOWN = 2000  # characters kept of what a solution printed


class Attempt(NamedTuple):
    case: Case
    verdict: Verdict
    actual: str
    answer: int | None = None  # if it gave one number and nothing else
    hint: str | None = None


# Gives the attempts in the order of the cases, and may be closed at any point.
Attempts: TypeAlias = Callable[[Iterable[Case]], Generator[Attempt, None, None]]


@contextmanager
def prepared(solution: Solution | Command, timeout: float, workers: int) -> Iterator[Attempts]:
    if callable(solution):
        yield lambda cases: (_call(solution, case) for case in cases)
        return
    with (
        tempfile.TemporaryDirectory(prefix="snake-dummy-", ignore_cleanup_errors=True) as name,
        ThreadPoolExecutor(workers) as pool,
    ):
        folder = Path(name).resolve()

        def tidy(text: str) -> str:
            """Without the folder's random name, the same failure gives the same report."""
            return text.replace(f"{folder}{os.sep}", "")

        try:
            command = _command(solution, folder)
        except CompileError as error:
            raise CompileError(_start(tidy(str(error)).strip())) from None

        def attempt(case: Case, done: threading.Event) -> Attempt:
            result = process.run(command, f"{case}\n", timeout, done)
            return _judge(case, result._replace(errors=tidy(result.errors)), timeout)

        yield lambda cases: _in_order(pool, workers, attempt, iter(cases))


def _command(solution: Any, folder: Path) -> Command:
    if isinstance(solution, Command):
        return solution
    if isinstance(solution, str | os.PathLike):
        return build(Path(solution), folder)
    is_words = isinstance(solution, list | tuple) and len(solution) > 0
    if not (is_words and all(isinstance(word, str | os.PathLike) for word in solution)):
        raise TypeError(
            "solution: expected a function, a source file's path or a list of words, "
            f"not {reprlib.repr(solution)}"
        )
    program, *arguments = map(os.fspath, solution)
    if not (found := shutil.which(program)):
        raise FileNotFoundError(f"solution: there is no program {program!r} to run")
    return Command([found, *arguments])


def _in_order(
    pool: ThreadPoolExecutor,
    workers: int,
    attempt: Callable[[Case, threading.Event], Attempt],
    cases: Iterator[Case],
) -> Generator[Attempt, None, None]:
    """Runs a little ahead of the reader. What is never read has no part in any result."""
    running: deque[tuple[Future[Attempt], threading.Event]] = deque()
    try:
        while True:
            for case in islice(cases, 2 * workers - len(running)):
                done = threading.Event()
                running.append((pool.submit(attempt, case, done), done))
            if not running:
                return
            yield running[0][0].result()
            running.popleft()
    finally:
        for future, done in reversed(running):
            future.cancel()
            done.set()


def _call(function: Function, case: Case) -> Attempt:
    try:
        value = function(case.n, list(case.apples), list(case.turns))
    except (Exception, SystemExit) as error:
        own_frames = error.__traceback__ and error.__traceback__.tb_next
        lines = traceback.format_exception(type(error), error, own_frames)
        return Attempt(case, "RE", _end("".join(lines).strip()))
    if isinstance(value, bool) or not isinstance(value, numbers.Integral):
        hint = "The function must return the second as an int, rather than print it or give text."
        return Attempt(case, "WA", reprlib.repr(value), hint=hint)
    answer = int(value)
    actual = str(answer) if answer.bit_length() < SHOWN else "a huge number"
    return Attempt(case, "AC" if answer == case.outcome().time else "WA", actual, answer)


def _judge(case: Case, result: Finished, timeout: float) -> Attempt:
    output, expected = result.output.strip(), str(case.outcome().time)
    if result.flooded:
        hint = "It printed so much that it was cut off: look for a debug print, or an endless loop."
        return Attempt(case, "WA", _start(output), hint=hint)
    if result.timed_out:
        hint = "Look for a loop that does not end, such as one that waits for a turn that is past."
        return Attempt(case, "TLE", f"no answer after {timeout:g} seconds", hint=hint)
    if result.status:
        ending = f"exit status {result.status}"
        with suppress(ValueError):
            ending = f"killed by {signal.Signals(-result.status).name}"
        return Attempt(case, "RE", f"{_end(result.errors.strip())}\n({ending})".lstrip())
    if output.removeprefix("-").isdecimal() and len(output) < 30 and output == str(int(output)):
        return Attempt(case, "AC" if output == expected else "WA", output, int(output))
    if not output:
        return Attempt(case, "WA", output, hint="It printed nothing on standard output.")
    hint = "Print the answer and nothing else: remove debug prints and prompts."
    if expected in output.split():
        hint = f"The answer is there, among extra output. {hint}"
    return Attempt(case, "WA", _start(output), hint=hint)


def _start(text: str) -> str:
    return text if len(text) <= SHOWN else f"{text[:SHOWN]}..."


def _end(text: str) -> str:
    return text if len(text) <= SHOWN else f"...{text[-SHOWN:]}"
