"""Time whole commands of the installed snake_dummy. Run it with the environment activated.

python benchmarks/commands.py
"""

import subprocess
import sys
import tempfile
from pathlib import Path
from time import perf_counter

import reference

import snake_dummy as sd


def best_time(words: list[str], stdin: str, expected: str, rounds: int) -> float:
    times = []
    for _ in range(rounds):
        start = perf_counter()
        done = subprocess.run(words, input=stdin, capture_output=True, text=True, check=True)
        times.append(perf_counter() - start)
        if done.stdout != expected:
            raise SystemExit(f"{words}: the output differs")
    return min(times)


def main() -> None:
    bare = best_time([sys.executable, "-c", "pass"], "", "", 50)
    for words in ["snake-dummy"], ["snake-dummy", "solve", "-j", "2"]:
        ratio = best_time(words, "9\n0\n1\n5 D\n", "14\n", 50) / bare
        print(f"{' '.join(words)}, one case: {ratio:.1f}x a bare interpreter   target 3.5x or less")

    start = perf_counter()
    cases = sd.generate(100_000)
    print(f"generate(100_000): {perf_counter() - start:.2f} s")

    block = "".join(f"{case}\n" for case in cases[:10_000])
    answers = "".join(f"{reference.play(*case)[0]}\n" for case in cases[:10_000])
    blocks = 10**9 // len(block) + 1
    with tempfile.TemporaryDirectory() as folder:
        with open(Path(folder, "cases.in"), "w") as file:
            file.writelines([block] * blocks)
        seconds = best_time(["snake-dummy", "solve", folder], "", answers * blocks, 1)
    print(f"solve, 1 GB of {blocks * 10_000:,} cases: {seconds:.1f} s")


if __name__ == "__main__":
    main()
