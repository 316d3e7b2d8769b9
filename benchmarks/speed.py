"""Time the installed snake_dummy beside its peers, as ratios from one run.

    python benchmarks/speed.py [MEASURE ...]      # the keys of TARGETS; all of them by default

Needs NumPy, Numba, pandas and pyarrow. Exits 1 if a ratio is under its target.
"""

import io
import pickle
import sys
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from random import Random
from time import perf_counter
from typing import Any

import numpy as np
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
    """evaluate() on ready Cases, on one thread, against a Numba loop that checks nothing"""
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


def texts(cases: list[RawCase]) -> tuple[Job, Job]:
    """a column of texts on one thread against a simulate() loop over ready tuples"""
    import pyarrow as pa

    column = pa.array([str(sd.Case(*case)) for case in cases * 5])
    return lambda: sd.evaluate(column, workers=1).time, simulate_loop(cases * 5)


def commented(cases: list[RawCase]) -> tuple[Job, Job]:
    """texts in the contest's own layout against the same with a comment, for the general reader"""
    clean = [str(sd.Case(*case)) for case in cases]
    other = [f"{text} #" for text in clean]
    return lambda: sd.evaluate(clean, workers=1).time, lambda: sd.evaluate(other, workers=1).time


def tuples(cases: list[RawCase]) -> tuple[Job, Job]:
    """evaluate() on raw tuples, on one thread, against a simulate() loop"""
    return lambda: sd.evaluate(cases, workers=1).time, simulate_loop(cases)


def records(cases: list[RawCase]) -> tuple[Job, Job]:
    """evaluate() on the dicts of to_dict(), on one thread, against the same cases as tuples"""
    dicts = [sd.Case(*case).to_dict() for case in cases]
    return lambda: sd.evaluate(dicts, workers=1).time, tuples(cases)[0]


def cells(cases: list[RawCase]) -> tuple[Job, Job]:
    """the same for a frame of arrays and dicts, as plain pd.read_parquet gives it"""
    frame = sd.to_arrow(cases).to_pandas()
    return lambda: sd.evaluate(frame, workers=1).time, tuples(cases)[0]


def pickles(cases: list[RawCase]) -> tuple[Job, Job]:
    """pickling Cases and loading them, against the same cases as tuples"""
    checked = [sd.Case(*case) for case in cases]

    def sent(items: Any) -> Job:
        return lambda: sd.evaluate(pickle.loads(pickle.dumps(items)), workers=1).time

    return sent(checked), sent(cases)


def padded_arrays(cases: list[RawCase]) -> dict[str, np.ndarray]:
    apples = np.zeros((len(cases), max(len(case[1]) for case in cases), 2), np.int64)
    turns = np.zeros((len(cases), max(len(case[2]) for case in cases), 2), np.int64)
    for i, (_, cells, listed) in enumerate(cases):
        apples[i, : len(cells)] = np.reshape(cells, (-1, 2))
        turns[i, : len(listed)] = np.reshape(
            [(t, 1 if c == "D" else -1) for t, c in listed], (-1, 2)
        )
    return {"n": np.array([case[0] for case in cases]), "apples": apples, "turns": turns}


def padded(cases: list[RawCase]) -> tuple[Job, Job]:
    """padded NumPy arrays on one thread against a simulate() loop over ready tuples"""
    arrays = padded_arrays(cases * 5)
    return lambda: sd.evaluate(arrays, workers=1).time, simulate_loop(cases * 5)


def export(cases: list[RawCase]) -> tuple[Job, Job]:
    """to_arrow() against pyarrow on to_dict()"""
    import pyarrow as pa

    checked = [sd.Case(*case) for case in cases]
    return (
        lambda: sd.to_arrow(checked)["n"].to_numpy(),
        lambda: pa.Table.from_pylist([case.to_dict() for case in checked])["n"].to_numpy(),
    )


def trace(cases: list[RawCase]) -> tuple[Job, Job]:
    """trace() against a step() loop that keeps the same rows"""
    checked = [sd.Case(*case) for case in cases[:50]]

    def by_hand() -> list[int]:
        rows = []
        for game in map(sd.Case.game, checked):
            rows.append((0, game.head, 1, game.direction))
            while not game.over:
                game.step()
                rows.append((game.time, game.head, game.length, game.direction))
        return [row[2] for row in rows]

    return lambda: sd.trace(checked).length, by_hand


def search(cases: list[RawCase]) -> tuple[Job, Job]:
    """a breadth-first search over Game.key() against one in pure Python"""
    n, apples, _ = cases[0]

    def ours() -> list[int]:
        queue, seen = deque([sd.Game(n, apples)]), set()
        while queue:
            game = queue.popleft()
            for turn in game.safe_turns():
                child = game.copy()
                child.step(turn)
                if (key := child.key()) not in seen:
                    seen.add(key)
                    queue.append(child)
        return [len(seen)]

    def theirs() -> list[int]:
        start = (((1, 1),), 0, frozenset(apples))
        queue, seen = deque([start]), set()
        while queue:
            body, heading, food = state = queue.popleft()
            for way in (0,) if state is start else (heading, (heading + 1) % 4, (heading + 3) % 4):
                cell = (body[0][0] + reference.STEPS[way][0], body[0][1] + reference.STEPS[way][1])
                if 0 < cell[0] <= n and 0 < cell[1] <= n and cell not in body:
                    eats = cell in food
                    child = (
                        ((cell, *body), way, food - {cell})
                        if eats
                        else ((cell, *body[:-1]), way, food)
                    )
                    if child not in seen:
                        seen.add(child)
                        queue.append(child)
        return [len(seen)]

    return ours, theirs


