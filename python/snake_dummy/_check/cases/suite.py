"""The cases that a solution gets: the user's own, and `suite`."""

from __future__ import annotations

import os
from collections.abc import Iterable
from typing import TYPE_CHECKING, TypeAlias

from snake_dummy._batch.batch import cases_with_places
from snake_dummy._batch.sources.files import FileReader
from snake_dummy._batch.sources.paths import case_files
from snake_dummy._check.cases.tricky import TRICKY
from snake_dummy._native import Case, CaseError, generate
from snake_dummy._puzzle.samples import SAMPLES
from snake_dummy._support.workers import whole_number

if TYPE_CHECKING:
    from snake_dummy._batch.sources.opening import Cases

OwnCases: TypeAlias = "Cases | str | os.PathLike[str]"

FIXED = [*SAMPLES, *TRICKY.values()]


def suite(count: int = 200, *, seed: int = 0) -> list[Case]:
    """Return the cases that `check` tries, in its order.

    They are the three samples, the tricky cases, and cases generated from `seed`. The 53 that
    are fixed make a small test set for another judge.

    >>> [case.outcome().time for case in suite(3)]
    [9, 21, 13]
    """
    if (count := whole_number("count", count)) < 0:
        raise ValueError(f"count: use 0 or more, not {count}")
    return FIXED[:count] + generate(max(0, count - len(FIXED)), seed=whole_number("seed", seed))


suite.__module__ = "snake_dummy"


def after_own(own: list[Case], count: int, seed: int) -> list[Case]:
    """The user's cases never push ours out, unless `count` has no room for ours anyway."""
    return own + suite(max(count - len(own), len(FIXED) if count >= len(FIXED) else 0), seed=seed)


def own_cases(source: OwnCases, encoding: str | None = None) -> list[Case]:
    placed: Iterable[tuple[Case, str]]
    if isinstance(source, str | os.PathLike):
        found = cases_with_places(
            FileReader(encoding=encoding).batches(case_files(os.fsdecode(source)))
        )
        placed = ((case, ", line ".join(place.rsplit(":", 1))) for case, place in found)
    else:
        from snake_dummy._batch.sources.opening import each_case  # loads NumPy

        placed = ((case, f"cases[{at}]") for at, case in enumerate(each_case(source)))
    cases = []
    for case, place in placed:
        if not case.within_contest_limits:
            raise CaseError(
                f"{place}: this case is outside the contest's limits, so it would not be fair: "
                + _broken_limit(case)
            )
        cases.append(case)
    return cases


def _broken_limit(case: Case) -> str:
    n, apples, turns = case
    if not 2 <= n <= 100:
        return f"n is {n:,}, and runs from 2 to 100"
    if len(apples) > 100:
        return f"it has {len(apples):,} apples, and may have 100"
    if not 1 <= len(turns) <= 100:
        return f"it has {len(turns) or 'no'} turns, and needs 1 to 100"
    return f"it turns at second {turns[-1][0]:,}, and may until 10,000"
