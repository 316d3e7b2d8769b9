"""What the simplest games show, where several faults spoil every other step."""

from snake_dummy._check.explain.evidence import Evidence
from snake_dummy._check.findings import Finding, Named
from snake_dummy._native import Case
from snake_dummy._words import Words

ENOUGH_GAMES = 3
# Each has one thing happen. They also give a solution that fails nearly all cases some to pass.
GROUPS = {
    "straight": [Case(n, [], [(n + 1, "D")]) for n in range(3, 12)],
    "apple": [Case(n, [(1, n - 1)], [(n + 1, "D")]) for n in range(3, 12)],
    "right": [Case(n, [], [(n - 2, "D")]) for n in range(3, 12)],
    "left": [Case(n, [], [(n - 2, "L")]) for n in range(3, 12)],
}
TURN_AND_APPLE = [Case(n, [(1, n - 1)], [(n - 2, way)]) for n in range(3, 12) for way in "LD"]
SIMPLE_GAMES = [*(case for group in GROUPS.values() for case in group), *TURN_AND_APPLE]


class SimplestGames(Finding, kind="straight", role="evidence"):
    count: int
    games: str = "straight"
    off_by: int | None = None  # if that is the same in all of them

    def says(self, words: Words) -> str:
        how = "wrong" if self.off_by is None else "high" if self.off_by > 0 else "low"
        games = words(f"simplest.{self.games}")
        return words(f"simplest.{how}", games=games, count=self.count, by=abs(self.off_by or 0))

    def advice(self, words: Words) -> str:
        if self.games != "straight":
            return words("next.clue")
        return words("next.straight" if self.off_by is None else "next.count_or_wall")


def try_simplest_games(evidence: Evidence) -> list[Finding]:
    """The first group in which every answer is a wrong number."""
    inquiry = evidence.inquiry
    if (
        not inquiry
        or not evidence.failure
        or any(isinstance(f, Named) and f.role == "mistake" for f in evidence.findings)
    ):
        return []
    for name, group in GROUPS.items():
        seen = [inquiry.seen[case] for case in group if case in inquiry.seen]
        errors = [a.answer - a.case.outcome().time for a in seen if a.answer is not None]
        if len(errors) == len(seen) >= ENOUGH_GAMES and all(errors):
            return [SimplestGames(len(seen), name, errors[0] if len({*errors}) == 1 else None)]
    return []
