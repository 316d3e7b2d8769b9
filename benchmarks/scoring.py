"""Time `wrong_answers` beside a plain Python player, what scoring adds, and `diagnose`.

    python benchmarks/scoring.py

Exits 1 if a ratio is under its target.
"""

import sys
from pathlib import Path
from time import perf_counter

import numpy as np
import pyarrow as pa
import workloads
from reference import RawCase
from speed import best_times

import snake_dummy as sd
from snake_dummy._puzzle.mistakes import WAYS

sys.path.append(str(Path(__file__).parent.parent / "tests"))
import wrong_player

TARGET = 50
GAMES = {"tiny": 2000, "uniform": 300, "crowded": 100, "long": 8}


def against_python(raws: list[RawCase]) -> float:
    cases = [sd.Case(*raw) for raw in raws]
    ours, theirs = best_times(
        lambda: [answers.tolist() for answers in sd.wrong_answers(cases, workers=1).values()],
        lambda: [[wrong_player.answer(case, way) for case in cases] for way in WAYS.values()],
    )
    return theirs / ours


def cost_of_correct_answers(raws: list[RawCase]) -> float:
    table = sd.to_arrow(raws * 10)
    right = sd.evaluate(table).time
    scored, plain = best_times(
        lambda: sd.evaluate(table, workers=1, answers=right).time,
        lambda: sd.evaluate(table, workers=1).time,
    )
    return scored / plain - 1


def seconds_to_diagnose_a_million() -> float:
    cases = sd.generate(50_000)
    table = pa.concat_tables([sd.to_arrow(cases)] * 20)
    given = np.tile(sd.wrong_answers(cases)["tail-moves-first"], 20)
    start = perf_counter()
    if list(sd.diagnose(table, given).mistakes) != ["tail-moves-first"]:
        raise SystemExit("the diagnosis is wrong")
    return perf_counter() - start


def main() -> int:
    suite, ratios = workloads.suite(), []
    for workload, count in GAMES.items():
        ratios.append(against_python(suite[workload][:count]))
        added = cost_of_correct_answers(suite[workload])
        print(
            f"{workload:8}{ratios[-1]:5.0f}x   target {TARGET}x   correct answers add {added:.0%}"
        )
    print(f"diagnose, a million generated cases: {seconds_to_diagnose_a_million():.1f} s")
    return min(ratios) < TARGET


if __name__ == "__main__":
    sys.exit(main())
