"""A board: a shape, its mines and, if known, its start."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from noguess.model.characters import check_numbers, from_numbers, shaped_codes, to_rows
from noguess.model.errors import InputError, brief
from noguess.model.notebook import Drawable
from noguess.model.origin import Origin
from noguess.model.packing import Words, pack, stride, unpack
from noguess.model.shape import Cell, Mask, Shape, ShapeLike, as_graph

_MINE = ord("*")


@dataclass(frozen=True, repr=False)
class Board(Drawable):
    """Where the mines are, and where play starts. Make one with `from_array` or `from_rows`.

    Boards are equal when their mines and starts are, however they were made.
    """

    _shape: Shape
    _packed: bytes
    start: Cell | None
    _origin: Origin | None = field(default=None, compare=False)

    def __post_init__(self) -> None:
        """Kernels trust the start, and `dataclasses.replace` can set it to anything."""
        if self.start is None:
            return
        row, column = start = self._shape.check(self.start, "start")
        byte, bit = divmod(row * stride(self._shape) + column, 8)
        if self._packed[byte] >> bit & 1:
            raise InputError(f"The start {row},{column} is on a mine. Pick a safe cell.")
        object.__setattr__(self, "start", start)

    @classmethod
    def from_array(
        cls, mask: ArrayLike, start: Cell | None = None, *, shape: ShapeLike = "grid"
    ) -> Board:
        """A board from a (height, width) array that is true, or 1, at the mines.

        `shape` is "grid", "torus", "hex", "knight", or a networkx graph with a node for each cell.
        """
        graph = as_graph(shape)
        is_one_row = graph and as_array(mask).ndim == 1
        layout = as_mask([mask] if is_one_row else mask, "(height, width)")
        checked = Shape.of(layout.shape[1], layout.shape[0], graph or shape)
        return cls(checked, pack(checked, layout[None]).tobytes(), start)

    @classmethod
    def from_rows(
        cls, rows: Sequence[str], start: Cell | None = None, *, shape: ShapeLike = "grid"
    ) -> Board:
        """A board from rows in which `*` is a mine, and a safe cell is its number or `.`."""
        checked, codes = shaped_codes(rows, "*.", shape)
        check_numbers(codes, codes == _MINE, checked)
        return cls.from_array(codes == _MINE, start, shape=checked.argument)

    def with_start(self, start: Cell | None) -> Board:
        """The same mines, played from another start."""
        moved = Board(self._shape, self._packed, start)
        return self if moved.start == self.start else moved

    @property
    def shape(self) -> ShapeLike:
        """The name of its shape, or its graph: a value that can be passed on as `shape`."""
        return self._shape.argument

    @property
    def width(self) -> int:
        return self._shape.width

    @property
    def height(self) -> int:
        return self._shape.height

    @property
    def mines(self) -> int:
        """How many mines there are."""
        return int.from_bytes(self._packed, "little").bit_count()

    @property
    def layout(self) -> Mask:
        """A new (height, width) array that is true at the mines."""
        layout: Mask = unpack(self._shape, words_of(self)[None])[0]
        return layout

    @property
    def numbers(self) -> NDArray[np.int8]:
        """A new (height, width) array of what each cell shows, with -1 at the mines."""
        layout = self.layout
        return np.where(layout, np.int8(-1), self._shape.count_around(layout).view(np.int8))

    @property
    def rows(self) -> tuple[str, ...]:
        """The numbers as text, with `*` at the mines."""
        return to_rows(from_numbers(self.numbers, _MINE))

    @property
    def seed(self) -> int | None:
        """The seed that made this board, if noguess made it."""
        return self._origin.seed if self._origin else None

    @property
    def index(self) -> int | None:
        """Its place in that seed's sequence."""
        return self._origin.index if self._origin else None

    @property
    def method(self) -> str | None:
        """How it was sampled."""
        return self._origin.method if self._origin else None

    @property
    def proposals(self) -> int | None:
        """The length of the walk that made it, if one did."""
        return self._origin.proposals if self._origin else None

    def __str__(self) -> str:
        return "\n".join(self.rows)

    def __repr__(self) -> str:
        shape = "" if self._shape.is_grid else f", shape={self.shape!r}"
        return f"Board.from_rows({list(self.rows)!r}, start={self.start!r}{shape})"


def as_mask(array: Any, axes: str) -> Mask:
    """A user's array of mines as booleans. `axes` names its dimensions, as in "(height, width)"."""
    values = as_array(array)
    if values.dtype.kind not in "biuf":
        raise InputError(f"Expected an array of booleans, true at the mines, not {brief(array)}.")
    if values.ndim != axes.count(",") + 1:
        raise InputError(f"The array must be {axes}, but its shape is {values.shape}.")
    mask: Mask = values.astype(np.bool_, copy=False)
    if mask is not values and (mask != values).any():
        raise InputError(
            f"The array holds {values[mask != values][0]}, but may hold only 1 for a mine and 0 "
            "for a safe cell. For an array of numbers with -1 at the mines, pass `array == -1`."
        )
    return mask


def as_array(array: Any) -> NDArray[Any]:
    try:
        return np.asarray(array)
    except ValueError:
        raise InputError("The rows are ragged: each must have the same number of cells.") from None


def check_board(board: object) -> Board:
    if not isinstance(board, Board):
        raise InputError(
            f"Expected a Board, not {brief(board)}. Board.from_array and Board.from_rows make one."
        )
    return board


# What the rest of noguess needs of a board is reached through functions, so that the class shows
# users only the names that are promised to them. `shape_of` is another.


def words_of(board: Board) -> Words:
    """Its packed layout, which is read-only."""
    return np.frombuffer(board._packed, np.uint64)


def origin_of(board: Board) -> Origin | None:
    return board._origin


def with_origin(board: Board, origin: Origin | None) -> Board:
    return replace(board, _origin=origin)
