"""The stored form of a `Replay`: its case, and the second from which nobody steers."""

import json
from itertools import accumulate, pairwise
from typing import Any

from snake_dummy._native import Case


def replay_state(case: Case, unsteered: int) -> dict[str, object]:
    return {"case": case, "unsteered": unsteered}


def replay_from(state: dict[str, Any]) -> tuple[Case, int]:
    """0.1.0 stored only the player's story, and nothing before 0.4.0 the second."""
    return state.get("case") or _case_of(json.loads(state["_story"])), state.get("unsteered", 0)


def _case_of(story: dict[str, Any]) -> Case:
    """Each leg is a straight run, as 4 * seconds + heading."""
    legs = story["legs"]
    seconds = accumulate(leg // 4 for leg in legs)
    letters = ("D" if (after - leg) % 4 == 1 else "L" for leg, after in pairwise(legs))
    apples = [apple[:2] for apple in story["apples"]]
    return Case(story["n"], apples, zip(seconds, letters, strict=False))
