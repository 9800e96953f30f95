"""A set of cells that fits in the processor's vector registers.

The plain Python here is the definition. In a kernel, `lowering` swaps each operation for a few
LLVM vector instructions, one lane to a row, and the tests hold the two to the same answers.

A set lives in a *frame* at least as big as the board. `~` and the moves can reach cells of the
frame that are off the board, so rules end by intersecting with a set that is on it.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Words = NDArray[np.uint64]


class Frame(NamedTuple):
    rows: int
    columns: int

    @property
    def words(self) -> int:
        return self.rows * self.columns // 64


@dataclass(frozen=True)
class Cells:
    """Cell (row, column) is bit `row * frame.columns + column` of `bits`."""

    frame: Frame
    bits: int

    def __and__(self, other: "Cells") -> "Cells":
        return Cells(self.frame, self.bits & other.bits)

    def __or__(self, other: "Cells") -> "Cells":
        return Cells(self.frame, self.bits | other.bits)

    def __xor__(self, other: "Cells") -> "Cells":
        return Cells(self.frame, self.bits ^ other.bits)

    def __invert__(self) -> "Cells":
        return Cells(self.frame, self.bits ^ ((1 << 64 * self.frame.words) - 1))

    def __bool__(self) -> bool:
        return self.bits != 0

    def __bytes__(self) -> bytes:
        return self.bits.to_bytes(8 * self.frame.words, "little")


def left(cells: Cells) -> Cells:
    """Each cell moved one column to the left. Cells that leave the frame are lost."""
    return Cells(cells.frame, (cells & ~_column(cells.frame, 0)).bits >> 1)


def right(cells: Cells) -> Cells:
    return Cells(cells.frame, (cells & ~_column(cells.frame, cells.frame.columns - 1)).bits << 1)


def up(cells: Cells) -> Cells:
    return Cells(cells.frame, cells.bits >> cells.frame.columns)


def down(cells: Cells) -> Cells:
    return Cells(cells.frame, cells.bits << cells.frame.columns) & ~nothing(cells)


def nothing(like: Cells) -> Cells:
    """The empty set, in the frame of `like`."""
    return Cells(like.frame, 0)


def first(cells: Cells) -> Cells:
    """The first cell in reading order, as a set; empty if there is none."""
    return Cells(cells.frame, cells.bits & -cells.bits)


def either(wanted: Cells, otherwise: Cells) -> Cells:
    """`wanted` unless it is empty. Compiled, this has no branch for the processor to guess."""
    return wanted or otherwise


def size(cells: Cells) -> int:
    return cells.bits.bit_count()


def single(like: Cells, bit: int) -> Cells:
    """The set of the one cell at `bit`."""
    return Cells(like.frame, 1 << bit)


def load(like: Cells, words: Words, slot: int) -> Cells:
    """The set in the given slot of `words`, a contiguous run of sets in the frame of `like`."""
    count = like.frame.words
    return Cells(like.frame, int.from_bytes(words[slot * count :][:count].tobytes(), "little"))


def store(cells: Cells, words: Words, slot: int) -> None:
    count = cells.frame.words
    words[slot * count :][:count] = np.frombuffer(bytes(cells), np.uint64)


def _column(frame: Frame, column: int) -> Cells:
    return Cells(frame, sum(1 << (row * frame.columns + column) for row in range(frame.rows)))
