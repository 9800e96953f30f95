"""Deciding what single clues decide, and making a table for each group of the other cells."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from noguess.engine.counting.space import COUNTED, MINE, OPEN, SAFE, UNDECIDED, Space
from noguess.engine.counting.tables import add_entry, add_slot, add_table, close_table
from noguess.engine.interface import COVERED
from noguess.engine.marks import inlined, kernel


@kernel
def decide_by_one_clue(space: Space, shown: NDArray[np.int8]) -> bool:
    """Apply the one-clue rule to the end. False if some clue cannot be met."""
    cells, stack, spare = space.cells, space.waiting, len(shown)
    for cell in range(spare + 1):
        cells[cell].table = UNDECIDED if cell < spare and shown[cell] == COVERED else OPEN
        cells[cell].mines = cells[cell].room = cells[cell].inside = 0
    height = 0
    for clue in range(spare):
        if shown[clue] >= 0:
            room = 0
            for other in space.neighbours[clue]:
                room += cells[other].table == UNDECIDED
            if shown[clue] > room:
                return False
            cells[clue].mines, cells[clue].room = shown[clue], room
            stack[height] = clue
            height += (room > 0) & _is_obvious(cells[clue])

    fits = True
    while height and fits:
        height -= 1
        is_mine, obvious = cells[stack[height]].mines > 0, stack[height]
        if not cells[obvious].room:
            continue
        for cell in space.neighbours[obvious]:
            if cells[cell].table != UNDECIDED:
                continue
            cells[cell].table = MINE if is_mine else SAFE
            for other in space.neighbours[cell]:  # With no branch for the processor to guess.
                clue = cells[other]
                is_clue, was_obvious = clue.room > 0, _is_obvious(clue)
                clue.room -= is_clue
                clue.mines -= is_clue & is_mine
                fits &= (clue.mines >= 0) & (clue.mines <= clue.room)
                stack[height] = other
                height += _is_obvious(clue) & (not was_obvious)
    return fits


@inlined
def _is_obvious(clue: Any) -> bool:
    return bool((clue.mines == 0) | (clue.mines == clue.room))


@kernel
def tabulate_groups(space: Space) -> int:
    """Give each frontier cell its group's table. A group's entries are its counts of mines."""
    cells, used = space.cells, space.used[0]
    for clue in range(len(cells)):
        if cells[clue].room:
            for cell in space.neighbours[clue]:
                if cells[cell].table == UNDECIDED:
                    status = _tabulate(space, cell, clue)
                    if status != COUNTED:
                        return status
    used.groups = used.tables
    return COUNTED


@inlined
def _tabulate(space: Space, cell: int, one_of_its_clues: int) -> int:
    cells, number = space.cells, space.used[0].tables
    table = add_table(space)
    for other in space.neighbours[one_of_its_clues]:
        if cells[other].table == UNDECIDED and _have_same_clues(space, cell, other):
            cells[other].table = number
            table.size += 1

    least, most = 0, table.size
    for clue in space.neighbours[cell]:
        if cells[clue].room:
            least = max(least, cells[clue].mines - cells[clue].room + table.size)
            most = min(most, cells[clue].mines)
            add_slot(space, table, clue, table.size)
    table.least = least
    status = close_table(space, table, most - least + 1)
    if status == COUNTED:
        for mines in range(least, most + 1):
            key = 0
            for slot in space.slots[table.slot : table.slot + table.slots]:
                key += mines - slot.low << slot.shift
            entry = add_entry(space, table, key)
            entry.low = entry.high = mines
    return status


@inlined
def _have_same_clues(space: Space, cell: int, other: int) -> bool:
    """A clue's `inside` is 0 before and after."""
    cells, unshared = space.cells, 0
    for clue in space.neighbours[cell]:
        cells[clue].inside = cells[clue].room > 0
        unshared += cells[clue].inside
    for clue in space.neighbours[other]:
        # A clue that only `other` has must not make up for one that only `cell` has.
        unshared += -1 if cells[clue].inside else len(cells) * (cells[clue].room > 0)
    for clue in space.neighbours[cell]:
        cells[clue].inside = 0
    return unshared == 0
