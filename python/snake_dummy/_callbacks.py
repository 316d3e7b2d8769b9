"""All that the native module calls in Python. Each part is imported on first use."""

from __future__ import annotations

TYPE_CHECKING = False  # importing `typing` would slow the command's start
if TYPE_CHECKING:
    from contextlib import AbstractContextManager

    from snake_dummy._draw.replay import Replay
    from snake_dummy._native import Case, Game


def text_board(game: Game) -> str:
    from snake_dummy._draw.board_text import text_board

    return text_board(game)


def svg_board(game: Game) -> str:
    from snake_dummy._draw.board_svg import svg_board

    return svg_board(game)


def board_image(game: Game) -> str:
    from snake_dummy._draw.board_svg import board_image

    return board_image(game)


def replay(case: Case, alive_at: int = 0) -> Replay:
    from snake_dummy._draw.replay import Replay

    return Replay._of_a_live_game(case, alive_at) if alive_at else Replay(case)


def progress_bar(shown: bool, total: int) -> AbstractContextManager[object]:
    from snake_dummy._support.progress import progress_bar

    return progress_bar(shown, total)
