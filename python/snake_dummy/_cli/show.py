"""`snake-dummy show`: the board in the terminal, or a picture or replay in a file."""

from itertools import islice
from pathlib import Path

from snake_dummy._batch.batch import cases_in
from snake_dummy._batch.sources.files import FileReader
from snake_dummy._cli.console import expanded, wants_colour
from snake_dummy._cli.inputs import batches_of
from snake_dummy._draw.board_svg import svg_board
from snake_dummy._draw.board_text import text_board
from snake_dummy._game.trace import Row, rows_of
from snake_dummy._native import Case, Game
from snake_dummy._support.saving import PAGE_SUFFIXES, save
from snake_dummy._words import ENGLISH, Words


def run(
    paths: list[str],
    *,
    at: int | None = None,
    output: str | None = None,
    lang: str = "en",
    encoding: str | None = None,
) -> int:
    words = Words(lang)
    cases = cases_in(batches_of(expanded(paths), FileReader(encoding=encoding)))
    if output is not None:
        _save(list(islice(cases, 2)), at, Path(output), words)
        return 0
    for case in cases:
        game = _play(case, at)
        happened = what_happened(game, next(rows_of(case, game.time, chunk=1)), at, words)
        print(text_board(game, wants_colour(), words), happened, "", sep="\n")
    print(words("board.legend"))
    return 0


def _play(case: Case, at: int | None) -> Game:
    game = case.game()
    game.advance(case.outcome().time if at is None else at)
    return game


def what_happened(game: Game, row: Row, at: int | None = None, words: Words = ENGLISH) -> str:
    if game.outcome:
        key = "board.crashed_before" if at is not None and at > game.time else "board.crashed"
        crash = words(key, going=words(f"board.going_{game.direction}"), cell=game.head, second=at)
        hit_its_tail = game.outcome.cause == "body" and game.outcome.cell == game.body[-1]
        return crash + f" {words('board.its_tail')}" * hit_its_tail
    *_, event, turn = row
    key = "_".join(filter(None, ["moved" if game.time else "starts", event and "ate", turn]))
    return words(f"board.{key}", cell=game.head)


def _save(cases: list[Case], at: int | None, output: Path, words: Words) -> None:
    suffix = output.suffix.lower()
    if suffix not in (".svg", *PAGE_SUFFIXES):
        raise ValueError(f"-o {output}: the name must end in .svg (the board) or .html (a replay)")
    if len(cases) > 1:
        raise ValueError("-o saves one case, and there are several: put it in a file of its own")
    if suffix == ".svg":
        save(output, svg_board(_play(cases[0], at), words))
    elif at is not None:
        raise ValueError("--at is for a board: a replay holds every second")
    else:
        cases[0].replay().save(output, words.lang)
