"""How many planted mistakes get a fix, and how long seeking one takes.

python benchmarks/fixing.py
"""

import sys
from statistics import median
from time import perf_counter
from unittest.mock import patch

from planted import PLANTS, every_plant, planted

import snake_dummy as sd
from snake_dummy._check.explain import fix

MOST_SECONDS = 3  # the target for the median
NO_EDIT = {"loop_per_turn.py": ("(-dc, dr)", "(dc, dr)"), "two_grids.cpp": ("dir + 3", "dir + 2")}


def seeking(text: str, style: str) -> tuple[float, bool]:
    """Gives the seconds of the search, and whether it found a fix. The tests hold those to the
    oracle.
    """
    seconds = []

    def timed(*given: object) -> object:
        start = perf_counter()
        found = usual(*given)
        seconds.append(perf_counter() - start)
        return found

    usual = fix.find_a_fix
    with patch.object(fix, "find_a_fix", timed):
        report = sd.check(sd.Source(text, style.rpartition(".")[2]))
    return sum(seconds), report.fix is not None


def main() -> int:
    times, fixed = zip(
        *(seeking(planted(*plant), plant[0]) for plant in every_plant()), strict=True
    )
    print(f"{sum(fixed)} of {len(fixed)} mistakes in {len(PLANTS)} styles get a fix")
    print(
        f"seeking it: median {median(times):.1f} s (target {MOST_SECONDS}), most {max(times):.1f} s"
    )
    unnamed = sum(
        seeking(planted(style).replace(*edit), style)[0] for style, edit in NO_EDIT.items()
    )
    print(f"where no edit applies: {unnamed:.2f} s")
    return median(times) > MOST_SECONDS or unnamed > 0.1


if __name__ == "__main__":
    sys.exit(main())
