"""A caller's board, checked and packed."""

from typing import Annotated, Any, NamedTuple

import numpy as np

from noguess.engine.arrays import Givens, has_bit
from noguess.engine.cells import Words
from noguess.engine.interface import BOARD, COVERED, UNSET, Engine
from noguess.engine.marks import entry_point, inlined
from noguess.engine.shape import Shape, is_hole, read_shape, read_start
from noguess.engine.workspace import (
    begin_afresh,
    callers_array,
    callers_struct,
    empty,
    new,
    optional_array,
    refuse,
    zeros,
)


class Board(NamedTuple):
    shape: Shape
    given: Annotated[Any, BOARD, 0]  # The caller's own.
    layout: Words  # Every player of this board shares it.
    paper: bool
    tells_total: bool


@entry_point
def new_layout(shape: Shape) -> Words:
    """Room for a packed layout: enough for any frame, a spare word for tiles, and `stream.draw`."""
    words = 64
    while words <= len(shape.cells):
        words *= 2
    return zeros(shape.engine, words, np.uint64)


@entry_point
def read_rules(engine: Engine, address: int) -> Board:
    """Begin a call about boards of one shape and rules. The layout is still to be filled in."""
    begin_afresh(engine)
    given = callers_struct(engine, address, BOARD, "The board")
    shape = read_shape(engine, address)
    return new(
        engine, Board(shape, given, new_layout(shape), given.paper != 0, given.tells_total != 0)
    )


@entry_point
def read_board(engine: Engine, address: int) -> Board:
    board = read_rules(engine, address)
    shape = board.shape
    numbers = callers_array(engine, board.given.numbers, len(shape.bits), np.int8, "The numbers")
    for cell, bit in enumerate(shape.bits):
        board.layout[bit >> 6] |= np.uint64(numbers[cell] == COVERED) << np.uint64(bit & 63)
    for hole in shape.holes:
        if numbers[hole] == COVERED:
            refuse(
                engine,
                "There is a mine at {},{}, which is a hole in the outline.",
                hole // shape.width,
                hole % shape.width,
            )
    return board


@inlined
def has_beginning(board: Board) -> bool:
    return bool(
        board.given.givens or board.given.start_row != UNSET or board.given.start_column != UNSET
    )


@entry_point
def read_givens(board: Board) -> Givens:
    """The cell numbers of its start or its givens."""
    shape, given, engine = board.shape, board.given, board.shape.engine
    marks = optional_array(given.givens, len(shape.bits), np.uint8)
    givens, count = empty(engine, max(len(marks), 1), np.int32), 0
    if not has_beginning(board):
        refuse(engine, "The board has no start and no givens.")
    if not len(marks):
        givens[0], count = read_start(shape, given.start_row, given.start_column), 1
    elif given.start_row != UNSET or given.start_column != UNSET:
        refuse(engine, "A board has a start or given cells, and cannot have both.")
    for cell in range(len(marks)):
        givens[count] = cell
        count += marks[cell] != 0
    for cell in givens[:count]:
        if is_hole(shape, cell) or has_bit(board.layout, int(shape.bits[cell])):
            refuse(
                engine,
                "Play cannot begin at {},{}, which is a mine or a hole. Pick a safe cell.",
                cell // shape.width,
                cell % shape.width,
            )
    return givens[:count]
