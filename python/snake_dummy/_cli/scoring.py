"""`solve --answers`: the rows that are not correct, and a summary."""

from collections import Counter

from snake_dummy._batch.play import Played
from snake_dummy._batch.results.scores import Scores
from snake_dummy._cli.console import print_if_read
from snake_dummy._cli.forms import Form
from snake_dummy._messages import escaped

SHOWN_ANSWER = 30  # characters


class Tally:
    def __init__(self, workers: int) -> None:
        self.rows = self.correct = 0
        self._workers = workers
        self._could_explain: Counter[str] = Counter()

    def add(self, played: Played) -> Scores:
        scores = Scores.of(played, self._workers)
        self.rows += len(played.outcomes)
        self.correct += int(scores.correct().sum())
        for names in filter(None, scores.could_be()):
            self._could_explain.update(names.split(", "))
        return scores

    def summary(self) -> str:
        lines = [f"{self.correct:,} of {self.rows:,} correct"]
        if counts := self._could_explain.most_common():
            width = len(f"{counts[0][1]:,}")
            lines.append("Wrong answers that each mistake could explain:")
            lines += [f"  {count:{width},}  {name}" for name, count in counts]
        return "\n".join(lines)


class WrongRows(Form):
    """A line for each row that is not correct."""

    def print(self, played: Played, scores: Scores | None) -> None:
        places, answers = played.batch.places, played.batch.answers
        assert scores is not None and places is not None and answers is not None
        could_be = scores.could_be()
        lines = []
        for row in (~scores.correct()).nonzero()[0].tolist():
            right = f"the answer is {played.outcomes.time(row)}"
            instead = "the case is refused" if row in played.errors else right
            names = f"; could be {could_be[row]}" if could_be[row] else ""
            given = _shown(answers.text(row))
            lines.append(f"{places.texts(row, row + 1)[0]}: given {given}, but {instead}{names}")
        if lines:
            print_if_read("\n".join(lines))


def _shown(text: str) -> str:
    if not text:
        return "nothing"
    short = text if len(text) <= SHOWN_ANSWER else f"{text[:SHOWN_ANSWER]}..."
    return short if short.lstrip("-").replace(".", "", 1).isdecimal() else f'"{escaped(short)}"'
