"""ZiNi: the clicks that a greedy player takes, who knows the layout and may flag and chord.

A number's *premium* is the clicks saved by chording on it: the units that this would open, less one
for the chord, one for each flag still to be placed, and one to open the number if it is covered.
The player chords on the best premium while that is not negative, and otherwise clicks the first
covered unit. Ties go to the first cell in column order.
"""

from typing import Final, NamedTuple

import numpy as np
from numpy.typing import NDArray

from noguess.engine.marks import entry_point, inlined, kernel
from noguess.engine.rating.bit_tree import EMPTY, BitTree, insert, new_bit_tree, pop_least
from noguess.engine.rating.measures import LONE, MINE, CellFacts
from noguess.engine.shape import Shape
from noguess.engine.workspace import empty, new

_NEVER: Final = -(1 << 30)  # The premium of a cell that cannot be chorded on.


class ZiniState(NamedTuple):
    by_column: NDArray[np.uint32]  # The cell numbers in column order,
    rank: NDArray[np.int32]  # and each cell's place in it.
    premium: NDArray[np.int32]
    done: NDArray[np.bool_]  # Open, or flagged.
    offers: BitTree  # Keys that sort by premium, then rank. A premium may have fallen since.
    rank_bits: int


@entry_point
def new_zini_state(shape: Shape) -> ZiniState:
    engine, cells, rank_bits = shape.engine, len(shape.bits), 1
    while cells >> rank_bits:
        rank_bits += 1
    by_column, rank = empty(engine, cells, np.uint32), empty(engine, cells, np.int32)
    for row in range(shape.height):
        for column in range(shape.width):
            cell, at = row * shape.width + column, column * shape.height + row
            by_column[at], rank[cell] = cell, at
    premium, done = empty(engine, cells + 1, np.int32), empty(engine, cells + 1, np.bool_)
    offers = new_bit_tree(engine, (shape.neighbours.shape[1] + 1) << rank_bits)
    return new(engine, ZiniState(by_column, rank, premium, done, offers, rank_bits))


@entry_point
def count_zini(facts: CellFacts, zini: ZiniState) -> int:
    """The ZiNi of the layout that `find_units` has just been given."""
    _set_premiums(facts, zini)
    clicks = 0
    for next_unit in zini.by_column:
        # Chords that pay may be left even when this cell is no unit, or is open.
        while True:
            key = pop_least(zini.offers)
            if key == EMPTY:
                break
            cell = zini.by_column[key & ((1 << zini.rank_bits) - 1)]
            if key == _key(facts, zini, cell):
                clicks += _chord(facts, zini, cell)
            else:
                _offer(facts, zini, cell)
        is_unit = (facts.kind[next_unit] == LONE) | (facts.numbers[next_unit] == 0)
        if is_unit & (not zini.done[next_unit]):
            clicks += 1
            _reveal(facts, zini, next_unit)
    return clicks


@inlined
def _set_premiums(facts: CellFacts, zini: ZiniState) -> None:
    cells = len(facts.bits)
    lone = 0
    for cell in range(cells + 1):
        is_number = (facts.kind[cell] != MINE) & (facts.numbers[cell] != 0)
        own = facts.units[cell] + (facts.kind[cell] == LONE) - facts.numbers[cell] - 2
        zini.premium[cell] = own if is_number else _NEVER
        zini.done[cell] = cell == cells
    for cell in range(cells):
        facts.queue[lone] = cell
        lone += facts.kind[cell] == LONE
    for cell in facts.queue[:lone]:
        for other in facts.neighbours[cell]:
            zini.premium[other] += 1
    for cell in range(cells):
        _offer(facts, zini, cell)


@inlined
def _key(facts: CellFacts, zini: ZiniState, cell: int) -> int:
    shortfall = facts.neighbours.shape[1] - zini.premium[cell]
    return int(shortfall << zini.rank_bits | zini.rank[cell])


@inlined
def _offer(facts: CellFacts, zini: ZiniState, cell: int) -> None:
    if zini.premium[cell] >= 0:
        insert(zini.offers, _key(facts, zini, cell))


@inlined
def _chord(facts: CellFacts, zini: ZiniState, cell: int) -> int:
    """Open a number if need be, flag its mines, and chord. Returns the clicks."""
    clicks = 1
    if not zini.done[cell]:
        clicks += 1
        _reveal(facts, zini, cell)
    for other in facts.neighbours[cell]:
        if zini.done[other]:
            continue
        if facts.kind[other] != MINE:
            _reveal(facts, zini, other)
            continue
        clicks += 1
        zini.done[other] = True
        for number in facts.neighbours[other]:
            zini.premium[number] += 1
            _offer(facts, zini, number)
    return clicks


@kernel
def _reveal(facts: CellFacts, zini: ZiniState, cell: int) -> None:
    """Open a covered safe cell."""
    zini.done[cell] = True
    if facts.kind[cell] == LONE:  # Its own premium loses a unit, and saves a click.
        for other in facts.neighbours[cell]:
            zini.premium[other] -= 1
    elif facts.numbers[cell]:
        zini.premium[cell] += 1
        _offer(facts, zini, cell)
    else:
        # Each number on the border loses a unit, and if it was covered, saves a click.
        stamp = -1 - cell
        facts.queue[0], facts.region[cell] = cell, stamp
        waiting = 1
        while waiting:
            waiting -= 1
            for other in facts.neighbours[facts.queue[waiting]]:
                is_new = facts.region[other] != stamp
                zini.premium[other] -= is_new & zini.done[other]
                facts.region[other], zini.done[other] = stamp, True
                facts.queue[waiting] = other
                waiting += is_new & (facts.numbers[other] == 0)
