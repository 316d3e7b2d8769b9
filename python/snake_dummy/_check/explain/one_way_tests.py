"""Tests in the solution's code that never went the other way.

The games hold every situation of the puzzle, so a right program sends each of its tests both ways.
One that is stuck is the fault or comes of it. Where three or more are, the game never gets going,
and they point nowhere. The languages' recorders leave out the tests that a right program may have
stuck: a loop's condition, a check of the input, and a guard against a very long game.
"""

from collections import defaultdict
from functools import cache

from snake_dummy._check.explain.candidates import last_leg_games, short_games
from snake_dummy._check.explain.evidence import Evidence
from snake_dummy._check.explain.watch.recording import SECONDS_TO_RECORD
from snake_dummy._check.findings import Finding
from snake_dummy._check.run.verdicts import Attempt
from snake_dummy._native import Case, generate
from snake_dummy._words import Words

MOST_STUCK = 2
GAMES = 50
LONGEST_TEST = 60  # characters that are quoted


class OneWayTest(Finding, kind="one_way_test", role="evidence"):
    line: int
    text: str
    never: bool  # the value that it never had
    games: int

    def says(self, words: Words) -> str:
        return words("wrong.never_true" if self.never else "wrong.never_false", **vars(self))

    def lines_named(self) -> list[int]:
        return [self.line]


@cache
def _games() -> list[Case]:
    """A second loop may have its own copy of each test, so many end after their last turn."""
    # Every wall is hit both before the last turn and after it.
    walls = {}
    for case in generate(300, n=(3, 7), apple_count=(2, 9), turn_count=(2, 9), cause="wall"):
        game = case.game()
        end = game.run().time
        made = [turn for turn in case.turns if turn[0] < end]
        for turns in filter(None, [made, [*made, (end + 2, "D")]]):
            walls[game.direction, turns is made] = Case(case.n, case.apples, turns)
    bites = [Case(c.n, c.apples, [*c.turns, (99, "L")]) for c in last_leg_games()[8:12]]
    games = [*walls.values(), *last_leg_games()[:8], *bites, *short_games()]
    return list(dict.fromkeys(games))[:GAMES]


def find_one_way_tests(evidence: Evidence) -> list[Finding]:
    inquiry = evidence.inquiry
    failure = evidence.failure
    if not (inquiry and failure and failure.verdict == "WA"):
        return []
    if not (subject := inquiry.subject.recorded(only_tests=True)):
        return []

    def is_unusable(attempt: Attempt) -> bool:
        return attempt.verdict not in ("AC", "WA") or attempt.run.ending != "exit"

    games = list(dict.fromkeys([failure.case, *_games()]))[:GAMES]
    limits = subject.limits._replace(seconds=SECONDS_TO_RECORD + inquiry.limits.seconds)
    attempts = subject.ask(games, is_unusable, limits)
    # A copy that behaves otherwise says nothing about the original.
    if is_unusable(attempts[-1]) or not inquiry.reading(attempts[0]).agrees_with(failure):
        return []
    values: dict[tuple[int, int, str], set[bool]] = defaultdict(set)
    for kind, *event in (event for attempt in attempts for event in attempt.run.events):
        if kind == "test":
            line, place, text, may_always_hold, value = event
            values[line, place, text] |= {value, False} if may_always_hold else {value}
    stuck = [
        OneWayTest(line, _shortened(text), not had.pop(), len(games))
        for (line, _, text), had in sorted(values.items())
        if len(had) == 1
    ]
    return [*stuck] if len(stuck) <= MOST_STUCK else []


def _shortened(text: str) -> str:
    text = " ".join(text.split()).replace("`", "'")
    return text if len(text) <= LONGEST_TEST else f"{text[:LONGEST_TEST]}..."
