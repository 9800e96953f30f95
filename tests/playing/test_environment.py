import subprocess
import sys

import networkx
import numpy as np
import pytest

import noguess

gymnasium = pytest.importorskip("gymnasium")


def make(**options):
    return gymnasium.make("noguess.gym:noguess/Minesweeper-v0", **options)


@pytest.mark.parametrize("options", [{}, {"no_guess": False, "chances": True, "start": (1, 2)}])
def test_passes_the_checker(options):
    from gymnasium.utils.env_checker import check_env

    check_env(make(spec="9x7/10", **options).unwrapped)


def test_safe_cells_win_no_guess_boards():
    env = make(spec="9x7/10", chances=True)
    for seed in range(3):
        (seen, info), is_over = env.reset(seed=seed), False
        while not is_over:
            assert (info["action_mask"] == (seen.ravel() == -1)).all()
            seen, reward, is_over, _, info = env.step(np.flatnonzero(info["safe_mask"])[0])
            assert reward == is_over
            assert info["chances"].sum() == pytest.approx(10)


def test_a_mine_loses_and_a_bad_action_is_refused():
    env = make(spec="9x7/30", no_guess=False, chances=True, start=(3, 3))
    _, info = env.reset(seed=1)
    with pytest.raises(noguess.InputError, match="from 0 to 62"):
        env.unwrapped.step(63)
    is_over = False
    while not is_over:
        _, reward, is_over, _, info = env.step(info["chances"].argmax())
    assert reward == -1


def test_a_number_past_8_is_in_the_observation_space():
    env = make(spec=11, shape=networkx.complete_graph(13), no_guess=False, first_click="safe")
    env.reset(seed=1)
    seen = env.step(0)[0]
    assert seen[0, 0] == 11
    assert seen in env.observation_space


def test_an_episode_is_never_over_before_its_first_step():
    env = make(spec="9x9/2", start=(4, 4))
    assert all(env.reset(seed=seed)[1]["action_mask"].sum() > 2 for seed in range(50))
    with pytest.raises(noguess.InputError, match="nothing to play"):
        make(spec="3x3/0", start=(0, 0), no_guess=False).reset()


@pytest.mark.parametrize(("choose", "payment"), [(np.argmin, 1), (np.argmax, -1)])
def test_the_end_of_a_game_is_paid_once(choose, payment):
    env = make(spec="9x7/10", chances=True, start=(3, 3)).unwrapped
    (_, info), rewards = env.reset(seed=1), []
    for _ in range(63):
        chances = np.ma.array(info["chances"].ravel(), mask=1 - info["action_mask"])
        _, reward, is_over, _, info = env.step(choose(chances))
        rewards.append(reward)
    assert (is_over, [reward for reward in rewards if reward]) == (True, [payment])


def test_every_action_is_allowed_on_an_outline():
    env = make(spec="5x4/3", outline=np.arange(20).reshape(4, 5) > 0)
    before, _ = env.reset(seed=1)
    after, reward, is_over, *_ = env.step(0)
    assert (after.tolist(), reward, is_over) == (before.tolist(), 0, False)


def test_games_do_not_load_gymnasium():
    code = "import noguess, sys; noguess.Game; sys.exit('gymnasium' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
