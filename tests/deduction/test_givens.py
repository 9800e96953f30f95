"""Givens, paper, an untold total and outlines: every engine and both raters against brute force."""

import itertools
import pickle
import random
from dataclasses import replace

import numpy as np
import pytest

import noguess
import oracle
import rating_oracle
from judges import fits_a_frame
from noguess import Board, InputError, Position
from noguess.deduction.batches import undecided_masks
from noguess.engine.rating import scores
from noguess.model import packing
from noguess.model.packed import PackedBoards
from noguess.model.shape import shape_of
from noguess.model.starts import Rules
from small_puzzles import SMALL, as_sets, every_way, random_puzzles
from tuning import TUNINGS, tuned


def screened(boards, tuning="vector"):
    with tuned(tuning):
        return noguess.verify_many(boards).no_guess.tolist()


def thinned(board):
    for cell in board.given:
        fewer = board.with_start([other for other in board.given if other != cell])
        board = fewer if noguess.verify(fewer) else board
    return board


@every_way
def test_every_layout_of_3x3_with_every_set_of_givens(rules):
    """This is what keeps twins and the other shortcuts exact."""
    kinds = np.array(list(itertools.product(range(3), repeat=9)))  # As for `puzzle`.
    shape = shape_of(Board.from_array(np.zeros((3, 3))))
    around = [shape.around(cell) for cell in range(9)]
    expected = [
        not oracle.play_puzzle(
            around, *({*np.flatnonzero(row == kind).tolist()} for kind in (1, 2)), *rules
        )
        for row in kinds
    ]
    words = packing.pack(shape, (kinds == 1).reshape(-1, 3, 3))
    givens = packing.pack(shape, (kinds == 2).reshape(-1, 3, 3))
    boards = replace(
        PackedBoards.of(shape, words, np.full(len(words), -1)), givens=givens, rules=rules
    )
    assert screened(boards) == screened(boards, "table") == expected


@every_way
@pytest.mark.parametrize(("size", "shape", "holes"), SMALL)
def test_every_engine_leaves_undecided_what_brute_force_does(size, shape, holes, rules):
    boards = list(random_puzzles(size, rules, 60, shape, holes))
    expected = [oracle.play_puzzle(*as_sets(board)) for board in boards]
    for name in TUNINGS:
        assert screened(boards, name) == [not undecided for undecided in expected], name
    in_bulk = undecided_masks(PackedBoards.packing(boards))
    for board, undecided, found in zip(boards, expected, in_bulk, strict=True):
        if undecided and fits_a_frame(shape_of(board)):
            assert set(np.flatnonzero(found)) == set(undecided), board
        for engine in ("fast", "sat"):
            verdict = noguess.verify(board, engine=engine)
            assert bool(verdict) == (not undecided), (engine, board)
            assert verdict.undecided == set(map(shape_of(board).cell, undecided)), (engine, board)


@every_way
@pytest.mark.parametrize(
    ("size", "shape"), [((7, 8), "grid"), ((5, 6), "torus"), ((7, 6), "hex"), ((6, 6), "knight")]
)
def test_the_kernels_and_the_blind_solver_agree_on_larger_outlines(size, shape, rules):
    boards = list(random_puzzles(size, rules, 100, shape, holes=0.08))
    expected = [bool(noguess.verify(board, engine="sat")) for board in boards]
    assert screened(boards) == screened(boards, "table") == expected
    assert noguess.verify_many(boards).no_guess.tolist() == expected


