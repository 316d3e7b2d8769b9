"""Which mistakes the answers follow.

A wrong number often fits several mistakes, so counting the fits says little. Instead the answers
are taken for a blend: each is right, or noise, or made with one of a few mistakes. A right answer
then counts against every mistake that its case would expose. A mistake is named if the likeliest
blend needs it, no blend without it is nearly as likely, and it is followed well beyond chance.
"""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from snake_dummy._puzzle.mistakes import name_of

GOOD_SHARE = 0.1  # of the cases that would expose it, beyond chance and with confidence
FEWEST_ROWS = 3
CONFIDENCE = 1.96  # standard deviations
# The rest are in the natural logarithm of likelihood.
PRICE_OF_A_KEY = 5.0  # some key will fit a row by luck, as there are dozens
NEARLY_AS_LIKELY = 3.0  # within 20 times
NOISE_HITS = 0.02  # how likely noise is to be any one wrong number
ROUNDS = 50

Numbers = NDArray[np.int64]
Mask = NDArray[np.bool_]
Blend = frozenset[str]  # keys of `wrong_answers`


class Support(NamedTuple):
    """Rows that follow a mistake, and no better supported one."""

    names: list[str]  # several, if the cases cannot tell them apart
    key: str
    followed: int
    exposed: int


class Evidence:
    """For each row: the right answer, the given one, and that of each way of making a mistake."""

    def __init__(self, right: Numbers, given: Numbers, wrong: dict[str, Numbers]) -> None:
        self.right = right
        self.given = given
        self.wrong = wrong

    def exposes(self, key: str) -> Mask:
        return np.not_equal(self.wrong[key], self.right)

    def follows(self, key: str) -> Mask:
        return self.exposes(key) & np.equal(self.wrong[key], self.given)

    def chance(self, key: str, rows: Mask) -> float:
        """How often those rows would follow it, were their numbers only close, or only common."""
        wrong, given, right = self.wrong[key][rows], self.given[rows], self.right[rows]
        # The likeliest neighbour is left out, as it may be the answer of another mistake.
        neighbours = sorted(
            np.mean((given == wrong + by) & (given != right)) for by in (-2, -1, 1, 2)
        )
        numbers, counts = np.unique(wrong, return_counts=True)
        if (unexposed := ~self.exposes(key)).sum() >= len(wrong):
            given, right = self.given[unexposed], self.right[unexposed]  # it has not touched these
        elif counts.max() > 0.9 * len(wrong):  # then to follow it is to give a common number
            return float(neighbours[-2])
        found = np.searchsorted(numbers, given).clip(max=len(numbers) - 1)
        shuffled = np.mean(counts[found] * ((numbers[found] == given) & (given != right)))
        return float(max(neighbours[-2], shuffled / len(wrong)))


def supported(evidence: Evidence) -> list[Support]:
    """The best supported comes first, and a row supports only one."""
    blends = Blends(evidence, [key for key in evidence.wrong if _is_a_suspect(evidence, key)])
    best = blends.likeliest(frozenset())
    found: list[Support] = []
    every_row = left = np.ones(len(evidence.right), np.bool_)
    keys = [key for key in blends.keys if key in best]
    while keys:
        key = max(keys, key=lambda key: _least_share(evidence, key, left))
        ways = [way for way in keys if name_of(way) == name_of(key)]
        keys = [way for way in keys if way not in ways]
        # An earlier mistake may have taken the rows that the two share, or those that hid this one.
        share = max(_least_share(evidence, key, rows) for rows in (every_row, left))
        if min(share, blends.share(best, ways)) < GOOD_SHARE:
            continue
        followed = left & np.any([evidence.follows(way) for way in ways], axis=0)
        exposed = left & np.any([evidence.exposes(way) for way in ways], axis=0)
        if followed.any() and (names := blends.alike(best, name_of(key))):
            found.append(Support(names, key, int(followed.sum()), int(exposed.sum())))
            left = left & ~followed
    return found


