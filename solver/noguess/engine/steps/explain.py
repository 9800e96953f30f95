"""A board, played from its start or its givens by the easiest step each time."""

import numpy as np
from numpy.typing import NDArray

from noguess.engine.board import Board, read_givens
from noguess.engine.marks import entry_point, inlined
from noguess.engine.players import new_table_player
from noguess.engine.rating.effort import ONE_TWO_TWO_ONE
from noguess.engine.steps.finder import ANY_SIZE, find_step, new_finder, step_found
from noguess.engine.steps.proofs import EVERY_CELL, new_prover, proved_by
from noguess.engine.steps.record import Record, new_record, take_step
from noguess.engine.table.play import cover
from noguess.engine.table.rules import one_clue
from noguess.engine.table.state import MINE, SAFE, SAFE_LEFT, give, undecided_count
from noguess.engine.workspace import empty


@entry_point
def explain_board(board: Board, address: int) -> bool:
    """Fill in the caller's steps, and say whether they finish the board."""
    shape, engine, givens = board.shape, board.shape.engine, read_givens(board)
    player = new_table_player(
        shape, board.layout, engine.table_budget, board.tells_total, board.paper
    )
    table, is_zero = player.table, empty(engine, len(shape.bits), np.bool_)
    cover(player)
    for cell in range(len(is_zero)):
        is_zero[cell] = table.kind[cell] == SAFE and not (board.paper or table.hidden[cell, MINE])
    prover = new_prover(shape, player, empty(engine, 0, np.int8))
    record, before = (
        new_record(new_finder(prover), address, ONE_TWO_TWO_ONE),
        undecided_count(table),
    )
    for cell in givens:
        give(table, cell)
    while True:
        _open_zeros(record, is_zero, before)
        before = undecided_count(table)
        # A game is won when every safe cell is open. On paper the mines must be proved too.
        if not (before if board.paper else table.counters[SAFE_LEFT]):
            return True
        if not find_step(record.finder, ANY_SIZE):
            return False
        clues, uses_total = step_found(record.finder)
        take_step(record, clues, uses_total, proved_by(prover, clues, uses_total, EVERY_CELL))
        engine.done += 1


@inlined
def _open_zeros(record: Record, is_zero: NDArray[np.bool_], before: int) -> None:
    """Open all around the zeros that were decided since so many cells were undecided."""
    table = record.finder.prover.player.table
    while before > undecided_count(table):
        before -= 1
        record.known_after[table.decided[before]] = record.given.step_count
        if is_zero[table.decided[before]]:
            one_clue(table, table.decided[before])
