"""Playing a sample with each mistake, and with the likeliest pairs of mistakes made at once."""

from functools import cache
from itertools import accumulate, combinations

import numpy as np

from snake_dummy._batch.diagnosis.sample import MOST_WORK, Row
from snake_dummy._batch.diagnosis.weighing import Evidence, Mask, Numbers, Solver
from snake_dummy._native import answers_of_ways
from snake_dummy._puzzle.mistakes import WAYS, Quirks, name_of, together
from snake_dummy._support.progress import progress_bar

SINGLES: list[Solver] = [(key,) for key in WAYS]
PAIRS: list[Solver] = [(a, b) for a, b in combinations(WAYS, 2) if name_of(a) != name_of(b)]
# There are hundreds of pairs. Each is tried on a few rows, and only the best are played on all.
TRIAL_ROWS = 200
PAIRS_KEPT = 30


def evidence_of(rows: list[Row], is_new: Mask, workers: int, progress: bool) -> Evidence:
    """`is_new` marks the first row of each case and answer."""
    right, given = np.array([(row.right, row.given) for row in rows]).T
    evidence = Evidence(right, given, {})
    with progress_bar(progress, len(rows)) as advance:
        advance.say("trying mistakes")
        evidence.wrong.update(_played(rows, SINGLES, workers))
        advance(len(rows) // 2)
        evidence.wrong.update(
            _played(rows, _likely_pairs(rows, evidence, is_new, workers), workers)
        )
        advance(len(rows) - len(rows) // 2)
    return evidence


def _likely_pairs(rows: list[Row], singles: Evidence, is_new: Mask, workers: int) -> list[Solver]:
    """Those that give most of the answers, on the rows that the best single mistake misses."""
    best = max(SINGLES, key=lambda solver: (singles.follows(solver) & is_new).sum())
    is_missed, is_right = singles.given != singles.wrong[best], singles.given == singles.right
    if not is_missed.any():
        return []
    # A few rows of the other kinds count against a pair that is wrong too often, or too seldom.
    kinds = (is_missed & ~is_right, 0.8), (is_missed & is_right, 0.1), (~is_missed, 0.1)
    places = (np.flatnonzero(is_new & kind)[: int(share * TRIAL_ROWS)] for kind, share in kinds)
    tried = [rows[at] for at in np.concatenate(list(places))]
    most_work = MOST_WORK * len(SINGLES) / len(PAIRS)
    tried = tried[: sum(work <= most_work for work in accumulate(row.work for row in tried))]
    answers = _played(tried, PAIRS, workers)
    given = np.array([row.given for row in tried])
    return sorted(answers, key=lambda pair: -np.sum(answers[pair] == given))[:PAIRS_KEPT]


def _played(rows: list[Row], solvers: list[Solver], workers: int) -> dict[Solver, Numbers]:
    if not (rows and solvers):
        return {}
    cases = (row.case for row in rows)
    answers = answers_of_ways(cases, list(map(_quirks_of, solvers)), workers)
    return dict(zip(solvers, answers, strict=True))


@cache
def _quirks_of(solver: Solver) -> Quirks:
    return together(WAYS[key] for key in solver)
