"""The puzzle's three sample cases."""

from snake_dummy._native import Case

_TURNS = {8: "D", 10: "D", 11: "D", 13: "L"}

SAMPLES = (
    Case(6, [(3, 4), (2, 5), (5, 3)], {3: "D", 15: "L", 17: "D"}),
    Case(10, [(1, 2), (1, 3), (1, 4), (1, 5)], _TURNS),
    Case(10, [(1, 5), (1, 3), (1, 2), (1, 6), (1, 7)], _TURNS),
)
