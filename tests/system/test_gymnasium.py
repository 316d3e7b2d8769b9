"""The example environments, with the real Gymnasium."""

import runpy

import numpy as np
from helpers import ROOT, need_module
from oracle import Oracle

gym = need_module("gymnasium")
EXAMPLE = runpy.run_path(str(ROOT / "examples/gymnasium_env.py"))
SnakeEnv, SnakeVectorEnv = EXAMPLE["SnakeEnv"], EXAMPLE["SnakeVectorEnv"]


def test_the_env_passes_gymnasiums_own_check():
    need_module("gymnasium.utils.env_checker").check_env(SnakeEnv(), skip_render_check=True)


def test_an_episodes_statistics_are_the_oracles():
    env = gym.wrappers.RecordEpisodeStatistics(SnakeEnv(n=4, apples=5))
    env.action_space.seed(0)
    for seed in range(30):
        _, info = env.reset(seed=seed)
        while "episode" not in info:
            info = env.step(env.action_space.sample())[-1]
        oracle = Oracle(*env.unwrapped.game.to_case())
        for _ in range(info["episode"]["l"]):
            oracle.step()
        assert info["episode"]["r"] == len(oracle.body) - 1 - bool(oracle.outcome)


def test_the_vector_env_resets_on_the_next_step_and_follows_its_seed():
    def episodes(seed):
        envs = gym.wrappers.vector.RecordEpisodeStatistics(SnakeVectorEnv(70, n=5, seconds=9))
        ended, found = np.zeros(70, bool), []
        envs.reset(seed=seed)
        envs.action_space.seed(seed)
        for _ in range(60):
            seen, rewards, terminated, truncated, info = envs.step(envs.action_space.sample())
            games = envs.unwrapped.games
            assert seen in envs.observation_space
            assert np.array_equal(games.time == 0, ended)
            assert not (rewards[ended].any() or (terminated | truncated)[ended].any())
            if (ended := terminated | truncated).any():
                assert np.array_equal(info["episode"]["l"][ended], games.time[ended])
                assert np.array_equal(
                    info["episode"]["r"][ended], (games.length - 1 - games.over)[ended]
                )
                found += [games[at].to_case().apples for at in np.flatnonzero(ended)]
        return found

    boards = episodes(1)
    assert boards == episodes(1) != episodes(2)
    assert len(set(boards)) > 0.95 * len(boards) > 100


def test_a_reset_mask_resets_only_its_games():
    envs = SnakeVectorEnv(4, n=5, seconds=2)
    envs.reset(seed=0)
    for _ in range(2):
        before = envs.step(np.zeros(4, int))[0]["board"]
    after = envs.reset(options={"reset_mask": np.array([True, False, False, True])})[0]["board"]
    assert envs.games.time.tolist() == [0, 2, 2, 0]
    assert np.array_equal(after[1:3], before[1:3])
    envs.step(np.zeros(4, int))
    assert envs.games.time.tolist() == [1, 0, 0, 1]
