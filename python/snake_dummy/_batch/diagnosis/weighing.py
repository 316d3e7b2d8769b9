"""Which mistakes the answers follow.

A wrong number often fits several mistakes, so counting the fits says little. Instead the answers
are taken for a blend: each is right, or noise, or that of one of a few solvers, which each make one
mistake or two at once. A right answer then counts against every solver that its case would expose.
A mistake is named if the likeliest blend needs it, no blend without it is nearly as likely, and it
is followed well beyond chance.
"""

import math
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from snake_dummy._puzzle.mistakes import name_of

# These three are in the natural logarithm of likelihood.
PRICE_OF_A_KEY = 5.0  # some key will fit a row by luck, as there are dozens
NEARLY_AS_LIKELY = 3.0  # within 20 times
CONVINCING = PRICE_OF_A_KEY + NEARLY_AS_LIKELY
NOISE_HITS = 0.02  # how likely noise is to be any one wrong number
ROUNDS = 50

Numbers = NDArray[np.int64]
Mask = NDArray[np.bool_]
Solver = tuple[str, ...]  # the keys of `wrong_answers` for the mistakes that it makes at once
Blend = frozenset[Solver]


class Support(NamedTuple):
    """Rows that follow a mistake, and no better supported one that is made apart from it."""

    names: list[str]  # several, if the cases cannot tell them apart
    key: str
    followed: int
    exposed: int
    # The mistakes that it is made together with, and then how many rows it is the first to explain.
    partners: tuple[str, ...] = ()
    explained: int = 0


class Evidence(NamedTuple):
    """For each row: the right answer, the given one, and that of each solver."""

    right: Numbers
    given: Numbers
    wrong: dict[Solver, Numbers]

    def only(self, rows: Mask) -> "Evidence":
        wrong = {solver: answers[rows] for solver, answers in self.wrong.items()}
        return Evidence(self.right[rows], self.given[rows], wrong)

    def exposes(self, solver: Solver, name: str | None = None) -> Mask:
        """The rows that it gets wrong; with a `name`, those whose answer that mistake changes."""
        rest = tuple(key for key in solver if name and name_of(key) != name)
        return np.not_equal(self.wrong[solver], self.wrong.get(rest, self.right))

    def follows(self, solver: Solver, name: str | None = None) -> Mask:
        return self.exposes(solver, name) & np.equal(self.wrong[solver], self.given)

    def strength(self, solver: Solver, name: str, others: dict[Solver, float]) -> float:
        """How much likelier its followers are than under the `others` and twice the odds of chance.

        Each of the others has its share of the answers.
        """
        exposed, answers = self.exposes(solver, name), self.wrong[solver]
        followed, count = int(self.follows(solver, name).sum()), int(exposed.sum())
        if not followed:
            return 0.0
        chance = self._chance(solver, exposed)
        expected = count * 2 * chance / (1 + chance)
        for other, share in others.items():
            expected += share * np.sum(exposed & (self.wrong.get(other, self.right) == answers))
        if followed <= expected:
            return 0.0
        counts = (followed, expected), (count - followed, count - expected)
        return sum(seen * math.log(seen / due) for seen, due in counts if seen)

    def _chance(self, solver: Solver, rows: Mask) -> float:
        """How often those rows would follow it, were their numbers only close, or only common."""
        wrong, given, right = self.wrong[solver][rows], self.given[rows], self.right[rows]
        by_luck = NOISE_HITS * max(1, np.sum(given != right)) / len(wrong)
        # The likeliest neighbour is left out, as it may be the answer of another mistake.
        close = sorted(np.mean((given == wrong + by) & (given != right)) for by in (-2, -1, 1, 2))
        if (unexposed := ~self.exposes(solver)).sum() >= len(wrong):
            given, right = self.given[unexposed], self.right[unexposed]  # it has not touched these
        numbers, counts = np.unique(wrong, return_counts=True)
        found = np.searchsorted(numbers, given).clip(max=len(numbers) - 1)
        common = np.mean(counts[found] * ((numbers[found] == given) & (given != right)))
        return float(max(by_luck, close[-2], common / len(wrong)))


def names_in(solvers: Iterable[Solver]) -> list[str]:
    return list(dict.fromkeys(name_of(key) for solver in solvers for key in solver))


