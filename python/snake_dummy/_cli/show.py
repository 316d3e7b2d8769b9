"""`snake-dummy show`: the board in the terminal, or a picture or replay in a file."""

import sys
from itertools import islice
from pathlib import Path

from snake_dummy import Case, Game, read_cases
from snake_dummy._cli.console import wants_colour
from snake_dummy._draw.text import LEGEND, text_board


def run(path: str, *, at: int | None = None, output: str | None = None) -> int:
    cases = read_cases(sys.stdin.buffer if path == "-" else path)
    if output is not None:
        _save(list(islice(cases, 2)), at, Path(output))
        return 0
    for case in cases:
        game = _play(case, at)
        print(text_board(game, wants_colour()), _what_happened(case, game, at), "", sep="\n")
    print(LEGEND)
    return 0


def _play(case: Case, at: int | None) -> Game:
    game = case.game()
    if at is None:
        game.run()
    else:
        game.advance(at)
    return game


def _what_happened(case: Case, game: Game, at: int | None) -> str:
    if game.outcome:
        early = f", before second {at}" if at is not None and at > game.time else ""
        tail = game.outcome.cause == "body" and game.outcome.cell == game.body[-1]
        why = " That cell is the tail, which moves only after the head." if tail else ""
        return f"Going {game.direction} from {game.head}, the snake crashed{early}.{why}"
    if game.time == 0:
        return f"The snake starts at {game.head}."
    events = [f"moved to {game.head}"]
    if game.length > _play(case, game.time - 1).length:
        events.append("ate an apple")
    if letter := dict(case.turns).get(game.time):
        events.append("turned left (L)" if letter == "L" else "turned right (D)")
    return f"The snake {', '.join(events)}."


def _save(cases: list[Case], at: int | None, output: Path) -> None:
    suffix = output.suffix.lower()
    if suffix not in (".svg", ".html"):
        raise ValueError(f"-o {output}: the name must end in .svg (the board) or .html (a replay)")
    if len(cases) > 1:
        raise ValueError("-o saves one case, and there are several: put it in a file of its own")
    if suffix == ".svg":
        output.write_text(_play(cases[0], at).to_svg(), encoding="utf-8")
    elif at is not None:
        raise ValueError("--at is for a board: a replay holds every second")
    else:
        cases[0].replay().save(output)
