"""Time the installed snake_dummy beside its peers, as ratios from one run.

    python benchmarks/speed.py [simulate] [step] [evaluate] [threads] [table] [text]

Needs NumPy, Numba and pyarrow. Exits 1 if a ratio is under its target.
"""

import io
import sys
from collections.abc import Callable, Iterable, Iterator
from time import perf_counter

import reference
import workloads
from reference import RawCase

import snake_dummy as sd

Job = Callable[[], Iterable[int]]
Contest = Callable[[list[RawCase]], tuple[Job, Job]]


def pure_python(cases: list[RawCase]) -> Job:
    return lambda: [reference.play(n, apples, turns)[0] for n, apples, turns in cases]


def simulate_loop(cases: list[RawCase]) -> Job:
    simulate = sd.simulate
    return lambda: [simulate(n, apples, turns) for n, apples, turns in cases]


def batch(cases: list[RawCase], workers: int) -> Job:
    checked = [sd.Case(*case) for case in cases]
    return lambda: sd.evaluate(checked, workers=workers).time


def simulate(cases: list[RawCase]) -> tuple[Job, Job]:
    """simulate() against pure Python"""
    return simulate_loop(cases), pure_python(cases)


def step(cases: list[RawCase]) -> tuple[Job, Job]:
    """a Game.step() loop against pure Python"""

    def finish(game: sd.Game) -> int:
        while game.step():
            pass
        return game.time

    return lambda: [finish(sd.Game(*case)) for case in cases[:200]], pure_python(cases[:200])


def evaluate(cases: list[RawCase]) -> tuple[Job, Job]:
    """evaluate() on one thread against the Numba peer"""
    import numba_peer

    return batch(cases, 1), numba_peer.prepare(cases)


def threads(cases: list[RawCase]) -> tuple[Job, Job]:
    """evaluate() on two threads against one"""
    return batch(cases * 10, 2), batch(cases * 10, 1)


def table(cases: list[RawCase]) -> tuple[Job, Job]:
    """an Arrow table on one thread against a simulate() loop over ready tuples"""
    import pyarrow as pa

    columns = pa.Table.from_pylist([sd.Case(*case).to_dict() for case in cases * 5])
    return lambda: sd.evaluate(columns, workers=1).time, simulate_loop(cases * 5)


def text(cases: list[RawCase]) -> tuple[Job, Job]:
    """reading and solving text against Python's split() and simulate()"""
    data = "\n".join(str(sd.Case(*case)) for case in cases).encode()

    def by_hand() -> Iterator[int]:
        words = iter(data.decode().split())
        for n in words:
            apples = [(int(next(words)), int(next(words))) for _ in range(int(next(words)))]
            turns = [(int(next(words)), next(words)) for _ in range(int(next(words)))]
            yield sd.simulate(int(n), apples, turns)

    return (
        lambda: [case.outcome().time for case in sd.read_cases(io.BytesIO(data))],
        lambda: list(by_hand()),
    )


TARGETS: dict[Contest, dict[str, float]] = {
    simulate: {"tiny": 20, "uniform": 10, "crowded": 14, "long": 270, "coil": 12},
    step: {"long": 6, "coil": 6},
    evaluate: {"tiny": 0.6, "uniform": 1, "crowded": 1, "long": 5, "coil": 0.6},
    threads: {"long": 1.7},
    table: {"tiny": 1, "uniform": 1, "long": 1},
    text: {"uniform": 6, "long": 6},
}


def speedup(ours: Job, theirs: Job) -> float:
    """How many times faster `ours` is: the best times of three alternating rounds."""
    if list(ours()) != list(theirs()):
        raise SystemExit("the answers differ")
    best = [float("inf")] * 2
    for _ in range(3):
        for side, job in enumerate((ours, theirs)):
            deadline = perf_counter() + 0.15
            while (start := perf_counter()) < deadline:
                job()
                best[side] = min(best[side], perf_counter() - start)
    return best[1] / best[0]


def main(names: list[str], seed: int = 1) -> int:
    if unknown := set(names) - {contest.__name__ for contest in TARGETS}:
        raise SystemExit(f"unknown measure: {', '.join(sorted(unknown))}")
    suite = workloads.suite(seed)
    short = []
    for contest, targets in TARGETS.items():
        if names and contest.__name__ not in names:
            continue
        print(contest.__doc__)
        for workload, target in targets.items():
            ratio = speedup(*contest(suite[workload]))
            print(f"  {workload:8} {ratio:7.2f}x   target {target}x", flush=True)
            if ratio < target:
                short.append(f"{contest.__name__}/{workload} {ratio:.2f}x < {target}x")
    print("; ".join(short) or "every target met")
    return bool(short)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
