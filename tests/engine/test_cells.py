"""The compiled set of cells against its definition in plain Python."""

import random

import numpy as np
import pytest

from noguess.engine.cells import Cells, Frame
from noguess.engine.vector.swaps import MOST_CHANGE
from noguess.model.shape import Shape
from probes_of_cells import Two, every_operation, flip_easily, neighbourhoods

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
        words = np.zeros(4 * frame.words, np.uint64)
        neighbourhoods(Two(a, b), words)
        a, b = count(a), count(b)
        expected = [a >= 1, a >= 2, a > b, (a + b) & 2 > 0]
        assert np.array_equal(as_grids(frame, words.tobytes())[:, :height, :width], expected)


@pytest.mark.parametrize(
    ("frame", "height", "width", "every"),
    [
        (FRAMES[0], 3, 4, 1),
        (FRAMES[0], 4, 4, 401),
        (FRAMES[1], 4, 3, 3),
        (FRAMES[3], 4, 4, 401),
    ],
)
def test_each_easily_flipped_cell_has_a_small_witness(frame, height, width, every):
    """For every set of clues, or a share of them, and every layout of its frontier."""
    shape, size, found = Shape(width, height, frame.lattice), height * width, 0
    sees = (shape.neighbours[:size, :, None] == np.arange(size)).any(axis=1).astype(np.int64)
    subsets = np.arange(1 << size)[:, None] >> np.arange(size) & 1
    bits = [row * frame.columns + column for row in range(height) for column in range(width)]
    words, shifts = np.divmod(np.array(bits, np.uint64), np.uint64(64))
    board = Cells(frame, sum(1 << bit for bit in bits))
    for is_clue in subsets[1::every].astype(bool):
        frontier = np.flatnonzero(sees[is_clue].any(axis=0) & ~is_clue)
        layouts = np.zeros((1 << len(frontier), size), np.int64)
        layouts[:, frontier] = subsets[: len(layouts), : len(frontier)]
        numbers = layouts @ sees[is_clue].T @ 9 ** np.arange(is_clue.sum())
        alike, mines = np.unique(numbers, return_inverse=True)[1], layouts.sum(axis=1)
        can_be_mine = np.zeros((alike.max() + 1, size + 1 + 2 * MOST_CHANGE, size), np.int64)
        np.add.at(can_be_mine, (alike, mines + MOST_CHANGE), layouts)
        near = sum(can_be_mine[alike, mines + more] for more in range(2 * MOST_CHANGE + 1))

        sets = np.zeros((len(layouts), frame.words), np.uint64)
        for cell in frontier:
            sets[:, words[cell]] |= layouts[:, cell].astype(np.uint64) << shifts[cell]
        clues = Cells(frame, sum(1 << bits[cell] for cell in np.flatnonzero(is_clue)))
        flip_easily(Two(clues, board), sets.ravel(), len(sets))
        flipped = (sets[:, words] >> shifts & np.uint64(1)).astype(bool)
        assert near[flipped].all()
        assert not layouts[flipped].any()
        found += flipped.sum()
    assert found > 10_000
