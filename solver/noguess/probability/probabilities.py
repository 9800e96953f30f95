"""Each covered cell's chance of being a mine."""

from dataclasses import dataclass, field
from functools import cached_property
from math import isnan
from typing import Any

import numpy as np
from numpy.typing import NDArray

from noguess.binding import structs
from noguess.deduction.analysis import ask_about, flags_code
from noguess.deduction.last_resort import engine_for
from noguess.model.deadline import DEFAULT_TIMEOUT, Deadline, check_timeout
from noguess.model.errors import InputError, yes_or_no
from noguess.model.notebook import Drawable
from noguess.model.position import Position, cells_where
from noguess.model.shape import Cell, ShapeLike, shape_of
from noguess.notation.positions import PositionLike, reading

Chances = NDArray[np.float64]


@dataclass(frozen=True)
class Probabilities(Drawable):
    """The chances in a position, when every layout that fits it counts equally.

    A chance is exactly 0 or 1 only where that is proved. `array` is read-only, (height, width),
    and NaN at the open cells. Indexing by a cell gives its chance, or None if it is open.
    """

    position: Position
    array: Chances = field(compare=False, repr=False)  # The other two fields decide it.
    _trusts_flags: bool = field(default=False, repr=False)

    def __post_init__(self) -> None:
        self.array.flags.writeable = False

    @cached_property
    def safe_cells(self) -> frozenset[Cell]:
        """The covered cells that are a mine in no layout."""
        return cells_where(self.position, self.array == 0)

    @cached_property
    def mine_cells(self) -> frozenset[Cell]:
        """The cells that are a mine in every layout, flagged or not."""
        return cells_where(self.position, self.array == 1)

    @property
    def wrong_flags(self) -> frozenset[Cell]:
        """The flags on cells that are proved safe."""
        return self.position.flags & self.safe_cells

    def __getitem__(self, cell: Cell) -> float | None:
        chance = self.array[shape_of(self.position).check(cell)]
        return None if isnan(chance) else float(chance)

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Chances:
        return np.array(self.array, dtype, copy=copy)

    def __reduce__(self) -> tuple[Any, ...]:
        # So that the copy is read-only too.
        return Probabilities, (self.position, self.array, self._trusts_flags)


def probabilities(
    position: PositionLike,
    mines: int | None = None,
    *,
    shape: ShapeLike = None,
    legend: str | None = None,
    trust_flags: bool = False,
    timeout: float | None = DEFAULT_TIMEOUT,
) -> Probabilities:
    """Find each covered cell's exact chance of being a mine. This needs the mine total.

    Flags count for nothing, unless `trust_flags` makes them known mines.

    `position` is a `Position`, typed text or its rows, or an array of numbers with -1 at the
    covered cells. `mines` is the total, and `shape` is as for `Position`. `legend` says what the
    symbols mean, as in `".=covered,*=flag"`. It raises `InputError` if no layout fits, and
    `GaveUpError` if time or memory runs out.
    """
    deadline, trust_flags = Deadline(check_timeout(timeout)), yes_or_no(trust_flags, "trust_flags")
    with reading(position, mines, shape, legend) as seen:
        return chances_in(seen, deadline, trust_flags)


def chances_in(position: Position, deadline: Deadline, trust_flags: bool = False) -> Probabilities:
    if position.mines is None:
        raise InputError(
            "Chances depend on the mine total, which the position does not state. Give it with "
            "--mines N (in Python, mines=N), or ask hint or solve, which need only the clues."
        )
    shape, given = shape_of(position), structs.of_position(position, flags_code(trust_flags))
    chances = np.empty((shape.height, shape.width))
    with engine_for(shape, deadline) as engine:
        ask_about(engine, "probabilities", position, given, chances)
    return Probabilities(position, chances, trust_flags)


def trusts_flags(found: Probabilities) -> bool:
    return found._trusts_flags


def rows_of(found: Probabilities) -> list[list[float | None]]:
    """The chances as a record holds them, with None at the open cells."""
    return [[None if isnan(chance) else chance for chance in row] for row in found.array.tolist()]
