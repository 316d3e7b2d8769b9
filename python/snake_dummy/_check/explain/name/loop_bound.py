"""Finding the second at which a solution gives up, by asking games of chosen lengths.

There are too many bounds to list among the mistakes. One that is found here is only a suspicion: it
is named if it reproduces every answer, like any other mistake.
"""

from collections.abc import Callable
from itertools import product

from snake_dummy._check.explain.probe import Budget, Probe
from snake_dummy._check.process.verdicts import Attempt
from snake_dummy._native import Case, wrong_answer
from snake_dummy._puzzle.mistakes import Bound, Quirks

# Two small boards tell a bound that follows n from a fixed one. The largest has the longest games.
SIDES = (5, 10, 100)
MOST_PLUS = 3  # as in n * n + 1, with room for a loop and an answer that are each one off
SQUARES = [Bound(2, side) for side in (0, 1, 2)]
# A run from one wall into the other takes n seconds, and `range(1, n)` gives it one too few.
SHORT_RUNS = [Bound(1, plus=-short, from_last_turn=True) for short in range(1, MOST_PLUS + 1)]


def find_bound(probe: Probe, budget: Budget) -> Bound | None:
    if not any(map(_is_cut_short, probe.failures())):
        return None
    return _bound_after_last_turn(probe, budget) or _bound_of_all_games(probe, budget)


def _is_cut_short(attempt: Attempt) -> bool:
    return attempt.is_silent or attempt.is_too_low


def _bound_of_all_games(probe: Probe, budget: Budget) -> Bound | None:
    found = {n: end for n in SIDES if (end := _last_second(probe, lasting, n, budget))}
    for shape in Bound(), *SQUARES:
        bounds = {
            shape._replace(plus=second - shape.at(n), silent=silent)
            for n, (second, silent) in found.items()
        }
        if len(bounds) == 1 and (not shape.power or abs(min(bounds).plus) <= MOST_PLUS):
            return bounds.pop()
    return None


def _bound_after_last_turn(probe: Probe, budget: Budget) -> Bound | None:
    """One that holds only in a second loop, and that alone gives every answer."""

    def is_cut_short_late(attempt: Attempt) -> bool:
        last_turn = attempt.case.turns[-1][0]
        is_late = last_turn < attempt.case.outcome().time
        return is_late and _is_cut_short(attempt) and (attempt.answer or last_turn) >= last_turn

    if not all(map(is_cut_short_late, probe.failures())):
        return None
    shapes = [Bound(1), *SQUARES]
    bounds = [s._replace(plus=plus) for s in shapes for plus in range(-MOST_PLUS, MOST_PLUS + 1)]
    seconds = {(n, b.at(n) + 1) for n in SIDES[:2] for b in bounds if b.at(n) >= n}
    # A long game that ends before its last turn tells this bound from one on all games.
    unfinished = Case(100, [], [*coasting(100, 9000).turns, (10_000, "D")])
    probe.ask([unfinished, *(coasting(*game) for game in sorted(seconds))], budget)
    if not all(map(is_cut_short_late, probe.failures())):
        return None
    if fixed := _last_second(probe, coasting, 100, budget):
        bounds.append(Bound(plus=fixed[0]))
    # With a bound of 0 it just stops when the turns run out, which is a mistake of its own.
    bounds.insert(0, Bound())
    answers = [a for a in probe.seen.values() if a.answer is not None or a.is_silent]
    is_silent = any(attempt.is_silent for attempt in answers)
    for bound, past in product([*bounds, *SHORT_RUNS], (0, 1)):
        late = bound._replace(silent=is_silent, past_last_turn=past)
        if all(wrong_answer(a.case, Quirks(gives_up=late)) == a.answer for a in answers):
            return late if late.silent or bound != Bound() else None
    return None


def _last_second(
    probe: Probe, game: Callable[[int, int], Case], n: int, budget: Budget
) -> tuple[int, bool] | None:
    """The last that it reaches in such games, and whether it is silent about a longer one."""
    shortest = 2 if game is lasting else n + 1
    longest = 99 * (n - 1)
    attempt = probe.ask_one(game(n, longest), budget)
    if not attempt or attempt.verdict == "AC":
        return None
    if game is lasting and not attempt.is_silent:
        gives_up = attempt.answer and n < attempt.answer < longest - MOST_PLUS
        return (attempt.answer, False) if attempt.answer and gives_up else None
    is_silent = attempt.is_silent
    last = None
    while shortest < longest:
        middle = (shortest + longest) // 2
        attempt = probe.ask_one(game(n, middle), budget)
        # A bound on all games may come with a count that is off, so there any answer will do.
        if attempt and (attempt.answer is not None if is_silent else attempt.verdict == "AC"):
            shortest = middle + 1
            last = attempt.answer
        elif attempt and _is_cut_short(attempt):
            longest = middle
        else:
            return None
    if not last and game is coasting and attempt and attempt.answer:
        return attempt.answer, False  # it gave up within the shortest of these games
    return (last, is_silent) if last and last > n else None


def lasting(n: int, seconds: int) -> Case:
    """A game that goes round the board's edge, and then turns into the wall."""
    return Case(n, [], dict.fromkeys(range(n - 1, seconds - 1, n - 1), "D") | {seconds - 1: "L"})


def coasting(n: int, seconds: int) -> Case:
    """A game that goes round the board's edge, and after its last turn right across the board."""
    last_turn = seconds - n
    return Case(n, [], dict.fromkeys([*range(n - 1, last_turn, n - 1), last_turn], "D"))
