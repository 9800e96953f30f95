"""Openings, islands and 3BV, which do not depend on the start.

A *unit* is what takes one click to open without chording: an opening, or a lone number that borders
none. 3BV counts the units.
"""

from typing import Final, NamedTuple

import numpy as np
from numpy.typing import NDArray

from noguess.kernels.cells import Words
from noguess.kernels.compiler.jit import inlined, kernel
from noguess.kernels.generating.stream import has_bit

# What a cell is.
IN_OPENING: Final = 0
LONE: Final = 1
MINE: Final = 2  # The spare cell too, though it adds to no number.


class Chart(NamedTuple):
    """Arrays by cell number, with a spare cell at the end.

    Cell numbers are unsigned, which spares Numba asking whether each index counts from the end.
    """

    neighbours: NDArray[np.uint32]
    bits: NDArray[np.uint32]  # Where each cell is in a packed layout.
    kind: NDArray[np.uint8]
    numbers: NDArray[np.uint8]
    region: NDArray[np.int32]  # The last opening or island, counting from 1, that took it in.
    queue: NDArray[np.uint32]
    units: NDArray[np.int32]  # For a number, how many openings it borders.


@kernel
def find_units(chart: Chart, layout: Words) -> tuple[int, int]:
    """Fill in the chart of a packed layout. Returns its 3BV and the number of its openings."""
    cells = len(chart.bits)
    for cell in range(cells + 1):
        chart.numbers[cell] = chart.region[cell] = chart.units[cell] = 0
        chart.kind[cell] = LONE
    mines = 0
    for cell, bit in enumerate(chart.bits):
        chart.queue[mines] = cell
        mines += has_bit(layout, bit)
    for cell in chart.queue[:mines]:
        chart.kind[cell] = MINE
        chart.numbers[cell] += 1  # So that no mine looks like a zero.
        for other in chart.neighbours[cell]:
            chart.numbers[other] += 1
    chart.numbers[cells] = 1

    openings = 0
    for cell in range(cells):
        if chart.numbers[cell] + chart.region[cell] == 0:
            openings += 1
            _chart_opening(chart, cell, openings)
    chart.kind[cells] = MINE
    lone = 0
    for cell in range(cells):
        lone += chart.kind[cell] == LONE
    return openings + lone, openings


@inlined
def _chart_opening(chart: Chart, zero: int, region: int) -> None:
    chart.queue[0], chart.region[zero], chart.kind[zero] = zero, region, IN_OPENING
    waiting = 1
    while waiting:
        waiting -= 1
        zero = chart.queue[waiting]
        for cell in chart.neighbours[zero]:  # With no branch for the processor to guess.
            is_new = chart.region[cell] != region
            chart.region[cell], chart.kind[cell] = region, IN_OPENING
            chart.units[cell] += is_new
            chart.queue[waiting] = cell
            waiting += is_new & (chart.numbers[cell] == 0)


@kernel
def count_islands(chart: Chart) -> int:
    """The connected groups of lone numbers on a chart that `find_units` has just filled in."""
    islands = 0
    for first in range(len(chart.bits)):
        if (chart.kind[first] != LONE) | (chart.region[first] != 0):
            continue
        islands += 1
        chart.queue[0], chart.region[first] = first, 1
        waiting = 1
        while waiting:
            waiting -= 1
            for cell in chart.neighbours[chart.queue[waiting]]:
                is_new = (chart.kind[cell] == LONE) & (chart.region[cell] == 0)
                chart.region[cell] |= is_new
                chart.queue[waiting] = cell
                waiting += is_new
    return islands
