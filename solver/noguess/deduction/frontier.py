"""The ladder's third rung: what the clues of one component prove together.

A cell is proved when it is the same in every layout that fits: SAT calls such cells the backbone.
There is no need to list every layout. For each cell we ask only for one in which it differs.
"""

from dataclasses import dataclass, field

from noguess.deduction.constraints import Component, cells_of, with_count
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

    def proved(self) -> dict[int, bool]:
        """The cells that were seen only one way, and whether each is a mine."""
        return {cell: cell in self.mines for cell in self.mines ^ self.safe}


class ComponentLayouts:
    """What a component's layouts allow, grouped by their count of mines for the total's sake."""

    def __init__(self, component: Component, deadline: Deadline) -> None:
        self.cells = cells_of(component)
        self.by_count: dict[int, Possible] = {}
        self._component = component
        overall = Possible()
        self._explore(component, overall, deadline)
        for found in self.by_count.values():
            overall.add(found)
        self.proved = overall.proved()  # By the component on its own.

    def complete(self, count: int, deadline: Deadline) -> None:
        """Make `by_count` exact for one count. Until then it shows only some of the layouts."""
        known = self.by_count.get(count, Possible())
        self._explore(with_count(self._component, count), known, deadline)

    def _explore(self, constraints: Component, known: Possible, deadline: Deadline) -> None:
        for mines in varied_layouts(constraints, known.mines, known.safe, deadline):
            found = self.by_count.setdefault(len(mines), Possible())
            found.mines |= mines
            found.safe |= self.cells - mines
