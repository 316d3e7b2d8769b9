"""Cells and steps."""

Cell = tuple[int, int]

START = (1, 1)
STEPS = {"right": (0, 1), "down": (1, 0), "left": (0, -1), "up": (-1, 0)}  # clockwise
