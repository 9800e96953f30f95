"""What a player sees."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from noguess.model.characters import ZERO, Codes, to_codes, to_rows
from noguess.model.errors import whole_number
from noguess.model.shape import Cell, Mask, Shape

_COVERED, _FLAG = ord("H"), ord("F")


@dataclass(frozen=True)
class Position:
    """Open numbers, covered cells, flags and the mine total. It holds no trace of the layout.

    In `rows`, a digit is an open cell, `H` a covered one and `F` a covered one with a flag.
    """

    rows: tuple[str, ...]
    mines: int

    def __post_init__(self) -> None:
        codes = to_codes(self.rows, "HF012345678")
        object.__setattr__(self, "rows", to_rows(codes))
        object.__setattr__(self, "mines", whole_number(self.mines, "mine total", 0, codes.size))

    @property
    def width(self) -> int:
        return len(self.rows[0])

    @property
    def height(self) -> int:
        return len(self.rows)

    @property
    def numbers(self) -> NDArray[np.int8]:
        """A new (height, width) array of the open numbers, with -1 at the covered cells."""
        codes = self._codes
        return np.where(codes <= ZERO + 8, codes.view(np.int8) - np.int8(ZERO), np.int8(-1))

    @property
    def covered(self) -> frozenset[Cell]:
        """The cells that are not open, flagged or not."""
        return self._cells(self.numbers < 0)

    @property
    def flags(self) -> frozenset[Cell]:
        return self._cells(self._codes == _FLAG)

    @property
    def _shape(self) -> Shape:
        return Shape(self.width, self.height)

    @property
    def _codes(self) -> Codes:
        codes = np.frombuffer("".join(self.rows).encode(), np.uint8)
        return codes.reshape(self.height, self.width)

    def _cells(self, marked: Mask) -> frozenset[Cell]:
        return frozenset(self._shape.cells(np.flatnonzero(marked)))

    def __str__(self) -> str:
        return "\n".join(self.rows)


def position_of(shape: Shape, mines: int, shown: NDArray[np.int8], flagged: Mask) -> Position:
    """A position from arrays by cell number. `shown` is -1 at the covered cells."""
    codes = np.where(shown >= 0, shown + ZERO, np.where(flagged, _FLAG, _COVERED)).astype(np.uint8)
    return Position(to_rows(codes.reshape(shape.height, shape.width)), mines)
