"""Games as the engine plays them and as a model of a mistake does, second by second."""

from contextlib import suppress
from typing import NamedTuple

from snake_dummy._native import Case, CaseError, wrong_game
from snake_dummy._puzzle.geometry import START, Cell
from snake_dummy._puzzle.mistakes import Quirks


class Moment(NamedTuple):
    head: Cell  # where the head goes at this second
    length: int | None  # None where it is not known
    over: bool


def right_game(case: Case) -> list[Moment]:
    """A moment for each second from the first."""
    game = case.game()
    moments = []
    while game.step():
        moments.append(Moment(game.head, game.length, False))
    return [*moments, Moment(game.next_cell(), game.length, True)]


def modelled_game(case: Case, quirks: Quirks) -> list[Moment]:
    return list(map(Moment._make, wrong_game(case, quirks)))


def disguised(case: Case, quirks: Quirks) -> Case | None:
    """The case on which a solution with these quirks plays the game that `case` means.

    On `case` itself it may die too early to show a second mistake.
    """
    down, right = quirks.apple_shift
    order = -1 if quirks.transposes_apples else 1
    n = case.n - quirks.walls[1]
    apples = [(row - down, col - right) for row, col in (a[::order] for a in case.apples)]
    letters = {"D": "L", "L": "D"} if quirks.swaps_left_and_right else {"D": "D", "L": "L"}
    turns = [(second - quirks.turn_delay, letters[letter]) for second, letter in case.turns]
    if quirks.stops_after_last_turn is not None:
        turns.append((turns[-1][0] + 2 * n, "D"))
    with suppress(CaseError):
        on_board = [apple for apple in apples if 1 <= min(apple) <= max(apple) <= n]
        made = Case(n, [apple for apple in on_board if apple != START], turns)
        return made if made.within_contest_limits else None
    return None
