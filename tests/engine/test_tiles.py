"""Boards that are played in tiles, against the table kernel, which plays them whole."""

import numpy as np
import pytest

import noguess
from noguess.deduction.fast import FastEngine, Tuning
from noguess.engine.tiled.play import TiledPlayer
from noguess.model import packing
from noguess.model.batch import packed_in
from noguess.model.deadline import Deadline
from noguess.model.shape import Shape
from noguess.model.starts import Rules
from noguess.rating.engine import RatingEngine
from noguess.rating.table import STATUS

SIZES = [(65, 30), (9, 80), (20, 65), (130, 4), (70, 57), (128, 33), (90, 1)]
RULES = [Rules(paper, tells_total) for paper in (False, True) for tells_total in (True, False)]


def random_boards(shape, rules, rng, count=24):
    """From sparse ones that finish to dense ones that stick, with a few givens or a great many."""
    size = (count, shape.size)
    mines = (rng.random(size) < rng.uniform(0.03, 0.2, (count, 1))) & ~shape.is_hole
    share = rng.uniform(0.6, 1, (count, 1)) if rules.paper else 0.01
    is_given = (rng.random(size) < share) & ~mines & ~shape.is_hole
    givens = np.where(is_given, np.arange(shape.size), -1).astype(np.int32)
    return packing.pack(shape, mines.reshape(count, shape.height, -1)), givens


@pytest.mark.parametrize("kind", ["grid", "torus", "hex", "knight"])
def test_verdicts_agree(kind):
    rng, seen = np.random.default_rng(1), set()
    for at, (width, height) in enumerate(SIZES):
        shape = Shape(width, height, kind).with_holes(rng.random(width * height) < at % 2 * 0.03)
        for rules in RULES:
            boards = random_boards(shape, rules, rng)
            tiled, table = (FastEngine(shape, Tuning(each), rules=rules) for each in (True, False))
            assert isinstance(tiled.player, TiledPlayer)
            expected = table.screen(*boards, Deadline(60)).tolist()
            assert tiled.screen(*boards, Deadline(60)).tolist() == expected, (shape, rules)
            seen |= {(rules, status) for status in expected}
    assert len(seen) == 2 * len(RULES)


def test_depths_and_stalls_agree():
    rng, depths = np.random.default_rng(2), set()
    for width, height in SIZES:
        shape = Shape(width, height)
        for rules in RULES:
            boards = random_boards(shape, rules, rng, 60)
            tiled, table = (
                RatingEngine(shape, Tuning(each), rules).rate(*boards, Deadline(60))
                for each in (True, False)
            )
            assert np.array_equal(tiled, table), (shape, rules)
            depths |= set(table[table[:, STATUS] == 0, 0])
    assert depths >= {1, 2, 3, 4}


def test_hard_boards_get_the_same_ratings():
    """Dense enough that steps of three and four clues lie across the tiles' borders."""
    batch = noguess.generate_many("80x60/1100", 12, method="walk", proposals=300, seed=1)
    boards = packed_in(batch)
    tiled, table = (
        RatingEngine(boards.shape, Tuning(each)).rate(boards.words, boards.starts, Deadline(60))
        for each in (True, False)
    )
    assert np.array_equal(tiled, table)
    assert table[:, 0].max() > 2