@every_way
@pytest.mark.parametrize(("shape", "holes"), [("grid", 0), ("grid", 0.15), ("torus", 0.05)])
def test_depth_and_stalls_are_those_of_the_definition(shape, holes, rules):
    boards = list(random_puzzles((4, 5), rules, 500, shape, holes))
    if rules.paper:  # Few are finished, and those have givens to spare. Take them away.
        boards = list(map(thinned, itertools.compress(boards, screened(boards))))
    boards = list(itertools.compress(boards, screened(boards)))[:80]
    expected = [list(rating_oracle.climb(*as_sets(board))) for board in boards]
    assert len({depth for depth, _, _ in expected}) > 1
    for name in ("vector", "table"):
        with tuned(name):
            table = noguess.rate_many(boards)._table
        assert table[:, [scores.DEPTH, scores.STALLS, scores.HARD_STALLS]].tolist() == expected


def test_holes_count_for_nothing_in_the_measures():
    for board in random_puzzles((6, 7), Rules(), 30, holes=0.2):
        around, mines, *_, holes = as_sets(board)
        cells = sorted(set(range(42)) - holes)
        renamed = {cell: at for at, cell in enumerate(cells)}
        by_column = sorted(cells, key=lambda cell: (cell % 7, cell))
        expected = rating_oracle.measures(
            [[renamed[other] for other in around[cell]] for cell in cells],
            {renamed[cell] for cell in mines},
            [renamed[cell] for cell in by_column],
        )
        found = noguess.rate(board)
        assert (found.bbbv, found.zini, found.openings, found.islands) == expected


def test_several_starts_are_givens():
    board = Board.from_rows(["..*..", "..*.."], (0, 0))
    assert not noguess.verify(Board.from_array(board.layout, (0, 1), tells_total=False))
    verdict = noguess.verify(board, [(0, 4), (0, 1), (0, 4), (1, 1)])
    assert (verdict.outcome, verdict.start) == ("no-guess", None)
    assert verdict.board.given == ((0, 1), (0, 4), (1, 1))
    layouts = np.stack([board.layout] * 2)
    assert noguess.verify_many(layouts, [(0, 1), (1, 1)])[1].board.given == ((0, 1), (1, 1))
    assert noguess.rate_many(layouts, [(0, 1), (1, 1)]).depth.tolist() == [2, 2]
    with pytest.raises(InputError, match="Board 0: The start 1,2 is on a mine"):
        noguess.verify_many(layouts, [(0, 1), (1, 2)])


def test_on_paper_a_proved_cell_shows_nothing():
    board = Board.from_rows(["...*", "..~."], [(0, 0)], paper=True, tells_total=False)
    assert noguess.verify(board).position == Position(["0SHH", "SS~H"])
    assert noguess.verify(board).position.numbers.tolist() == [[0, -2, -1, -1], [-2, -2, -2, -1]]


@every_way
def test_a_puzzle_is_rebuilt_by_its_repr_and_its_pickle(rules):
    board = random.Random(1).choice(list(random_puzzles((4, 4), rules, 5, "hex", 0.2)))
    assert eval(repr(board)) == pickle.loads(pickle.dumps(board)) == board
    assert PackedBoards.packing([board])[0] == board


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: Board.from_rows([".~*"], (0, 1)), "start 0,1 is a hole"),
        (lambda: Board.from_rows([".~*"], [(0, 0), (0, 2)]), "given cell 0,2 is on a mine"),
        (lambda: Board.from_rows([".~*"], [(0, 0), (5, 2)]), "5,2 is off the"),
        (lambda: Board.from_rows(["~~"]), "all holes"),
        (lambda: Board.from_rows([".*"], paper=True), "needs given cells"),
        (lambda: Board.from_array([[0, 1]], outline=[[1, 0]]), "mine at 0,1, which is a hole"),
        (lambda: Board.from_array([[0, 1]], outline=[[1, 1, 1]]), "outline is 3x1"),
        (lambda: Board.from_array([[0, 1]], outline="~."), "must be a"),
        (lambda: Position(["H~"], 2), "from 0 to 1"),
        (lambda: noguess.verify(Board.from_rows([".*"], (0, 0), paper=True), "any"), "On paper"),
    ],
)
def test_bad_puzzles_are_refused(make, message):
    with pytest.raises(InputError, match=message):
        make()
