"""Openings, islands and 3BV, which do not depend on the start.

A *unit* is what takes one click to open without chording: an opening, or a lone number that borders
none. 3BV counts the units.
"""

from typing import Final, NamedTuple

import numpy as np
from numpy.typing import NDArray

from noguess.engine.arrays import Matrix, has_bit
from noguess.engine.cells import Words
from noguess.engine.marks import entry_point, inlined

# What a cell is.
IN_OPENING: Final = 0
LONE: Final = 1
MINE: Final = 2  # Holes and the spare cell too, though they add to no number.


class CellFacts(NamedTuple):
    """Arrays by cell number, with a spare cell at the end.

    Cell numbers are unsigned, which spares Numba asking whether each index counts from the end.
    """

    neighbours: Matrix[np.uint32]
    bits: NDArray[np.uint32]  # Where each cell is in a packed layout.
    kind: NDArray[np.uint8]
    numbers: NDArray[np.uint8]
    region: NDArray[np.int32]  # The last opening or island, counting from 1, that took it in.
    queue: NDArray[np.uint32]
    units: NDArray[np.int32]  # For a number, how many openings it borders.
    holes: NDArray[np.int32]


@entry_point
def find_units(facts: CellFacts, layout: Words) -> tuple[int, int]:
    """Fill in the facts about a packed layout. Returns its 3BV and the number of its openings."""
    cells = len(facts.bits)
    for cell in range(cells + 1):
        facts.numbers[cell] = facts.region[cell] = facts.units[cell] = 0
        facts.kind[cell] = LONE
    mines = 0
    for cell, bit in enumerate(facts.bits):
        facts.queue[mines] = cell
        mines += has_bit(layout, bit)
    for cell in facts.queue[:mines]:
        facts.kind[cell] = MINE
        facts.numbers[cell] += 1  # So that no mine looks like a zero.
        for other in facts.neighbours[cell]:
            facts.numbers[other] += 1
    for hole in facts.holes:
        facts.kind[hole], facts.numbers[hole] = MINE, 1
    facts.numbers[cells] = 1

    openings = 0
    for cell in range(cells):
        if facts.numbers[cell] + facts.region[cell] == 0:
            openings += 1
            _mark_opening(facts, cell, openings)
    facts.kind[cells] = MINE
    lone = 0
    for cell in range(cells):
        lone += facts.kind[cell] == LONE
    return openings + lone, openings


@inlined
def _mark_opening(facts: CellFacts, zero: int, region: int) -> None:
    facts.queue[0], facts.region[zero], facts.kind[zero] = zero, region, IN_OPENING
    waiting = 1
    while waiting:
        waiting -= 1
        zero = facts.queue[waiting]
        for cell in facts.neighbours[zero]:  # With no branch for the processor to guess.
            is_new = facts.region[cell] != region
            facts.region[cell], facts.kind[cell] = region, IN_OPENING
            facts.units[cell] += is_new
            facts.queue[waiting] = cell
            waiting += is_new & (facts.numbers[cell] == 0)


@entry_point
def count_islands(facts: CellFacts) -> int:
    """The connected groups of lone numbers of the layout that `find_units` has just been given."""
    islands = 0
    for first in range(len(facts.bits)):
        if (facts.kind[first] != LONE) | (facts.region[first] != 0):
            continue
        islands += 1
        facts.queue[0], facts.region[first] = first, 1
        waiting = 1
        while waiting:
            waiting -= 1
            for cell in facts.neighbours[facts.queue[waiting]]:
                is_new = (facts.kind[cell] == LONE) & (facts.region[cell] == 0)
                facts.region[cell] |= is_new
                facts.queue[waiting] = cell
                waiting += is_new
    return islands
