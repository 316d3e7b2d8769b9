"""Which named mistakes, up to three at once, account for everything that a solution answered."""

from collections.abc import Callable, Iterable
from functools import cache, lru_cache
from itertools import combinations, islice, product
from typing import NamedTuple

from snake_dummy._check.cases.tricky import TRICKY
from snake_dummy._check.explain.games import disguised
from snake_dummy._check.explain.probe import Budget, Probe
from snake_dummy._check.process.verdicts import Attempt
from snake_dummy._native import Case, generate, wrong_answer
from snake_dummy._puzzle.mistakes import (
    MISTAKES,
    RULES,
    Bound,
    Quirks,
    only_after_last_turn,
    together,
)

MOST_AT_ONCE = 3  # four would be some 30,000 sets, among which one could fit by chance
MOST_WITH_A_LATE_ONE = 2  # a mistake that holds only after the last turn shows in fewer games
# With fewer answers than these, a match could be chance.
ENOUGH_ANSWERS = 20
ENOUGH_WRONG_ANSWERS = 3  # for each of the mistakes
EXPOSING = 8  # games on which a suspect says that it would be wrong, to put that to the test
ROUNDS = 4  # of questions: one for each mistake, and one to tell the last suspects apart


class Suspect(NamedTuple):
    names: tuple[str, ...]
    variants: tuple[Quirks, ...]
    quirks: Quirks  # all of them together


@lru_cache(8)
def _suspects(size: int, bound: Bound | None = None) -> list[Suspect]:
    known = {name: list(ways) for name, ways in MISTAKES.items()}
    if size <= MOST_WITH_A_LATE_ONE:
        known = {name: [*ways, *only_after_last_turn(ways)] for name, ways in known.items()}
    if bound:
        name = "stops-too-early" if bound.power or bound.plus else "stops-after-last-turn"
        known.setdefault(name, []).append(Quirks(gives_up=bound))
    return [
        Suspect(names, variants, together(variants))
        for names in combinations(known, size)
        for variants in product(*map(known.__getitem__, names))
    ]


@cache
def short_games() -> list[Case]:
    tricky = [case for case in TRICKY.values() if case.outcome().time < 40 and case.n < 20]
    return tricky + generate(200, n=(4, 9), apple_count=(3, 20), turn_count=(3, 14), min_time=6)


@cache
def games_without_apples() -> list[Case]:
    return list(dict.fromkeys(Case(case.n, [], case.turns) for case in short_games()))


@cache
def last_leg_games() -> list[Case]:
    """Short games that end in a bite after their last turn, with apples on the way there."""
    games = []
    for case in generate(600, n=(3, 7), apple_count=(4, 24), turn_count=(3, 8), cause="body"):
        game = case.game()
        end = case.outcome()
        made = [turn for turn in case.turns if turn[0] < end.time]
        game.advance(made[-1][0])
        games.append((game.length == end.length, Case(case.n, case.apples, made)))
    return [case for _, case in sorted(games, key=lambda game: game[0])]


