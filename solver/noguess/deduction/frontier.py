"""The ladder's third rung: what the clues of one component prove together."""

from dataclasses import dataclass, field

from noguess.deduction.constraints import Component, Constraint, cells_of
from noguess.deduction.encoding import varied_layouts
from noguess.model.deadline import Deadline


@dataclass
class Possible:
    """The cells that some layout has shown as a mine, and those that some has shown as safe."""

    mines: set[int] = field(default_factory=set)
    safe: set[int] = field(default_factory=set)

    def add(self, other: "Possible") -> None:
        self.mines |= other.mines
        self.safe |= other.safe

    def proofs(self) -> dict[int, bool]:
        """If every layout is accounted for: each cell that is proved, and whether it is a mine."""
        return {cell: cell in self.mines for cell in self.mines ^ self.safe}


class ComponentLayouts:
    """What a component's layouts allow, kept apart by their count of mines for the total's sake."""

    def __init__(self, component: Component, deadline: Deadline) -> None:
        self.cells = cells_of(component)
        self.by_count: dict[int, Possible] = {}
        self._component = component
        self._explore(component, Possible(), deadline)

    def proofs(self) -> dict[int, bool]:
        """What the component proves on its own."""
        possible = Possible()
        for found in self.by_count.values():
            possible.add(found)
        return possible.proofs()

    def complete(self, count: int, deadline: Deadline) -> None:
        """Make `by_count` exact for one count. Until then it shows only some of the layouts."""
        counted = self._component | {Constraint(self.cells, count)}
        self._explore(counted, self.by_count.get(count, Possible()), deadline)

    def _explore(self, constraints: Component, known: Possible, deadline: Deadline) -> None:
        for mines in varied_layouts(constraints, known.mines, known.safe, deadline):
            found = self.by_count.setdefault(len(mines), Possible())
            found.mines |= mines
            found.safe |= self.cells - mines
