"""`start="any"`, against playing the board out from each start."""

from unittest import mock

import numpy as np
import pytest

import noguess
from boards import CROWDED_GRAPH
from noguess import Board
from noguess.binding.workspace import Engine
from noguess.deduction.verification import with_start
from noguess.engine.interface import GO_ON
from tuning import tuned


def random_boards(width, height, density, count, holes=0.0, **options):
    random = np.random.default_rng(width * height)
    for _ in range(count):
        is_cell = random.random((height, width)) >= holes
        layout = is_cell & (random.random((height, width)) < density)
        yield Board.from_array(layout, outline=is_cell if holes else None, **options)


def assert_equals_playing_each(board, only_zeros=False):
    starts = np.argwhere(board.numbers == 0 if only_zeros else board.numbers >= 0).tolist()
    each = [noguess.verify(board, tuple(start)) for start in starts]
    verdict = noguess.verify(board, "any")
    assert verdict.starts == tuple(one.start for one in each if one)
    furthest = min(each, key=lambda one: len(one.undecided))
    assert (verdict.outcome, verdict.undecided) == (furthest.outcome, furthest.undecided)
    if (board.numbers == 0).any() and board.mines > 8:
        assert verdict.start == furthest.start


@pytest.mark.parametrize(
    ("width", "height", "density", "options"),
    [
        (9, 9, 0.15, {}),
        (16, 12, 0.19, {}),
        (16, 12, 0.19, {"holes": 0.15}),
        (60, 3, 0.15, {}),
        (12, 10, 0.2, {"shape": "torus"}),
        (12, 10, 0.2, {"shape": "hex"}),
        (12, 10, 0.22, {"shape": "knight"}),
    ],
)
def test_small_boards_from_every_cell(width, height, density, options):
    for board in random_boards(width, height, density, 15, **options):
        assert_equals_playing_each(board, only_zeros=bool(options.get("holes")))


def test_a_graph():
    for board in random_boards(18, 1, 0.1, 10, shape=CROWDED_GRAPH):
        assert_equals_playing_each(board)


@pytest.mark.parametrize("density", [0.2, 0.24, 0.27, 0.3])
def test_boards_with_pockets(density):
    for board in random_boards(40, 30, density, 8):
        assert_equals_playing_each(board, only_zeros=True)


def test_boards_that_work():
    for board in noguess.generate_many("30x24/170", 4, seed=1, method="repair"):
        assert_equals_playing_each(board, only_zeros=True)


@pytest.mark.parametrize("tuning", ["short searches", "SAT", "cases"])
def test_searches_that_run_out_of_budget_change_nothing(tuning):
    for board in random_boards(20, 16, 0.22, 12):
        verdict = noguess.verify(board, "any")
        with tuned(tuning):
            found = noguess.verify(board, "any")
        assert (found, found.undecided) == (verdict, verdict.undecided)


def work_of(job, *arguments):
    """How often the engine asked whether to go on. That counts its steps, and not seconds."""
    with tuned(), mock.patch.object(Engine, "_reply", return_value=GO_ON) as asked:
        job(*arguments)
    return asked.call_count


def test_a_large_board_is_played_only_a_few_times_over():
    works = noguess.generate("400x400/20%", seed=1, method="repair")
    one_play = work_of(noguess.verify, works)
    for board in (works, *random_boards(400, 400, 0.24, 2)):
        assert 0 < work_of(noguess.verify, board, "any") < 12 * one_play


def test_a_search_for_one_start_stops_at_the_first_that_works():
    board = noguess.generate("400x400/20%", start=(0, 0), seed=1, method="repair")
    assert with_start(board, "any", 60).start == (0, 0)
    assert work_of(with_start, board, "any", 60) <= work_of(noguess.verify, board) + 1
