"""The state of play, and the one way in which it moves on: a cell is decided."""

from typing import Final, NamedTuple

import numpy as np
from numpy.typing import NDArray

from noguess.engine.arrays import NO_CELL, Givens, Matrix
from noguess.engine.marks import entry_point, inlined, kernel

# A cell's kind. The two undecided kinds come first, so that they can index `Table.hidden`.
SAFE: Final = 0
MINE: Final = 1
CLUE: Final = 2
PROVED_MINE: Final = 3  # Also the kind of the spare cell, which takes no part in anything.
BLANK: Final = 4  # A hole or, on paper, a cell that was proved safe. It shows no number.

# A changed clue waits for each of these rungs in turn.
ONE_CLUE: Final = 0
TWO_CLUES: Final = 1
FRONTIER: Final = 2

# Places in `Table.counters`, after the lengths of the three queues.
SAFE_LEFT: Final = 3  # How many cells are still SAFE,
MINES_LEFT: Final = 4  # and how many MINE.
EPOCH: Final = 5  # Goes up whenever a cell is decided, which outdates every witness.
CURSOR: Final = 6  # Where the sweep over the whole board has got to,
SWEPT: Final = 7  # and how many cells it has passed since anything was decided.
STEPS: Final = 8  # Work done in this call, which may span several plays.
COUNTERS: Final = 9


class Table(NamedTuple):
    """Arrays by cell number. They have a spare cell at the end, which pads rows of `neighbours`."""

    neighbours: Matrix[np.int32]  # (cells + 1, most neighbours)
    kind: NDArray[np.uint8]
    hidden: Matrix[np.int32]  # (cells + 1, 2): how many neighbours are SAFE, and how many MINE.
    queues: Matrix[np.int32]  # (3, cells + 1): the clues that wait for each rung.
    queued: NDArray[np.uint8]  # Bit r says that the cell is in the queue for rung r.
    decided: NDArray[np.int32]  # From `undecided_count` on: the decided cells, the latest first.
    counters: NDArray[np.int64]
    paper: bool  # Whether only the givens show numbers.


@entry_point
def begin(table: Table, givens: Givens) -> None:
    """Open the givens once every cell has its kind."""
    spare = len(table.kind) - 1
    for counter in range(STEPS):
        table.counters[counter] = 0
    table.counters[EPOCH] = 1  # Cells begin with 0 as the epoch of their last witness.
    for cell in range(spare):
        safe = mines = 0
        for other in table.neighbours[cell]:
            safe += table.kind[other] == SAFE
            mines += table.kind[other] == MINE
        table.hidden[cell, SAFE] = safe
        table.hidden[cell, MINE] = mines
        table.queued[cell] = 0
        table.counters[SAFE_LEFT] += table.kind[cell] == SAFE
        table.counters[MINES_LEFT] += table.kind[cell] == MINE
    for cell in givens:
        if cell != NO_CELL:
            give(table, cell)


@inlined
def give(table: Table, cell: int) -> None:
    """Open a safe cell and show its number, on paper too."""
    decide(table, cell)
    table.kind[cell] = CLUE
    enqueue(table, ONE_CLUE, cell, True)


@inlined
def is_finished(table: Table, uses_total: bool) -> bool:
    """Whether every safe cell is proved and, on paper with no total, every mine as well."""
    needs_mines = table.paper and not uses_total
    return not table.counters[SAFE_LEFT] and not (needs_mines and table.counters[MINES_LEFT])


@inlined
def undecided_count(table: Table) -> int:
    return int(table.counters[SAFE_LEFT] + table.counters[MINES_LEFT])


@inlined
def is_undecided(table: Table, cell: int) -> bool:
    return bool(table.kind[cell] <= MINE)


@inlined
def is_live(table: Table, cell: int) -> bool:
    """Whether the cell is a clue that still has undecided neighbours."""
    return bool(table.kind[cell] == CLUE and table.hidden[cell, SAFE] + table.hidden[cell, MINE])


@inlined
def on_frontier(table: Table, cell: int) -> bool:
    for other in table.neighbours[cell]:  # noqa: SIM110  (Numba cannot compile `any` here.)
        if table.kind[other] == CLUE:
            return True
    return False


@kernel
def decide(table: Table, cell: int) -> None:
    """Open an undecided cell or mark it as a mine, and queue the clues that this changes."""
    kind = table.kind[cell]
    table.kind[cell] = PROVED_MINE if kind == MINE else BLANK if table.paper else CLUE
    table.counters[SAFE_LEFT + kind] -= 1
    table.decided[undecided_count(table)] = cell
    table.counters[EPOCH] += 1
    table.counters[STEPS] += 2
    table.counters[SWEPT] = 0
    for other in table.neighbours[cell]:
        table.hidden[other, kind] -= 1
        enqueue(table, ONE_CLUE, other, table.kind[other] == CLUE)
    enqueue(table, ONE_CLUE, cell, table.kind[cell] == CLUE)


@inlined
def enqueue(table: Table, rung: int, clue: int, wanted: bool) -> None:
    """Queue a clue if it is `wanted` and not there yet, with no branch to mispredict."""
    is_new = wanted & (table.queued[clue] >> rung & 1 == 0)
    table.queues[rung, table.counters[rung]] = clue
    table.counters[rung] += is_new
    table.queued[clue] |= is_new << rung


@inlined
def dequeue(table: Table, rung: int) -> int:
    table.counters[rung] -= 1
    clue = int(table.queues[rung, table.counters[rung]])
    table.queued[clue] &= ~(1 << rung)
    return clue
