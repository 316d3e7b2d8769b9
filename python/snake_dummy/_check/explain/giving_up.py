"""Finding the second at which a solution gives up, by asking games of chosen lengths."""

from snake_dummy._check.explain.inquiry import Budget, Inquiry
from snake_dummy._mistakes import Bound
from snake_dummy._native import Case

# Two small boards tell a bound that follows n from a fixed one. The largest has the longest games.
SIDES = (5, 10, 100)
MOST_PLUS = 3  # as in n * n + 1, with room for a loop and an answer that are each one off


def find_bound(inquiry: Inquiry, budget: Budget) -> Bound | None:
    """Only a suspicion: it is named if it reproduces every answer, like any other mistake."""
    if not any(
        a.is_silent or (a.answer or 10**9) < a.case.outcome().time for a in inquiry.failures()
    ):
        return None
    found = {n: end for n in SIDES if (end := _last_second(inquiry, n, budget))}
    for shape in Bound(), Bound(2, 0), Bound(2, 1), Bound(2, 2):
        bounds = {
            shape._replace(plus=second - shape.at(n), silent=silent)
            for n, (second, silent) in found.items()
        }
        if len(bounds) == 1 and (not shape.power or abs(min(bounds).plus) <= MOST_PLUS):
            return bounds.pop()
    return None


def _last_second(inquiry: Inquiry, n: int, budget: Budget) -> tuple[int, bool] | None:
    """The last that it reaches on this board, and whether it is silent about a longer game."""
    shortest, longest = 2, 99 * (n - 1)
    if not (attempt := inquiry.ask_one(lasting(n, longest), budget)):
        return None
    if not attempt.is_silent:
        gives_up = attempt.answer and n < attempt.answer < longest - MOST_PLUS
        return (attempt.answer, False) if attempt.answer and gives_up else None
    last = None
    while shortest < longest:
        middle = (shortest + longest) // 2
        attempt = inquiry.ask_one(lasting(n, middle), budget)
        if attempt and attempt.answer is not None:
            shortest, last = middle + 1, attempt.answer
        elif attempt and attempt.is_silent:
            longest = middle
        else:
            return None
    return (last, True) if last and last > n else None


def lasting(n: int, seconds: int) -> Case:
    """A game that goes round the board's edge, and then turns into the wall."""
    return Case(n, [], dict.fromkeys(range(n - 1, seconds - 1, n - 1), "D") | {seconds - 1: "L"})
