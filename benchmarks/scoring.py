"""Time `wrong_answers` beside a plain Python player, and what scoring adds to `evaluate`.

    python benchmarks/scoring.py

Exits 1 if a ratio is under its target.
"""

import sys
from pathlib import Path

import workloads
from reference import RawCase
from speed import best_times

import snake_dummy as sd
from snake_dummy._mistakes import WAYS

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


def main() -> int:
    suite, ratios = workloads.suite(), []
    for workload, count in GAMES.items():
        ratios.append(against_python(suite[workload][:count]))
        added = cost_of_correct_answers(suite[workload])
        print(
            f"{workload:8}{ratios[-1]:5.0f}x   target {TARGET}x   correct answers add {added:.0%}"
        )
    return min(ratios) < TARGET


if __name__ == "__main__":
    sys.exit(main())
