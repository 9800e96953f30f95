"""Random puzzles of every shape and every way of playing, small enough for brute force."""

import networkx
import numpy as np
import pytest

from noguess import Board
from noguess.model.board import givens_of
from noguess.model.shape import shape_of
from noguess.model.starts import Rules

SMALL = [
    ((4, 4), "grid", 0),
    ((2, 7), "grid", 0),
    ((4, 4), "grid", 0.2),
    ((3, 4), "torus", 0),
    ((4, 4), "hex", 0.1),
    ((4, 4), "knight", 0),
    ((1, 10), networkx.petersen_graph(), 0),
]
RULES = [Rules(paper, tells_total) for paper in (False, True) for tells_total in (True, False)]
every_way = pytest.mark.parametrize("rules", RULES, ids=str)


def as_sets(board):
    shape = shape_of(board)
    around = [shape.around(cell) for cell in range(shape.size)]
    mines = set(np.flatnonzero(board.layout).tolist())
    holes = frozenset(np.flatnonzero(~board.outline).tolist())
    return around, mines, set(givens_of(board)), board.paper, board.tells_total, holes


def puzzle(kinds, rules, shape="grid"):
    """From an array in which 0 is a covered safe cell, 1 a mine, 2 a given and 3 a hole."""
    given = [tuple(cell) for cell in np.argwhere(kinds == 2)]
    return Board.from_array(kinds == 1, given, shape=shape, outline=kinds != 3, **rules._asdict())


def random_puzzles(size, rules, count, shape="grid", holes=0.0, seed=0):
    rng = np.random.default_rng(seed)
    is_hole = rng.random(size) < holes
    for _ in range(count):
        mines, given = rng.uniform(0.1, 0.4), rng.uniform(0.2, 0.6) * (1 if rules.paper else 0.4)
        kinds = rng.choice(3, size, p=[1 - mines - given, mines, given])
        yield puzzle(np.where(is_hole, 3, kinds), rules, shape)
