"""`solve --answers`: the rows that are not correct."""

from snake_dummy._batch.play import Played
from snake_dummy._batch.results.scores import Scores
from snake_dummy._cli.console import print_if_read
from snake_dummy._cli.forms import Form
from snake_dummy._support.messages import escaped

SHOWN_ANSWER = 30  # characters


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
            given = _shown(answers.values(row, row + 1)[0])
            lines.append(f"{places.texts(row, row + 1)[0]}: given {given}, but {instead}{names}")
        if lines:
            print_if_read("\n".join(lines))


def _shown(given: int | str | None) -> str:
    if given is None:
        return "nothing"
    text = str(given)
    short = text if len(text) <= SHOWN_ANSWER else f"{text[:SHOWN_ANSWER]}..."
    return short if short.lstrip("-").replace(".", "", 1).isdecimal() else f'"{escaped(short)}"'
