"""Proofs of up to four constraints, found by trying to change a layout that fits them.

A *change* is a set of cells to flip between mine and safe. Constraints prove a cell exactly when no
change flips it and keeps them all. Any layout that fits gives the same answers.

    a * c     Is a proved safe? Flip it to a mine. The left 1 now has two, so * must flip to safe.
    1 1 1     The right 1 then has none, so c must flip, which gives the middle 1 two mines.
              No change works, so a is safe.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence, Set

from noguess.deduction.constraints import Constraint
from noguess.model.deadline import Deadline

MOST_CONSTRAINTS = 4  # Up to here, a search is quick however the constraints overlap.


def find_change(
    cell: int, groups: Sequence[Sequence[int]], layout: Set[int], deadline: Deadline
) -> list[int] | None:
    """A change that flips `cell` and keeps the count of mines in every group of cells.

    This is a depth-first search: take the first group whose count is off (its `excess`), and try
    each flip that would help to mend it, in the group's order.
    """
    groups_of = dict.fromkeys((cell,), 0)  # A bit for each group that a cell is in.
    for place, group in enumerate(groups):
        for other in group:
            groups_of[other] = groups_of.get(other, 0) | 1 << place
    change: list[int] = []
    barred = {cell}
    on_path: set[tuple[int, ...]] = set()

    def flip(cell: int, excess: tuple[int, ...]) -> bool:
        gain, bits = -1 if cell in layout else 1, groups_of[cell]
        excess = tuple([mines + gain * (bits >> at & 1) for at, mines in enumerate(excess)])
        if excess in on_path:  # The flips since then cancel out.
            return False
        change.append(cell)
        if not any(excess):
            return True
        on_path.add(excess)
        broken = next(at for at, mines in enumerate(excess) if mines)
        choices = [
            other
            for other in groups[broken]
            if (other in layout) == (excess[broken] > 0) and other not in barred
        ]
        tried = set()  # Cells of the same groups would fare alike.
        for other in choices:
            barred.add(other)
            if groups_of[other] not in tried:
                tried.add(groups_of[other])
                if flip(other, excess):
                    return True
        if len(change) > MOST_CONSTRAINTS:
            deadline.check()
        barred.difference_update(choices)
        on_path.remove(excess)
        change.pop()
        return False

    return change if flip(cell, (0,) * len(groups)) else None


def regions(constraints: Sequence[Constraint]) -> dict[tuple[int, ...], list[int]]:
    """The cells, grouped by which constraints they are in: the regions of a Venn diagram."""
    places: dict[int, tuple[int, ...]] = {}
    for place, constraint in enumerate(constraints):
        for cell in constraint.cells:
            places[cell] = (*places.get(cell, ()), place)
    grouped: dict[tuple[int, ...], list[int]] = {}
    for cell in sorted(places):
        grouped.setdefault(places[cell], []).append(cell)
    return grouped


def proved_by_few(
    constraints: Sequence[Constraint], layout: Set[int], deadline: Deadline
) -> dict[int, bool]:
    """Each cell that the constraints prove, and whether it is a mine."""
    groups = sorted((list(constraint.cells) for constraint in constraints), key=len)
    proved: dict[int, bool] = {}
    flipped: set[int] = set()
    for cells in regions(constraints).values():
        kinds = {cell in layout for cell in cells}
        if len(kinds) == 1 and flipped.isdisjoint(cells):
            if change := find_change(cells[0], groups, layout, deadline):
                flipped.update(change)
            else:
                proved.update(dict.fromkeys(cells, kinds.pop()))
    return proved


class ChangeSearch:
    """Finds the sets of constraints of a given size that prove a cell, if no smaller set does.

    This is an implicit hitting-set search. If the constraints chosen so far allow a change, a proof
    needs one of the few clues that the change breaks, so only those are tried next.
    """

    def __init__(
        self,
        cells_of: Callable[[int], Sequence[int]],
        clues_over: Mapping[int, Iterable[int]],
        layout: Set[int],
        deadline: Deadline,
    ) -> None:
        self._cells_of = cells_of
        self._clues_over = clues_over
        self._layout = layout
        self._deadline = deadline
        self.flipped: set[int] = set()  # The last answer stands until one of these is disturbed.

    def sets_proving(
        self, cell: int, size: int, given: tuple[int, ...] = ()
    ) -> list[tuple[int, ...]]:
        """Every such set that includes the constraints `given`."""
        self._deadline.check()
        self.flipped = set()
        found: list[tuple[int, ...]] = []

        def extend(chosen: tuple[int, ...], passed_over: frozenset[int]) -> bool:
            """False if a change turns up that no clue forbids."""
            groups = [self._cells_of(name) for name in chosen]
            change = find_change(cell, groups, self._layout, self._deadline)
            if change is None:
                found.append(tuple(sorted(chosen)))
                return True
            self.flipped.update(change)
            if len(chosen) == size:
                return True
            broken = self._broken_by(change)
            for place, clue in enumerate(broken):
                if clue not in passed_over and not extend(
                    (clue, *chosen), passed_over.union(broken[:place])
                ):
                    return False
            return bool(broken)

        extend(given, frozenset())
        return found

    def _broken_by(self, change: Iterable[int]) -> list[int]:
        excess: dict[int, int] = {}
        for cell in change:
            gain = -1 if cell in self._layout else 1
            for clue in self._clues_over.get(cell, ()):
                excess[clue] = excess.get(clue, 0) + gain
        return [clue for clue, mines in excess.items() if mines]
