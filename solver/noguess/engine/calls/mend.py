"""The calls that make a board no-guess, which only Python has. They trust their arrays."""

import numpy as np

from noguess.engine.arrays import NO_CELL, copy
from noguess.engine.board import new_layout, read_board, read_givens
from noguess.engine.generating.moving import (
    count_undecided,
    new_mover,
    search_for_moves,
    take_back_moves,
)
from noguess.engine.generating.puzzles import prune, shuffle_cells
from noguess.engine.interface import NO, OK, Engine
from noguess.engine.marks import exported
from noguess.engine.memory import address_of, array_at, record_at
from noguess.engine.native.blocks import Address
from noguess.engine.player import Player
from noguess.engine.splitmix import random_word
from noguess.engine.workspace import empty


@exported
def add_givens(engine: Engine, address: Address, seed: Address, is_added: Address) -> int:
    """Mark, by cell, the givens to add. NO if even every safe cell is not enough."""
    board = read_board(engine, address)
    shape, own = board.shape, read_givens(board)
    mover, cells = new_mover(board, own), len(shape.bits)
    if not count_undecided(mover):
        return OK
    # In a game, a cell that play already opens would add nothing. On paper it would add its number.
    useful, unwanted = mover.movable if board.paper else mover.undecided, new_layout(shape)
    for word in range(len(shape.cells)):
        unwanted[word] = board.layout[word] | ~useful[word]
    order, givens = empty(engine, cells, np.int32), empty(engine, cells, np.int32)
    count = shuffle_cells(shape, unwanted, random_word(array_at(seed, 1, np.uint64)[0], 0), order)
    end = count + copy(own, givens[count:], len(own))
    copy(board.layout, mover.referee.layout, len(board.layout))
    if not prune(engine, record_at(address_of(mover.referee), Player), order[:count], givens[:end]):
        return NO
    for cell in givens[:count]:
        if cell != NO_CELL:
            array_at(is_added, cells, np.bool_)[cell] = True
    return OK


@exported
def move_mines(engine: Engine, address: Address, seed: Address, layout: Address) -> int:
    """Search from a packed layout for a no-guess one near the board's own, and put it there."""
    board = read_board(engine, address)
    mover = new_mover(board, read_givens(board))
    packed = array_at(layout, len(board.shape.cells), np.uint64)
    copy(packed, mover.layout, len(packed))
    if not search_for_moves(mover, random_word(array_at(seed, 1, np.uint64)[0], 0)):
        return NO
    take_back_moves(mover, board.layout)
    copy(mover.layout, packed, len(packed))
    return OK
