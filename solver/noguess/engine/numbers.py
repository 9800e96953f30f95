"""From a packed layout to the number that each cell shows."""

from typing import Final

import numpy as np
from numpy.typing import NDArray

from noguess.engine.arrays import copy, fill, has_bit
from noguess.engine.cells import Words
from noguess.engine.interface import BLANK, COVERED, GRID
from noguess.engine.marks import entry_point, inlined
from noguess.engine.memory import address_of, array_at
from noguess.engine.shape import Shape

Bytes = NDArray[np.uint8]

# Multiplying by the first copies a byte eight times, and the second keeps one bit of each copy.
_EIGHT_COPIES: Final = np.uint64(0x0101010101010101)
_ONE_BIT_EACH: Final = np.uint64(0x8040201008040201)
_BELOW_TOP_BITS: Final = np.uint64(0x7F7F7F7F7F7F7F7F)
_IS_MINE: Final = 0x80  # Above any count of neighbours.


@inlined
def pitch_for(width: int) -> int:
    """The bytes to a row of scratch: whole words, with a margin after them."""
    return (width + 8) // 8 * 8


@inlined
def scratch_size(width: int, height: int) -> int:
    """For `count_on_grid`. It must be all zero at first."""
    return 2 * (height + 3) * pitch_for(width)


@inlined
def count_on_grid(
    width: int, height: int, stride: int, layout: Words, scratch: Bytes, zero: int, mine: int
) -> Bytes:
    """Rows of a pitch each: `mine` at the mines, and elsewhere `zero` plus the number."""
    pitch, half = pitch_for(width), len(scratch) // 2
    packed = array_at(address_of(layout), 8 * len(layout), np.uint8)
    words = array_at(address_of(scratch), half // 8, np.uint64)
    for row in range(height):
        from_row, to_row = packed[row * stride // 8 :], words[1 + (row + 1) * pitch // 8 :]
        for at in range((width + 7) // 8):
            bits = np.uint64(from_row[at]) * _EIGHT_COPIES & _ONE_BIT_EACH
            to_row[at] = (bits + _BELOW_TOP_BITS) >> np.uint64(7) & _EIGHT_COPIES

    # The loop counts from zero over slices, which is the form that LLVM turns into vectors.
    above = scratch[7:]
    level = scratch[7 + pitch :]
    below = scratch[7 + 2 * pitch :]
    counts = scratch[half:]
    for at in range(height * pitch):
        count = _three(above, at) + _three(level, at) + _three(below, at)
        counts[at] = mine if level[at + 1] else zero + count
    return counts


@inlined
def _three(cells: Bytes, at: int) -> np.uint8:
    return np.uint8(cells[at] + cells[at + 1] + cells[at + 2])


@entry_point
def write_numbers(shape: Shape, layout: Words, scratch: Bytes, numbers: NDArray[np.int8]) -> None:
    width, spare = shape.width, len(shape.bits)
    if shape.lattice == GRID:
        counts = count_on_grid(width, shape.height, shape.stride, layout, scratch, 0, COVERED)
        for row in range(shape.height):
            copy(counts[row * pitch_for(width) :], numbers[row * width :], width)
    else:
        counts = scratch[: spare + 1]
        fill(counts, 0)
        for cell in range(spare):
            if has_bit(layout, shape.bits[cell]):
                counts[cell] |= _IS_MINE
                for other in shape.neighbours[cell]:
                    counts[other] += 1
        for cell in range(spare):
            numbers[cell] = COVERED if counts[cell] >= _IS_MINE else np.int8(counts[cell])
    for hole in shape.holes:
        numbers[hole] = BLANK
