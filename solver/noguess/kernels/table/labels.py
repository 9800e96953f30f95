"""Keeps up with all that can be proved in a position, as its cells are opened one lot at a time.

The table plays on paper, where a cell that is proved safe shows nothing. So play ends with just
what the open cells prove, and it goes on from there when more are opened.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from noguess.kernels.compiler.jit import entry_point, inlined
from noguess.kernels.status import PAUSED
from noguess.kernels.table.play import TablePlayer, play
from noguess.kernels.table.state import (
    CLUE,
    EPOCH,
    ONE_CLUE,
    STEPS,
    SWEPT,
    decide,
    enqueue,
    is_live,
    is_undecided,
)

# The rows of `View.facts`.
NUMBER, IS_COVERED, COVERED_AROUND, IS_PLAIN, PLAIN_AROUND = range(5)


class View(NamedTuple):
    """A position as one who comes to it fresh sees it.

    A mine is *plain* if some clue has as many covered neighbours as its number.
    """

    player: TablePlayer
    facts: NDArray[np.int8]  # (5, cells + 1). A NUMBER below 0 is never shown.


@entry_point
def open_cells(view: View, cells: NDArray[np.int32], proves: bool) -> tuple[int, bool]:
    """Open covered safe cells and, if it `proves`, play on. The status is PAUSED if it does not.

    Also says whether the plain mines leave some clue with a neighbour that must be safe.
    """
    player, facts = view.player, view.facts
    table = player.table
    for cell in cells:
        if is_undecided(table, cell):
            decide(table, cell)
        facts[IS_COVERED, cell] = False
        for other in table.neighbours[cell]:
            facts[COVERED_AROUND, other] -= 1
        if facts[NUMBER, cell] >= 0:
            table.kind[cell] = CLUE
        if is_live(table, cell):
            enqueue(table, ONE_CLUE, cell, True)
            table.counters[EPOCH] += 1
            table.counters[SWEPT] = 0
    for cell in cells:
        _mark_plain_mines(view, cell)
        for clue in table.neighbours[cell]:
            _mark_plain_mines(view, clue)

    is_easy = False
    for cell in range(len(table.kind) - 1):
        number = facts[NUMBER, cell]
        has_its_mines = (table.kind[cell] == CLUE) & (number == facts[PLAIN_AROUND, cell])
        is_easy |= has_its_mines & (number < facts[COVERED_AROUND, cell])
    table.counters[STEPS] = 0
    return play(table, player.search, player.budget) if proves else PAUSED, is_easy


@inlined
def _mark_plain_mines(view: View, clue: int) -> None:
    table, facts = view.player.table, view.facts
    if table.kind[clue] == CLUE and facts[NUMBER, clue] == facts[COVERED_AROUND, clue]:
        for cell in table.neighbours[clue]:
            if facts[IS_COVERED, cell] and not facts[IS_PLAIN, cell]:
                facts[IS_PLAIN, cell] = True
                for other in table.neighbours[cell]:
                    facts[PLAIN_AROUND, other] += 1
