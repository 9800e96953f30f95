"""Boards that are played in tiles, against the table kernel, which plays them whole."""

from dataclasses import replace
from functools import partial

import numpy as np
import pytest

import noguess
from noguess.engine.rating.scores import STATUS
from noguess.model import packing
from noguess.model.packed import PackedBoards
from noguess.model.shape import Shape
from noguess.model.starts import Rules
from tuning import tuned

SIZES = [(65, 30), (9, 80), (20, 65), (130, 4), (70, 57), (128, 33), (90, 1)]
RULES = [Rules(paper, tells_total) for paper in (False, True) for tells_total in (True, False)]


def random_boards(shape, rules, rng, count=24):
    """From sparse ones that finish to dense ones that stick, with a few givens or a great many."""
    size = (count, shape.size)
    mines = (rng.random(size) < rng.uniform(0.03, 0.2, (count, 1))) & ~shape.is_hole
    share = rng.uniform(0.6, 1, (count, 1)) if rules.paper else 0.01
    is_given = (rng.random(size) < share) & ~mines & ~shape.is_hole
    words, givens = (
        packing.pack(shape, it.reshape(count, shape.height, -1)) for it in (mines, is_given)
    )
    return replace(PackedBoards.of(shape, words, np.full(count, -1)), givens=givens, rules=rules)


def by_both_kernels(work):
    with tuned("table"):
        table = work()
    return work(), table


@pytest.mark.parametrize("kind", ["grid", "torus", "hex", "knight"])
def test_verdicts_agree(kind):
    rng, seen = np.random.default_rng(1), set()
    for at, (width, height) in enumerate(SIZES):
        shape = Shape(width, height, kind).with_holes(rng.random(width * height) < at % 2 * 0.03)
        for rules in RULES:
            boards = random_boards(shape, rules, rng)
            tiled, table = by_both_kernels(partial(noguess.verify_many, boards))
            assert tiled._statuses.tolist() == table._statuses.tolist(), (shape, rules)
            seen |= {(rules, status) for status in table._statuses}
    assert len(seen) == 2 * len(RULES)


def test_depths_and_stalls_agree():
    rng, depths = np.random.default_rng(2), set()
    for width, height in SIZES:
        shape = Shape(width, height)
        for rules in RULES:
            boards = random_boards(shape, rules, rng, 60)
            tiled, table = (it._table for it in by_both_kernels(partial(noguess.rate_many, boards)))
            assert np.array_equal(tiled, table), (shape, rules)
            depths |= set(table[table[:, STATUS] == 0, 0])
    assert depths >= {1, 2, 3, 4}


def test_hard_boards_get_the_same_ratings():
    """Dense enough that steps of three and four clues lie across the tiles' borders."""
    batch = noguess.generate_many("80x60/1100", 12, method="walk", proposals=300, seed=1)
    tiled, table = (it._table for it in by_both_kernels(partial(noguess.rate_many, batch)))
    assert np.array_equal(tiled, table)
    assert table[:, 0].max() > 2
