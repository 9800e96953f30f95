"""Plays one layout from start after start, each at a cost that follows what it decides.

`play` looks at the whole board to begin and to end. Here a play is begun by taking back the last
one, and is shown to be stuck by looking only at the part of the frontier that it touched.
"""

from typing import Final, NamedTuple

import numpy as np
from numpy.typing import NDArray

from noguess.engine.arrays import NO_CELL
from noguess.engine.marks import entry_point, inlined, kernel
from noguess.engine.status import NEEDS_GUESS, NO_GUESS, PAUSED, STEPS_PER_CALL, UNSETTLED
from noguess.engine.table.play import TablePlayer, search_around
from noguess.engine.table.rules import apply_a_rule
from noguess.engine.table.state import (
    CLUE,
    EPOCH,
    FRONTIER,
    MINE,
    ONE_CLUE,
    SAFE,
    SAFE_LEFT,
    STEPS,
    TWO_CLUES,
    Table,
    decide,
    dequeue,
    enqueue,
    is_live,
    is_undecided,
    undecided_count,
)

# A summary of a stuck position. Places SAFE and MINE count those kinds on the frontier, at most.
WIDEST: Final = 2  # Every frontier cell has a witness that gains or loses no more mines than this.
UNDECIDED: Final = 3
SUMMARY_SIZE: Final = 4

_LISTED: Final = 1 << 7  # A bit of `Table.queued` that no rung uses.


class Explorer(NamedTuple):
    player: TablePlayer
    works: NDArray[np.bool_]  # By cell number: the starts that are known to work.
    base: NDArray[np.int64]  # A summary of the position that each play begins from,
    end: NDArray[np.int64]  # and of that in which the last one got stuck.


@entry_point
def explore(explorer: Explorer, start: int) -> int:
    """Go back to the base and play from an undecided safe `start` or, given NO_CELL, play on.

    NO_GUESS comes as soon as play opens a start that works. UNSETTLED means that the mine total or
    a longer search may yet prove something, so `play` must take over.
    """
    player, table = explorer.player, explorer.player.table
    counters, base = table.counters, explorer.base[UNDECIDED]
    if start != NO_CELL:
        _take_back(table, base)
        decide(table, start)
    counters[STEPS], seen = 0, base
    while counters[SAFE_LEFT]:
        while seen > undecided_count(table):
            seen -= 1
            if explorer.works[table.decided[seen]]:
                return NO_GUESS
        if counters[STEPS] >= STEPS_PER_CALL:
            return PAUSED
        if counters[ONE_CLUE] or counters[TWO_CLUES]:
            apply_a_rule(table)
        elif counters[FRONTIER]:
            search_around(table, player.search, dequeue(table, FRONTIER), player.budget)
        else:
            _survey_frontier(explorer)
            if not counters[FRONTIER]:
                return NEEDS_GUESS if _total_is_idle(table, explorer.end) else UNSETTLED
    return NO_GUESS


@kernel
def _take_back(table: Table, undecided: int) -> None:
    """Undo the latest decisions, until so many cells are undecided."""
    for rung in range(FRONTIER + 1):
        while table.counters[rung]:
            dequeue(table, rung)
    for cell in table.decided[undecided_count(table) : undecided]:
        kind = SAFE if table.kind[cell] == CLUE else MINE
        table.kind[cell] = kind
        table.counters[SAFE_LEFT + kind] += 1
        for other in table.neighbours[cell]:
            table.hidden[other, kind] += 1


@kernel
def _survey_frontier(explorer: Explorer) -> None:
    """Go over the frontier's components that differ from the base's, and sum them up in `end`.

    A clue is queued for a search if one of its cells has no witness yet. The other components are
    as they were in the base, where they were stuck.
    """
    table, search, end = explorer.player.table, explorer.player.search, explorer.end
    for place in range(SUMMARY_SIZE):
        end[place] = explorer.base[place]
    end[UNDECIDED] = undecided_count(table)

    listed, count, visited = search.frontier, 0, 0  # Both clues and the cells that they see.
    for cell in table.decided[end[UNDECIDED] : explorer.base[UNDECIDED]]:
        count = _list(table, listed, count, cell, is_live(table, cell))
        for clue in table.neighbours[cell]:
            count = _list(table, listed, count, clue, is_live(table, clue))
    while visited < count:
        cell = listed[visited]
        visited += 1
        if is_undecided(table, cell):
            end[table.kind[cell]] += 1
            end[WIDEST] = max(end[WIDEST], abs(search.change[cell]))
            for clue in table.neighbours[cell]:
                count = _list(table, listed, count, clue, table.kind[clue] == CLUE)
        else:
            for other in table.neighbours[cell]:
                if is_undecided(table, other):
                    count = _list(table, listed, count, other, True)
                    enqueue(
                        table, FRONTIER, cell, search.cleared_in[other] != table.counters[EPOCH]
                    )
    for cell in listed[:count]:
        table.queued[cell] ^= _LISTED
    table.counters[STEPS] += count


@inlined
def _list(table: Table, listed: NDArray[np.int32], count: int, cell: int, wanted: bool) -> int:
    """Add a `wanted` cell to the first `count` listed, unless it is there. Returns the count."""
    if not wanted or table.queued[cell] & _LISTED:
        return count
    table.queued[cell] |= _LISTED
    listed[count] = cell
    return count + 1


@inlined
def _total_is_idle(table: Table, end: NDArray[np.int64]) -> bool:
    """Whether the interior has enough of both kinds to make up for the change of any witness."""
    interior_safe = table.counters[SAFE_LEFT + SAFE] - end[SAFE]
    interior_mines = table.counters[SAFE_LEFT + MINE] - end[MINE]
    return bool(min(interior_safe, interior_mines) >= max(1, end[WIDEST]))
