"""`solve`: the layouts that fit a position, taken as a logic puzzle."""

from dataclasses import dataclass, field

from noguess.deduction.solving import solutions_of
from noguess.model.board import Board
from noguess.model.deadline import DEFAULT_TIMEOUT, Deadline, check_timeout
from noguess.model.errors import yes_or_no
from noguess.model.notebook import Drawable
from noguess.model.position import Position
from noguess.model.shape import ShapeLike
from noguess.notation.positions import PositionLike, reading


@dataclass(frozen=True)
class Solution(Drawable):
    """A position's one solution, or two that differ. It is true only if there is just one.

    The `layouts` are boards with no start.
    """

    position: Position = field(repr=False)
    layouts: tuple[Board, ...]

    @property
    def solutions(self) -> int:
        """1, or 2 for two or more."""
        return len(self.layouts)

    @property
    def rows(self) -> tuple[str, ...] | None:
        """The one solution's rows, as for a `Board`, or None if there are several."""
        return self.layouts[0].rows if self else None

    @property
    def tells_total(self) -> bool:
        """Whether the position has a mine total. If not, this is from the clues alone."""
        return self.position.mines is not None

    def __bool__(self) -> bool:
        return self.solutions == 1


def solve(
    position: PositionLike,
    mines: int | None = None,
    *,
    shape: ShapeLike = None,
    legend: str | None = None,
    trust_flags: bool = False,
    timeout: float | None = DEFAULT_TIMEOUT,
) -> Solution:
    """Find the one layout that fits a position, or two that differ.

    It takes what `hint` takes, such as typed rows, a puzz.link link or the text of a pzprv3 file.
    If none fits, it raises an `InputError` whose `clues`, `flags` and `uses_total` say why.
    """
    deadline, trust_flags = Deadline(check_timeout(timeout)), yes_or_no(trust_flags, "trust_flags")
    with reading(position, mines, shape, legend) as seen:
        return Solution(seen, solutions_of(seen, deadline, trust_flags))
