"""How many broken solutions are told something, whether it is true, and how long that takes.

python benchmarks/explaining.py [SEED]
"""

import sys
from pathlib import Path
from statistics import median
from time import perf_counter

import mutants
import truth

import snake_dummy as sd

TIMED = 5  # mutants of each group, at most


def seconds_to_explain(source: sd.Source) -> float:
    """`check` less the time until its failure is found and confirmed."""
    start = perf_counter()
    report = sd.check(source)
    middle = perf_counter()
    sd.grade([source], count=report.cases_run, explain=False)
    return (middle - start) - (perf_counter() - middle)


def edited_lines(mutant: sd.Source, paths: list[Path]) -> str:
    """Where it differs from the solution that it was made of, so that it can be made again."""
    lines = list(enumerate(mutant.text.splitlines(), 1))
    edits = {
        path.name: sorted(set(lines) - set(enumerate(path.read_text().splitlines(), 1)))
        for path in paths
    }
    name = min(edits, key=lambda name: len(edits[name]))
    return " and ".join(f"{name}:{number} `{text.strip()}`" for number, text in edits[name])


def measure(
    title: str, paths: list[Path], each: int, seed: int, faults: int, targets: str, after: str = ""
) -> int:
    """Gives the number of mutants of which something false is said."""
    sources = [
        sd.Source(text, path.suffix)
        for path in paths
        for text in mutants.mutants(path, each, seed, faults, after)
    ]
    grades = sd.grade(sources, count=53, timeout=1, progress=sys.stderr.isatty())
    failed = [(sources[at], r) for at, r in grades.items() if r.verdict not in ("AC", "CE")]
    told = sum(bool(r.mistakes or r.clue or r.second or r.line) for _, r in failed)
    seconds = sum(report.second is not None for _, report in failed)
    print(f"{title}: {len(failed)} of {len(sources)} mutants fail   {targets}")
    print(f"  of those, given a name, a clue, a second or a line: {told / len(failed):.0%}")
    print(f"  a name: {sum(bool(report.mistakes) for _, report in failed) / len(failed):.0%}")
    print(f"  a second: {seconds / len(failed):.0%}")
    false = []
    if paths[0].suffix in (".py", ".java"):  # the others have no comments to instrument
        false = [
            f"{'; '.join(found)}, of the mutant with {edited_lines(source, paths)}"
            for source, report in failed
            if (found := truth.falsehoods(source, report))
        ]
        print(f"  told something false: {len(false)}", *false, sep="\n    ")
    timed = [source for source, report in failed if report.verdict not in ("TLE", "MLE")]
    added = list(map(seconds_to_explain, timed[:: 1 + len(timed) // TIMED]))
    times = f"median {median(added):.1f} s, most {max(added):.1f} s"
    print(f"  explaining adds, over {len(added)} of them that end: {times}", flush=True)
    return len(false)


def main(seed: int) -> int:
    native = [mutants.SOLUTIONS / "right.c", mutants.SOLUTIONS / "right.cpp"]
    false = measure("Python", mutants.STYLES, 20, seed, 1, "(targets 90%, 70%, none false)")
    false += measure("Python, two faults", mutants.STYLES, 8, seed, 2, "")
    false += measure(
        "Python, second loop", [mutants.TWO_LOOPS], 40, seed, 1, "", mutants.SECOND_LOOP
    )
    false += measure("Java", mutants.JAVA_STYLES, 15, seed, 1, "(targets 90%, 60%, none false)")
    measure("C and C++", native, 12, seed, 1, "")
    return bool(false)


if __name__ == "__main__":
    sys.exit(main(int(sys.argv[1]) if sys.argv[1:] else 0))