def _is_a_suspect(evidence: Evidence, key: str) -> bool:
    exposed, followed = evidence.exposes(key), evidence.follows(key).sum()
    return bool(
        followed > 1 and followed / exposed.sum() > evidence.chance(key, exposed) + GOOD_SHARE / 2
    )


def _least_share(evidence: Evidence, key: str, rows: Mask) -> float:
    """Wilson's lower bound on the share that follows it, less what chance would give."""
    exposed = rows & evidence.exposes(key)
    followed, count = int((rows & evidence.follows(key)).sum()), int(exposed.sum())
    if followed < FEWEST_ROWS:
        return 0.0
    spread = CONFIDENCE * math.sqrt(followed * (count - followed) / count + CONFIDENCE**2 / 4)
    bound = (followed + CONFIDENCE**2 / 2 - spread) / (count + CONFIDENCE**2)
    return bound - evidence.chance(key, exposed)


class Blends:
    """How likely the answers are under each set of keys."""

    def __init__(self, evidence: Evidence, keys: list[str]) -> None:
        self.keys = keys
        is_right = evidence.given == evidence.right
        fits = [is_right, *(evidence.given == evidence.wrong[key] for key in keys)]
        kinds, self._counts = np.unique(np.transpose(fits), axis=0, return_counts=True)
        # For each kind of row, how likely its answer is from noise, the rules, and each key.
        self._likelihoods = np.column_stack([NOISE_HITS * ~kinds[:, 0], kinds])
        self._scores: dict[Blend, float] = {}
        self._shares: dict[Blend, dict[str, float]] = {}

    def likeliest(self, start: Blend, without: str | None = None) -> Blend:
        """It adds, drops or swaps a key while that gains. `without` is a mistake's name."""
        allowed = [key for key in self.keys if name_of(key) != without]
        best = start.intersection(allowed)
        while True:
            nearby = [best, *_neighbours(best, allowed)]
            self._score(nearby)
            # Of equals the first is kept, which has the commoner way of making a mistake.
            better = max(nearby, key=lambda blend: round(self._scores[blend], 6))
            if better == best:
                return best
            best = better

    def share(self, blend: Blend, keys: list[str]) -> float:
        """Of all the answers, that which is made with those keys of the blend."""
        return sum(self._shares[blend][key] for key in keys)

    def alike(self, best: Blend, name: str) -> list[str]:
        """That mistake of the best blend, and those that could stand in its place.

        There are none if the answers are nearly as likely with nothing in its place.
        """
        names = [name]
        rival = self.likeliest(best, without=name)
        if self._scores[rival] > self._scores[best] - NEARLY_AS_LIKELY:
            others = frozenset(key for key in best if name_of(key) != name)
            floor = self._scores[best] - NEARLY_AS_LIKELY
            swaps = [others | {key} for key in self.keys]
            self._score(swaps)
            close = [rival, *(blend for blend in swaps if self._scores[blend] > floor)]
            names += [
                name_of(key) for key in self.keys if any(key in blend - others for blend in close)
            ]
            if set(names) == {name}:
                return []
        return list(dict.fromkeys(names))

    def _score(self, blends: list[Blend]) -> None:
        """Finds the shares within each blend, by expectation and maximisation."""
        blends = [blend for blend in blends if blend not in self._scores]
        shares = np.array([[1, 1, *(key in blend for key in self.keys)] for blend in blends], float)
        shares = shares.reshape(len(blends), self._likelihoods.shape[1])
        for _ in range(ROUNDS):
            shares *= (self._counts / (shares @ self._likelihoods.T)) @ self._likelihoods
            shares /= self._counts.sum()
        likelihoods = np.log(shares @ self._likelihoods.T) @ self._counts
        for blend, likelihood, its in zip(blends, likelihoods, shares.tolist(), strict=True):
            self._shares[blend] = dict(zip(self.keys, its[2:], strict=True))
            self._scores[blend] = likelihood - PRICE_OF_A_KEY * len(blend)


def _neighbours(blend: Blend, keys: list[str]) -> Iterator[Blend]:
    for rest in [*(blend - {key} for key in keys if key in blend), blend]:
        yield rest
        yield from (rest | {key} for key in keys if key not in blend)
