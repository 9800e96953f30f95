"""A set of cells that fits in the processor's vector registers.

The plain Python here is the definition. In a kernel, `compiler.vectors` swaps each operation for a
few LLVM vector instructions, one lane to a row, and the tests hold the two to the same answers.

A set lives in a *frame* at least as big as the board. `~` and the moves can reach cells of the
frame that are off the board, so rules end by intersecting with a set that is on it.
"""

from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

Words = NDArray[np.uint64]

# The rows and columns that a frame may have, the smallest first.
SIDES = ((16, 16), (16, 32), (32, 16), (32, 32), (32, 64), (64, 64))


class Frame(NamedTuple):
    rows: int
    columns: int
    lattice: str = "grid"  # "grid", "torus", "hex" or "knight": which cells are neighbours.
    period: tuple[int, int] | None = None  # A torus's height and width.

    @property
    def words(self) -> int:
        return self.rows * self.columns // 64

    @property
    def number(self) -> int:
        """Its name in a record's tag, which `frames.frame_number` gives too."""
        lattice = ("grid", "torus", "hex", "knight").index(self.lattice)
        return 1 + lattice * len(SIDES) + SIDES.index((self.rows, self.columns))

    def __str__(self) -> str:
        """Its name in the library. One version of a kernel serves a torus of any period."""
        return f"{self.lattice}{self.rows}x{self.columns}"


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

    def moved(self, down: int, right: int) -> "Cells":
        """Each cell moved by one step, which only a formula may do. What leaves the frame is lost.

        On a torus it comes round instead, and must begin on the board. Hexes lean: a step down
        goes down and to the right, so that a step means the same in odd rows as in even ones.
        """
        frame, bits = self.frame, 0
        for row, column in (divmod(bit, frame.columns) for bit in range(self.bits.bit_length())):
            if self.bits >> (row * frame.columns + column) & 1:
                row, column = row + down, column + right + lean(frame, row, down)
                if frame.period:
                    row, column = row % frame.period[0], column % frame.period[1]
                if 0 <= row < frame.rows and 0 <= column < frame.columns:
                    bits |= 1 << (row * frame.columns + column)
        return Cells(frame, bits)

    def __bool__(self) -> bool:
        return self.bits != 0

    def __bytes__(self) -> bytes:
        """As a record holds them: the frame's words, and then two for a torus's period."""
        period = np.array(self.frame.period or (0, 0), np.int64)
        return self.bits.to_bytes(8 * self.frame.words, "little") + period.tobytes()


def lean(frame: Frame, row: int, down: int) -> int:
    """The columns that a step down from a row adds. Odd rows of hexes sit half a cell right."""
    return (row + down) // 2 - row // 2 if frame.lattice == "hex" else 0


def nothing(like: Cells) -> Cells:
    """The empty set, in the frame of `like`."""
    return Cells(like.frame, 0)


def first(cells: Cells) -> Cells:
    """The first cell in reading order, as a set; empty if there is none."""
    return Cells(cells.frame, cells.bits & -cells.bits)


def leftmost(cells: Cells) -> Cells:
    """Those of the cells that are in the first column to have any."""
    rows, columns = cells.frame[:2]
    first_column = sum(1 << row * columns for row in range(rows))
    each = (cells.bits & first_column << column for column in range(columns))
    return Cells(cells.frame, next(filter(None, each), 0))


def either(wanted: Cells, otherwise: Cells) -> Cells:
    """`wanted` unless it is empty. Compiled, this has no branch for the processor to guess."""
    return wanted or otherwise


def size(cells: Cells) -> int:
    return cells.bits.bit_count()


def single(like: Cells, bit: int) -> Cells:
    """The set of the one cell at `bit`."""
    return Cells(like.frame, 1 << bit)


def load(like: Cells, words: NDArray[Any], slot: int) -> Cells:
    """The set in the given slot of `words`, a contiguous run of sets in the frame of `like`."""
    count, words = like.frame.words, words.view(np.uint64)
    return Cells(like.frame, int.from_bytes(words[slot * count :][:count].tobytes(), "little"))


def store(cells: Cells, words: NDArray[Any], slot: int) -> None:
    count, words = cells.frame.words, words.view(np.uint64)
    words[slot * count :][:count] = np.frombuffer(bytes(cells), np.uint64, count)


def unpack(like: Cells, packed: Words, stride: int) -> Cells:
    """The set in a packed layout, whose rows may have fewer bits than those of the frame."""
    return Cells(like.frame, _restrided(packed.tobytes(), stride, like.frame.columns, like.frame))


def pack(cells: Cells, packed: Words, stride: int) -> None:
    count = cells.frame.rows * stride // 64
    bits = _restrided(bytes(cells), cells.frame.columns, stride, cells.frame)
    packed[:count] = np.frombuffer(bits.to_bytes(8 * count, "little"), np.uint64)


def _restrided(data: bytes, old: int, new: int, frame: Frame) -> int:
    bits, in_row = int.from_bytes(data, "little"), (1 << min(old, new)) - 1
    return sum((bits >> row * old & in_row) << row * new for row in range(frame.rows))
