"""Clues as constraints on the undecided cells, and the components that they fall into."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Set
from typing import NamedTuple

from noguess.model.deadline import Deadline


class Constraint(NamedTuple):
    """Exactly `mines` of these undecided cells, given by cell number, are mines."""

    cells: frozenset[int]
    mines: int

    @property
    def is_decisive(self) -> bool:
        """Whether it decides its cells on its own: they are all safe, or all mines."""
        return self.mines in (0, len(self.cells))

    def given(self, mines: Set[int], safe: Set[int] = frozenset()) -> "Constraint":
        """What it says of its other cells, once these are decided."""
        cells = self.cells - mines
        return Constraint(cells - safe, self.mines - (len(self.cells) - len(cells)))


Component = frozenset[Constraint]
Layout = frozenset[int]  # The mines among the undecided cells.


def cells_of(constraints: Iterable[Constraint]) -> frozenset[int]:
    return frozenset().union(*(constraint.cells for constraint in constraints))


def with_count(component: Component, mines: int) -> Component:
    """The component, constrained to hold exactly so many mines."""
    return component | {Constraint(cells_of(component), mines)}


def components(constraints: Collection[Constraint], deadline: Deadline) -> list[Component]:
    """The groups of constraints linked by shared cells, smallest first, by breadth-first search."""
    over: dict[int, list[Constraint]] = defaultdict(list)
    for constraint in deadline.watch(constraints):
        for cell in constraint.cells:
            over[cell].append(constraint)
    groups = []
    for first in deadline.watch(constraints):
        if first.cells <= over.keys():  # The search takes each cell that it reaches out of `over`.
            group, reached = {first}, list(first.cells)
            for cell in deadline.watch(reached):
                for constraint in over.pop(cell, ()):
                    if constraint not in group:
                        group.add(constraint)
                        reached += constraint.cells
            groups.append(frozenset(group))
    return sorted(groups, key=len)
