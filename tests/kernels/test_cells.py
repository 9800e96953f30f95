"""The compiled set of cells against its definition in plain Python."""

import random

import numpy as np
import pytest

import oracle
from noguess.kernels import cells
from noguess.kernels.cells import Cells, Frame, down, either, first, left, right, up
from noguess.kernels.compiler.jit import entry_point
from noguess.kernels.vector.neighbourhood import count_around, exceeds, spread, spread_twice

FRAMES = [Frame(16, 16), Frame(16, 32), Frame(64, 16), Frame(32, 64)]


def every_operation(a, b, bit, words) -> tuple[int, bool, bool]:
    cells.store(a & b, words, 0)
    cells.store(a | b, words, 1)
    cells.store(a ^ ~b, words, 2)
    cells.store(left(a), words, 3)
    cells.store(right(a), words, 4)
    cells.store(up(a), words, 5)
    cells.store(down(a), words, 6)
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
    size = 64 * frame.words
    members = rng.sample(range(size), rng.choice([0, 1, 3, size // 5, size // 2, size - 9, size]))
    return Cells(frame, sum(1 << bit for bit in members))


def as_grids(frame, data):
    bits = np.unpackbits(np.frombuffer(data, np.uint8), bitorder="little")
    return bits.reshape(-1, *frame)


@pytest.mark.parametrize("frame", FRAMES)
def test_compiled_operations_match_python(frame):
    compiled, rng = entry_point(every_operation), random.Random(1)
    for _ in range(300):
        given = random_cells(frame, rng), random_cells(frame, rng), rng.randrange(64 * frame.words)
        fast, slow = np.ones((2, 12 * frame.words), np.uint64)
        assert compiled(*given, fast) == every_operation(*given, slow)
        assert np.array_equal(fast, slow)


def test_neighbourhoods_match_counting():
    frame, rng = Frame(16, 16), random.Random(2)

    def count(cells):
        grid = as_grids(frame, bytes(cells))[0]
        blocks = ([cell, *oracle.neighbours(cell, *frame)] for cell in np.ndindex(*frame))
        return np.reshape([sum(grid[cell] for cell in block) for block in blocks], frame)

    for _ in range(100):
        a, b = random_cells(frame, rng), random_cells(frame, rng)
        words = np.zeros(3 * frame.words, np.uint64)
        neighbourhoods(a, b, words)
        expected = [count(a) >= 1, count(a) >= 2, count(a) > count(b)]
        assert np.array_equal(as_grids(frame, words.tobytes()), expected)