def arrow(cases: list[RawCase]) -> tuple[Job, Job]:
    """an Arrow table on one thread against Numba on the same buffers, with the same checks"""
    import array_peers

    columns = sd.to_arrow(cases * 5)
    return lambda: sd.evaluate(columns, workers=1).time, array_peers.on_arrow(columns)


def one_row(cases: list[RawCase]) -> tuple[Job, Job]:
    """evaluate() on an Arrow table of one row against the same on a list of one tuple"""
    row = sd.to_arrow(first := cases[:1])
    return lambda: sd.evaluate(row).time, lambda: sd.evaluate(first).time


def arrays(cases: list[RawCase]) -> tuple[Job, Job]:
    """padded arrays on one thread against Numba on the same arrays, with the same checks"""
    import array_peers

    given = padded_arrays(cases * 5)
    return lambda: sd.evaluate(given, workers=1).time, lambda: array_peers.play_padded(
        *given.values()
    )


def games(cases: list[RawCase], with_boards: bool = False) -> tuple[Job, Job]:
    """a reset and 100 steps of Games against a Numba kernel"""
    import array_peers

    rng, moves = Random(1), np.zeros((100, len(cases)), np.int8)
    for i, case in enumerate(cases):
        game = sd.Game(*case)
        for second in range(len(moves)):
            game.step(turn := rng.choice(game.safe_turns() or [None]))
            moves[second, i] = {None: 0, "D": 1, "L": -1}[turn]

    def play(batch: Any) -> list[int]:
        batch.reset()
        for turns in moves:
            batch.step(turns)
            if with_boards:
                batch.to_numpy()
        return [batch.time.sum(), batch.length.sum(), batch.to_numpy().sum() if with_boards else 0]

    return partial(play, sd.Games(cases)), partial(play, array_peers.Stepper(cases))


def boards(cases: list[RawCase]) -> tuple[Job, Job]:
    """the same, with to_numpy() after every step"""
    return games(cases, with_boards=True)


def new_boards(cases: list[RawCase]) -> tuple[Job, Job]:
    """random steps, each with reset(over, cases=...), against the same with reset(over)"""
    moves = np.random.default_rng(1).integers(-1, 2, (100, len(cases)), np.int8)
    ready = [sd.Case(*case) for case in cases]
    # Each game is given its own board again, so that both sides play the same games.
    rehearsal, boards = sd.Games(ready), []
    for turns in moves:
        rehearsal.step(turns)
        boards.append([ready[at] for at in np.flatnonzero(rehearsal.over)])
        rehearsal.reset(rehearsal.over)

    def play(batch: sd.Games, given: list[Any]) -> list[int]:
        batch.reset()
        for turns, new in zip(moves, given, strict=True):
            batch.step(turns)
            batch.reset(batch.over, cases=new)
        return [batch.time.sum(), batch.length.sum()]

    return partial(play, sd.Games(ready), boards), partial(play, sd.Games(ready), [None] * 100)


TARGETS: dict[Contest, dict[str, float]] = {
    simulate: {"tiny": 32, "uniform": 10, "crowded": 16, "long": 270, "coil": 40},
    step: {"long": 7, "coil": 10},
    evaluate: {"tiny": 1.1, "uniform": 2.5, "crowded": 3, "long": 8, "coil": 2.2},
    threads: {"long": 1.7},
    table: {"tiny": 1.5, "uniform": 1.5, "long": 1.5},
    text: {"uniform": 10, "long": 10},
    texts: {"tiny": 0.5, "uniform": 0.5, "long": 0.5},
    commented: {"tiny": 2, "uniform": 2},
    tuples: {"tiny": 1, "uniform": 0.9},
    records: {"tiny": 0.35, "uniform": 0.35},
    cells: {"tiny": 0.2, "uniform": 0.2},
    pickles: {"tiny": 2, "uniform": 10},
    padded: {"tiny": 1.5, "uniform": 1.5},
    export: {"uniform": 30},
    trace: {"long": 15},
    search: {"tiny": 1.5},
    arrow: {"tiny": 1.4, "uniform": 1.8, "crowded": 2, "long": 6, "coil": 1.5},
    one_row: {"tiny": 0.25},
    arrays: {"tiny": 1.6, "uniform": 2.2, "crowded": 2, "long": 6, "coil": 1.7},
    games: {"steered": 2.5},
    boards: {"steered": 8},
    new_boards: {"steered": 0.5},
}
NOT_BY_THE_GAME = (trace, search, games, boards, new_boards)


def best_times(ours: Job, theirs: Job) -> list[float]:
    """The best time of each, over three alternating rounds."""
    if list(ours()) != list(theirs()):
        raise SystemExit("the answers differ")
    best = [float("inf")] * 2
    for _ in range(3):
        for side, job in enumerate((ours, theirs)):
            deadline = perf_counter() + 0.15
            while (start := perf_counter()) < deadline:
                job()
                best[side] = min(best[side], perf_counter() - start)
    return best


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
            ours, theirs = contest(suite[workload])
            our_time, their_time = best_times(ours, theirs)
            ratio, cost = their_time / our_time, ""
            if contest not in NOT_BY_THE_GAME:
                cost = f"{our_time / len(list(ours())) * 1e9:10,.0f} ns a game"
            print(f"  {workload:8} {ratio:7.2f}x   target {target:3}x {cost}", flush=True)
            if ratio < target:
                short.append(f"{contest.__name__}/{workload} {ratio:.2f}x < {target}x")
    print("; ".join(short) or "every target met")
    return bool(short)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
