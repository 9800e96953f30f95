"""The order of the joins. It is greedy: complete the clue that leaves the smallest table."""

import math

from noguess.engine.counting.space import COUNTED, OUT_OF_ROOM, Space, is_spent
from noguess.engine.counting.tables import bounds, join
from noguess.engine.marks import inlined, kernel

_CLUE_BITS = 32
# What a clue that can take so many counts of mines adds to the cost of a table.
_COSTS = tuple(round(16 * math.log2(max(counts, 1))) for counts in range(37))


@kernel
def join_all(space: Space) -> int:
    """Join the groups' tables until the last table covers them all."""
    cells, tables, used = space.cells, space.tables, space.used[0]
    for clue in range(len(cells)):
        if cells[clue].room:
            _queue_by_cost(space, clue)
    while used.waiting:
        cost, clue = divmod(_pop(space), 1 << _CLUE_BITS)
        if cost != cells[clue].cost:
            continue  # A stale item: the clue has since been queued at another cost.
        touching = space.listed[: _list_tables(space, clue)]
        if len(touching) == 1:
            continue
        joined = touching[0]
        for table in touching[1:]:
            is_larger = tables[table].entries > tables[joined].entries
            status = join(space, table if is_larger else joined, joined if is_larger else table)
            if status != COUNTED:
                return status
            joined = used.tables - 1
        for slot in space.slots[tables[joined].slot : used.slots]:
            _queue_by_cost(space, slot.clue)
        if is_spent(space):
            return OUT_OF_ROOM

    # Each component is now one entry. Pairing them off in turn keeps the runs of weights short.
    single = -1
    table = 0
    while table < used.tables:
        if tables[table].parent == table:
            status = COUNTED if single < 0 else join(space, single, table)
            if status != COUNTED:
                return status
            single = table if single < 0 else -1
        table += 1
    return COUNTED


@kernel
def _list_tables(space: Space, clue: int) -> int:
    """List the tables that hold a clue's cells, smallest first. Returns how many there are."""
    tables, listed, count = space.tables, space.listed, 0
    for cell in space.neighbours[clue]:
        table = space.cells[cell].table
        if table < 0:
            continue
        while tables[table].parent != table:
            tables[table].parent = tables[tables[table].parent].parent
            table = tables[table].parent
        is_new = True
        for other in listed[:count]:
            is_new &= other != table
        if is_new:
            place = count
            while place and tables[listed[place - 1]].entries > tables[table].entries:
                listed[place] = listed[place - 1]
                place -= 1
            listed[place] = table
            count += 1
    return count


@kernel
def _queue_by_cost(space: Space, clue: int) -> None:
    """Queue a clue by the logarithm of the most entries that completing it could leave."""
    cells, listed = space.cells, space.listed
    end = tables = _list_tables(space, clue)
    for number in listed[:tables]:
        table = space.tables[number]
        for slot in space.slots[table.slot : table.slot + table.slots]:
            listed[end] = slot.clue
            end += cells[slot.clue].inside == 0
            cells[slot.clue].inside += slot.inside
    cost = 0
    for other in listed[tables:end]:
        low, high = bounds(cells[other], cells[other].inside)
        cost += _COSTS[high - low + 1]
        cells[other].inside = 0
    cells[clue].cost = cost
    space.used[0].steps += end
    _push(space, cost << _CLUE_BITS | clue)


@inlined
def _push(space: Space, item: int) -> None:
    heap, place = space.waiting, space.used[0].waiting
    space.used[0].waiting += 1
    while place and heap[(place - 1) // 2] > item:
        heap[place] = heap[(place - 1) // 2]
        place = (place - 1) // 2
    heap[place] = item


@inlined
def _pop(space: Space) -> int:
    space.used[0].waiting -= 1
    heap, size = space.waiting, space.used[0].waiting
    least, item, place = int(heap[0]), heap[size], 0
    while 2 * place + 1 < size:
        left = 2 * place + 1
        child = left + 1 if left + 1 < size and heap[left + 1] < heap[left] else left
        if heap[child] >= item:
            break
        heap[place] = heap[child]
        place = child
    heap[place] = item
    return least
