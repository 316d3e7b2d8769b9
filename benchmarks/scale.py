"""Time the installed snake_dummy on very large games, as ratios from one run.

    python benchmarks/scale.py

Exits 1 if a ratio misses its target.
"""

import gc
import sys
from collections.abc import Callable
from random import Random
from time import perf_counter

import reference
import workloads
from reference import RawCase

import snake_dummy as sd

HUGE = 10**9


def best_time(play: Callable[..., int], case: RawCase, answer: int) -> float:
    times = []
    for _ in range(3):
        start = perf_counter()
        found = play(*case)
        times.append(perf_counter() - start)
        if found != answer:
            raise SystemExit("the answers differ")
    return min(times)


def rows(width: int, height: int, n: int) -> RawCase:
    cols = range(1, width + 1)
    path = [(row, col) for row in range(1, height + 1) for col in cols[:: 1 if row % 2 else -1]]
    return workloads.along(n, path)


def roaming(size: int) -> tuple[RawCase, int]:
    """Long runs among scattered apples. Its loops are far longer than the snake gets."""
    case = workloads.roaming(Random(1), HUGE, size, size)
    return case, sd.simulate(HUGE, [], case[2])


def combing(size: int) -> tuple[RawCase, int]:
    """A snake of `size` cells sweeps up and down, with very many long segments at once."""
    tooth = int(size**0.5)
    turns, time = [(size, "D"), (size + 1, "L")], size + 1
    for index in range(size // 2):
        time += tooth + 1
        turns += [(time - 1, "DL"[index % 2]), (time, "DL"[index % 2])]
    case = HUGE, [(1, col) for col in range(2, size + 2)], turns
    return case, time + HUGE - size


def main() -> int:
    gc.disable()
    missed = False
    hilbert = workloads.coil(10)
    print("a snake of a million cells against pure Python")
    for name, case in {
        "Hilbert curve, n = 1024": hilbert,
        "row by row, n = 1024": rows(1024, 1024, 1024),
        "Hilbert curve, n = 100,000": (10**5, *hilbert[1:]),
        "rows of two, n = 500,000": rows(2, 500_000, 500_000),
    }.items():
        answer = reference.play(*case)[0]
        theirs = best_time(lambda *case: reference.play(*case)[0], case, answer)
        ratio = theirs / best_time(sd.simulate, case, answer)
        print(f"  {name:28} {ratio:6.1f}x   target 2x or more", flush=True)
        missed |= ratio < 2
    print("a million apples and turns against a tenth of that, n = 10^9")
    for shape in roaming, combing:
        small, large = (best_time(sd.simulate, *shape(size)) for size in (10**5, 10**6))
        print(f"  {shape.__name__:28} {large / small:6.1f}x   target 20x or less ({large:.2f} s)")
        missed |= large / small > 20
    return missed


if __name__ == "__main__":
    sys.exit(main())
