"""The stored form of `Results`."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

NUMBERS = ("time", "row", "col", "length")


class StoredScores(NamedTuple):
    marks: NDArray[np.uint8]
    bits: NDArray[np.uint32]
    answers: list[object] | None
    names: Sequence[str]  # of the bits, as more mistakes may be added


class StoredResults(NamedTuple):
    outcomes: list[NDArray[Any]]  # the numbers, and then the causes
    errors: dict[int, str]
    unread: list[int]  # the refused rows past which their file was not read
    pandas_index: dict[str, Any] | None  # as pandas_index.py has it
    columns: dict[str, list[object] | bytes]  # the bytes are an Arrow stream
    scores: StoredScores | None


def results_state(results: StoredResults) -> dict[str, object]:
    *numbers, causes = results.outcomes
    state: dict[str, object] = {
        name: array.astype("<i8").tobytes() for name, array in zip(NUMBERS, numbers, strict=True)
    }
    columns = {
        name: {"arrow": cells} if isinstance(cells, bytes) else cells
        for name, cells in results.columns.items()
    }
    state |= {"cause": causes.tobytes(), "errors": results.errors, "unread": results.unread}
    state |= {"index": results.pandas_index, "origins": columns}
    if scores := results.scores:
        could_be = {"bits": scores.bits.astype("<u4").tobytes(), "names": scores.names}
        state |= {"could_be": could_be, "marks": scores.marks.tobytes(), "answers": scores.answers}
    return state


def results_from(state: dict[str, Any]) -> StoredResults:
    numbers = [np.frombuffer(state[name], "<i8").astype(np.int64) for name in NUMBERS]
    # There were no columns before 0.3.0, and 0.4.0 alone kept JSON's other keys apart.
    columns = state.get("origins", {}) | state.get("other_keys", {})
    return StoredResults(
        [*numbers, np.frombuffer(state["cause"], np.uint8)],
        dict(state["errors"]),
        state["unread"] if "unread" in state else _unread_among(state["errors"]),
        state["index"],
        {
            name: cells["arrow"] if isinstance(cells, dict) else cells
            for name, cells in columns.items()
        },
        _scores_from(state) if "could_be" in state else None,
    )


def _unread_among(errors: dict[int, str]) -> list[int]:
    """Before 0.6.0, only the end of a message said so."""
    return [row for row, why in errors.items() if why.endswith("the rest of the file was not read")]


def _scores_from(state: dict[str, Any]) -> StoredScores:
    bits = np.frombuffer(state["could_be"]["bits"], "<u4").astype(np.uint32)
    if "marks" in state:
        marks = np.frombuffer(state["marks"], np.uint8)
    else:  # 0.4.0 stored no answers, and only which were correct. The mark of a wrong one is 1
        marks = (~np.frombuffer(state["correct"], np.bool_)).astype(np.uint8)
    return StoredScores(marks, bits, state.get("answers"), state["could_be"]["names"])
