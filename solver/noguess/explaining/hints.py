"""`hint` and `deduce`: what can be proved in a position."""

from dataclasses import dataclass, field

from noguess.deduction.analysis import Analysis
from noguess.explaining.hint_search import HintSearch
from noguess.explaining.steps import Step
from noguess.model.deadline import DEFAULT_TIMEOUT, Deadline, check_timeout
from noguess.model.notebook import Drawable
from noguess.model.position import Position
from noguess.model.shape import Cell, ShapeLike, shape_of
from noguess.notation.positions import PositionLike, reading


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
        """The safe cells that the last step proves."""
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
    legend: str | None = None,
    timeout: float | None = DEFAULT_TIMEOUT,
) -> Hint:
    """Find the easiest way to a safe cell. Flags are checked, and never trusted.

    `position` is a `Position`, typed text or its rows, or an array of numbers with -1 at the
    covered cells. `mines` is the total, and `shape` is as for `Position`. `legend` says what the
    symbols mean, as in `".=covered,*=flag"`. It raises `InputError` if no layout fits, and
    `GaveUpError` after `timeout` seconds.
    """
    deadline = Deadline(check_timeout(timeout))
    with reading(position, mines, shape, legend) as seen:
        analysis = Analysis(seen, deadline)
    wrong_flags = frozenset(map(shape_of(analysis.position).cell, analysis.wrong_flags()))
    return Hint(analysis.position, HintSearch(analysis).easiest(), wrong_flags)


def deduce(
    position: PositionLike,
    mines: int | None = None,
    *,
    shape: ShapeLike = None,
    legend: str | None = None,
    timeout: float | None = DEFAULT_TIMEOUT,
) -> Deduction:
    """Find every cell that the numbers and the mine total prove. It takes what `hint` takes."""
    deadline = Deadline(check_timeout(timeout))
    with reading(position, mines, shape, legend) as seen:
        return deduction_in(seen, deadline)


def deduction_in(position: Position, deadline: Deadline) -> Deduction:
    cell, proved = shape_of(position).cell, Analysis(position, deadline).proved
    mine_cells = frozenset(cell(number) for number, is_mine in proved.items() if is_mine)
    return Deduction(position, frozenset(map(cell, proved)) - mine_cells, mine_cells)
