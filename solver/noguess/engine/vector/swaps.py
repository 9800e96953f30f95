"""Ways to move mines that no clue would notice, found everywhere on the board at once."""

import functools
import operator
from collections import Counter

from noguess.engine.cells import Cells
from noguess.engine.marks import formula, inlined
from noguess.engine.vector.neighbourhood import CLOSE, Offset, any_at, block, opposite


def _swaps(like: Cells) -> list[tuple[list[Offset], list[Offset]]]:
    """The small swaps that are worth looking for, each as the two sets of cells that trade places.

    Only the cells marked ! can tell a swap of the a's and b's, on a grid:

        ! . . !        ! . . !
        ! a b !        . a b .
        ! . . !        . b a .
                       ! . . !
    """
    lattice = like.frame.lattice
    diagonals = [([(0, 0), (1, 1)], [(0, 1), (1, 0)])] if lattice in ("grid", "torus") else []
    return [([(0, 0)], [partner]) for partner in CLOSE[lattice]] + diagonals


@formula
def unnoticed_swaps(clues: Cells, safe: Cells, mines: Cells) -> Cells:
    """Cells of `safe` and `mines` that could trade places without changing any of `clues`.

    A clue that is itself one of the swapped cells does not count.
    """

    def all_at(cells: Cells, offsets: list[Offset]) -> Cells:
        return functools.reduce(operator.and_, (any_at(cells, {each}) for each in offsets))

    swapped = clues ^ clues
    for these, those in _swaps(clues):
        change = Counter(watcher for cell in these for watcher in block(clues, cell))
        change.subtract(watcher for cell in those for watcher in block(clues, cell))
        watchers = {watcher for watcher in change if change[watcher]} - {*these, *those}
        found = all_at(mines, these) & all_at(safe, those)
        found |= all_at(safe, these) & all_at(mines, those)
        swapped |= any_at(found & ~any_at(clues, watchers), opposite(these + those))
    return swapped


@inlined
def has_twin(numbered: Cells, mines: Cells, undecided: Cells) -> bool:
    """Whether another layout shows the same number wherever both show one, and spares the givens.

    Then nothing that can be opened without a guess tells the two apart, so the layout needs one.
    """
    return bool(unnoticed_swaps(numbered, undecided & ~mines, mines))
