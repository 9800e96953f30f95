"""ZiNi: the clicks that a greedy player takes, who knows the layout and may flag and chord.

A number's *premium* is the clicks saved by chording on it: the units that this would open, less one
for the chord, one for each flag still to be placed, and one to open the number if it is covered.
The player chords on the best premium while that is not negative, and otherwise clicks the first
covered unit. Ties go to the first cell in column order.
"""

from typing import Final, NamedTuple

import numpy as np
from numpy.typing import NDArray

from noguess.kernels.compiler.jit import inlined, kernel
from noguess.kernels.rating.bit_tree import EMPTY, BitTree, insert, pop_least
from noguess.kernels.rating.measures import LONE, MINE, Chart

_NEVER: Final = -(1 << 30)  # The premium of a cell that cannot be chorded on.


class Greedy(NamedTuple):
    by_column: NDArray[np.uint32]  # The cell numbers in column order,
    rank: NDArray[np.int32]  # and each cell's place in it.
    premium: NDArray[np.int32]
    done: NDArray[np.bool_]  # Open, or flagged.
    offers: BitTree  # Keys that sort by premium, then rank. A premium may have fallen since.
    rank_bits: int


@kernel
def count_zini(chart: Chart, greedy: Greedy) -> int:
    """The ZiNi of a chart that `find_units` has filled in."""
    _set_premiums(chart, greedy)
    clicks = 0
    for next_unit in greedy.by_column:
        # Chords that pay may be left even when this cell is no unit, or is open.
        while True:
            key = pop_least(greedy.offers)
            if key == EMPTY:
                break
            cell = greedy.by_column[key & ((1 << greedy.rank_bits) - 1)]
            if key == _key(chart, greedy, cell):
                clicks += _chord(chart, greedy, cell)
            else:
                _offer(chart, greedy, cell)
        is_unit = (chart.kind[next_unit] == LONE) | (chart.numbers[next_unit] == 0)
        if is_unit & (not greedy.done[next_unit]):
            clicks += 1
            _reveal(chart, greedy, next_unit)
    return clicks


@inlined
def _set_premiums(chart: Chart, greedy: Greedy) -> None:
    cells = len(chart.bits)
    lone = 0
    for cell in range(cells + 1):
        is_number = (chart.kind[cell] != MINE) & (chart.numbers[cell] != 0)
        own = chart.units[cell] + (chart.kind[cell] == LONE) - chart.numbers[cell] - 2
        greedy.premium[cell] = own if is_number else _NEVER
        greedy.done[cell] = cell == cells
    for cell in range(cells):
        chart.queue[lone] = cell
        lone += chart.kind[cell] == LONE
    for cell in chart.queue[:lone]:
        for other in chart.neighbours[cell]:
            greedy.premium[other] += 1
    for cell in range(cells):
        _offer(chart, greedy, cell)


@inlined
def _key(chart: Chart, greedy: Greedy, cell: int) -> int:
    shortfall = chart.neighbours.shape[1] - greedy.premium[cell]
    return int(shortfall << greedy.rank_bits | greedy.rank[cell])


@inlined
def _offer(chart: Chart, greedy: Greedy, cell: int) -> None:
    if greedy.premium[cell] >= 0:
        insert(greedy.offers, _key(chart, greedy, cell))


@inlined
def _chord(chart: Chart, greedy: Greedy, cell: int) -> int:
    """Open a number if need be, flag its mines, and chord. Returns the clicks."""
    clicks = 1
    if not greedy.done[cell]:
        clicks += 1
        _reveal(chart, greedy, cell)
    for other in chart.neighbours[cell]:
        if greedy.done[other]:
            continue
        if chart.kind[other] != MINE:
            _reveal(chart, greedy, other)
            continue
        clicks += 1
        greedy.done[other] = True
        for number in chart.neighbours[other]:
            greedy.premium[number] += 1
            _offer(chart, greedy, number)
    return clicks


@kernel
def _reveal(chart: Chart, greedy: Greedy, cell: int) -> None:
    """Open a covered safe cell."""
    greedy.done[cell] = True
    if chart.kind[cell] == LONE:  # Its own premium loses a unit, and saves a click.
        for other in chart.neighbours[cell]:
            greedy.premium[other] -= 1
    elif chart.numbers[cell]:
        greedy.premium[cell] += 1
        _offer(chart, greedy, cell)
    else:
        # Each number on the border loses a unit, and if it was covered, saves a click.
        stamp = -1 - cell
        chart.queue[0], chart.region[cell] = cell, stamp
        waiting = 1
        while waiting:
            waiting -= 1
            for other in chart.neighbours[chart.queue[waiting]]:
                is_new = chart.region[other] != stamp
                greedy.premium[other] -= is_new & greedy.done[other]
                chart.region[other], greedy.done[other] = stamp, True
                chart.queue[waiting] = other
                waiting += is_new & (chart.numbers[other] == 0)
