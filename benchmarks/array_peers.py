"""Tuned Numba loops that are given the very arrays that snake_dummy is given.

The batch peers check what the package checks, and answer -1 for a case that is not valid. They
return only the second of the crash. The stepping peer checks nothing.
"""

from collections.abc import Callable, Sequence

import numba
import numpy as np
from reference import RawCase


@numba.njit(inline="always")
def _play(game, n, apples, seconds, ways, right, stride, stamp, food, epoch):
    valid, last = n >= 1, 0
    for i in range(len(apples)):
        row, col = apples[i, 0], apples[i, 1]
        if not (1 <= row <= n and 1 <= col <= n and row + col > 2):
            return -1
        food[row * stride + col] = game
    for i in range(len(seconds)):
        valid &= (seconds[i] > last) & ((ways[i] == right[0]) | (ways[i] == right[1]))
        last = seconds[i]
    if not valid:
        return -1
    row, col, down, across, time, length, turn = 1, 1, 0, 1, 0, 1, 0
    due = seconds[0] if len(seconds) else -1
    stamp[stride + 1] = epoch
    while True:
        time += 1
        row += down
        col += across
        cell = row * stride + col
        if row < 1 or col < 1 or row > n or col > n or epoch + time - stamp[cell] <= length:
            return time
        stamp[cell] = epoch + time
        if food[cell] == game:
            food[cell] = -1
            length += 1
        if time == due:
            down, across = (across, -down) if ways[turn] == right[0] else (-across, down)
            turn += 1
            due = seconds[turn] if turn < len(seconds) else -1


@numba.njit(inline="always")
def _used(pairs):
    used = len(pairs)
    while used and pairs[used - 1, 0] == pairs[used - 1, 1] and -1 <= pairs[used - 1, 0] <= 0:
        used -= 1
    return used


@numba.njit
def play_padded(sides, apples, turns):
    stride, epoch = sides.max() + 2, 0
    stamp, food = np.full(stride * stride, -1, np.int64), np.full(stride * stride, -1, np.int32)
    answers = np.empty(len(sides), np.int64)
    for game, n in enumerate(sides):
        cells, listed = apples[game, : _used(apples[game])], turns[game, : _used(turns[game])]
        time = _play(
            game, n, cells, listed[:, 0], listed[:, 1], (1, -1), stride, stamp, food, epoch
        )
        answers[game] = time
        epoch += time + 1
    return answers


@numba.njit
def _play_flat(sides, apple_ends, apples, turn_ends, seconds, letters):
    stride, epoch = sides.max() + 2, 0
    stamp, food = np.full(stride * stride, -1, np.int64), np.full(stride * stride, -1, np.int32)
    answers = np.empty(len(sides), np.int64)
    for game, n in enumerate(sides):
        cells, first, end = (
            apples[apple_ends[game] : apple_ends[game + 1]],
            turn_ends[game],
            turn_ends[game + 1],
        )
        time = _play(
            game,
            n,
            cells,
            seconds[first:end],
            letters[first:end],
            (68, 76),
            stride,
            stamp,
            food,
            epoch,
        )
        answers[game] = time
        epoch += time + 1
    return answers


def on_arrow(table) -> Callable[[], np.ndarray]:
    """The call to be timed, on the buffers of a table that `to_arrow` made."""
    n, apples, turns = (table[name].combine_chunks() for name in ("n", "apples", "turns"))
    letters = turns.values.field("turn")
    buffers = (
        n.to_numpy(),
        apples.offsets.to_numpy(),
        apples.values.flatten().to_numpy().reshape(-1, 2),
        turns.offsets.to_numpy(),
        turns.values.field("time").to_numpy(),
        np.frombuffer(letters.buffers()[2], np.uint8),
    )
    return lambda: _play_flat(*buffers)


@numba.njit
def _step(cells, at, heading, time, length, over, turns, width):
    strides = (1, width, -1, -width)
    for game in range(len(at)):
        if over[game]:
            continue
        if time[game]:
            heading[game] = (heading[game] + turns[game]) & 3
        ahead = at[game] + strides[heading[game]]
        time[game] += 1
        found = cells[game, ahead]
        if found >= time[game] - length[game]:
            over[game] = True
        else:
            length[game] += found == -2
            at[game], cells[game, ahead] = ahead, time[game]


@numba.njit
def _boards(cells, time, length, over, width):
    boards = np.empty((len(cells), width - 2, width - 2), np.uint8)
    for game in range(len(cells)):
        now = time[game] - over[game]
        tail = now - length[game]
        for row in range(width - 2):
            for col in range(width - 2):
                found = cells[game, (row + 1) * width + col + 1]
                boards[game, row, col] = (found == -2) + 2 * (found > tail) + (found == now)
    return boards


class Stepper:
    """Boards of one size, and no listed turns. A cell holds the second of the head's last visit."""

    def __init__(self, cases: Sequence[RawCase]) -> None:
        self.width = cases[0][0] + 2
        start = np.full((len(cases), self.width, self.width), 2**31 - 1, np.int32)
        start[:, 1:-1, 1:-1] = -1
        for game, (_, apples, _) in enumerate(cases):
            start[game][tuple(np.transpose(apples))] = -2
        start[:, 1, 1] = 0
        self.start = start.reshape(len(cases), -1)
        self.reset()

    def reset(self) -> None:
        self.cells, count = self.start.copy(), len(self.start)
        self.at, self.length = np.full(count, self.width + 1, np.int32), np.ones(count, np.int32)
        self.heading, self.time = np.zeros(count, np.int8), np.zeros(count, np.int32)
        self.over = np.zeros(count, np.bool_)

    def step(self, turns: np.ndarray) -> None:
        _step(
            self.cells, self.at, self.heading, self.time, self.length, self.over, turns, self.width
        )

    def to_numpy(self) -> np.ndarray:
        return _boards(self.cells, self.time, self.length, self.over, self.width)
