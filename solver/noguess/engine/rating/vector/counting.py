"""Counting separate groups against the total.

If some clues share no undecided cell and need all the mines that are left, every other cell is
safe. So too with safe cells and mines changed round. Such clues are an exact cover of the cells of
one kind, which is found by backtracking: some clue must see the first cell that none sees yet.
"""

from noguess.engine.cells import Cells, Words, first, load, nothing, size, store
from noguess.engine.marks import kernel
from noguess.engine.rating.effort import MOST_COUNTED
from noguess.engine.vector.neighbourhood import spread


@kernel
def proved_by_counting(clues: Cells, counted: Cells, undecided: Cells, choices: Words) -> Cells:
    """The cells that are left out by some cover of `counted`: the undecided cells of one kind."""
    proved = covered = nothing(clues)
    if counted & ~spread(clues) or size(counted) > 8 * MOST_COUNTED:
        return proved
    count = 0
    while True:
        options = nothing(clues)
        if not counted & ~covered:
            proved |= undecided & ~covered
        elif count < MOST_COUNTED:
            options = clues & spread(first(counted & ~covered)) & ~spread(covered)
        while not options:
            if not count:
                return proved
            count -= 1
            covered, options = load(clues, choices, 2 * count), load(clues, choices, 2 * count + 1)

        clue = first(options)
        store(covered, choices, 2 * count)
        store(options ^ clue, choices, 2 * count + 1)
        covered |= undecided & spread(clue)
        count += 1
