"""A user's script, which test_surface.py gives to mypy. It is not run."""

from typing import Literal, assert_type

import numpy as np
import pandas as pd
from numpy.typing import NDArray

import snake_dummy as sd


def policy(game: sd.Game) -> Literal["L", "D"] | None:
    return min(game.safe_turns(), key=game.next_cell, default=None)


def refused(results: sd.Results) -> int:
    return sum(outcome is None for outcome in results)


cases = sd.generate(9, uniform=True)
for outcome in sd.evaluate(cases):
    assert_type(outcome.time, int)
assert_type(sd.evaluate(cases)[1:][0], sd.Outcome)
assert_type(sd.evaluate(cases, errors="collect")[0], sd.Outcome | None)
refused(sd.evaluate(cases))
assert_type(sd.evaluate("cases.csv").to_pandas(), pd.DataFrame)
assert_type(sd.trace(cases).to_pandas(), pd.DataFrame)
assert_type(sd.grade("class").to_pandas(), pd.DataFrame)

games = sd.Games(cases)
assert_type(games.step(np.zeros(len(games), np.int8)), NDArray[np.bool_])
games.reset(games.over)
games[0].step(policy(games[0]))
