"""What the simplest games show, where several faults spoil every other step."""

from snake_dummy._check.explain.probe import Probe
from snake_dummy._check.report.findings import Finding, SimplestGames
from snake_dummy._native import Case


def _simplest(n: int, eats: bool = False, way: str | None = None) -> Case:
    """A game in which at most one thing happens.

    All that should not matter varies with n: when that thing happens, the apples that are never
    reached, and the number, the seconds and the letters of the turns that come too late.
    """
    when = [1, n - 1, n // 2, n - 2][n % 4]
    apples = [(1, when + 1)] if eats else []
    apples += [(row, 1) for row in range(2, 2 + n % 3)]
    first_unused = 2 * n + 1 + 7 * (n % 4)
    unused = [(first_unused + 3 * at, "LD"[(n // 2 + at) % 2]) for at in range([1, 2, 13][n % 3])]
    if way:
        return Case(n, apples, [(when, way), *unused[: n % 4]])
    return Case(n, apples, unused)


SIDES = range(3, 12)
# They also give a solution that fails nearly all cases some to pass.
GROUPS = {
    "straight": [_simplest(n) for n in SIDES],
    "apple": [_simplest(n, eats=True) for n in SIDES],
    "right": [_simplest(n, way="D") for n in SIDES],
    "left": [_simplest(n, way="L") for n in SIDES],
}
TURN_AND_APPLE = [Case(n, [(1, n - 1)], [(n - 2, way)]) for n in range(3, 12) for way in "LD"]
SIMPLE_GAMES = [*(case for group in GROUPS.values() for case in group), *TURN_AND_APPLE]


def try_simplest_games(probe: Probe) -> list[Finding]:
    """The first group in which every answer is a wrong number."""
    for name, group in GROUPS.items():
        seen = [probe.seen[case] for case in group if case in probe.seen]
        errors = [a.answer - a.case.outcome().time for a in seen if a.answer is not None]
        if len(errors) == len(group) and all(errors):
            return [SimplestGames(len(seen), name, errors[0] if len({*errors}) == 1 else None)]
    return []
