"""`snake-dummy solve`: a line of output for each case."""

from __future__ import annotations

import os
import sys

from snake_dummy._batch.batch import Batch
from snake_dummy._batch.play import play
from snake_dummy._batch.sources.files import FileReader, unreadable
from snake_dummy._cli import console
from snake_dummy._cli.forms import Form, JsonLines, Sheet
from snake_dummy._cli.inputs import STANDARD_INPUT, batches_of
from snake_dummy._cli.late_bar import LateBar
from snake_dummy._native import CaseError, Places, Rows
from snake_dummy._support.messages import silently
from snake_dummy._support.workers import usable_cores

TYPE_CHECKING = False  # importing `typing` would slow the command's start
if TYPE_CHECKING:
    from collections.abc import Iterator

    from snake_dummy._batch.play import Played
    from snake_dummy._batch.results.scores import Scores


def run(
    paths: list[str],
    *,
    example: bool = False,
    form: str = "plain",
    keep_going: bool = False,
    workers: int = -1,
    answers: str | None = None,
    encoding: str | None = None,
) -> int:
    paths = console.expanded(paths) or ([] if example else [STANDARD_INPUT])
    workers = usable_cores() if workers == -1 else workers
    tally = None
    if answers is not None:
        if example or (answers.startswith(".") and STANDARD_INPUT in paths):
            raise ValueError(
                f"--answers {answers}: name the files or the folder that hold the cases"
            )
        from snake_dummy._batch.diagnosis.tally import Tally

        tally = Tally(workers)
    looking_ahead = FileReader(workers, encoding, skipped=silently)
    printed_as = _form(form, paths, looking_ahead, is_scored=answers is not None)
    reader = FileReader(workers, encoding, answers)
    bar = LateBar()

    def batches() -> Iterator[Batch]:
        if example:
            yield _samples()
        for path in paths:
            if error := _pointing_to_check(path):
                yield unreadable(path, error)
            else:
                yield from batches_of([path], reader, bar.begin)

    status = 0
    try:
        for played in play(batches(), workers, keep_going):
            if played.errors or sys.stdout.isatty():
                bar.clear()
            if tally:
                tally.add(played)
            _print(played, printed_as, _scores(played, workers) if tally else None)
            for error in played.errors.values():
                status = console.BAD_INPUT
                console.complain(error)
            bar.advance(played.batch.bytes_read)
    finally:
        bar.close()
    if tally and form == "plain":
        console.print_if_read(repr(tally.diagnosis()))
    return status or (console.FAILED if tally and not tally.is_all_correct() else 0)


def _form(name: str, paths: list[str], reader: FileReader, is_scored: bool) -> Form:
    if name == "csv":
        return Sheet(paths, reader, is_scored)
    if name == "json":
        return JsonLines(is_scored)
    if is_scored:
        from snake_dummy._cli.wrong_rows import WrongRows

        return WrongRows()
    return Form()


def _scores(played: Played, workers: int) -> Scores:
    from snake_dummy._batch.results.scores import Scores

    return Scores.of(played, workers)


def _print(played: Played, form: Form, scores: Scores | None) -> None:
    try:
        form.print(played, scores)
    except OSError as error:
        # The status says whether all are correct, so scoring goes on when nobody reads.
        if not (scores and console.is_closed_pipe(error)):
            raise
        console.drop_output()


def _samples() -> Batch:
    from snake_dummy._puzzle.samples import SAMPLES

    return Batch(Rows.ready_in(list(SAMPLES), 0), Places("example", 1, len(SAMPLES)))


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
