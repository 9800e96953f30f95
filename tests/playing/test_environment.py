import subprocess
import sys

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


def test_games_do_not_load_gymnasium():
    code = "import noguess, sys; noguess.Game; sys.exit('gymnasium' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
