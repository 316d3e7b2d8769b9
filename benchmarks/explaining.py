"""How many broken solutions are told something, whether it is true, and how long that takes.

python benchmarks/explaining.py [SEED]
"""

import sys
from statistics import median
from time import perf_counter

import mutants

import snake_dummy as sd

EACH_STYLE = 25
TIMED = 10  # of each language, and of those that pass a limit


def seconds_to_explain(source: sd.Source) -> float:
    """`check` less the time until its failure is found and confirmed."""
    start = perf_counter()
    report = sd.check(source)
    middle = perf_counter()
    sd.grade([source], count=report.cases_run, explain=False)
    return (middle - start) - (perf_counter() - middle)


def main(seed: int) -> int:
    paths = [*mutants.STYLES, mutants.SOLUTIONS / "right.c", mutants.SOLUTIONS / "right.cpp"]
    sources = [
        sd.Source(text, path.suffix)
        for path in paths
        for text in mutants.mutants(path, EACH_STYLE, seed)
    ]
    grades = sd.grade(sources, count=53, timeout=0.5, progress=sys.stderr.isatty())
    failed = [(sources[at], r) for at, r in grades.items() if r.verdict not in ("AC", "CE")]
    python = [(source, report) for source, report in failed if source.language == "py"]
    told = sum(bool(r.mistakes or r.clue or r.second or r.line) for _, r in failed)
    seconds = sum(report.second is not None for _, report in python)
    print(f"{len(failed)} of {len(sources)} mutants fail, {len(python)} of them in Python")
    print(f"a name, a clue, a second or a line: {told / len(failed):.0%}   target 90%")
    print(f"a second, in Python: {seconds / len(python):.0%}   target 70%")
    false = [found for source, r in python for found in mutants.falsehoods(source.text, r)]
    print(f"false names or seconds, in Python: {len(false)}", *false, sep="\n  ")
    groups: dict[str, list[sd.Source]] = {}
    for source, report in failed:
        name = "over a limit" if report.verdict in ("TLE", "MLE") else f".{source.language}"
        groups.setdefault(name, []).append(source)
    for name, group in groups.items():
        added = list(map(seconds_to_explain, group[:: 1 + len(group) // TIMED]))
        figures = f"median {median(added):.1f} s, most {max(added):.1f} s of {len(added)}"
        print(f"explaining adds, {name}: {figures}")
    return bool(false)


if __name__ == "__main__":
    sys.exit(main(int(sys.argv[1]) if sys.argv[1:] else 0))
