"""The search for a witness, one flip at a time. `vector.witness` explains the idea."""

from typing import Final, NamedTuple

import numpy as np
from numpy.typing import NDArray

from noguess.engine.arrays import NO_CELL
from noguess.engine.marks import inlined, kernel
from noguess.engine.table.state import CLUE, EPOCH, MINE, SAFE, STEPS, Table

ANY_CHANGE: Final = 1 << 30

# What a search found.
WITNESS: Final = 0
NO_WITNESS: Final = 1
OUT_OF_BUDGET: Final = 2

# What the search has done with a cell.
_FREE: Final = 0
_KEPT: Final = 1  # Left as it is, since flipping it failed.
_FORCED: Final = 2  # Flipped, with no other way.
_CHOSEN: Final = 3  # Flipped, and still to be tried the other way.


class Search(NamedTuple):
    """Arrays of one entry a cell. Between searches, `fate` and `excess` are all zero."""

    fate: NDArray[np.uint8]
    excess: NDArray[np.int32]  # How many mines too many a clue sees.
    trail: NDArray[np.int32]  # The cells that are not free, in the order that they were taken,
    fitted_at: NDArray[np.int32]  # and for each, the change when every clue had last fitted.
    frontier: NDArray[np.int32]  # Its cells, listed only when the total matters.
    cleared_in: NDArray[np.int64]  # The epoch in which the cell last had a witness,
    change: NDArray[np.int32]  # and that witness's change.
    uses_total: bool  # Whether the player is told the mine total.


@kernel
def find_witness(
    table: Table, search: Search, cell: int, least: int, most: int, frontier_size: int, budget: int
) -> int:
    """Look for a witness that flips `cell`, if given, and adds from `least` to `most` mines.

    The cells that a witness flips are recorded in `search.cleared_in` and `search.change`.
    """
    depth = change = 0
    fitted_at = fitted_now = ANY_CHANGE
    fate, found = _FORCED, OUT_OF_BUDGET
    last_step = table.counters[STEPS] + budget
    while table.counters[STEPS] < last_step:
        if cell != NO_CELL:
            change += _take(table, search, cell, fate, 1)
            search.trail[depth], search.fitted_at[depth] = cell, fitted_at
            depth += 1
            fitted_at = fitted_now
        table.counters[STEPS] += 1 + depth // 8

        clue, spare_ways = _tightest_broken_clue(table, search, depth)
        cell, fate = NO_CELL, _CHOSEN
        if clue == NO_CELL:
            if least <= change <= most:
                found = WITNESS
                break
            if change != fitted_at:  # As in the vector kernel: skip flips that changed nothing.
                kind = MINE if change > most else SAFE
                cell = _first_free(table, search, search.frontier[:frontier_size], kind)
                table.counters[STEPS] += frontier_size // 32
                fitted_now = change
        elif spare_ways >= 0:
            cell = _best_mender(table, search, clue)
            fate = _CHOSEN if spare_ways else _FORCED

        if cell == NO_CELL:  # Go back to the last choice, and make it the other way.
            while depth and cell == NO_CELL:
                depth -= 1
                taken = search.trail[depth]
                if search.fate[taken] == _CHOSEN:
                    cell, fate = taken, _KEPT
                    fitted_at = fitted_now = search.fitted_at[depth]
                change += _take(table, search, taken, search.fate[taken], -1)
            if cell == NO_CELL:
                return NO_WITNESS

    for taken in search.trail[:depth]:
        if found == WITNESS and search.fate[taken] != _KEPT:
            search.cleared_in[taken], search.change[taken] = table.counters[EPOCH], change
        _take(table, search, taken, search.fate[taken], -1)
    return found


@kernel
def _take(table: Table, search: Search, cell: int, fate: int, sign: int) -> int:
    """Assign a free cell or, with a `sign` of -1, free it again. Returns the mines gained.

    While a search runs, `table.hidden` counts only the free cells: a clue's ways to be mended.
    """
    kind = table.kind[cell]
    gained = 0 if fate == _KEPT else sign if kind == SAFE else -sign
    search.fate[cell] = fate if sign > 0 else _FREE
    for other in table.neighbours[cell]:
        table.hidden[other, kind] -= sign
        search.excess[other] += gained * (table.kind[other] == CLUE)
    return gained


@inlined
def _tightest_broken_clue(table: Table, search: Search, depth: int) -> tuple[int, int]:
    """The broken clue with the least slack, and that slack. Below zero, it cannot be mended.

    A tie goes to the clue nearest the first flip, where a contradiction is likeliest to be.
    """
    tightest, fewest = NO_CELL, ANY_CHANGE
    for cell in search.trail[:depth]:
        for clue in table.neighbours[cell]:
            excess = search.excess[clue]
            if excess:
                spare_ways = table.hidden[clue, MINE if excess > 0 else SAFE] - abs(excess)
                if spare_ways < fewest:
                    tightest, fewest = clue, spare_ways
    return tightest, fewest


@inlined
def _best_mender(table: Table, search: Search, clue: int) -> int:
    """The free cell around a broken clue whose flip would leave the fewest clues broken."""
    kind, sign = (MINE, 1) if search.excess[clue] > 0 else (SAFE, -1)
    best, best_score = NO_CELL, -ANY_CHANGE
    for cell in table.neighbours[clue]:
        if table.kind[cell] == kind and search.fate[cell] == _FREE:
            score = 0
            for other in table.neighbours[cell]:
                score += 2 * (search.excess[other] * sign > 0) - (table.kind[other] == CLUE)
            if score > best_score:
                best, best_score = cell, score
    return best


@inlined
def _first_free(table: Table, search: Search, cells: NDArray[np.int32], kind: int) -> int:
    for cell in cells:
        if table.kind[cell] == kind and search.fate[cell] == _FREE:
            return int(cell)
    return NO_CELL
