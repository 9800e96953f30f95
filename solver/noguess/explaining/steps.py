"""A step: some constraints, and the cells that they prove."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

from noguess.model.characters import COVERED
from noguess.model.notebook import Drawable
from noguess.model.position import Position, position_of
from noguess.model.shape import Cell, Shape

_NEVER = np.iinfo(np.int32).max


class Timeline:
    """When each cell became known. Steps share one, so that none has to keep a whole position."""

    def __init__(self, shape: Shape, mines: int | None, numbers: NDArray[np.int8]) -> None:
        self._shape = shape
        self._mines = mines
        self._numbers = numbers.ravel()  # -1 at a cell that is a mine if it is ever known.
        self._known_after = np.full(shape.size, _NEVER, np.int32)

    def record(self, cells: Iterable[int], steps: int) -> None:
        """Note that these cells are open or proved after so many steps."""
        self._known_after[list(cells)] = steps

    def position(self, steps: int) -> Position:
        known = self._known_after <= steps
        shown = np.where(known, self._numbers, np.int8(COVERED))
        return position_of(self._shape, self._mines, shown, known & (shown == COVERED))


@dataclass(frozen=True)
class Step(Drawable):
    """Some constraints, and the cells that they prove, given what earlier steps proved.

    The constraints are the `clues` and, if `uses_total`, the mine total. None can be dropped.
    `pattern` is a name such as "1-2-1" or "1-2 reduced", or None. `text` is the proof in words.
    """

    clues: tuple[Cell, ...]
    uses_total: bool
    safe_cells: frozenset[Cell]
    mine_cells: frozenset[Cell]
    pattern: str | None
    text: str
    _timeline: Timeline = field(compare=False, repr=False)
    _place: int = field(compare=False, repr=False)

    @property
    def size(self) -> int:
        """How many constraints it uses."""
        return len(self.clues) + self.uses_total

    @property
    def position(self) -> Position:
        """What the player sees before this step, with a flag on each mine proved so far."""
        return self._timeline.position(self._place)

    def __str__(self) -> str:
        return self.text


def step_fields(step: Step) -> dict[str, Any]:
    """Its keys in a record."""
    cells = {"safe_cells": sorted(step.safe_cells), "mine_cells": sorted(step.mine_cells)}
    words = {"pattern": step.pattern, "text": step.text}
    return {"clues": step.clues, "uses_total": step.uses_total, **cells, **words}
