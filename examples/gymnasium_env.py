"""The snake for Gymnasium: an Env on `Game`, and a VectorEnv on `Games`. Copy it and change it.

An action is 0 (straight on), 1 (right) or 2 (left). An observation is the board, as `to_numpy`
gives it, and the heading. An apple earns 1 and a crash -1. Every episode is on a new board.
"""

from typing import Any, ClassVar

import gymnasium as gym
import numpy as np
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space

import snake_dummy as sd

Observation = dict[str, Any]
Info = dict[str, Any]
LETTERS = [None, "D", "L"]
TURNS = np.array([0, 1, -1], np.int8)
HEADINGS = ["right", "down", "left", "up"]


def observation_space(n: int) -> gym.spaces.Dict:
    board = gym.spaces.Box(0, 3, (n, n), np.uint8)
    return gym.spaces.Dict(board=board, heading=gym.spaces.Discrete(4))


def new_boards(count: int, n: int, apples: int, dice: np.random.Generator) -> list[sd.Case]:
    seed = int(dice.integers(2**63))
    return list(sd.generate(count, seed=seed, n=n, apple_count=apples, turn_count=0, uniform=True))


class SnakeEnv(gym.Env[Observation, int]):
    def __init__(self, n: int = 8, apples: int = 8, seconds: int = 100) -> None:
        self.n, self.apples, self.seconds = n, apples, seconds
        self.observation_space = observation_space(n)
        self.action_space = gym.spaces.Discrete(3)

    def reset(
        self, *, seed: int | None = None, options: Info | None = None
    ) -> tuple[Observation, Info]:
        super().reset(seed=seed)
        self.game = new_boards(1, self.n, self.apples, self.np_random)[0].game()
        return self._observe(), {}

    def step(self, action: int) -> tuple[Observation, float, bool, bool, Info]:
        game, length = self.game, self.game.length
        game.step(LETTERS[action] if game.time else None)  # the first move is always to the right
        reward = float(game.length - length - game.over)
        terminated = game.over or not game.apples_left
        return self._observe(), reward, terminated, game.time >= self.seconds, {}

    def _observe(self) -> Observation:
        return {"board": self.game.to_numpy(), "heading": HEADINGS.index(self.game.direction)}


class SnakeVectorEnv(VectorEnv[Observation, Any, Any]):
    """The step after an episode's end ignores the action, and gives the new board's observation.

    `reset(options={"reset_mask": mask})` resets only the games in the mask.
    """

    metadata: ClassVar[Info] = {"autoreset_mode": AutoresetMode.NEXT_STEP}

    def __init__(self, num_envs: int, n: int = 8, apples: int = 8, seconds: int = 100) -> None:
        self.num_envs, self.n, self.apples, self.seconds = num_envs, n, apples, seconds
        self.single_observation_space = observation_space(n)
        self.single_action_space = gym.spaces.Discrete(3)
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)

    def reset(
        self, *, seed: int | None = None, options: Info | None = None
    ) -> tuple[Observation, Info]:
        super().reset(seed=seed)
        if options and "reset_mask" in options:
            mask = np.asarray(options["reset_mask"], bool)
            self._renew(mask)
            self._ended = self._ended & ~mask
        else:
            self.games = sd.Games(new_boards(self.num_envs, self.n, self.apples, self.np_random))
            self._ended = np.zeros(self.num_envs, bool)
        return self._observe(), {}

    def step(self, actions: Any) -> tuple[Observation, Any, Any, Any, Info]:
        games, length, ended = self.games, self.games.length, self._ended
        games.step(TURNS[actions])
        self._renew(ended)
        rewards = np.where(ended, 0.0, games.length - length - games.over)
        terminated, truncated = games.over | (games.apples_left == 0), games.time >= self.seconds
        self._ended = terminated | truncated
        return self._observe(), rewards, terminated, truncated, {}

    def _renew(self, mask: Any) -> None:
        boards = new_boards(int(mask.sum()), self.n, self.apples, self.np_random)
        self.games.reset(mask, cases=boards)

    def _observe(self) -> Observation:
        return {"board": self.games.to_numpy(), "heading": self.games.heading}
