"""`hint` and `deduce`: what can be proved in a position."""

from dataclasses import dataclass, field
from functools import cached_property

from noguess.deduction.analysis import deduced, flags_code, flags_give_a_safe_cell
from noguess.engine.interface import BLANK, CHECK_FLAGS, IS_MINE, IS_SAFE
from noguess.explaining.found import way_to, way_to_a_safe_cell
from noguess.explaining.steps import Step, Timeline, steps_of
from noguess.model.board import Board
from noguess.model.deadline import DEFAULT_TIMEOUT, Deadline, check_timeout
from noguess.model.errors import yes_or_no
from noguess.model.notebook import Drawable
from noguess.model.position import Position, cells_where
from noguess.model.shape import Cell, ShapeLike, shape_of
from noguess.model.wording import CLUES_ALONE, listed
from noguess.notation.positions import PositionLike, reading


@dataclass(frozen=True)
class Hint(Drawable):
    """The easiest way to a safe cell. It is true only if there is one.

    The last of the `steps` has the safe cell, and those before it prove the mines that it rests on.
    `wrong_flags` are the flags on cells that can be proved to be safe. `flags_would_help` is true
    if there is no safe cell, but there would be one if the flags were trusted.

    A hint about one `cell` has just the steps that it depends on, and the last proves it safe or a
    mine. If it cannot be proved, the hint is false and has two `layouts` that fit: the cell is safe
    in the first, and a mine in the second.
    """

    position: Position = field(repr=False)
    steps: tuple[Step, ...]
    wrong_flags: frozenset[Cell]
    flags_would_help: bool = field(default=False, repr=False, compare=False)
    _mines: frozenset[Cell] | None = field(default=None, repr=False, compare=False)
    _timeout: float | None = field(default=DEFAULT_TIMEOUT, repr=False, compare=False)
    cell: Cell | None = field(default=None, repr=False)
    layouts: tuple[Board, ...] = field(default=(), repr=False, compare=False)

    @cached_property
    def new_steps(self) -> tuple[Step, ...]:
        """The easiest way once the flags that can be proved right count as found."""
        if not self.steps or self.position.flags <= self.steps[0].position.flags:
            return self.steps
        deadline = Deadline(check_timeout(self._timeout))
        return _way(self.position, self.cell, CHECK_FLAGS, deadline)[0]

    @property
    def mine_cells(self) -> frozenset[Cell]:
        """The mines that its steps prove or, if there is no safe cell, all that can be proved."""
        if self.steps or self.cell:
            return frozenset().union(*(step.mine_cells for step in self.steps))
        if self._mines is None:  # An earlier release did not keep them.
            return deduction_in(self.position, Deadline(DEFAULT_TIMEOUT)).mine_cells
        return self._mines

    @property
    def safe_cells(self) -> frozenset[Cell]:
        """The safe cells that the last step proves."""
        return self.steps[-1].safe_cells if self.steps else frozenset()

    @property
    def depth(self) -> int | None:
        """The most constraints in one of its steps, with 5 for five or more. No way needs fewer."""
        return min(5, max(step.size for step in self.steps)) if self.steps else None

    @property
    def tells_total(self) -> bool:
        """Whether the position has a mine total. If not, this is from the clues alone."""
        return self.position.mines is not None

    def __bool__(self) -> bool:
        return bool(self.steps)

    def __str__(self) -> str:
        lines = list(map(str, self.new_steps)) or ["No cell can be proved to be safe."]
        if self.cell and not self:
            row, column = self.cell
            lines = [f"({row},{column}) is safe in one layout that fits, and a mine in another."]
        if not self and (mines := sorted(self.mine_cells - self.position.flags)):
            cells = listed([f"({row},{column})" for row, column in mines], "cell")
            lines[0] += f" {cells} must be {'mines' if len(mines) > 1 else 'a mine'}."
        lines += ["There is a safe cell if the flags are trusted."] * self.flags_would_help
        return "\n".join(lines + [CLUES_ALONE] * (not self.tells_total))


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

    @property
    def tells_total(self) -> bool:
        """Whether the position has a mine total. If not, this is from the clues alone."""
        return self.position.mines is not None