def supported(evidence: Evidence, is_new: Mask) -> list[Support]:
    """The best supported comes first. Only rows that are new are weighed, and all are counted."""
    weighed = evidence.only(is_new)
    blends = Blends(weighed, [solver for solver in weighed.wrong if _is_a_suspect(weighed, solver)])
    best = blends.likeliest(frozenset())
    makers = {
        name: [solver for solver in blends.solvers if solver in best and name in names_in([solver])]
        for name in names_in(sorted(best))
    }
    strongest = {
        name: max(
            (weighed.strength(each, name, blends.shares(best, name)), each) for each in solvers
        )
        for name, solvers in makers.items()
    }
    found: list[Support] = []
    taken: dict[str, Mask] = {}
    for name in sorted(makers, key=lambda name: -strongest[name][0]):
        (strength, solver), solvers = strongest[name], makers[name]
        partners = tuple(other for other in names_in(solvers) if other != name)
        left = ~_any_of([rows for other, rows in taken.items() if other not in partners], is_new)
        explained = _any_of([evidence.follows(each) for each in solvers], is_new)
        followed = left & explained
        exposed = left & _any_of([evidence.exposes(each) for each in solvers], is_new)
        if strength >= CONVINCING and followed.any() and (names := blends.alike(best, name)):
            first = int((explained & ~_any_of(list(taken.values()), is_new)).sum())
            key = next(key for key in solver if name_of(key) == name)
            counts = int(followed.sum()), int(exposed.sum())
            found.append(Support(names, key, *counts, partners, first))
            taken[name] = explained
    return found


def _is_a_suspect(evidence: Evidence, solver: Solver) -> bool:
    """Pairs are many, and some will fit by luck, so each of its two must show by itself."""
    least = 0 if len(solver) == 1 else CONVINCING
    return all(evidence.strength(solver, name, {}) > least for name in names_in([solver]))


def _any_of(masks: list[Mask], like: Mask) -> Mask:
    joined: Mask = np.logical_or.reduce([np.zeros_like(like), *masks])
    return joined


class Blends:
    """How likely the answers are under each set of solvers."""

    def __init__(self, evidence: Evidence, solvers: list[Solver]) -> None:
        self.solvers = solvers
        is_right = evidence.given == evidence.right
        fits = [is_right, *(evidence.given == evidence.wrong[solver] for solver in solvers)]
        kinds, self._counts = np.unique(np.transpose(fits), axis=0, return_counts=True)
        # For each kind of row, how likely its answer is from noise, the rules, and each solver.
        self._likelihoods = np.column_stack([NOISE_HITS * ~kinds[:, 0], kinds])
        self._scores: dict[Blend, float] = {}
        self._shares: dict[Blend, dict[Solver, float]] = {}

    def likeliest(self, start: Blend, without: str | None = None) -> Blend:
        """It adds, drops, swaps or splits a solver while that gains. `without` is a
        mistake's name.
        """
        allowed = [solver for solver in self.solvers if without not in names_in([solver])]
        best = start.intersection(allowed)
        while True:
            nearby = [best, *_neighbours(best, allowed)]
            self._score(nearby)
            # Of equals the first is kept, which has the commoner way of making a mistake.
            better = max(nearby, key=lambda blend: round(self._scores[blend], 6))
            if better == best:
                return best
            best = better

    def shares(self, blend: Blend, without: str) -> dict[Solver, float]:
        """Of the answers, for each solver that does not make that mistake. () makes none."""
        shares = self._shares[blend].items()
        return {
            solver: share for solver, share in shares if share and without not in names_in([solver])
        }

    def alike(self, best: Blend, name: str) -> list[str]:
        """That mistake of the best blend, and those that could stand in its place.

        There are none if the answers are nearly as likely with nothing in its place.
        """
        rival, floor = self.likeliest(best, without=name), self._scores[best] - NEARLY_AS_LIKELY
        if self._scores[rival] <= floor:
            return [name]
        others = frozenset(solver for solver in best if name not in names_in([solver]))
        swaps = [others | {solver} for solver in self.solvers]
        self._score(swaps)
        close = rival.union(*(blend for blend in swaps if self._scores[blend] > floor))
        named = names_in(solver for solver in self.solvers if solver in close)
        stand_ins = [other for other in named if other not in names_in(best)]
        return [name, *stand_ins] if stand_ins else []

    def _score(self, blends: list[Blend]) -> None:
        """Finds the shares within each blend, by expectation and maximisation."""
        blends = [blend for blend in blends if blend not in self._scores]
        held = [[1, 1, *(solver in blend for solver in self.solvers)] for blend in blends]
        shares = np.array(held, float).reshape(len(blends), self._likelihoods.shape[1])
        for _ in range(ROUNDS):
            shares *= (self._counts / (shares @ self._likelihoods.T)) @ self._likelihoods
            shares /= self._counts.sum()
        likelihoods = np.log(shares @ self._likelihoods.T) @ self._counts
        for blend, likelihood, its in zip(blends, likelihoods, shares.tolist(), strict=True):
            self._shares[blend] = dict(zip([(), *self.solvers], its[1:], strict=True))
            self._scores[blend] = likelihood - sum(map(_price, blend))


def _price(solver: Solver) -> float:
    """Two mistakes are taken to be made at once only if that is clearly likelier than apart."""
    return PRICE_OF_A_KEY + CONVINCING * (len(solver) - 1)


def _neighbours(blend: Blend, solvers: list[Solver]) -> Iterator[Blend]:
    yield frozenset((key,) for solver in blend for key in solver).intersection(solvers)
    for rest in [*(blend - {solver} for solver in solvers if solver in blend), blend]:
        yield rest
        yield from (rest | {solver} for solver in solvers if solver not in blend)
