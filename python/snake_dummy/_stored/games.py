"""The stored forms of `Games` and `Trace`."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from snake_dummy._native import Game

Attributes: TypeAlias = tuple[dict[str, Any], dict[str, Any]]  # a subclass's: its dict, its slots

NUMBERS_IN_A_TRACE = 5


def games_state(games: list[Game], attributes: Attributes) -> dict[str, object]:
    """As single games, whose pickles hold nothing of how the engine stores them."""
    return {"games": games, "attributes": attributes}


def games_from(state: dict[str, Any]) -> tuple[list[Game], Attributes]:
    """0.3.0 stored no attributes."""
    return state["games"], state.get("attributes", ({}, {}))


def trace_state(numbers: NDArray[np.int64], codes: NDArray[np.uint8]) -> dict[str, bytes]:
    return {"numbers": numbers.astype("<i8").tobytes(), "codes": codes.tobytes()}


def trace_from(state: dict[str, bytes]) -> tuple[NDArray[np.int64], NDArray[np.uint8]]:
    numbers = np.frombuffer(state["numbers"], "<i8").astype(np.int64)
    codes = np.frombuffer(state["codes"], np.uint8)
    return numbers.reshape(NUMBERS_IN_A_TRACE, len(codes)), codes
