"""The right game and a wrong one second by second, and where they first differ."""

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from snake_dummy._check.report.findings import Divergence, Finding, ItsGame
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


AROUND = 100  # seconds on each side of the divergence that a report keeps in full


class Observation(NamedTuple):
    """What the watcher saw of the failing game."""

    moments: list[Moment]
    findings: list[Finding]  # with a plain Divergence only if it is certain where the games part
    on_track: Sequence[
        tuple[Case, int]
    ] = ()  # the seconds for which its head was right, in each game


def first_difference(case: Case, moments: list[Moment]) -> Divergence | None:
    for second, (right, its) in enumerate(zip(right_game(case), moments, strict=False), 1):
        if right.head != its.head:
            how = "head"
        elif right.over != its.over:
            how = "ends" if its.over else "goes_on"
        elif its.length not in (None, right.length) and not right.over:
            how = "length"
        else:
            continue
        return Divergence(second, how, right.head, right.length, its.head, its.length)
    return None


def drawn_seconds(part: Divergence) -> range:
    return range(max(1, part.second - AROUND), part.second + AROUND + 1)


def its_game(
    part: Divergence,
    moments: list[Moment],
    bodies: Sequence[Sequence[Cell] | None],
    apples: Sequence[Sequence[Cell] | None] = (),
    in_order: bool = True,
) -> ItsGame:
    """Makes the finding that draws a solution's game. `bodies` and `apples` are for
    `drawn_seconds`.
    """
    kept = moments[: part.second + AROUND]
    moves = [(*moment.head, moment.length) for moment in kept]
    return ItsGame(moves, kept[-1].over, drawn_seconds(part).start, bodies, apples, in_order)
