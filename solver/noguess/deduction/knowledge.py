"""What a player has proved so far, and what each clue still says."""

from __future__ import annotations

import copy
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import NamedTuple

import numpy as np

from noguess.deduction.constraints import Constraint
from noguess.model.characters import COVERED
from noguess.model.deadline import Deadline
from noguess.model.position import Position
from noguess.model.shape import Shape, shape_of

TOTAL = -1  # A constraint is named by its clue's cell number, and the mine total by this.

# Play makes thousands, and a named tuple's own constructor is a call into Python for each.
_new_constraint: Callable[[tuple[frozenset[int], int]], Constraint] = partial(
    tuple.__new__, Constraint
)


class Proof(NamedTuple):
    """The names of some constraints, in order, and the cells that they prove."""

    constraints: tuple[int, ...]
    safe: frozenset[int]
    mines: frozenset[int]

    @classmethod
    def of(cls, constraints: Iterable[int], is_mine: dict[int, bool]) -> Proof:
        mines = frozenset(cell for cell in is_mine if is_mine[cell])
        return cls(tuple(sorted(constraints)), frozenset(is_mine) - mines, mines)

    @property
    def is_mine(self) -> dict[int, bool]:
        return dict.fromkeys(self.safe, False) | dict.fromkeys(self.mines, True)

    @property
    def uses_total(self) -> bool:
        return self.constraints[0] == TOTAL

    @property
    def clues(self) -> tuple[int, ...]:
        return self.constraints[self.uses_total :]


class Knowledge:
    """Every cell starts undecided. Indexing by a constraint's name gives what it still says.

    `mines` is the total. If it is None, the player is not told it, and TOTAL names no constraint.
    """

    def __init__(self, shape: Shape, mines: int | None) -> None:
        self.shape = shape
        self.mines = mines
        self.undecided_count = shape.cell_count
        self.is_undecided = bytearray(np.append(~shape.is_hole, False))  # The spare cell is last.
        self.found: set[int] = set()  # The mines that are proved.
        self.shown: dict[int, int] = {}  # The number of each clue that is or was in `clues`.
        self.clues: dict[int, Constraint] = {}  # Those that still have undecided neighbours.
        self.clues_over: dict[int, tuple[int, ...]] = {}  # The clues by each cell of the frontier.
        self.clashes = False  # Whether a decision has broken a clue.
        self._total: Constraint | None = None
        self.neighbours = shape.neighbours

    @classmethod
    def of(cls, position: Position, deadline: Deadline) -> Knowledge:
        """What a position shows. Its flags count for nothing."""
        shape, numbers = shape_of(position), position.numbers
        covered = numbers == COVERED
        knowledge = cls(shape, position.mines)
        knowledge.is_undecided[:-1] = covered.tobytes()
        knowledge.undecided_count = knowledge.is_undecided.count(1)
        clues = np.flatnonzero((numbers >= 0) & (shape.count_around(covered) > 0))
        for clue in deadline.watch(clues.tolist()):
            knowledge.show(clue, numbers.item(clue))
        return knowledge

    def copy(self) -> Knowledge:
        other = copy.copy(self)
        other.is_undecided, other.found = self.is_undecided.copy(), self.found.copy()
        other.shown, other.clues = self.shown.copy(), self.clues.copy()
        other.clues_over = self.clues_over.copy()
        return other

    def __getitem__(self, name: int) -> Constraint:
        if name != TOTAL:
            return self.clues[name]
        if self._total is None:
            if (mines_left := self.mines_left) is None:
                raise KeyError(name)
            self._total = Constraint(frozenset(self.undecided()), mines_left)
        return self._total

    @property
    def total(self) -> Constraint | None:
        return None if self.mines is None else self[TOTAL]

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
        self._total = None
        self.undecided_count -= 1
        if is_mine:
            self.found.add(cell)
        changed = self.clues_over.pop(cell, ())
        clues, decided = self.clues, {cell}
        for clue in changed:
            cells, mines = clues[clue]
            cells, mines = cells - decided, mines - is_mine
            if mines and not 0 < mines <= len(cells):
                self.clashes = True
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
            self.shown[clue] = number
            mines = number - len(self.found.intersection(around))
            self.clues[clue] = _new_constraint((frozenset(cells), mines))
            for cell in cells:
                self.clues_over[cell] = (*self.clues_over.get(cell, ()), clue)
        return (clue,) if cells else ()

    def overlapping(self, clue: int) -> set[int]:
        """The other clues that share a cell with this one."""
        over = self.clues_over
        return {other for cell in self.clues[clue].cells for other in over[cell]} - {clue}

    def linked(self, clues: Iterable[int]) -> Iterator[int]:
        """These clues and all the others of their component, nearest first."""
        reached = sorted(clues)
        seen = set(reached)
        for clue in reached:
            yield clue
            new = sorted(self.overlapping(clue) - seen)
            reached += new
            seen.update(new)
