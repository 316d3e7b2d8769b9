"""Time `check` and `grade` beside the usual way, a process for each case, as ratios from one run.

    python benchmarks/checking.py

Compiling counts on both sides. It takes some six minutes, most of it for the usual way.
"""

import subprocess
import sys
import tempfile
import tracemalloc
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from time import perf_counter
from typing import Any

import reference

import snake_dummy as sd

SOLUTIONS = Path(__file__).parent.parent / "tests" / "solutions"
TARGETS = {"py": 6, "java": 8, "js": 3}
CASES = [(f"{case}\n", reference.play(*case)[0]) for case in sd.suite(200)]
WORKERS = 2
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


def check_one() -> None:
    for language, target in TARGETS.items():
        path = SOLUTIONS / f"right.{language}"
        ours, report = timed(partial(sd.check, path, workers=1))
        theirs, passed = timed(partial(a_process_each, path))
        if not report or passed != len(CASES):
            raise SystemExit(f"{path} did not pass")
        print(f"check, .{language}: {ours:.2f} s, {theirs / ours:.1f}x   target {target}x")


def a_class(folder: str, size: int) -> list[Path]:
    """A third of them are wrong."""
    right = (SOLUTIONS / "right.py").read_text()
    paths = [Path(folder, f"{number}.py") for number in range(size)]
    for number, path in enumerate(paths):
        text = right.replace(*FAULTS[number // 3 % 3]) if number % 3 == 2 else right
        path.write_text(f"{text}# {number}\n")
    return paths


def grade_many() -> None:
    grade = partial(sd.grade, explain=False, workers=WORKERS)
    with tempfile.TemporaryDirectory() as folder, ThreadPoolExecutor(WORKERS) as pool:
        paths = a_class(folder, 100)
        tenth, _ = timed(partial(grade, paths[:10]))
        ours, grades = timed(partial(grade, paths))
        theirs, passed = timed(lambda: list(pool.map(a_process_each, paths)))
        if grades.to_pandas().passed.tolist() != passed:
            raise SystemExit("the grades differ")
        print(f"grade, 100 solutions: {ours:.1f} s, {theirs / ours:.1f}x   target 6x")
        print(f"against 10 solutions: {ours / tenth:.1f} times the time   target 12 or less")
        for size in 10, 100:
            tracemalloc.start()
            grade(paths[:size])
            peak = tracemalloc.get_traced_memory()[1]
            tracemalloc.stop()
            print(f"peak memory, {size} solutions: {peak / size / len(CASES):.0f} bytes a run")


if __name__ == "__main__":
    check_one()
    grade_many()
