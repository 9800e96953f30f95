"""For surveys: random layouts, and whether the two lowest rungs of the ladder finish them.

Unlike a rating's depth, these rungs never use the mine total.
"""

from typing import Any, Final

import numpy as np
from numba.extending import overload
from numpy.typing import NDArray

from noguess.kernels.arrays import copy
from noguess.kernels.cells import Words, load, nothing, single
from noguess.kernels.jit import INLINED, entry_point, inlined
from noguess.kernels.rating.batches import Rater
from noguess.kernels.rating.table.pairs import prove_with_partners
from noguess.kernels.rating.table.play import TableRater
from noguess.kernels.rating.table.state import PROVED
from noguess.kernels.rating.vector.pairs import by_pairs
from noguess.kernels.rating.vector.play import VectorRater
from noguess.kernels.stream import Deck, choose_start, draw, make_room
from noguess.kernels.table import rules as table_rules
from noguess.kernels.table import state
from noguess.kernels.table.play import lay_mines
from noguess.kernels.table.state import ONE_CLUE, SAFE_LEFT, TWO_CLUES, dequeue, enqueue
from noguess.kernels.vector import rules as vector_rules

HIGHER: Final = 3  # Neither of the two rungs finishes it.


@entry_point
def draw_samples(
    deck: Deck, first_index: int, layouts: Words, starts: NDArray[np.int32], scratch: Words
) -> None:
    """Fill `layouts` and `starts` with each index's first candidate."""
    start, density = -1, 0
    for made in range(len(layouts)):
        starts[made] = choose_start(deck, first_index + made)
        if starts[made] != start:
            start = starts[made]
            density = make_room(deck, start)
        draw(deck, density, first_index + made, 0, scratch)
        copy(scratch, layouts[made], layouts.shape[1])


@entry_point
def find_rungs(
    rater: Rater, layouts: Words, starts: NDArray[np.int32], rungs: NDArray[np.uint8]
) -> None:
    """Fill in the lowest rung that finishes each layout: 1, 2 or HIGHER."""
    for at in range(len(layouts)):
        copy(layouts[at], rater.player.layout, layouts.shape[1])
        rungs[at] = _lowest_rung(rater, starts[at])


def _lowest_rung(rater: Rater, start: int) -> int:
    raise TypeError("Only a kernel can call this.")


@overload(_lowest_rung, jit_options=INLINED, strict=False)
def _choose_kernel(rater: Any, start: Any) -> Any:
    chosen = _by_vectors if rater.instance_class is VectorRater else _by_table
    return lambda rater, start: chosen(rater, start)


@inlined
def _by_vectors(rater: VectorRater, start: int) -> int:
    player = rater.player
    mines = load(player.board, player.layout, 0)
    safe, undecided = player.board & ~mines, player.board & ~single(mines, player.bits[start])
    decided = undecided
    while decided:
        clues = safe & ~undecided
        decided = undecided & vector_rules.one_clue(clues, undecided & safe, undecided & mines)
        undecided ^= decided
    if not undecided & safe:
        return 1

    while True:
        undecided = vector_rules.apply_rules(safe, mines, undecided)
        if not undecided & safe:
            return 2
        clues, decided = safe & ~undecided, nothing(mines)
        for rows in range(3):  # Those rules try only the pairs that are side by side.
            for columns in range(-2 if rows else 1, 3):
                decided |= by_pairs(clues, undecided & safe, undecided & mines, rows, columns)
        if not decided & undecided:
            return HIGHER
        undecided &= ~decided


@inlined
def _by_table(rater: TableRater, start: int) -> int:
    table, counters = rater.player.table, rater.player.table.counters
    lay_mines(rater.player)
    state.begin(table, start)
    rung = 1
    while counters[SAFE_LEFT]:
        if counters[ONE_CLUE]:
            clue = dequeue(table, ONE_CLUE)
            enqueue(table, TWO_CLUES, clue, not table_rules.one_clue(table, clue))
        elif counters[TWO_CLUES]:
            rung = 2
            clue = dequeue(table, TWO_CLUES)
            if state.is_live(table, clue):
                prove_with_partners(table, rater.round, clue)
                while counters[PROVED]:
                    state.decide(table, dequeue(table, PROVED))
        else:
            return HIGHER
    return rung