class Candidates:
    """The smallest sets of mistakes that give every answer so far.

    `among` says which runs count, as `Mistake.among` does.
    """

    def __init__(self, probe: Probe, bound: Bound | None, among: str = "") -> None:
        self.probe = probe
        self.bound = bound
        self.among = among
        self._size = 1
        self.suspects = _suspects(1, bound)
        self._weighed: set[Case] = set()

    def question(self, budget: Budget) -> None:
        """Asks the cases that would tell the suspects apart, or show a mistake behind them."""
        for _ in range(ROUNDS):
            self._weigh()
            before = len(self.probe.seen)
            self.probe.ask(self._telling_cases(), budget)
            if len(self.probe.seen) == before:
                break

    def answers(self) -> list[Attempt]:
        """What the suspects must reproduce. Silence counts only if giving up may explain it."""
        counts_silence = self.bound and self.bound.silent
        return [a for a in self._runs() if a.answer is not None or (counts_silence and a.is_silent)]

    def _runs(self) -> list[Attempt]:
        runs = self.probe.seen.values()
        return [run for run in runs if not (self.among == "no_apples" and run.case.apples)]

    def confirmed(self, could_be: Callable[[Suspect], bool]) -> tuple[list[str], list[Suspect]]:
        """The mistakes that are in every set that fits and needed there, and those sets."""
        self._weigh()
        suspects = list(filter(could_be, self.suspects))
        answers = self.answers()
        if len(answers) < ENOUGH_ANSWERS or not suspects:
            return [], []
        shared = [name for name in suspects[0].names if all(name in s.names for s in suspects)]
        one_of_each = {suspect.names: suspect for suspect in reversed(suspects)}.values()
        # A set with a part that is not needed fits by chance, and so proves none of its others.
        is_sound = all(self._is_needed(name, s, answers) for s in one_of_each for name in s.names)
        return (shared, suspects) if is_sound else ([], [])

    def _is_needed(self, name: str, suspect: Suspect, answers: list[Attempt]) -> bool:
        others = dict(zip(suspect.names, suspect.variants, strict=True))
        needed = ENOUGH_WRONG_ANSWERS
        stand_ins = [RULES, *_look_alikes(others.pop(name))]
        # Where many runs crash, those that answer are a narrow sample, in which more can fit. The
        # mistake must then do clearly better than any other in its place.
        if (unanswered := len(self._runs()) - len(answers)) > len(answers) / 2:
            needed += unanswered // 20
            stand_ins += [
                other.quirks for other in _suspects(1) if other.names[0] not in suspect.names
            ]
        for stand_in in stand_ins:
            rival = together([*others.values(), stand_in])
            missed = (a for a in answers if wrong_answer(a.case, rival) != a.second)
            if len(list(islice(missed, needed))) < needed:
                return False
        return True

    def _weigh(self) -> None:
        answers = self.answers()
        if all(attempt.verdict == "AC" for attempt in answers):
            self.suspects = []
        elif self._size <= MOST_AT_ONCE:
            new = [attempt for attempt in answers if attempt.case not in self._weighed]
            self.suspects = _fitting(self.suspects, new)
            while not self.suspects and self._size < MOST_AT_ONCE:
                self._size += 1
                self.suspects = _fitting(_suspects(self._size, self.bound), answers)
            self._weighed.update(attempt.case for attempt in new)

    def _telling_cases(self) -> list[Case]:
        has_apples = self.among != "no_apples"
        games = short_games() if has_apples else games_without_apples()
        # Few of each, since every one costs runs. Those that are left over get the next round.
        by_names = {suspect.names: suspect.quirks for suspect in self.suspects}
        one_of_each = list(by_names.values())[:4]
        made = [disguised(case, quirks) for quirks in one_of_each for case in games[:70]]
        if self.suspects and has_apples:
            games = [*games, *last_leg_games()]
        unasked = [case for case in games if case not in self.probe.seen]
        rivals = [suspect.quirks for suspect in self.suspects][:8]
        splitting = (case for case in unasked if len({wrong_answer(case, q) for q in rivals}) > 1)
        exposing = (case for quirks in one_of_each for case in _exposing(games, quirks))
        return [*filter(None, made), *islice(splitting, 10), *exposing]


def _exposing(games: list[Case], quirks: Quirks) -> Iterable[Case]:
    return islice((c for c in games if wrong_answer(c, quirks) != c.outcome().time), EXPOSING)


def _fitting(suspects: Iterable[Suspect], answers: list[Attempt]) -> list[Suspect]:
    # Short games come first, and one that has cleared a suspect will often clear the next.
    ordered = sorted(answers, key=lambda attempt: attempt.answer or 0)
    fitting = []
    for suspect in suspects:
        for index, attempt in enumerate(ordered):
            if wrong_answer(attempt.case, suspect.quirks) != attempt.second:
                ordered.insert(0, ordered.pop(index))
                break
        else:
            fitting.append(suspect)
    return fitting


def _look_alikes(way: Quirks) -> list[Quirks]:
    """Faults with no name that can give the same answers, and so must be ruled out.

    A wall that is missing passes for one that is a cell out, until the snake is seen to hit it.
    """
    if way.after_last_turn:
        return only_after_last_turn(_look_alikes(way.after_last_turn))
    near, far = way.walls
    missing = 300  # further off than any game goes
    alike = [Quirks(walls=(missing, far))] if near > 0 else []
    return [*alike, Quirks(walls=(near, missing))] if far > 0 else alike
