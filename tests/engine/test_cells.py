"""The compiled set of cells against its definition in plain Python."""

import random

import numpy as np
import pytest

from noguess.engine.cells import Cells, Frame
from noguess.model.shape import Shape
from probes_of_cells import Two, every_operation, neighbourhoods

FRAMES = [
    Frame(16, 16),
    Frame(16, 32, "hex"),
    Frame(64, 64),
    Frame(32, 64, "knight"),
    Frame(16, 16, "torus", (16, 16)),
    Frame(16, 16, "torus", (5, 7)),
]


@pytest.fixture(scope="module", autouse=True)
def _compiled():
    building = pytest.importorskip("compiler.building", exc_type=ImportError)
    frames = {frame._replace(period=None) for frame in FRAMES}
    building.bind("probes_of_cells", tuple(sorted(frames)))


def random_cells(frame, rng):
    height, width = frame.period or frame[:2]
    bits = [row * frame.columns + column for row in range(height) for column in range(width)]
    count = rng.choice([0, 1, 3, len(bits) // 5, len(bits) // 2, len(bits) - 9, len(bits)])
    return Cells(frame, sum(1 << bit for bit in rng.sample(bits, count)))


def as_grids(frame, data):
    bits = np.unpackbits(np.frombuffer(data, np.uint8), bitorder="little")
    return bits.reshape(-1, *frame[:2])


@pytest.mark.parametrize("frame", FRAMES)
def test_compiled_operations_match_python(frame):
    rng = random.Random(1)
    for _ in range(40):
        two = Two(random_cells(frame, rng), random_cells(frame, rng))
        given = two, rng.randrange(64 * frame.words)
        fast, slow = np.ones((2, 256 * 64), np.uint64)
        assert every_operation(*given, fast) == every_operation.function(*given, slow)
        assert np.array_equal(fast, slow)


@pytest.mark.parametrize("frame", FRAMES)
def test_neighbourhoods_match_the_table_of_neighbours(frame):
    rng, (height, width) = random.Random(2), frame.period or frame[:2]
    shape = Shape(width, height, frame.lattice)

    def count(cells):
        grid = as_grids(frame, bytes(cells)[: 8 * frame.words])[0, :height, :width]
        return shape.count_around(grid.astype(bool)) + grid

    for _ in range(100):
        a, b = random_cells(frame, rng), random_cells(frame, rng)
        words = np.zeros(3 * frame.words, np.uint64)
        neighbourhoods(Two(a, b), words)
        expected = [count(a) >= 1, count(a) >= 2, count(a) > count(b)]
        assert np.array_equal(as_grids(frame, words.tobytes())[:, :height, :width], expected)
