"""A step: some constraints, and the cells that they prove."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from noguess.deduction.constraints import Constraint, cells_of
from noguess.engine.interface import BLANK, COVERED
from noguess.explaining.bounds import TOTAL
from noguess.explaining.found import Move
from noguess.explaining.parts import Part, part_fields
from noguess.explaining.sentences import Narrator, Setting
from noguess.model.notebook import Drawable
from noguess.model.position import Position, position_of
from noguess.model.shape import Cell, Shape, shape_of


class Timeline:
    """When each cell became known. Steps share one, so that none has to keep a whole position."""

    is_paper = False
    unproved_flags: frozenset[int] = frozenset()  # The player's, which the steps do not count.

    def __init__(
        self,
        shape: Shape,
        mines: int | None,
        numbers: NDArray[np.int8],
        known_after: NDArray[np.int32],
    ) -> None:
        self._shape = shape
        self._mines = mines
        self._numbers = numbers.ravel()  # -1 at a cell that is a mine if it is ever known.
        self._known_after = known_after  # How many steps it takes for each to be open or proved.

    def position(self, steps: int) -> Position:
        known = self._known_after <= steps
        shown = np.where(known, self._numbers, np.int8(COVERED))
        return position_of(self._shape, self._mines, shown, known & (shown == COVERED))

    def setting(self, steps: int, clues: Iterable[Cell], uses_total: bool) -> Setting:
        """What some constraints still say after so many steps."""
        shape, constraints, numbers, has_blanks = self._shape, {}, {}, self.is_paper
        if uses_total and self._mines is not None:
            known = (self._known_after <= steps) | shape.is_hole
            found = np.count_nonzero(known & (self._numbers == COVERED))
            undecided = frozenset(np.flatnonzero(~known).tolist())
            constraints[TOTAL] = Constraint(undecided, self._mines - int(found))
            numbers[TOTAL] = self._mines
        for clue in map(shape.number, clues):
            around = shape.around(clue)
            undecided = frozenset(cell for cell in around if self._known_after.item(cell) > steps)
            shown = [self._numbers.item(cell) for cell in around if cell not in undecided]
            numbers[clue] = self._numbers.item(clue)
            constraints[clue] = Constraint(undecided, numbers[clue] - shown.count(COVERED))
            has_blanks |= BLANK in shown
        flags = self.unproved_flags and self.unproved_flags & cells_of(constraints.values())
        return Setting(shape, constraints, numbers, flags, has_blanks)


def _whole_text(step: "Step") -> str:
    return " ".join(part.text for part in step.parts)


@dataclass(frozen=True)
class Step(Drawable):
    """Some constraints, and the cells that they prove, given what earlier steps proved.

    The constraints are the `clues` and, if `uses_total`, the mine total. None can be dropped.
    `pattern` is a name such as "1-2-1" or "1-2 reduced", or None. `text` is the proof in words,
    and `parts` is the same one link at a time. Both are worded when they are first asked for.
    """

    clues: tuple[Cell, ...]
    uses_total: bool
    safe_cells: frozenset[Cell]
    mine_cells: frozenset[Cell]
    pattern: str | None
    text: str = field(init=False, compare=False, default=cached_property(_whole_text))  # type: ignore[assignment]
    _timeline: Timeline = field(compare=False, repr=False)
    _place: int = field(compare=False, repr=False)

    @property
    def size(self) -> int:
        """How many constraints it needs at once. For a pattern that is 2, however long it is."""
        return 2 if self.pattern else len(self.clues) + self.uses_total

    @cached_property
    def parts(self) -> tuple[Part, ...]:
        """Its argument, as a chain that can be checked one link at a time."""
        setting = self._timeline.setting(self._place, self.clues, self.uses_total)
        cells, number = self.safe_cells | self.mine_cells, setting.shape.number
        is_mine = {number(cell): cell in self.mine_cells for cell in cells}
        # An earlier release named a long pattern at its first pair of clues.
        is_whole = self.pattern and self.pattern.count("-") < len(self.clues)
        return Narrator(setting).tell(is_mine, self.pattern if is_whole else None)

    @property
    def position(self) -> Position:
        """What the player sees before this step, with a flag on each mine proved so far."""
        return self._timeline.position(self._place)

    def __str__(self) -> str:
        return self.text


def steps_of(moves: Iterable[Move], shape: Shape, timeline: Timeline) -> tuple[Step, ...]:
    """A board has hundreds, so they share their cells and skip the slow, frozen `__init__`."""
    cell, steps = _cell_maker(shape.width), []
    for place, (clues, uses_total, safe, mines, pattern) in enumerate(moves):
        steps.append(step := object.__new__(Step))
        vars(step).update(
            clues=tuple(map(cell, clues)),
            uses_total=uses_total,
            safe_cells=frozenset(map(cell, safe)) if safe else _NO_CELLS,
            mine_cells=frozenset(map(cell, mines)) if mines else _NO_CELLS,
            pattern=pattern,
            _timeline=timeline,
            _place=place,
        )
    return tuple(steps)


_NO_CELLS = frozenset[Cell]()


@lru_cache(maxsize=4)
def _cell_maker(width: int) -> Callable[[int], Cell]:
    return lru_cache(maxsize=4096)(lambda number: divmod(number, width))


def unproved_flags_of(step: Step) -> list[Cell]:
    """The flags that the player sees, but that are not in the step's `position`."""
    return list(map(shape_of(step.position).cell, step._timeline.unproved_flags))


def step_fields(step: Step) -> dict[str, Any]:
    """Its keys in a record."""
    cells = {"safe_cells": sorted(step.safe_cells), "mine_cells": sorted(step.mine_cells)}
    words: dict[str, Any] = {"pattern": step.pattern, "text": step.text}
    words |= {"parts": list(map(part_fields, step.parts))}
    return {"clues": step.clues, "uses_total": step.uses_total, **cells, **words}
