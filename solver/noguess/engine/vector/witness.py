"""The search for a witness: another layout that fits every clue.

A cell can be proved exactly when no witness differs at it. A witness is given as the cells that it
*flips*, from mine to safe or back, and its *change* is the number of mines that it gains.

The search flips one cell, which breaks the clues around it, and goes on flipping *menders*: cells
of the other kind beside a broken clue. It branches only when every broken clue has a choice.
"""

from typing import Final, NamedTuple

import numpy as np
from numpy.typing import NDArray

from noguess.engine.cells import Cells, Words, either, first, load, nothing, size, store
from noguess.engine.marks import inlined
from noguess.engine.vector.neighbourhood import (
    count_around,
    differs,
    exceeds,
    spread,
    spread_twice,
)

ANY_CHANGE: Final = 1 << 30

_SHORT_SEARCH: Final = 12  # Nodes. Nearly every search on a grid takes fewer.


class Branches(NamedTuple):
    """Room for the branches that wait their turn: one for each cell of the frame at most."""

    sets: Words  # For each branch, its flipped cells and its free ones.
    fitted_at: NDArray[np.int64]
    uses_total: bool  # Whether the player is told the mine total.


@inlined
def change_of(flipped: Cells, mines: Cells) -> int:
    return size(mines ^ flipped) - size(mines)


@inlined
def find_witness(
    clues: Cells,
    mines: Cells,
    free: Cells,
    flipped: Cells,
    least: int,
    most: int,
    branches: Branches,
    budget: int,
) -> tuple[Cells, int]:
    """Grow `flipped`, by cells of `free`, into a witness whose change is from `least` to `most`.

    Returns the witness, empty if there is none, and what is left of the budget. A negative budget
    means that the search was cut short and shows nothing. `free` must be within the frontier, and
    must hold each cell of `flipped` that a clue sees.
    """
    numbers = count_around(mines)
    is_long_below = budget - _SHORT_SEARCH
    # Most clues have one mine to place. A new mine beside them settles them, with no counting.
    settled = clues & ~spread_twice(free & mines) & spread(flipped & ~mines)
    flipped, free = _settle(settled, mines, flipped, free & ~flipped)
    fitted_at = ANY_CHANGE  # The change when every clue last fitted.
    waiting = 0
    while budget > 0:
        budget -= 1
        shown = count_around(mines ^ flipped)
        wrong = clues & differs(shown, numbers)

        # Choose a flip that would mend something. If there is none, this branch has failed.
        choice, change = nothing(free), fitted_at
        if wrong:
            too_high = wrong & exceeds(shown, numbers)
            # Mending one kind breaks the other, so there are seldom both: one at a time will do.
            broken, menders = (too_high, free & mines) if too_high else (wrong, free & ~mines)
            if budget < is_long_below:
                # A flip cannot help if it breaks a clue that nothing could then mend.
                useless = menders & spread(clues & ~broken & ~spread(free ^ menders))
                menders, free = menders ^ useless, free ^ useless
            cornered = broken & ~spread_twice(menders)
            if not cornered:
                choice = _best_mender(menders, broken, clues)
            elif not cornered & ~spread(menders):
                flipped, free = _settle(cornered, menders, flipped, free)
                continue
        else:
            change = change_of(flipped, mines)
            if least <= change <= most:
                return flipped, budget
            # Only the total is wrong. Flips that left it as it was before are no part of a
            # smallest witness, and following them would try every mix of the board's 50:50s.
            if change != fitted_at:
                choice = first(free & mines if change > most else free & ~mines)

        if choice:  # Flip it now, and leave the branch in which it stays as it is for later.
            free ^= choice
            store(flipped, branches.sets, 2 * waiting)
            store(free, branches.sets, 2 * waiting + 1)
            branches.fitted_at[waiting] = fitted_at
            waiting += 1
            flipped |= choice
            fitted_at = change
        elif waiting:
            waiting -= 1
            flipped = load(free, branches.sets, 2 * waiting)
            free = load(free, branches.sets, 2 * waiting + 1)
            fitted_at = branches.fitted_at[waiting]
        else:
            return nothing(free), budget
    return nothing(free), -1


@inlined
def _settle(cornered: Cells, menders: Cells, flipped: Cells, free: Cells) -> tuple[Cells, Cells]:
    """Flip the one mender of each `cornered` clue. Its other cells must then stay as they are."""
    settled = free & spread(cornered)
    return flipped | (settled & menders), free ^ settled


@inlined
def _best_mender(menders: Cells, broken: Cells, clues: Cells) -> Cells:
    """The cell to flip next: one that mends two clues, or else breaks no other, or else any."""
    doubles = menders & spread_twice(broken)
    harmless = menders & ~spread(clues & ~broken)
    return first(either(doubles, either(harmless, menders & spread(broken))))
