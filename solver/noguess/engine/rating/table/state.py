"""The state of play in rounds, beyond what the table itself holds."""

from typing import Final, NamedTuple

import numpy as np
from numpy.typing import NDArray

from noguess.engine.arrays import Matrix
from noguess.engine.marks import inlined
from noguess.engine.rating.table.groups import Groups
from noguess.engine.table.state import FRONTIER, Table, enqueue

# The table's third queue holds the cells that this round has proved, until the round ends.
PROVED: Final = FRONTIER

# Places in `Round.counters`.
CONSTRAINTS: Final = 0  # The size of the steps that are being looked for.
LISTED: Final = 1  # The length of `Round.frontier`,
TRIED: Final = 2  # and how many of its cells have been tried.
INTERIOR_CELL: Final = 3  # Any one of them.
COUNTERS: Final = 4


class Round(NamedTuple):
    counters: NDArray[np.int64]
    left: NDArray[np.int64]  # How many undecided cells are SAFE, and how many MINE.
    interior: NDArray[np.int64]  # The same for the interior.
    frontier: NDArray[np.int32]
    shared: Matrix[np.int32]  # (cells + 1, 2): as `Table.hidden`, but shared with one other clue.
    signature: NDArray[np.uint8]  # For each cell, a bit for each chosen clue that sees it.
    flipped: NDArray[np.int32]  # The cells of a witness.
    options: Matrix[np.int32]  # For each choice of a clue, those that may be chosen,
    untried: NDArray[np.int64]  # and how many are left. The one just past them is the choice.
    groups: Groups
    tells_total: bool


@inlined
def note_proof(table: Table, cell: int) -> None:
    enqueue(table, PROVED, cell, True)
