"""What a player has proved so far, and what each clue still says."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

import numpy as np
from numpy.typing import NDArray

from noguess.deduction.constraints import Constraint
from noguess.engine.interface import COVERED
from noguess.model.deadline import Deadline
from noguess.model.shape import Shape

# Play makes thousands, and a named tuple's own constructor is a call into Python for each.
_new_constraint: Callable[[tuple[frozenset[int], int]], Constraint] = partial(
    tuple.__new__, Constraint
)


class Knowledge:
    """Every cell starts undecided. `mines` is the total, or None if the player is not told it."""

    def __init__(self, shape: Shape, mines: int | None) -> None:
        self.shape = shape
        self.mines = mines
        self.undecided_count = shape.cell_count
        self.is_undecided = bytearray(np.append(~shape.is_hole, False))  # The spare cell is last.
        self.found: set[int] = set()  # The mines that are proved.
        self.clues: dict[int, Constraint] = {}  # Those that still have undecided neighbours.
        self.clues_over: dict[int, tuple[int, ...]] = {}  # The clues by each cell of the frontier.
        self.clashes = False  # Whether some clue cannot be met even alone.
        self.neighbours = shape.neighbours

    @classmethod
    def of(
        cls, shape: Shape, view: NDArray[np.int8], mines: int | None, deadline: Deadline
    ) -> Knowledge:
        """What a view shows. By cell number, it is COVERED, BLANK or a number."""
        covered, knowledge = view == COVERED, cls(shape, mines)
        knowledge.is_undecided[:-1] = covered.tobytes()
        knowledge.undecided_count = knowledge.is_undecided.count(1)
        room = shape.count_around(covered.reshape(shape.height, shape.width)).ravel()
        knowledge.clashes = bool((view > room).any())
        for clue in deadline.watch(np.flatnonzero((view >= 0) & (room > 0)).tolist()):
            knowledge.show(clue, view.item(clue))
        return knowledge

    @property
    def total(self) -> Constraint | None:
        left = self.mines_left
        return None if left is None else Constraint(frozenset(self.undecided()), left)

    @property
    def mines_left(self) -> int | None:
        return None if self.mines is None else self.mines - len(self.found)

    @property
    def finished(self) -> bool:
        """Whether the total shows that no safe cell is left."""
        return self.mines == len(self.found) + self.undecided_count

    def undecided(self) -> list[int]:
        return np.flatnonzero(np.frombuffer(self.is_undecided, np.bool_)).tolist()

    def interior(self) -> list[int]:
        return [cell for cell in self.undecided() if cell not in self.clues_over]

    def decide(self, cell: int, is_mine: bool) -> tuple[int, ...]:
        """Settle an undecided cell, and return the clues that this changes."""
        self.is_undecided[cell] = False
        self.undecided_count -= 1
        if is_mine:
            self.found.add(cell)
        changed = self.clues_over.pop(cell, ())
        clues, decided = self.clues, {cell}
        for clue in changed:
            cells, mines = clues[clue]
            cells, mines = cells - decided, mines - is_mine
            if cells:
                clues[clue] = _new_constraint((cells, mines))
            else:
                del clues[clue]
        return changed

    def show(self, clue: int, number: int) -> tuple[int, ...]:
        """Learn the number of a cell decided to be safe, and return its clue if that is of use."""
        around = self.neighbours[clue].tolist()
        is_undecided = self.is_undecided
        if cells := [cell for cell in around if is_undecided[cell]]:
            mines = number - len(self.found.intersection(around))
            self.clues[clue] = _new_constraint((frozenset(cells), mines))
            for cell in cells:
                self.clues_over[cell] = (*self.clues_over.get(cell, ()), clue)
        return (clue,) if cells else ()

    def overlapping(self, clue: int) -> set[int]:
        """The other clues that share a cell with this one."""
        over = self.clues_over
        return {other for cell in self.clues[clue].cells for other in over[cell]} - {clue}
