"""`hint` and `deduce`: what can be proved in a position."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from noguess.explaining.steps import Step
from noguess.model.deadline import DEFAULT_TIMEOUT, Deadline, check_timeout
from noguess.model.notebook import Drawable
from noguess.model.position import Position
from noguess.model.shape import Cell, ShapeLike, shape_of
from noguess.notation.positions import PositionLike, as_position

if TYPE_CHECKING:
    from noguess.explaining.study import Study


@dataclass(frozen=True)
class Hint(Drawable):
    """The easiest way to a safe cell. It is true only if there is one.

    The last of the `steps` has the safe cell, and those before it prove the mines that it rests on.
    `wrong_flags` are the flags on cells that can be proved to be safe.
    """

    position: Position = field(repr=False)
    steps: tuple[Step, ...]
    wrong_flags: frozenset[Cell]

    @property
    def safe_cells(self) -> frozenset[Cell]:
        """Those that the last step proves."""
        return self.steps[-1].safe_cells if self.steps else frozenset()

    @property
    def depth(self) -> int | None:
        """The most constraints in one of its steps, with 5 for five or more. No way needs fewer."""
        return min(5, max(step.size for step in self.steps)) if self.steps else None

    def __bool__(self) -> bool:
        return bool(self.steps)

    def __str__(self) -> str:
        return "\n".join(map(str, self.steps)) or "No cell can be proved to be safe."


@dataclass(frozen=True)
class Deduction(Drawable):
    """Every covered cell that can be proved without opening another."""

    position: Position = field(repr=False)
    safe_cells: frozenset[Cell]
    mine_cells: frozenset[Cell]

    @property
    def wrong_flags(self) -> frozenset[Cell]:
        """The flags on cells that are proved to be safe."""
        return self.position.flags & self.safe_cells


def hint(
    position: PositionLike,
    mines: int | None = None,
    *,
    shape: ShapeLike = None,
    timeout: float | None = DEFAULT_TIMEOUT,
) -> Hint:
    """Find the easiest way to a safe cell. Flags are checked, and never trusted.

    `position` is a `Position`, its rows, the text of a `.mine` file, or an array of numbers with -1
    at the covered cells. `mines` is the total, and `shape` is as for `Position`. It raises
    `InputError` if no layout fits, and `GaveUpError` after `timeout` seconds.
    """
    from noguess.explaining.ways import Ways

    study = _study(position, mines, shape, timeout)
    wrong_flags = frozenset(map(shape_of(study.position).cell, study.wrong_flags()))
    return Hint(study.position, Ways(study).easiest(), wrong_flags)


def deduce(
    position: PositionLike,
    mines: int | None = None,
    *,
    shape: ShapeLike = None,
    timeout: float | None = DEFAULT_TIMEOUT,
) -> Deduction:
    """Find every cell that the numbers and the mine total prove. It takes what `hint` takes."""
    study = _study(position, mines, shape, timeout)
    cell, proved = shape_of(study.position).cell, study.proved
    mine_cells = frozenset(cell(number) for number, is_mine in proved.items() if is_mine)
    return Deduction(study.position, frozenset(map(cell, proved)) - mine_cells, mine_cells)


def _study(
    position: PositionLike, mines: int | None, shape: ShapeLike, timeout: float | None
) -> Study:
    from noguess.explaining.study import Study  # It loads networkx and python-sat.

    seconds = check_timeout(timeout)
    return Study(as_position(position, mines, shape), Deadline(seconds))
