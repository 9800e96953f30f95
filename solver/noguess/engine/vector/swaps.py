"""Ways to move mines that no clue would notice, found everywhere on the board at once."""

import functools
import operator
from collections import Counter
from typing import Final

from noguess.engine.cells import Cells
from noguess.engine.marks import formula, inlined
from noguess.engine.vector.neighbourhood import (
    CLOSE,
    Offset,
    any_at,
    block,
    opposite,
    spread,
    union,
    wings,
)

# The most mines that a witness of `easily_flipped` gains or loses.
MOST_CHANGE: Final = 3

Swap = tuple[list[Offset], list[Offset]]  # Two sets of cells that trade places.


def _swaps(like: Cells) -> list[Swap]:
    """The small swaps that are worth looking for.

    Only the cells marked ! can tell a swap of the a's and b's, on a grid:

        ! . . !        ! . . !        ! . . . . . !
        ! a b !        . a b .        ! a b . a b !
        ! . . !        . b a .        ! . . . . . !
                       ! . . !
    """
    lattice = like.frame.lattice
    swaps = [([(0, 0)], [partner]) for partner in CLOSE[lattice]]
    if lattice in ("grid", "torus"):
        swaps += [([(0, 0), (1, 1)], [(0, 1), (1, 0)])]
    if lattice == "grid":  # Nearly all of these lie along an edge.
        swaps += [([(0, 0), (0, 3)], [(0, 1), (0, 4)]), ([(0, 0), (3, 0)], [(1, 0), (4, 0)])]
    return swaps


def _where_unnoticed(swap: Swap, clues: Cells, safe: Cells, mines: Cells) -> Cells:
    """The places at which this swap changes none of `clues`, but for those that it moves."""

    def all_at(cells: Cells, offsets: list[Offset]) -> Cells:
        return functools.reduce(operator.and_, (any_at(cells, {each}) for each in offsets))

    these, those = swap
    change = Counter(watcher for cell in these for watcher in block(clues, cell))
    change.subtract(watcher for cell in those for watcher in block(clues, cell))
    watchers = {watcher for watcher in change if change[watcher]} - {*these, *those}
    found = all_at(mines, these) & all_at(safe, those)
    found |= all_at(safe, these) & all_at(mines, those)
    return found & ~any_at(clues, watchers)


@formula
def _twins(numbered: Cells, safe: Cells, mines: Cells) -> Cells:
    return union(_where_unnoticed(swap, numbered, safe, mines) for swap in _swaps(safe))


@inlined
def has_twin(numbered: Cells, mines: Cells, undecided: Cells) -> bool:
    """Whether another layout shows the same number wherever both show one, and spares the givens.

    Then nothing that can be opened without a guess tells the two apart, so the layout needs one.
    """
    return bool(_twins(numbered, undecided & ~mines, mines))


@formula
def easily_flipped(clues: Cells, private: Cells, safe: Cells, mines: Cells) -> Cells:
    """Cells of `safe` that have a witness of a few plain kinds.

    A *private* cell is seen by one clue only, so flipping it changes no other. A clue with a
    private mine can so make up for one mine too many, and a clue with a private safe cell for one
    too few. So a cell may be flipped alone, or swapped with a partner, if each clue that this
    changes can make up for it. No two of those clues need the same cell, which is the whole proof.

        p . q     The 1s share the mine m, and p and q are private. Take m away, and put
        1 m 1     mines at p and q: that witness shows that neither p nor q can be proved safe.

    Three clues at most may see any of `safe` and `mines`, which keeps the change to MOST_CHANGE.
    """
    cannot_gain, cannot_lose = (clues & ~spread(private & kind) for kind in (mines, safe))
    flipped = safe & ~spread(cannot_gain)
    losing = spread(mines & ~spread(cannot_lose))
    for partner in sorted({*CLOSE[clues.frame.lattice], *opposite(CLOSE[clues.frame.lattice])}):
        own, other = wings(clues, partner)
        noticed = any_at(cannot_gain, own) | any_at(cannot_lose, other)
        swapped = safe & any_at(mines, {partner}) & ~noticed
        flipped |= swapped
        losing |= any_at(swapped, opposite(other))
    return flipped | (private & safe & spread(clues & losing))
