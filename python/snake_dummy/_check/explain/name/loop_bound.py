"""Finding the second at which a solution gives up, by asking games of chosen lengths.

There are too many bounds to list among the mistakes. One that is found here is only a suspicion: it
is named if it reproduces every answer, like any other mistake.
"""

from collections.abc import Callable
from functools import partial
from itertools import product
from typing import NamedTuple

from snake_dummy._check.explain.probe import Budget, Probe
from snake_dummy._check.process.verdicts import Attempt
from snake_dummy._native import Case, wrong_answer
from snake_dummy._puzzle.mistakes import Bound, Quirks

# Two small boards tell a bound that follows n from a fixed one. The largest has the longest games.
SIDES = (5, 10, 100)
MOST_PLUS = 3  # as in n * n + 1, with room for a loop and an answer that are each one off
AT_ONCE = Bound()
SQUARES = [Bound(2, side) for side in (0, 1, 2)]
# A run from one wall into the other takes n seconds, and `range(1, n)` gives it one too few.
SHORT_RUNS = [Bound(1, plus=-short, from_last_turn=True) for short in range(1, MOST_PLUS + 1)]


class Reach(NamedTuple):
    """How far a solution plays in games of one kind."""

    second: int
    is_silent: bool  # about a longer game, rather than answering that second


def find_bound(probe: Probe, budget: Budget) -> Bound | None:
    if not any(map(_is_cut_short, probe.failures())):
        return None
    return _bound_after_last_turn(probe, budget) or _bound_of_all_games(probe, budget)


def _is_cut_short(attempt: Attempt) -> bool:
    return attempt.is_silent or attempt.is_too_low


def _bound_of_all_games(probe: Probe, budget: Budget) -> Bound | None:
    """A fixed second or a square, whichever gives its reach on every board."""
    reaches = {n: reach for n in SIDES if (reach := _reach_in_any_game(probe, n, budget))}
    for shape in Bound(), *SQUARES:
        bounds = {
            shape._replace(plus=reach.second - shape.at(n), silent=reach.is_silent)
            for n, reach in reaches.items()
        }
        if len(bounds) == 1 and (not shape.power or abs(min(bounds).plus) <= MOST_PLUS):
            return bounds.pop()
    return None


def _reach_in_any_game(probe: Probe, n: int, budget: Budget) -> Reach | None:
    """Finds how far it plays: from its answer to the longest game, or by a search if it
    is silent.
    """
    longest = _longest_game(n)
    attempt = probe.ask_one(lasting(n, longest), budget)
    if attempt and attempt.is_silent:
        found = _search(probe, partial(lasting, n), range(2, longest), budget, is_silent=True)
        return Reach(found[0], True) if found and found[0] and found[0] > n else None
    if attempt and attempt.answer and n < attempt.answer < longest - MOST_PLUS:
        return Reach(attempt.answer, False)
    return None


def _bound_after_last_turn(probe: Probe, budget: Budget) -> Bound | None:
    """Finds a bound that holds only in a second loop, and that alone gives every answer."""
    if not _fails_only_after_last_turn(probe):
        return None
    shapes = [Bound(1), *SQUARES]
    bounds = [s._replace(plus=plus) for s in shapes for plus in range(-MOST_PLUS, MOST_PLUS + 1)]
    just_past = {(n, b.at(n) + 1) for n in SIDES[:2] for b in bounds if b.at(n) >= n}
    # A long game that ends before its last turn tells this bound from one on all games.
    unfinished = Case(100, [], [*coasting(100, 9000).turns, (10_000, "D")])
    probe.ask([unfinished, *(coasting(*game) for game in sorted(just_past))], budget)
    if not _fails_only_after_last_turn(probe):
        return None
    if fixed := _reach_after_last_turn(probe, SIDES[-1], budget):
        bounds.append(Bound(plus=fixed))
    answers = [a for a in probe.seen.values() if a.answer is not None or a.is_silent]
    is_silent = any(attempt.is_silent for attempt in answers)
    for bound, past in product([AT_ONCE, *bounds, *SHORT_RUNS], (0, 1)):
        late = bound._replace(silent=is_silent, past_last_turn=past)
        if all(wrong_answer(a.case, Quirks(gives_up=late)) == a.second for a in answers):
            # To answer when the turns run out is a mistake that needs no bound.
            return late if is_silent or bound != AT_ONCE else None
    return None


def _fails_only_after_last_turn(probe: Probe) -> bool:
    def is_cut_short_late(attempt: Attempt) -> bool:
        last_turn = attempt.case.turns[-1][0]
        is_late = last_turn < attempt.case.outcome().time
        return is_late and _is_cut_short(attempt) and (attempt.second or last_turn) >= last_turn

    return all(map(is_cut_short_late, probe.failures()))


def _reach_after_last_turn(probe: Probe, n: int, budget: Budget) -> int | None:
    longest = _longest_game(n)
    attempt = probe.ask_one(coasting(n, longest), budget)
    if not attempt or attempt.verdict == "AC":
        return None
    found = _search(probe, partial(coasting, n), range(n + 1, longest), budget, attempt.is_silent)
    if not found:
        return None
    reached, last_asked = found
    if not reached:  # it gave up within the shortest of these games
        return last_asked.second
    return reached if reached > n else None


def _search(
    probe: Probe, game: Callable[[int], Case], lengths: range, budget: Budget, is_silent: bool
) -> tuple[int | None, Attempt] | None:
    """Halves the lengths, to find its answer to the longest game that it plays through.

    That comes with the last run. It gives None if a run fails in another way.
    """
    reached = attempt = None
    while lengths:
        middle = lengths[len(lengths) // 2]
        attempt = probe.ask_one(game(middle), budget)
        # A bound on all games may come with a count that is off, so there any answer will do.
        if attempt and (attempt.second is not None if is_silent else attempt.verdict == "AC"):
            reached, lengths = attempt.answer, range(middle + 1, lengths.stop)
        elif attempt and _is_cut_short(attempt):
            lengths = range(lengths.start, middle)
        else:
            return None
    return (reached, attempt) if attempt else None


def _longest_game(n: int) -> int:
    """Round the board's edge, with the contest's 100 turns."""
    return 99 * (n - 1)


def lasting(n: int, seconds: int) -> Case:
    """A game that goes round the board's edge, and then turns into the wall."""
    return Case(n, [], dict.fromkeys(range(n - 1, seconds - 1, n - 1), "D") | {seconds - 1: "L"})


def coasting(n: int, seconds: int) -> Case:
    """A game that goes round the board's edge, and after its last turn right across the board."""
    last_turn = seconds - n
    return Case(n, [], dict.fromkeys([*range(n - 1, last_turn, n - 1), last_turn], "D"))
