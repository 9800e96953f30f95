"""Opening a cell, and all that opens with it."""

import numpy as np
from numpy.typing import NDArray

from noguess.engine.arrays import Matrix
from noguess.engine.marks import entry_point


@entry_point
def flood(
    neighbours: Matrix[np.int32],
    is_zero: NDArray[np.bool_],
    covered: NDArray[np.bool_],
    cell: int,
    opened: NDArray[np.int32],
) -> int:
    """Uncover `cell`, and in turn the covered neighbours of every zero that is uncovered.

    Arrays are by cell number. Lists the cells in `opened`, nearest first, and returns how many.
    """
    spare = len(covered)
    covered[cell], opened[0] = False, cell
    count, visited = 1, 0
    while visited < count:
        if is_zero[opened[visited]]:
            for other in neighbours[opened[visited]]:
                if other != spare and covered[other]:
                    covered[other], opened[count] = False, other
                    count += 1
        visited += 1
    return count
