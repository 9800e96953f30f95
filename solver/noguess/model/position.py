"""What a player sees."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from noguess.model.characters import Codes, from_numbers, shaped_codes, to_numbers, to_rows
from noguess.model.errors import whole_number
from noguess.model.notebook import Drawable
from noguess.model.shape import Cell, Mask, Shape, ShapeLike, shape_of

_COVERED, _FLAG = ord("H"), ord("F")


@dataclass(frozen=True, repr=False)
class Position(Drawable):
    """Open numbers, covered cells, flags and the mine total. It holds no trace of the layout.

    In `rows`, a digit is an open cell, `H` a covered one and `F` a covered one with a flag.
    """

    rows: tuple[str, ...]
    mines: int
    shape: ShapeLike = "grid"

    def __post_init__(self) -> None:
        shape, codes = shaped_codes(self.rows, "HF", self.shape)
        object.__setattr__(self, "shape", shape.argument)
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
        return to_numbers(codes_of(self))

    @property
    def covered(self) -> frozenset[Cell]:
        """The cells that are not open, flagged or not."""
        return cells_where(self, self.numbers < 0)

    @property
    def flags(self) -> frozenset[Cell]:
        return cells_where(self, codes_of(self) == _FLAG)

    @property
    def _shape(self) -> Shape:
        return Shape.of(self.width, self.height, self.shape)

    def __str__(self) -> str:
        return "\n".join(self.rows)

    def __repr__(self) -> str:
        shape = "" if self.shape == "grid" else f", shape={self.shape!r}"
        return f"Position(rows={self.rows!r}, mines={self.mines}{shape})"


def position_of(shape: Shape, mines: int, shown: NDArray[np.int8], flagged: Mask) -> Position:
    """A position from arrays by cell number. `shown` is -1 at the covered cells."""
    codes = from_numbers(shown, np.where(flagged, _FLAG, _COVERED))
    return Position(to_rows(codes.reshape(shape.height, shape.width)), mines, shape.argument)


def codes_of(position: Position) -> Codes:
    """Its rows as a (height, width) array of character codes."""
    codes = np.frombuffer("".join(position.rows).encode(), np.uint8)
    return codes.reshape(position.height, position.width)


def cells_where(position: Position, marked: Mask) -> frozenset[Cell]:
    return frozenset(shape_of(position).cells(np.flatnonzero(marked)))
