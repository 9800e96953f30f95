"""Finds the givens of a puzzle, or those that a board lacks.

Begin with every safe cell, and drop each that can be spared.

Fewer givens never prove more. So a given that is needed when its turn comes is still needed at the
end, and one pass leaves none to spare (deletion-based minimisation). For the same reason, givens
that can be dropped together would also be dropped one by one. So after a streak of drops, several
are tried at once, which changes only the speed.
"""

import numpy as np
from numpy.typing import NDArray

from noguess.engine.arrays import NO_CELL, Givens, copy, fill, has_bit
from noguess.engine.cells import Words
from noguess.engine.generating.stream import Sampler, density_for, draw, random_below, random_word
from noguess.engine.interface import Engine
from noguess.engine.marks import entry_point, inlined
from noguess.engine.player import Player, judge
from noguess.engine.shape import Shape, cell_count, is_hole
from noguess.engine.status import NO_GUESS
from noguess.engine.workspace import spend


@entry_point
def deal(
    shape: Shape,
    sampler: Sampler,
    index: int,
    candidate: int,
    layout: Words,
    order: NDArray[np.int32],
) -> None:
    """Draw a candidate into `layout`, and list all its safe cells in a random order."""
    copy(sampler.cells, sampler.room, len(sampler.cells))  # There is no start to keep clear.
    draw(sampler, density_for(sampler.mines, cell_count(shape)), index, candidate, layout)
    key = random_word(random_word(sampler.key[0], index), -2 - candidate)  # `draw` counts upwards.
    shuffle_cells(shape, layout, key, order)


@entry_point
def shuffle_cells(shape: Shape, unwanted: Words, key: np.uint64, order: NDArray[np.int32]) -> int:
    """List all other cells by the inside-out Fisher-Yates shuffle. Returns how many."""
    count = 0
    for cell, bit in enumerate(shape.bits):
        if not (is_hole(shape, cell) or has_bit(unwanted, bit)):
            place = random_below(count + 1, key, count)
            order[count] = order[place]
            order[place] = cell
            count += 1
    return count


@entry_point
def prune(engine: Engine, player: Player, order: NDArray[np.int32], givens: Givens) -> bool:
    """Give the cells of `order`, and put NO_CELL for each without which the player still passes.

    They go at the beginning of `givens`, and any that follow there are kept. Returns False if the
    player fails even with all of them.
    """
    copy(order, givens, len(order))
    if not _passes(engine, player, givens):
        return False
    turn = streak = 0  # The streak is how many have been dropped since a trial last failed.
    while turn < len(order):
        count = min(1 + streak // 4, len(order) - turn)
        fill(givens[turn : turn + count], NO_CELL)
        if _passes(engine, player, givens):
            turn, streak = turn + count, streak + count
        else:  # If several could not be spared together, the first of them is next tried alone.
            copy(order[turn:], givens[turn:], count)
            turn, streak = turn + (count == 1), 0
    return True


@entry_point
def drop_one(engine: Engine, player: Player, givens: Givens) -> bool:
    """Put NO_CELL for the first given without which the player passes. False if there is none."""
    for turn in range(len(givens)):
        cell, givens[turn] = givens[turn], NO_CELL
        if cell != NO_CELL and _passes(engine, player, givens):
            return True
        givens[turn] = cell
    return False


@inlined
def _passes(engine: Engine, player: Player, givens: Givens) -> bool:
    status, steps = judge(player, givens)
    spend(engine, steps + len(givens))
    return status == NO_GUESS
