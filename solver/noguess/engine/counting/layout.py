"""Draws one of the layouts that a count has counted, by following its products back down.

An entry's layouts are shared out among the products that made it. So choose a product by its share,
and then go on in the same way in each of its two factors. That ends with a number of mines for
each group, which are then put on any of its cells alike. Every layout has the same chance.

Shares are floats, so each choice may be off by a rounding error, about one part in 10^15. They are
only added, multiplied and divided, in a fixed order, so every processor rounds them alike.
"""

from typing import Any, Final

import numpy as np
from numpy.typing import NDArray

from noguess.engine.counting.space import MINE, OPEN, UNDECIDED, Space
from noguess.engine.counting.wide import ZERO, Wide, load, plus, ratio, times
from noguess.engine.interface import IS_MINE, IS_SAFE, UNPROVED, UNSET
from noguess.engine.marks import entry_point, inlined, kernel
from noguess.engine.splitmix import random_word

# In place of a random key, it takes the first choice each time. With no total, that leaves the
# interior empty.
FIRST_LAYOUT: Final = np.uint64(0)

_END: Final = -1


@kernel
def prepare_to_draw(space: Space) -> None:
    """After `find_chances`. This uses up the count, since it gives some fields new meanings.

    An entry's `next` begins a chain of the products that made it, through their `result`. A group's
    entries have its number as their `key`. A cell's `inside` counts its group's cells from it on.
    """
    used, entries = space.used[0], space.entries
    for entry in entries[: used.entries]:
        entry.next = _END
    for number, product in enumerate(space.products[: used.products]):
        result = entries[product.result]
        product.result, result.next = result.next, number
    for number, group in enumerate(space.tables[: used.groups]):
        group.mines = group.size
        for entry in entries[group.entry : group.entry + group.entries]:
            entry.key = number
    for cell in space.cells:
        if cell.table >= 0:
            cell.inside = space.tables[cell.table].mines
            space.tables[cell.table].mines -= 1


@entry_point
def draw_layout(space: Space, mines: int, key: np.uint64, layout: NDArray[np.int8]) -> None:
    """Set each covered cell to IS_SAFE or IS_MINE, and the others to UNPROVED."""
    interior, left = 0, mines - _share_among_groups(space, key)
    for cell in space.cells:
        interior += cell.table == UNDECIDED
        left -= cell.table == MINE
    for number in range(len(layout)):  # Selection sampling: Knuth's Algorithm S.
        cell = space.cells[number]
        is_mine = cell.table == MINE
        if cell.table >= 0:
            group = space.tables[cell.table]
            is_mine = _fraction(key, number) * cell.inside < group.mines
            group.mines -= is_mine
        elif cell.table == UNDECIDED:
            fraction = _fraction(key, number)
            is_mine = fraction >= 0.5 if mines == UNSET else fraction * interior < left
            interior, left = interior - 1, left - is_mine
        layout[number] = UNPROVED if cell.table == OPEN else IS_MINE if is_mine else IS_SAFE


@inlined
def _fraction(key: np.uint64, counter: int) -> float:
    """From 0 up to 1, with 53 random bits."""
    return float(np.int64(random_word(key, counter) >> np.uint64(11))) * 2.0**-53 if key else 0.0


@inlined
def _share_among_groups(space: Space, key: np.uint64) -> int:
    """Set each group's `mines`, and return their sum. The stack holds entries with their mines."""
    used, stack, placed = space.used[0], space.waiting, 0
    frontier = used.entries - 1
    stack[0] = frontier << 32 | _choose_mines(space, space.entries[frontier], _fraction(key, -1))
    height = 1 if used.groups else 0
    while height:
        height -= 1
        number, mines = divmod(stack[height], 1 << 32)
        entry = space.entries[number]
        if entry.next == _END:
            group = space.tables[entry.key]
            group.mines = group.least + number - group.entry
            placed += group.mines
        else:
            chosen, in_second = _choose_product(space, entry, mines, _fraction(key, -1 - number))
            product = space.products[chosen]
            stack[height] = product.first << 32 | mines - in_second
            stack[height + 1] = product.second << 32 | in_second
            height += 2
    return placed


@inlined
def _weight(space: Space, entry: Any, mines: int) -> Wide:
    return load(space.weights[entry.at + mines - entry.low])


@inlined
def _completed(space: Space, frontier: Any, mines: int) -> Wide:
    """In proportion to the layouts of the whole board that have so many mines on the frontier."""
    ways = load(space.outside[frontier.at + mines - frontier.low])
    return times(_weight(space, frontier, mines), ways)


@inlined
def _choose_mines(space: Space, frontier: Any, fraction: float) -> int:
    whole, chosen = ZERO, 0
    for mines in range(frontier.low, frontier.high + 1):
        whole = plus(whole, _completed(space, frontier, mines))
    for mines in range(frontier.high, frontier.low - 1, -1):
        part = _completed(space, frontier, mines)
        if part[0]:
            chosen, fraction = mines, fraction - ratio(part, whole)
            if fraction <= 0:
                break
    return chosen


@inlined
def _choose_product(space: Space, entry: Any, mines: int, fraction: float) -> tuple[int, int]:
    """Its number, and the mines in its second factor. Rounding can only favour the last choice."""
    whole, number, chosen = _weight(space, entry, mines), int(entry.next), (0, 0)
    while number != _END:
        product = space.products[number]
        first, second = space.entries[product.first], space.entries[product.second]
        least, most = max(second.low, mines - first.high), min(second.high, mines - first.low)
        for in_second in range(least, most + 1):
            part = times(
                _weight(space, first, mines - in_second), _weight(space, second, in_second)
            )
            if part[0]:
                chosen, fraction = (number, in_second), fraction - ratio(part, whole)
                if fraction <= 0:
                    return chosen
        number = product.result
    return chosen
