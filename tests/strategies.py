"""Hypothesis strategies for games that last."""

from hypothesis import strategies as st
from oracle import STEPS


@st.composite
def raw_cases(draw):
    """A path that keeps to the board, with apples on it. The sides reach every storage form."""
    n = draw(st.integers(1, 9) | st.sampled_from([16, 40, 100, 126, 127, 128, 300]))
    stride = draw(st.sampled_from([1, 3, n]))
    row = col = 1
    heading = time = 0
    path, turns = [], []
    for wish, letter in draw(
        st.lists(st.tuples(st.integers(1, stride), st.sampled_from("LD")), max_size=40)
    ):
        for _ in range(max(1, min(wish, (n - col, n - row, col - 1, row - 1)[heading]))):
            row, col, time = row + STEPS[heading][0], col + STEPS[heading][1], time + 1
            path.append((row, col))
        if not (n - col, n - row, col - 1, row - 1)[(heading + (1 if letter == "D" else 3)) % 4]:
            letter = "L" if letter == "D" else "D"
        heading = (heading + (1 if letter == "D" else 3)) % 4
        turns.append((time, letter))
    cells = st.tuples(st.integers(1, n), st.integers(1, n))
    apples = draw(st.lists(cells, max_size=5)) + path[:: draw(st.sampled_from([1, 2, 5, 30]))]
    apples = [cell for cell in apples if cell != (1, 1) and min(cell) >= 1 and max(cell) <= n]
    return n, apples, turns
