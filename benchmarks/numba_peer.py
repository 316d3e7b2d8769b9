"""The fastest peer we know: a tuned second-by-second loop, compiled by Numba.

It reads flat arrays, checks nothing and allocates nothing per game. In place of a queue
it stamps each cell with the second at which the head was last on it.
"""

from collections.abc import Callable, Sequence

import numba
import numpy as np
from reference import RawCase


@numba.njit
def _play_all(
    sides: np.ndarray,
    apple_ends: np.ndarray,
    rows: np.ndarray,
    cols: np.ndarray,
    turn_ends: np.ndarray,
    times: np.ndarray,
    rights: np.ndarray,
) -> np.ndarray:
    stride = sides.max() + 2
    stamp = np.full(stride * stride, -1, np.int64)
    food = np.full(stride * stride, -1, np.int32)
    answers = np.empty(len(sides), np.int64)
    epoch = 0
    for game, n in enumerate(sides):
        for i in range(apple_ends[game], apple_ends[game + 1]):
            food[rows[i] * stride + cols[i]] = game
        row, col, down, right, time, length = 1, 1, 0, 1, 0, 1
        turn, last = turn_ends[game], turn_ends[game + 1]
        due = times[turn] if turn < last else -1
        stamp[stride + 1] = epoch
        while True:
            time += 1
            row += down
            col += right
            if row < 1 or col < 1 or row > n or col > n:
                break
            cell = row * stride + col
            if epoch + time - stamp[cell] <= length:
                break
            stamp[cell] = epoch + time
            if food[cell] == game:
                food[cell] = -1
                length += 1
            if time == due:
                down, right = (right, -down) if rights[turn] else (-right, down)
                turn += 1
                due = times[turn] if turn < last else -1
        answers[game] = time
        epoch += time + 1
    return answers


def prepare(cases: Sequence[RawCase]) -> Callable[[], np.ndarray]:
    """Flatten `cases` ahead of time, and return the call to be timed."""
    apples = np.array([a for _, apples, _ in cases for a in apples], np.int64).reshape(-1, 2)
    turns = [turn for _, _, turns in cases for turn in turns]
    arrays = (
        np.array([n for n, _, _ in cases]),
        np.cumsum([0] + [len(apples) for _, apples, _ in cases]),
        apples[:, 0].copy(),
        apples[:, 1].copy(),
        np.cumsum([0] + [len(turns) for _, _, turns in cases]),
        np.array([time for time, _ in turns], np.int64),
        np.array([letter == "D" for _, letter in turns], np.bool_),
    )
    return lambda: _play_all(*arrays)
