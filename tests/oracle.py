"""The rules one second at a time, sharing nothing with the engine."""

from collections import deque

STEPS = [(0, 1), (1, 0), (0, -1), (-1, 0)]

SAMPLES = [
    (6, [(3, 4), (2, 5), (5, 3)], [(3, "D"), (15, "L"), (17, "D")]),
    (10, [(1, 2), (1, 3), (1, 4), (1, 5)], [(8, "D"), (10, "D"), (11, "D"), (13, "L")]),
    (10, [(1, 5), (1, 3), (1, 2), (1, 6), (1, 7)], [(8, "D"), (10, "D"), (11, "D"), (13, "L")]),
]


class Oracle:
    def __init__(self, n, apples, turns):
        self.n, self.apples, self.turns = n, set(apples), dict(turns)
        self.body, self.occupied = deque([(1, 1)]), {(1, 1)}
        self.time = self.heading = 0
        self.outcome = None

    def ahead(self):
        (row, col), (down, right) = self.body[0], STEPS[self.heading]
        return row + down, col + right

    def step(self):
        self.time += 1
        cell = self.ahead()
        wall = min(cell) < 1 or max(cell) > self.n
        if wall or cell in self.occupied:
            self.outcome = (self.time, "wall" if wall else "body", cell, len(self.body))
            return False
        self.body.appendleft(cell)
        self.occupied.add(cell)
        if cell in self.apples:
            self.apples.remove(cell)
        else:
            self.occupied.remove(self.body.pop())
        self.heading = (self.heading + {"D": 1, "L": 3}.get(self.turns.get(self.time), 0)) % 4
        return True


def play(n, apples, turns):
    """The crash as (time, cause, cell, length)."""
    game = Oracle(n, apples, turns)
    while game.step():
        pass
    return game.outcome


def fields(outcome):
    return outcome.time, outcome.cause, outcome.cell, outcome.length
