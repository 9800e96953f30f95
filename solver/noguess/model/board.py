"""A board: a shape, its mines and, if known, how play begins."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from noguess.engine.interface import BLANK
from noguess.model.characters import check_numbers, from_numbers, shaped_codes, to_rows, with_holes
from noguess.model.errors import InputError, brief, yes_or_no
from noguess.model.notebook import Drawable
from noguess.model.origin import Origin
from noguess.model.packing import Words, pack, stride, unpack
from noguess.model.shape import Cell, Mask, Shape, ShapeLike, as_graph, with_outline
from noguess.model.starts import GAME, Beginning, NoStartError, Rules, is_several

_MINE = ord("*")


@dataclass(frozen=True, repr=False)
class Board(Drawable):
    """Where the mines are, and where play starts. Make one with `from_array` or `from_rows`.

    Play begins from a `start`, which is the first click, or from the `given` cells, which are open
    from the beginning. A board with givens may be played on `paper`, where no other cell ever shows
    a number, and may keep its mine total from the player, if `tells_total` is false.

    Boards are equal when their mines and all of that are, however they were made.
    """

    _shape: Shape
    _packed: bytes
    start: Cell | None
    _origin: Origin | None = field(default=None, compare=False)
    given: tuple[Cell, ...] | None = None
    paper: bool = False
    tells_total: bool = True

    def __post_init__(self) -> None:
        """Kernels trust the start, and `dataclasses.replace` can set it to anything."""
        if self.start is not None:
            object.__setattr__(self, "start", self._safe_cell(self.start, "start"))
        if self.given is not None:
            if self.start is not None:
                raise InputError("A board has a start or given cells, and cannot have both.")
            given = {self._safe_cell(cell, "given cell") for cell in self.given}
            object.__setattr__(self, "given", tuple(sorted(given)))
        elif self.paper or not self.tells_total:
            raise InputError("A puzzle needs given cells. Pass start=[(row, column), ...].")

    def _safe_cell(self, cell: object, role: str) -> Cell:
        row, column = self._shape.check(cell, role)
        byte, bit = divmod(row * stride(self._shape) + column, 8)
        if self._packed[byte] >> bit & 1:
            raise InputError(f"The {role} {row},{column} is on a mine. Pick a safe cell.")
        return row, column

    @classmethod
    def from_array(
        cls,
        mask: ArrayLike,
        start: Beginning | None = None,
        *,
        shape: ShapeLike = "grid",
        outline: ArrayLike | None = None,
        paper: bool = False,
        tells_total: bool = True,
    ) -> Board:
        """A board from a (height, width) array that is true, or 1, at the mines.

        `start` is a cell, or a list of given cells. `shape` is "grid", "torus", "hex", "knight", or
        a networkx graph with a node for each cell. `outline` is true for a cell, false for a hole.
        """
        graph = as_graph(shape)
        is_one_row = graph and as_array(mask).ndim == 1
        layout = as_mask([mask] if is_one_row else mask, "(height, width)")
        checked = Shape.of(layout.shape[1], layout.shape[0], graph or shape)
        checked = with_outline(checked, as_outline(outline))
        if checked.holes and len(mined := np.flatnonzero(layout.ravel() & checked.is_hole)):
            row, column = checked.cell(mined[0])
            raise InputError(f"There is a mine at {row},{column}, which is a hole in the outline.")
        board = cls(checked, pack(checked, layout[None]).tobytes(), None)
        return beginning_at(board, start, paper, tells_total)

    @classmethod
    def from_rows(
        cls,
        rows: Sequence[str],
        start: Beginning | None = None,
        *,
        shape: ShapeLike = "grid",
        paper: bool = False,
        tells_total: bool = True,
    ) -> Board:
        """A board from rows: `*` is a mine, `~` a hole, and a safe cell its number or `.`."""
        checked, codes = shaped_codes(rows, "*.", shape)
        check_numbers(codes, codes == _MINE, checked)
        board = cls(checked, pack(checked, (codes == _MINE)[None]).tobytes(), None)
        return beginning_at(board, start, paper, tells_total)

    def with_start(self, start: Beginning | None) -> Board:
        """The same mines and rules, played from another start or from a list of given cells."""
        rules = GAME if start is None else rules_of(self)
        moved = beginning_at(self, start, *rules)
        return self if (moved.start, moved.given) == (self.start, self.given) else moved

    @property
    def outline(self) -> Mask:
        """A new (height, width) array that is true for a cell, and false for a hole."""
        return ~self._shape.is_hole.reshape(self.height, self.width)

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
        """A new (height, width) array of what each cell shows, with -1 at mines, -2 at holes."""
        layout = self.layout
        numbers = np.where(layout, np.int8(-1), self._shape.count_around(layout).view(np.int8))
        if self._shape.holes:
            numbers[~self.outline] = BLANK
        return numbers

    @property
    def rows(self) -> tuple[str, ...]:
        """The numbers as text, with `*` at the mines and `~` at the holes."""
        return to_rows(with_holes(from_numbers(self.numbers, _MINE), self._shape))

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

    @property
    def added(self) -> tuple[Cell, ...]:
        """The givens that `mend` added, if it made this board."""
        derivation = self._origin and self._origin.derivation
        return derivation.added if derivation else ()

    @property
    def moved(self) -> tuple[tuple[Cell, Cell], ...]:
        """The mines that `mend` moved, if it made this board: each from one cell to another."""
        derivation = self._origin and self._origin.derivation
        return derivation.moved if derivation else ()

    def __str__(self) -> str:
        return "\n".join(self.rows)

    def __repr__(self) -> str:
        shape = "" if self._shape.is_grid else f", shape={self.shape!r}"
        start = self.start if self.given is None else list(self.given)
        rules = ", paper=True" * self.paper + ", tells_total=False" * (not self.tells_total)
        return f"Board.from_rows({list(self.rows)!r}, start={start!r}{shape}{rules})"


def beginning_at(board: Board, start: Any, paper: object, tells_total: object) -> Board:
    """The board's mines, played from a user's start or list of given cells, by these rules."""
    rules = yes_or_no(paper, "paper"), yes_or_no(tells_total, "tells_total")
    if start is not None and is_several(start):
        return Board(board._shape, board._packed, None, None, tuple(start), *rules)
    given = None if start is None or rules == GAME else (start,)
    return Board(board._shape, board._packed, None if given else start, None, given, *rules)


def started(board: Board, start: Any) -> Board:
    """The board with `start` in place of its own, if one is given. It must then have one."""
    if start is not None:
        board = board.with_start(start)
    if board.start is None and board.given is None:
        raise NoStartError(
            "The board has no start of its own. Pass start=(row, column), "
            'or start="any" to find every start that works.'
        )
    return board


def givens_of(board: Board) -> list[int]:
    """The cell numbers of the cells that play begins from: its givens, its start, or none."""
    cells = [board.start] if board.start else board.given or ()
    return list(map(board._shape.number, cells))


def rules_of(board: Board) -> Rules:
    return Rules(board.paper, board.tells_total)


def beginning_in_words(board: Board) -> str:
    """As in "(3, 4)" or "12 givens on paper", to follow the word "from"."""
    if board.given is None:
        return str(board.start)
    words = f"{len(board.given):,} given{'s' * (len(board.given) != 1)}"
    return words + " on paper" * board.paper + " without the total" * (not board.tells_total)


def as_outline(outline: ArrayLike | None) -> Mask | None:
    if outline is None:
        return None
    values = as_array(outline)
    if values.ndim != 2 or values.dtype.kind not in "biu" or not np.isin(values, (0, 1)).all():
        raise InputError(
            "The outline must be a (height, width) array that is true for a cell and false for a "
            f"hole, not {brief(outline)}."
        )
    return values.astype(np.bool_)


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
