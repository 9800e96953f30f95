"""One of the layouts that a count has counted, found by following its products back down."""

from typing import Any, Final

import numpy as np
from numpy.typing import NDArray

from noguess.engine.counting.chances import runs_of
from noguess.engine.counting.space import MINE, OPEN, UNDECIDED, Space
from noguess.engine.interface import IS_MINE, IS_SAFE, UNPROVED
from noguess.engine.marks import inlined, kernel

_UNCHOSEN: Final = -1


@kernel
def pick_layout(space: Space, mines: int, layout: NDArray[np.int8]) -> None:
    """After `find_chances`, set each covered cell to IS_SAFE or IS_MINE. This uses up the count.

    An entry's `next` holds the place of the weight that was chosen for it.
    """
    used, entries, weights = space.used[0], space.entries, space.weights
    for entry in entries[: used.entries]:
        entry.next = _UNCHOSEN
    frontier = entries[used.entries - 1]
    for place in range(frontier.at, frontier.at + frontier.high - frontier.low + 1):
        if weights[place].digits and space.outside[place].digits:
            frontier.next = place
    for product in space.products[: used.products][::-1]:
        _split(space, product)

    for group in space.tables[: used.groups]:  # Its `least` becomes the mines that it has to place.
        for more in range(group.entries):
            group.least += more * (entries[group.entry + more].next != _UNCHOSEN)
        mines -= group.least
    for cell in space.cells:
        mines -= cell.table == MINE
    for number in range(len(layout)):
        table = space.cells[number].table
        is_mine = table == MINE
        if table >= 0:
            is_mine = space.tables[table].least > 0
            space.tables[table].least -= 1
        elif table == UNDECIDED:
            is_mine, mines = mines > 0, mines - 1  # With no total, there are none.
        layout[number] = UNPROVED if table == OPEN else IS_MINE if is_mine else IS_SAFE


@inlined
def _split(space: Space, product: Any) -> None:
    """If this product adds to its result's chosen weight, choose two factors in its place."""
    result = space.entries[product.result]
    if result.next == _UNCHOSEN:
        return
    firsts, seconds, offset = runs_of(space, product)
    for second in seconds:
        first = result.next - second - offset
        if first in firsts and space.weights[first].digits and space.weights[second].digits:
            space.entries[product.first].next, space.entries[product.second].next = first, second
            result.next = _UNCHOSEN
            return
