"""The vector kernel on every lattice, against the table kernel, which knows only a table."""

import numpy as np
import pytest

import noguess
from noguess.deduction.fast import Tuning, frame_of
from noguess.model import packing
from noguess.model.deadline import Deadline
from noguess.model.shape import Shape
from noguess.rating.engine import RatingEngine
from noguess.rating.table import STATUS

# Boards that fill their frame lose cells at its edges, and small tori meet round the back.
SIZES = [(16, 16, 42), (5, 5, 4), (6, 5, 6), (15, 7, 20), (16, 9, 26)]


@pytest.mark.parametrize("kind", ["torus", "hex", "knight"])
def test_verdicts_depths_and_stalls_agree(kind):
    statuses = set()
    for width, height, mines in SIZES:
        shape, spec = Shape(width, height, kind), f"{width}x{height}/{mines}"
        assert frame_of(shape)
        layouts = packing.pack(shape, noguess.random_layouts(spec, 400, shape=kind, seed=1))
        starts = np.full(len(layouts), shape.number(shape.centre), np.int32)
        vector, table = (
            RatingEngine(shape, Tuning(vectors)).rate(layouts, starts, Deadline(60))
            for vectors in (True, False)
        )
        assert np.array_equal(vector, table), spec
        statuses |= set(vector[:, STATUS])
    assert statuses == {0, 1}