def hint(
    position: PositionLike,
    mines: int | None = None,
    *,
    cell: Cell | None = None,
    shape: ShapeLike = None,
    legend: str | None = None,
    trust_flags: bool = False,
    timeout: float | None = DEFAULT_TIMEOUT,
) -> Hint:
    """Find the easiest way to a safe cell. Flags are checked, unless `trust_flags` is set.

    With a covered `cell`, find why that one is safe or a mine, or two layouts that differ there.

    `position` is a `Position`, typed text or its rows, or an array of numbers with -1 at the
    covered cells. `mines` is the total, if known, and `shape` is as for `Position`. `legend` says
    what the symbols mean, as in `".=covered,*=flag"`. It raises `InputError` if no layout fits, and
    `GaveUpError` after `timeout` seconds.
    """
    deadline, trust_flags = Deadline(check_timeout(timeout)), yes_or_no(trust_flags, "trust_flags")
    with reading(position, mines, shape, legend) as seen:
        if cell is None:
            return hint_in(seen, deadline, trust_flags)
        cell = shape_of(seen).check(cell)
        steps, wrong_flags, layouts = _way(seen, cell, flags_code(trust_flags), deadline)
        return Hint(seen, steps, wrong_flags, _timeout=deadline.seconds, cell=cell, layouts=layouts)


def hint_in(position: Position, deadline: Deadline, trust_flags: bool = False) -> Hint:
    steps, wrong_flags, _ = _way(position, None, flags_code(trust_flags), deadline)
    would_help = not (steps or trust_flags) and flags_give_a_safe_cell(position, deadline)
    proved_mines = None if steps else deduction_in(position, deadline, trust_flags).mine_cells
    return Hint(position, steps, wrong_flags, would_help, proved_mines, deadline.seconds)


def _way(
    position: Position, cell: Cell | None, flags: int, deadline: Deadline
) -> tuple[tuple[Step, ...], frozenset[Cell], tuple[Board, ...]]:
    """The steps to this cell or else to a safe one, the flags that are wrong, and any layouts."""
    found, layouts = (
        way_to(cell, position, flags, deadline)
        if cell
        else (way_to_a_safe_cell(position, flags, deadline), ())
    )
    moves, shape, shown = list(found.moves), shape_of(position), position.numbers.ravel()
    for safe in (safe for move in moves for safe in move.safe):
        shown[safe] = BLANK  # What it shows is not known.
    timeline = Timeline(shape, position.mines, shown, found.known_after)
    if flags == CHECK_FLAGS:
        numbers = map(shape.number, position.flags)
        timeline.unproved_flags = frozenset(flag for flag in numbers if found.known_after[flag])
    return steps_of(moves, shape, timeline), frozenset(map(shape.cell, found.wrong_flags)), layouts


def deduce(
    position: PositionLike,
    mines: int | None = None,
    *,
    shape: ShapeLike = None,
    legend: str | None = None,
    trust_flags: bool = False,
    timeout: float | None = DEFAULT_TIMEOUT,
) -> Deduction:
    """Find every cell that the numbers and any mine total prove. It takes what `hint` takes."""
    deadline, trust_flags = Deadline(check_timeout(timeout)), yes_or_no(trust_flags, "trust_flags")
    with reading(position, mines, shape, legend) as seen:
        return deduction_in(seen, deadline, trust_flags)


def deduction_in(position: Position, deadline: Deadline, trust_flags: bool = False) -> Deduction:
    proved, _ = deduced(position, deadline, trust_flags)
    return Deduction(
        position, cells_where(position, proved == IS_SAFE), cells_where(position, proved == IS_MINE)
    )
