"""For surveys: whether the two lowest rungs of the ladder finish a layout.

Unlike a rating's depth, these rungs never use the mine total.
"""

from typing import Final

import numpy as np
from numpy.typing import NDArray

from noguess.kernels.arrays import Givens, copy
from noguess.kernels.cells import Words
from noguess.kernels.compiler.jit import by_class, entry_point, inlined
from noguess.kernels.rating.batches import Rater
from noguess.kernels.rating.table.pairs import prove_with_partners
from noguess.kernels.rating.table.play import TableRater
from noguess.kernels.rating.table.state import PROVED
from noguess.kernels.rating.vector.pairs import by_all_pairs
from noguess.kernels.rating.vector.play import VectorRater, apply_one_clue
from noguess.kernels.table import rules as table_rules
from noguess.kernels.table import state
from noguess.kernels.table.play import lay_mines
from noguess.kernels.table.state import ONE_CLUE, SAFE_LEFT, TWO_CLUES, dequeue, enqueue
from noguess.kernels.vector import rules as vector_rules
from noguess.kernels.vector.play import begin

HIGHER: Final = 3  # Neither of the two rungs finishes it.


@entry_point
def find_rungs(
    rater: Rater, layouts: Words, starts: NDArray[np.int32], rungs: NDArray[np.uint8]
) -> None:
    """Fill in the lowest rung that finishes each layout: 1, 2 or HIGHER."""
    for at in range(len(layouts)):
        copy(layouts[at], rater.player.layout, layouts.shape[1])
        rungs[at] = _lowest_rung(rater, starts[at : at + 1])


@by_class
def _lowest_rung(rater: Rater, givens: Givens) -> int:
    raise NotImplementedError


@_lowest_rung.register(VectorRater)
@inlined
def _by_vectors(rater: VectorRater, givens: Givens) -> int:
    safe, mines, undecided = begin(rater.player, givens)
    undecided = apply_one_clue(safe, mines, undecided)
    if not undecided & safe:
        return 1

    while True:
        undecided = vector_rules.apply_rules(safe, mines, undecided)
        if not undecided & safe:
            return 2
        # Those rules try only the pairs that are side by side.
        decided = by_all_pairs(safe & ~undecided, undecided & safe, undecided & mines)
        if not decided & undecided:
            return HIGHER
        undecided &= ~decided


@_lowest_rung.register(TableRater)
@inlined
def _by_table(rater: TableRater, givens: Givens) -> int:
    table, counters = rater.player.table, rater.player.table.counters
    lay_mines(rater.player)
    state.begin(table, givens)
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
