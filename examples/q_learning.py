"""Learns to steer by Q-learning, in a few seconds. It needs `pip install gymnasium`.

A state is which of the three moves are safe, and which of them eat an apple.
"""

import numpy as np
from gymnasium_env import TURNS, SnakeVectorEnv
from numpy.typing import NDArray

import snake_dummy as sd

GAMES = 256
STEPS = 300
LEARNING_RATE = 0.1
DISCOUNT = 0.9

envs = SnakeVectorEnv(GAMES, n=8, apples=8)
values = np.zeros((64, 3))  # for each state and move
dice = np.random.default_rng(0)


def states(games: sd.Games) -> NDArray[np.int64]:
    heading = (games.heading[:, None] + TURNS) % 4
    rows = games.row[:, None] + np.array([0, 1, 0, -1])[heading]
    cols = games.col[:, None] + np.array([1, 0, -1, 0])[heading]
    boards = np.pad(games.to_numpy(), [(0, 0), (1, 1), (1, 1)])
    eats = boards[np.arange(len(games))[:, None], rows, cols] == 1
    return np.hstack([games.safe_turns(), eats]) @ 2 ** np.arange(6)


def play_and_learn(share_at_random: float) -> float:
    """Gives the mean number of apples eaten in an episode."""
    envs.reset(seed=1)
    state, ended, eaten = states(envs.games), np.zeros(GAMES, bool), []
    for _ in range(STEPS):
        explores = dice.random(GAMES) < share_at_random
        action = np.where(explores, dice.integers(3, size=GAMES), values[state].argmax(axis=1))
        _, reward, terminated, truncated, _ = envs.step(action)
        after = states(envs.games)
        target = reward + DISCOUNT * values[after].max(axis=1) * ~terminated
        known = state[~ended], action[~ended]  # the step after an end only resets
        values[known] += LEARNING_RATE * (target[~ended] - values[known])
        state, ended = after, terminated | truncated
        eaten += list(envs.games.length[ended] - 1)
    return float(np.mean(eaten))


print(f"{play_and_learn(share_at_random=1.0):.1f} apples in an episode at random")
print(f"{play_and_learn(share_at_random=0.02):.1f} apples in an episode after that training")
