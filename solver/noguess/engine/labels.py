"""Keeps up with all that can be proved in a position, as its cells are opened one lot at a time.

The table plays on paper, where a cell that is proved safe shows nothing. So play ends with just
what the open cells prove, and it goes on from there when more are opened.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from noguess.engine.arrays import Matrix
from noguess.engine.board import read_board
from noguess.engine.interface import Engine
from noguess.engine.marks import entry_point, inlined
from noguess.engine.memory import address_of, record_at
from noguess.engine.native.blocks import Address
from noguess.engine.players import new_table_player
from noguess.engine.referee import play_to_the_end
from noguess.engine.shape import Shape
from noguess.engine.table.play import TablePlayer, cover
from noguess.engine.table.state import (
    CLUE,
    EPOCH,
    MINE,
    MINES_LEFT,
    ONE_CLUE,
    PROVED_MINE,
    SAFE_LEFT,
    STEPS,
    SWEPT,
    decide,
    enqueue,
    is_live,
    is_undecided,
)
from noguess.engine.workspace import new, spend

# The rows of `View.facts`.
NUMBER, IS_COVERED, COVERED_AROUND, PLAIN_AROUND = range(4)
# What is found for each lot: whether steps of one constraint lead to a safe cell, and how many safe
# cells and mines are undecided.
IS_EASY, SAFE_UNDECIDED, MINES_UNDECIDED, RESULTS = range(4)


class View(NamedTuple):
    """A position as one who comes to it fresh sees it.

    A mine is *plain* if some clue has as many covered neighbours as its number.
    """

    shape: Shape
    player: TablePlayer
    facts: Matrix[np.int8]  # (4, cells + 1). A NUMBER below 0 is never shown.
    plain_from: NDArray[np.int32]  # How many lots it took to make each mine plain, or 0.


@entry_point
def cover_all(
    engine: Engine, board: Address, facts: Matrix[np.int8], plain_from: NDArray[np.int32]
) -> tuple[int, int]:
    """Returns the addresses of a view in which nothing is open, and of its table's `decided`."""
    read = read_board(engine, board)
    player = new_table_player(read.shape, read.layout, engine.table_budget, read.tells_total, True)
    cover(player)
    return address_of(new(engine, View(read.shape, player, facts, plain_from))), address_of(
        player.table.decided
    )


@entry_point
def open_lots(
    engine: Engine,
    address: Address,
    cells: NDArray[np.int32],
    ends: NDArray[np.int64],
    earlier: int,
    results: Matrix[np.int64],
) -> None:
    """Open `cells[ends[n] : ends[n + 1]]` for each n, after so many `earlier` lots, and play on."""
    view: View = record_at(address, View)
    table = view.player.table
    for lot in range(len(results)):
        _open(view, cells[ends[lot] : ends[lot + 1]], earlier + lot + 1)
        play_to_the_end(view.shape, view.player)
        results[lot, IS_EASY] = _is_easy(view)
        results[lot, SAFE_UNDECIDED] = table.counters[SAFE_LEFT]
        results[lot, MINES_UNDECIDED] = table.counters[MINES_LEFT]
        engine.done += 1
        spend(engine, table.counters[STEPS] + len(table.kind) // 8)


@inlined
def _open(view: View, cells: NDArray[np.int32], lots: int) -> None:
    table, facts = view.player.table, view.facts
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
        _mark_plain_mines(view, cell, lots)
        for clue in table.neighbours[cell]:
            _mark_plain_mines(view, clue, lots)


@inlined
def _mark_plain_mines(view: View, clue: int, lots: int) -> None:
    table, facts = view.player.table, view.facts
    if table.kind[clue] == CLUE and facts[NUMBER, clue] == facts[COVERED_AROUND, clue]:
        for cell in table.neighbours[clue]:
            if facts[IS_COVERED, cell] and not view.plain_from[cell]:
                view.plain_from[cell] = lots
                for other in table.neighbours[cell]:
                    facts[PLAIN_AROUND, other] += 1


@inlined
def _is_easy(view: View) -> bool:
    """Whether the plain mines are all that some clue has, or all that the total has."""
    table, facts = view.player.table, view.facts
    is_easy, is_all_plain = False, view.player.search.uses_total
    for cell in range(len(table.kind) - 1):
        kind, number = table.kind[cell], facts[NUMBER, cell]
        has_its_mines = (kind == CLUE) & (number == facts[PLAIN_AROUND, cell])
        is_easy |= has_its_mines & (number < facts[COVERED_AROUND, cell])
        is_all_plain &= ((kind != MINE) & (kind != PROVED_MINE)) | (view.plain_from[cell] > 0)
    return is_easy | is_all_plain
