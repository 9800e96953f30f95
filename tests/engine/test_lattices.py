"""The vector kernel on every lattice, against the table kernel, which knows only a table."""

from functools import partial

import numpy as np
import pytest

import noguess
from noguess.engine.rating.scores import STATUS
from tuning import tuned

# Boards that fill their frame lose cells at its edges, and small tori meet round the back.
SIZES = [(16, 16, 42), (5, 5, 4), (6, 5, 6), (15, 7, 20), (16, 9, 26)]


@pytest.mark.parametrize("kind", ["torus", "hex", "knight"])
def test_verdicts_depths_and_stalls_agree(kind):
    statuses = set()
    for width, height, mines in SIZES:
        spec = f"{width}x{height}/{mines}"
        layouts = noguess.random_layouts(spec, 400, shape=kind, seed=1)
        rate = partial(noguess.rate_many, layouts, (height // 2, width // 2), shape=kind)
        vector = rate()._table
        with tuned("table"):
            table = rate()._table
        assert np.array_equal(vector, table), spec
        statuses |= set(vector[:, STATUS])
    assert statuses == {0, 1}
