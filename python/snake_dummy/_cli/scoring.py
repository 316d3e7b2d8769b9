"""`solve --answers`: the two further columns, or else the wrong rows and a summary."""

import json
from collections import Counter
from collections.abc import Iterator
from functools import cache

from snake_dummy._batch.batch import Batch
from snake_dummy._batch.sources.answers import (
    SCORE_COLUMNS,
    mistakes_in,
    scoring_runner,
    with_answers,
    with_answers_beside,
)
from snake_dummy._cli.answers import Played, Printer
from snake_dummy._cli.console import print_if_read
from snake_dummy._messages import escaped
from snake_dummy._native import BatchRunner, Cells

SHOWN_ANSWER = 30  # characters

_mistakes_in = cache(mistakes_in)


class Scoring:
    def __init__(self, answers: str) -> None:
        self._answers = answers
        self.is_a_suffix = answers.startswith(".")
        self.rows = self.correct = 0
        self._could_explain: Counter[str] = Counter()

    def of_one_file(self, batches: Iterator[Batch], path: str) -> Iterator[Batch]:
        return with_answers_beside(batches, path, self._answers) if self.is_a_suffix else batches

    def of_all_files(self, batches: Iterator[Batch]) -> Iterator[Batch]:
        return batches if self.is_a_suffix else with_answers(batches, self._answers)

    def runner_for(self, batch: Batch, workers: int) -> BatchRunner:
        runner = scoring_runner(workers)
        runner.expect_cells(_given(batch), len(batch.places or ()))
        return runner

    def score(self, played: Played, form: str) -> None:
        """Counts the batch, and gives it its two further columns."""
        wrong = {row: (time, _mistakes_in(bits)) for row, time, bits in played.runner.wrong_rows()}
        played.wrong = {row: found for row, found in wrong.items() if row < played.count}
        self.rows += played.count
        self.correct += played.count - len(played.wrong)
        for _, names in played.wrong.values():
            self._could_explain.update(names.split(", ") if names else [])
        no, yes = ("false", "true") if form == "json" else ("False", "True")
        rows = range(played.count)
        correct = Cells([(row, no if row in wrong else yes) for row in rows], are_texts=False)
        texts = ((row, wrong[row][1] if row in wrong else "") for row in rows)
        could_be = Cells([(row, text) for row, text in texts if text is not None])
        played.scores = list(zip(SCORE_COLUMNS, [correct, could_be], strict=True))

    def summary(self) -> str:
        lines = [f"{self.correct:,} of {self.rows:,} correct"]
        if counts := self._could_explain.most_common():
            width = len(f"{counts[0][1]:,}")
            lines.append("Wrong answers that each mistake could explain:")
            lines += [f"  {count:{width},}  {name}" for name, count in counts]
        return "\n".join(lines)


class WrongRows(Printer):
    """A line for each row that is not correct."""

    def print(self, played: Played) -> None:
        assert played.batch.places
        if not played.wrong:
            return
        sources = played.batch.places.texts(0, played.count)
        given = _given(played.batch).values(0, played.count, json.loads)
        lines = []
        for row, (time, names) in played.wrong.items():
            answer = "the case is refused" if row in played.errors else f"the answer is {time}"
            could_be = f"; could be {names}" if names else ""
            lines.append(f"{sources[row]}: given {_shown(given[row])}, but {answer}{could_be}")
        print_if_read("\n".join(lines))


def _given(batch: Batch) -> Cells:
    if batch.given is None or isinstance(batch.given, Cells):
        return batch.given or Cells()
    cells: Cells = batch.given.as_cells()
    batch.given = cells
    return cells


def _shown(given: object) -> str:
    if given is None or not (text := str(given).strip()):
        return "nothing"
    short = text if len(text) <= SHOWN_ANSWER else f"{text[:SHOWN_ANSWER]}..."
    return short if short.lstrip("-").replace(".", "", 1).isdecimal() else f'"{escaped(short)}"'
