"""What a player sees."""

from __future__ import annotations

from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from noguess.engine.interface import BLANK, COVERED
from noguess.model.characters import (
    HOLE,
    Codes,
    from_numbers,
    shaped_codes,
    to_numbers,
    to_rows,
    with_holes,
)
from noguess.model.errors import InputError, whole_number
from noguess.model.notebook import Drawable
from noguess.model.shape import Cell, Mask, Shape, ShapeLike, shape_of

_COVERED, _FLAG, _SAFE = b"HFS"


@dataclass(frozen=True, repr=False)
class Position(Drawable):
    """Open numbers, covered cells, flags and perhaps the total. It holds no trace of the layout.

    In `rows`, a digit is an open cell, `H` a covered one and `F` a covered one with a flag. `S` is
    safe but shows no number, and `~` is a hole. `mines` is None if the total is not told.
    """

    rows: tuple[str, ...]
    mines: int | None = None
    shape: ShapeLike = "grid"

    def __post_init__(self) -> None:
        shape, codes = shaped_codes(self.rows, "HFS", self.shape)
        object.__setattr__(self, "shape", shape.argument)
        object.__setattr__(self, "rows", to_rows(codes))
        if self.mines is not None:
            mines = whole_number(self.mines, "mine total", 0, shape.cell_count)
            object.__setattr__(self, "mines", mines)

    @property
    def width(self) -> int:
        return len(self.rows[0])

    @property
    def height(self) -> int:
        return len(self.rows)

    @property
    def numbers(self) -> NDArray[np.int8]:
        """A new (height, width) array of the open numbers, with -1 at the covered cells.

        Holes, and safe cells that show no number, have -2.
        """
        return faces_of(self, _NUMBERS).reshape(len(self.rows), -1)

    @property
    def covered(self) -> frozenset[Cell]:
        """The cells that are not open, flagged or not."""
        return cells_where(self, self.numbers == COVERED)

    @property
    def flags(self) -> frozenset[Cell]:
        return cells_where(self, codes_of(self) == _FLAG)

    @property
    def _shape(self) -> Shape:
        shape = whole_shape(len(self.rows[0]), len(self.rows), self.shape)
        has_holes = chr(HOLE) in "".join(self.rows)
        return shape.with_holes(codes_of(self) == HOLE) if has_holes else shape

    def __str__(self) -> str:
        return "\n".join(self.rows)

    def __repr__(self) -> str:
        shape = "" if self.shape == "grid" else f", shape={self.shape!r}"
        return f"Position(rows={self.rows!r}, mines={self.mines}{shape})"


whole_shape = lru_cache(maxsize=8)(Shape.of)  # Every call about a position asks for its shape.


def position_of(
    shape: Shape, mines: int | None, shown: NDArray[np.int8], flagged: Mask
) -> Position:
    """A position from arrays by cell number. `shown` is as its `numbers`."""
    no_number = np.where(shown == BLANK, _SAFE, np.where(flagged, _FLAG, _COVERED))
    codes = with_holes(from_numbers(shown, no_number).reshape(shape.height, shape.width), shape)
    return Position(to_rows(codes), mines, shape.argument)


def unchecked_position(rows: tuple[str, ...], mines: int | None, shape: ShapeLike) -> Position:
    """A position from fields that are just as one holds them. Checking costs more than the rest."""
    position = object.__new__(Position)
    vars(position).update(rows=rows, mines=mines, shape=shape)
    return position


def face_table(flag: int) -> bytes:
    """For `faces_of`: each character's number, BLANK or COVERED, with this code at a flag."""
    table = to_numbers(np.arange(256, dtype=np.uint8))
    table[[_FLAG, _SAFE, HOLE]] = flag, BLANK, BLANK
    return table.tobytes()


_NUMBERS = face_table(COVERED)


def faces_of(position: Position, table: bytes) -> NDArray[np.int8]:
    """A new array, by cell number."""
    return np.frombuffer(bytearray("".join(position.rows), "ascii").translate(table), np.int8)


def codes_of(position: Position) -> Codes:
    """Its rows as a (height, width) array of character codes."""
    codes = np.frombuffer("".join(position.rows).encode(), np.uint8)
    return codes.reshape(position.height, position.width)


def cells_where(position: Position, marked: Mask) -> frozenset[Cell]:
    return frozenset(shape_of(position).cells(np.flatnonzero(marked)))


def total_of(position: Position) -> int:
    """The mine total, for work that cannot be done without it."""
    if position.mines is None:
        raise InputError(
            "The position does not state its mine total. "
            "Give it with --mines N (in Python, mines=N)."
        )
    return position.mines
