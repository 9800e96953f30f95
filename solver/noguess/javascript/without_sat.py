"""The questions that `Prover` puts to SAT, answered by the counting kernel instead."""

from collections.abc import Collection, Sequence

from noguess.deduction import counting
from noguess.deduction.constraints import Component, Constraint, Layout, cells_of, components
from noguess.model.deadline import Deadline
from noguess.model.errors import TangleError

Clues = Collection[Constraint]


def chances_by_cases(
    clues: Clues, total: Constraint, deadline: Deadline, frugal: bool = False
) -> dict[int, float] | None:
    """As `counting.chances`, but only the 0s and 1s are exact, and only time can stop it.

    A frontier that is too tangled to count is split into two cases, by its most shared cell.
    """
    try:
        return counting.chances(clues, total, deadline, frugal=True)
    except TangleError:
        cell = max(sorted(cells_of(clues)), key=lambda at: sum(at in clue.cells for clue in clues))
    cases = [_supposing(cell, is_mine, clues, total, deadline) for is_mine in (False, True)]
    one, other = cases[0] or cases[1], cases[1] or cases[0]
    if one is None or other is None:
        return None
    return {at: chance if chance == other[at] else 0.5 for at, chance in one.items()}


def _supposing(
    cell: int, is_mine: bool, clues: Clues, total: Constraint, deadline: Deadline
) -> dict[int, float] | None:
    mines = {cell} if is_mine else set()
    safe = {cell} - mines
    left = [clue.given(mines, safe) for clue in clues]
    if not all(0 <= clue.mines <= len(clue.cells) for clue in left):
        return None
    found = chances_by_cases([c for c in left if c.cells], total.given(mines, safe), deadline)
    return None if found is None else found | {cell: int(is_mine)}


def _any_total(component: Component) -> Constraint:
    """A total that rules nothing out, since as many cells again can take the mines left over.

    Those cells are on no board, and have negative numbers.
    """
    cells = cells_of(component)
    return Constraint(cells.union(range(-len(cells), 0)), len(cells))


class CountedComponent:
    """In place of `ComponentLayouts`."""

    def __init__(self, component: Component, deadline: Deadline) -> None:
        self.clues = component
        proved = counting.proved_by_counting(component, _any_total(component), deadline)
        self.proved = {cell: is_mine for cell, is_mine in proved.items() if cell >= 0}


def prove_by_total(
    parts: Sequence[CountedComponent], total: Constraint, deadline: Deadline
) -> dict[int, bool]:
    clues = [clue for part in parts for clue in part.clues]
    return counting.proved_by_counting(clues, total, deadline)


def any_layout(clues: Clues, total: Constraint | None, deadline: Deadline) -> Layout | None:
    """Components are far quicker one by one, and the interior can mostly make up the total."""
    mines: set[int] = set()
    for part in components(clues, deadline):
        if (layout := counting.layout_by_counting(part, _any_total(part), deadline)) is None:
            return None
        mines.update(cell for cell in layout if cell >= 0)
    if total is None:
        return frozenset(mines)
    interior, left = sorted(total.cells - cells_of(clues)), total.mines - len(mines)
    if 0 <= left <= len(interior):
        return frozenset(mines).union(interior[:left])
    return counting.layout_by_counting(clues, total, deadline)
