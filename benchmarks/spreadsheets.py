"""Time `snake-dummy solve` on a CSV file beside the usual pandas script, each as a whole process.

    python benchmarks/spreadsheets.py

Needs pandas. Exits 1 if a ratio is under its target.
"""

import csv
import subprocess
import sys
import tempfile
from pathlib import Path
from time import perf_counter

import workloads

TARGET = 5
ROWS = {"tiny": 300_000, "uniform": 20_000}
BY_HAND = """
import ast, sys
import pandas as pd
from snake_dummy import simulate
frame = pd.read_csv(sys.argv[1])
lists = (map(ast.literal_eval, frame[name]) for name in ("apples", "turns"))
print("\\n".join(map(str, map(simulate, frame.n, *lists))))
"""


def timed(*words: str) -> tuple[float, list[str]]:
    start = perf_counter()
    printed = subprocess.check_output([sys.executable, *words], text=True)
    return perf_counter() - start, printed.splitlines()


def main() -> int:
    ratios, suite = [], workloads.suite()
    for workload, count in ROWS.items():
        cases = suite[workload] * (count // len(suite[workload]))
        with tempfile.TemporaryDirectory() as folder:
            path = str(Path(folder, "cases.csv"))
            with open(path, "w", newline="") as file:
                csv.writer(file).writerows([("n", "apples", "turns"), *cases])
            theirs, expected = timed("-c", BY_HAND, path)
            plain, answers = timed("-m", "snake_dummy", "solve", "-j", "1", path)
            as_csv, rows = timed("-m", "snake_dummy", "solve", "-j", "1", "--csv", path)
        if not expected == answers == [row["time"] for row in csv.DictReader(rows)]:
            raise SystemExit("the answers differ")
        ratios.append(theirs / plain)
        print(
            f"{workload:8} {theirs / plain:5.1f}x   target {TARGET}x   "
            f"{plain / count * 1e6:.1f} µs a row; with --csv, {theirs / as_csv:.1f}x"
        )
    return min(ratios) < TARGET


if __name__ == "__main__":
    sys.exit(main())
