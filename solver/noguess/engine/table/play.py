"""Climbs the ladder on one layout, in calls that are short enough to be interrupted."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from noguess.engine import player as any_player
from noguess.engine.arrays import NO_CELL, Givens, has_bit
from noguess.engine.cells import Words
from noguess.engine.marks import case, entry_point, kernel
from noguess.engine.status import NEEDS_GUESS, NO_GUESS, PAUSED, STEPS_PER_CALL, UNSETTLED
from noguess.engine.table.rules import apply_rules, has_twin
from noguess.engine.table.state import (
    BLANK,
    CURSOR,
    EPOCH,
    FRONTIER,
    MINE,
    ONE_CLUE,
    PROVED_MINE,
    SAFE,
    STEPS,
    SWEPT,
    TWO_CLUES,
    Table,
    begin,
    decide,
    dequeue,
    is_finished,
    is_live,
    is_undecided,
    on_frontier,
)
from noguess.engine.table.witness import (
    ANY_CHANGE,
    NO_WITNESS,
    OUT_OF_BUDGET,
    WITNESS,
    Search,
    find_witness,
)


class TablePlayer(NamedTuple):
    layout: Words  # The packed layout to judge.
    table: Table
    search: Search
    bits: NDArray[np.int32]  # Where each cell is in `layout`.
    budget: int  # The most steps that one search may take.
    holes: NDArray[np.int32]  # Their cell numbers.


@case(any_player.has_no_twin)
def has_no_twin(player: TablePlayer, givens: Givens) -> bool:
    lay_mines(player)
    return not has_twin(player.table, givens)


@case(any_player.judge)
def judge(player: TablePlayer, givens: Givens) -> tuple[int, int]:
    cells = len(player.bits)
    if not has_no_twin(player, givens):
        return NEEDS_GUESS, cells
    player.table.counters[STEPS] = 0
    begin(player.table, givens)
    status = play(player.table, player.search, player.budget)
    return UNSETTLED if status == PAUSED else status, cells + int(player.table.counters[STEPS])


@entry_point
def cover(player: TablePlayer) -> None:
    """Lay out `player.layout` with nothing open."""
    lay_mines(player)
    begin(player.table, player.holes[:0])


@entry_point
def lay_mines(player: TablePlayer) -> None:
    """Make every cell SAFE or MINE, as `player.layout` has it."""
    for cell, bit in enumerate(player.bits):
        player.table.kind[cell] = MINE if has_bit(player.layout, bit) else SAFE
        player.search.cleared_in[cell] = 0
    for hole in player.holes:
        player.table.kind[hole] = BLANK
    player.table.kind[len(player.bits)] = PROVED_MINE


@entry_point
def play(table: Table, search: Search, budget: int) -> int:
    """Go on from where play stands, to a verdict or until the call has done its share of steps."""
    counters = table.counters
    cells = len(table.kind) - 1
    while not is_finished(table, search.uses_total):
        if counters[STEPS] >= STEPS_PER_CALL:
            return PAUSED
        if counters[ONE_CLUE] or counters[TWO_CLUES]:
            apply_rules(table)
        elif counters[FRONTIER]:
            search_around(table, search, dequeue(table, FRONTIER), budget)
        elif counters[SWEPT] < cells:
            # A change can make a cell provable from far along the frontier, so sweep it all.
            clue = counters[CURSOR]
            counters[CURSOR] = clue + 1 if clue + 1 < cells else 0
            counters[SWEPT] += 1
            if is_live(table, clue):
                search_around(table, search, clue, budget)
        else:
            epoch = counters[EPOCH]
            status = _use_total(table, search, budget)
            if counters[EPOCH] == epoch:
                return status
    return NO_GUESS


@kernel
def search_around(table: Table, search: Search, clue: int, budget: int) -> None:
    """Find witnesses for a clue's undecided neighbours, until one has none and so is decided."""
    epoch = table.counters[EPOCH]
    for cell in table.neighbours[clue]:
        if is_undecided(table, cell) and search.cleared_in[cell] != epoch:
            found = find_witness(table, search, cell, -ANY_CHANGE, ANY_CHANGE, 0, budget)
            if found == NO_WITNESS:
                decide(table, cell)
                return
            if found == OUT_OF_BUDGET:  # Pass it by for now: progress elsewhere may settle it.
                search.cleared_in[cell], search.change[cell] = epoch, ANY_CHANGE


@kernel
def _use_total(table: Table, search: Search, budget: int) -> int:
    """After a sweep that decided nothing: decide something by the total, or say where play ends."""
    frontier_size = least = most = 0
    for cell in range(len(table.kind) - 1):
        if not is_undecided(table, cell):
            continue
        if not on_frontier(table, cell):  # The interior can make up for a change in the count.
            least -= table.kind[cell] == SAFE
            most += table.kind[cell] == MINE
        elif search.change[cell] == ANY_CHANGE:
            return UNSETTLED
        else:
            search.frontier[frontier_size] = cell
            frontier_size += 1
    table.counters[STEPS] += len(table.kind) // 8
    if not search.uses_total:
        return NEEDS_GUESS
    last_step = table.counters[STEPS] + budget

    found = WITNESS
    if (least == 0) != (most == 0):  # An interior all of one kind needs the frontier to differ.
        low, high = (1, most) if most else (least, -1)
        found = find_witness(table, search, NO_CELL, low, high, frontier_size, budget)
        if found == NO_WITNESS:
            _decide_interior(table, search, frontier_size)

    for cell in search.frontier[:frontier_size]:
        if found == WITNESS and not least <= search.change[cell] <= most:
            budget = last_step - table.counters[STEPS]
            found = find_witness(table, search, cell, least, most, frontier_size, budget)
            if found == NO_WITNESS:
                decide(table, cell)
    return NEEDS_GUESS if found == WITNESS else UNSETTLED


@kernel
def _decide_interior(table: Table, search: Search, frontier_size: int) -> None:
    listed = 0  # The frontier is listed in order, and as it was before any of these cells opened.
    for cell in range(len(table.kind) - 1):
        if listed < frontier_size and search.frontier[listed] == cell:
            listed += 1
        elif is_undecided(table, cell):
            decide(table, cell)
