"""Which named mistakes, up to three at once, account for everything that a solution answered."""

from collections.abc import Iterable
from functools import cache, lru_cache
from itertools import combinations, islice, product
from typing import NamedTuple

from snake_dummy._check.explain.inquiry import Budget, Inquiry
from snake_dummy._check.explain.mistakes import MISTAKES, RULES, Quirks, answer, disguised, together
from snake_dummy._check.run.verdicts import Attempt
from snake_dummy._check.tricky import TRICKY
from snake_dummy._native import Case, generate

MOST_AT_ONCE = 3
# With fewer answers than these, a match could be chance.
ENOUGH_ANSWERS = 20
ENOUGH_WRONG_ANSWERS = 3  # for each of the mistakes
ROUNDS = 4

_answer = lru_cache(1 << 15)(answer)


class Suspect(NamedTuple):
    names: tuple[str, ...]
    variants: tuple[Quirks, ...]
    quirks: Quirks  # all of them together


@cache
def _suspects(size: int) -> list[Suspect]:
    return [
        Suspect(names, variants, together(variants))
        for names in combinations(MISTAKES, size)
        for variants in product(*map(MISTAKES.__getitem__, names))
    ]


@cache
def _short_games() -> list[Case]:
    tricky = [case for case in TRICKY.values() if case.outcome().time < 40 and case.n < 20]
    return tricky + generate(200, n=(4, 9), apple_count=(3, 20), turn_count=(3, 14), min_time=6)


class Lineup:
    """The smallest sets of mistakes that give every answer so far."""

    def __init__(self, inquiry: Inquiry) -> None:
        self._inquiry = inquiry
        self._size, self.suspects = 1, _suspects(1)
        self._weighed: set[Case] = set()

    def question(self, budget: Budget) -> None:
        """Asks the cases that would tell the suspects apart, or show a mistake behind them."""
        for _ in range(ROUNDS):
            self._weigh()
            before = len(self._inquiry.seen)
            self._inquiry.ask(self._telling_cases(), budget)
            if len(self._inquiry.seen) == before:
                break

    def convicted(self) -> list[Suspect]:
        """The variants that are left, if they are all of one set and each of it is needed."""
        self._weigh()
        answers = self._inquiry.answered()
        if len(answers) < ENOUGH_ANSWERS or len({s.names for s in self.suspects}) != 1:
            return []
        names, variants, _ = self.suspects[0]
        needed, stand_ins = ENOUGH_WRONG_ANSWERS, [RULES]
        # Where many runs crash, those that answer are a narrow sample, in which more can fit. Each
        # mistake must then do clearly better than any other in its place.
        if (unanswered := len(self._inquiry.seen) - len(answers)) > len(answers) / 2:
            needed += unanswered // 20
            stand_ins += [other.quirks for other in _suspects(1) if other.names[0] not in names]
        for others, stand_in in product(combinations(variants, len(variants) - 1), stand_ins):
            rival = together([*others, stand_in])
            missed = (a for a in answers if _answer(a.case, rival) != a.answer)
            if len(list(islice(missed, needed))) < needed:
                return []
        return self.suspects

    def _weigh(self) -> None:
        answers = self._inquiry.answered()
        if all(attempt.verdict == "AC" for attempt in answers):
            self.suspects = []
        elif self._size <= MOST_AT_ONCE:
            new = [attempt for attempt in answers if attempt.case not in self._weighed]
            self.suspects = _fitting(self.suspects, new)
            while not self.suspects and self._size < MOST_AT_ONCE:
                self._size += 1
                self.suspects = _fitting(_suspects(self._size), answers)
            self._weighed.update(attempt.case for attempt in new)

    def _telling_cases(self) -> list[Case]:
        games = _short_games()
        one_of_each = list({suspect.names: suspect.quirks for suspect in self.suspects}.values())[
            :4
        ]
        made = [disguised(case, quirks) for quirks in one_of_each for case in games[:70]]
        rivals = [suspect.quirks for suspect in self.suspects][:8]
        splitting = (case for case in games if len({_answer(case, q) for q in rivals}) > 1)
        return [*filter(None, made), *islice(splitting, 10)]


def _fitting(suspects: Iterable[Suspect], answers: list[Attempt]) -> list[Suspect]:
    # Short games come first, and one that has cleared a suspect will often clear the next.
    ordered = sorted(answers, key=lambda attempt: attempt.answer or 0)
    fitting = []
    for suspect in suspects:
        for index, attempt in enumerate(ordered):
            if _answer(attempt.case, suspect.quirks) != attempt.answer:
                ordered.insert(0, ordered.pop(index))
                break
        else:
            fitting.append(suspect)
    return fitting


def same_answer(inquiry: Inquiry) -> int | None:
    """The one answer that it gives to every case, if it does."""
    answers = {attempt.answer for attempt in inquiry.seen.values()}
    enough = len({case.outcome().time for case in inquiry.seen}) >= 8
    return answers.pop() if enough and len(answers) == 1 else None
