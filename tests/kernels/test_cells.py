"""The compiled set of cells against its definition in plain Python."""

import random

import numpy as np
import pytest

from noguess.kernels import cells
from noguess.kernels.cells import Cells, Frame, either, first
from noguess.kernels.marks import entry_point, formula
from noguess.kernels.vector.neighbourhood import count_around, exceeds, spread, spread_twice
from noguess.model.shape import Shape

FRAMES = [
    Frame(16, 16),
    Frame(16, 32, "hex"),
    Frame(64, 16),
    Frame(32, 64, "knight"),
    Frame(16, 16, "torus", (16, 16)),
    Frame(16, 16, "torus", (5, 7)),
]


@formula
def moves(a) -> tuple[Cells, Cells, Cells, Cells]:
    return a.moved(0, -1), a.moved(-1, 2), a.moved(1, 0), a.moved(2, -3)


def every_operation(a, b, bit, words) -> tuple[int, bool, bool]:
    cells.store(a & b, words, 0)
    cells.store(a | b, words, 1)
    cells.store(a ^ ~b, words, 2)
    for place, moved in enumerate(moves(a)):
        cells.store(moved, words, 3 + place)
    cells.store(first(a), words, 7)
    cells.store(either(a, b), words, 8)
    cells.store(cells.single(a, bit), words, 9)
    cells.store(cells.nothing(a), words, 10)
    cells.store(cells.load(a, words, 1), words, 11)
    return cells.size(a), bool(a), not a


@entry_point
def neighbourhoods(a, b, words) -> None:
    cells.store(spread(a), words, 0)
    cells.store(spread_twice(a), words, 1)
    cells.store(exceeds(count_around(a), count_around(b)), words, 2)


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
    compiled, rng = entry_point(every_operation), random.Random(1)
    for _ in range(40):
        given = random_cells(frame, rng), random_cells(frame, rng), rng.randrange(64 * frame.words)
        fast, slow = np.ones((2, 12 * frame.words), np.uint64)
        assert compiled(*given, fast) == every_operation(*given, slow)
        assert np.array_equal(fast, slow)


@pytest.mark.parametrize(
    "frame", [*(Frame(16, 16, kind) for kind in ("grid", "hex", "knight")), *FRAMES[-2:]]
)
def test_neighbourhoods_match_the_table_of_neighbours(frame):
    rng, (height, width) = random.Random(2), frame.period or frame[:2]
    shape = Shape(width, height, frame.lattice)

    def count(cells):
        grid = as_grids(frame, bytes(cells))[0, :height, :width]
        return shape.count_around(grid.astype(bool)) + grid

    for _ in range(100):
        a, b = random_cells(frame, rng), random_cells(frame, rng)
        words = np.zeros(3 * frame.words, np.uint64)
        neighbourhoods(a, b, words)
        expected = [count(a) >= 1, count(a) >= 2, count(a) > count(b)]
        assert np.array_equal(as_grids(frame, words.tobytes())[:, :height, :width], expected)
