import copy
import dataclasses
import pickle

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays

import noguess
import oracle
from noguess import Board, InputError

LAYOUTS = arrays(bool, array_shapes(min_dims=2, max_dims=2, max_side=12))


@given(LAYOUTS | arrays(bool, st.tuples(st.integers(1, 3), st.integers(15, 130))))
def test_a_board_keeps_its_layout(layout):
    board = Board.from_array(layout)
    assert np.array_equal(board.layout, layout)
    assert np.array_equal(board.numbers, oracle.numbers_of(layout))
    assert (board.height, board.width, board.mines) == (*layout.shape, layout.sum())
    assert Board.from_rows(board.rows) == eval(repr(board)) == board


def test_a_board_is_a_frozen_value():
    layout = np.eye(3, dtype=bool)
    board = Board.from_array(layout, start=np.array([0, 2]))
    layout[:] = board.layout[:] = False
    assert str(board) == "*21\n2*2\n12*"
    assert repr(board.start) == "(0, 2)"
    assert {board, pickle.loads(pickle.dumps(board))} == {board}
    assert board != board.with_start((2, 0))
    with pytest.raises(dataclasses.FrozenInstanceError):
        board.start = (0, 0)


def test_another_start_is_not_what_the_seed_made():
    board = noguess.generate(seed=1)
    assert board.with_start(board.start).seed == 1
    assert board.with_start((4, 5)).seed is None


@pytest.mark.parametrize(
    ("make", "given", "message"),
    [
        (Board.from_rows, ["..", "."], "ragged: row 1 has 1 cells"),
        (Board.from_rows, ["*2"], "cell 0,1 shows 2, but it is next to 1"),
        (Board.from_rows, ["..", ".9"], "Cell 1,1 is '9'"),
        (Board.from_rows, [".\u00e9"], "Cell 0,1 is"),
        (Board.from_rows, "..*", "list of strings"),
        (Board.from_rows, [], "at least one row"),
        (Board.from_array, [[0, 1], [0]], "ragged"),
        (Board.from_array, [[-1, 1]], "array == -1"),
        (Board.from_array, [[0, float("nan")]], "holds nan"),
        (Board.from_array, [["0", "1"]], "booleans"),
        (Board.from_array, [0, 1], "height, width"),
        (Board.from_array, np.zeros((1001, 1000), bool), "limit is 1,000,000"),
    ],
)
def test_bad_boards(make, given, message):
    with pytest.raises(InputError, match=message) as caught:
        make(given)
    assert isinstance(caught.value, ValueError)
    assert isinstance(caught.value, noguess.NoGuessError)


def test_click_follows_the_leetcode_examples():
    before = [list(row) for row in ["EEEEE", "EEMEE", "EEEEE", "EEEEE"]]
    untouched = copy.deepcopy(before)
    after = noguess.click(before, (3, 0))
    assert after == [list(row) for row in ["B1E1B", "B1M1B", "B111B", "BBBBB"]]
    assert before == untouched
    assert noguess.click(after, (1, 2))[1] == list("B1X1B")


@given(LAYOUTS, st.randoms(use_true_random=False))
def test_click_matches_recursion(layout, rng):
    matrix = np.where(layout, "M", "E").tolist()
    for _ in range(4):
        cell = rng.randrange(layout.shape[0]), rng.randrange(layout.shape[1])
        clicked = noguess.click(matrix, cell)
        oracle.click(matrix, cell)
        assert clicked == matrix


def test_click_opens_a_million_cells():
    after = noguess.click(["E" * 1000] * 999 + ["E" * 999 + "M"], (0, 0))
    assert sum(row.count("B") for row in after) == 1_000_000 - 4


@pytest.mark.parametrize(
    ("matrix", "cell", "message"),
    [
        (["EE", "E"], (0, 0), "ragged"),
        (["BM"], (0, 0), "cell 0,0 shows 0, but it is next to 1"),
        (["EZ"], (0, 0), "Cell 0,1 is 'Z'"),
        ([["E", "EE"]], (0, 0), "single characters"),
        ([[1]], (0, 0), "single characters"),
        ("EE", (0, 0), "list of rows"),
        (["EE"], (0, -1), "click 0,-1 is off the 2x1 board"),
    ],
)
def test_bad_clicks(matrix, cell, message):
    with pytest.raises(InputError, match=message):
        noguess.click(matrix, cell)


@pytest.mark.parametrize(
    ("start", "message"), [((0, 2), "on a mine"), ((2, 0), "off the"), ((-1, 0), "off the")]
)
def test_replace_cannot_give_a_board_a_bad_start(start, message):
    board = Board.from_rows(["..*", "..."], start=(0, 0))
    assert dataclasses.replace(board, start=[1, 0]).start == (1, 0)
    with pytest.raises(InputError, match=message):
        dataclasses.replace(board, start=start)


def test_a_position_names_its_shape_only_if_it_is_no_grid():
    assert repr(noguess.Position(["1H"], 1)) == "Position(rows=('1H',), mines=1)"
    assert repr(noguess.Position(["1H"], 1, "hex")).endswith("mines=1, shape='hex')")


@pytest.mark.parametrize(
    "options", [{"no_total": np.array([1, 0])}, {"timeout": 10**400}, {"timeout": float("nan")}]
)
def test_odd_options_are_input_errors(options):
    with pytest.raises(InputError):
        noguess.generate(**options)
