"""Time `check` and `grade` beside the usual way, a process for each case, as ratios from one run.

    python benchmarks/checking.py

Compiling counts on both sides. It takes some seven minutes, most of it for the usual way.
It exits with 1 if a target is missed.
"""

import subprocess
import sys
import tempfile
import tracemalloc
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from math import inf
from pathlib import Path
from time import perf_counter
from typing import Any

import reference

import snake_dummy as sd

SOLUTIONS = Path(__file__).parent.parent / "tests" / "solutions"
TARGETS = {"py": 6, "java": 8, "js": 3}
CASES = [(f"{case}\n", reference.play(*case)[0]) for case in sd.suite(200)]
WORKERS = 2
ROUNDS = 5
FAULTS = [("apple[r][c] = False", "pass"), ('== "D"', '== "L"'), ("print(t)", "print(t + 1)")]


def timed(job: Callable[[], Any]) -> tuple[float, Any]:
    start = perf_counter()
    result = job()
    return perf_counter() - start, result


def a_process_each(path: Path) -> int:
    """How many of the cases it passes."""
    with tempfile.TemporaryDirectory() as folder:
        command = [sys.executable if path.suffix == ".py" else "node", str(path)]
        if path.suffix == ".java":
            source = Path(folder, "Snake.java")
            source.write_bytes(path.read_bytes())
            subprocess.run(["javac", "-d", folder, source], check=True)
            command = ["java", "-cp", folder, "contest.Snake"]
        run = partial(subprocess.run, command, capture_output=True, text=True)
        return sum(run(input=text).stdout.strip() == str(answer) for text, answer in CASES)


def told(what: str, ratio: float, *, least: float = 0, most: float = inf) -> bool:
    """Whether the ratio meets its target."""
    target = f"{least} or more" if least else f"{most} or less"
    is_met = least <= ratio <= most
    print(f"{what}: {ratio:.2f}x   target {target}{'' if is_met else '   MISSED'}", flush=True)
    return is_met


def check_one() -> Iterator[bool]:
    for language, target in TARGETS.items():
        path = SOLUTIONS / f"right.{language}"
        ours, report = timed(partial(sd.check, path, workers=1))
        theirs, passed = timed(partial(a_process_each, path))
        if not report or passed != len(CASES):
            raise SystemExit(f"{path} did not pass")
        yield told(f"check, .{language}, {ours:.2f} s", theirs / ours, least=target)


def cost_of_the_sandbox() -> Iterator[bool]:
    """The two sides take turns, and the quickest round of each counts."""
    for language in "py", "c", "cpp", "java", "js", "rs":
        path = SOLUTIONS / f"right.{language}"
        best = {True: inf, False: inf}
        for sandbox in [True, False] * ROUNDS:
            seconds, report = timed(partial(sd.check, path, workers=1, sandbox=sandbox))
            if not report:
                raise SystemExit(f"{path} did not pass")
            best[sandbox] = min(best[sandbox], seconds)
        what = f"time with the sandbox, .{language}, {best[True]:.2f} s"
        yield told(what, best[True] / best[False], most=1.15)


def a_class(folder: str, size: int) -> list[Path]:
    """A third of them are wrong."""
    right = (SOLUTIONS / "right.py").read_text()
    paths = [Path(folder, f"{number}.py") for number in range(size)]
    for number, path in enumerate(paths):
        text = right.replace(*FAULTS[number // 3 % 3]) if number % 3 == 2 else right
        path.write_text(f"{text}# {number}\n")
    return paths


def grade_many() -> Iterator[bool]:
    grade = partial(sd.grade, explain=False, workers=WORKERS)
    with tempfile.TemporaryDirectory() as folder, ThreadPoolExecutor(WORKERS) as pool:
        paths = a_class(folder, 100)
        tenth, _ = timed(partial(grade, paths[:10]))
        ours, grades = timed(partial(grade, paths))
        theirs, passed = timed(lambda: list(pool.map(a_process_each, paths)))
        if grades.to_pandas().passed.tolist() != passed:
            raise SystemExit("the grades differ")
        yield told(f"grade, 100 solutions, {ours:.1f} s", theirs / ours, least=6)
        yield told("time against 10 solutions", ours / tenth, most=12)
        for size in 10, 100:
            tracemalloc.start()
            grade(paths[:size])
            peak = tracemalloc.get_traced_memory()[1]
            tracemalloc.stop()
            print(f"peak memory, {size} solutions: {peak / size / len(CASES):.0f} bytes a run")


if __name__ == "__main__":
    sys.exit(not all([*check_one(), *cost_of_the_sandbox(), *grade_many()]))
