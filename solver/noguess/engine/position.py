"""A caller's position, checked, and a layout that fits it."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from noguess.engine.arrays import fill
from noguess.engine.board import new_layout
from noguess.engine.counting.settling import CLASHES, settle, take_out_decided
from noguess.engine.interface import (
    ANY_LAYOUT,
    BLANK,
    CHECK_FLAGS,
    COVERED,
    FLAG,
    IS_MINE,
    IS_SAFE,
    POSITION,
    TRUST_FLAGS,
    UNPROVED,
    UNSET,
    Engine,
)
from noguess.engine.marks import entry_point, inlined
from noguess.engine.players import new_table_player
from noguess.engine.shape import Shape, cell_count, is_hole, read_shape
from noguess.engine.steps.proofs import Prover, new_prover
from noguess.engine.table import state
from noguess.engine.table.play import lay_mines
from noguess.engine.table.state import CLUE, MINE, ONE_CLUE, PROVED_MINE, begin, enqueue, is_live
from noguess.engine.workspace import (
    begin_afresh,
    callers_array,
    callers_struct,
    empty,
    new,
    refuse,
)


class Position(NamedTuple):
    shape: Shape
    faces: NDArray[np.int8]  # The caller's view.
    mines: int  # Or UNSET.
    trusts_flags: bool
    shown: NDArray[np.int8]  # Scratch for a view, as `counting.settling` takes it,
    layout: NDArray[np.int8]  # and for its answer.


@entry_point
def read_position(engine: Engine, address: int) -> Position:
    """Begin a call about a position."""
    begin_afresh(engine)
    given = callers_struct(engine, address, POSITION, "The position")
    shape = read_shape(engine, address)
    view = callers_array(engine, given["view"], len(shape.bits), np.int8, "The view")
    if not UNSET <= given.mines <= cell_count(shape):
        refuse(
            engine,
            "The mine total must be a whole number from 0 to {}, not {}.",
            cell_count(shape),
            given.mines,
        )
    if not CHECK_FLAGS <= given.flags <= TRUST_FLAGS:
        refuse(engine, "There is no way {} to take the flags.", given.flags)
    for cell in range(len(view)):
        if view[cell] < FLAG or (view[cell] != BLANK and is_hole(shape, cell)):
            refuse(
                engine,
                "Cell {},{} is {}, which is no number or code that it can show.",
                cell // shape.width,
                cell % shape.width,
                view[cell],
            )
    shown, layout = empty(engine, len(view), np.int8), empty(engine, len(view), np.int8)
    return new(
        engine, Position(shape, view, given.mines, given.flags == TRUST_FLAGS, shown, layout)
    )


@inlined
def is_covered(position: Position, cell: int) -> bool:
    return bool(cell < len(position.faces) and position.faces[cell] in (COVERED, FLAG))


@entry_point
def read_covered_cell(position: Position, row: int, column: int) -> int:
    """The number of a caller's cell."""
    shape = position.shape
    if not (0 <= row < shape.height and 0 <= column < shape.width):
        refuse(shape.engine, "The cell {},{} is off the board.", row, column)
    if not is_covered(position, row * shape.width + column):
        refuse(shape.engine, "The cell {},{} is already open. Pick a covered one.", row, column)
    return row * shape.width + column


@entry_point
def show_all(position: Position) -> int:
    """Fill `shown` with every clue, less any trusted flags. Returns the mines left, or CLASHES."""
    for cell, seen in enumerate(position.faces):
        position.shown[cell] = COVERED if seen == FLAG else seen
        position.layout[cell] = IS_MINE * (seen == FLAG)
    if not position.trusts_flags:
        return position.mines
    return take_out_decided(position.shape, position.layout, position.shown, position.mines)


@entry_point
def show_supposing(position: Position, cell: int, kind: int) -> int:
    """The same, with a cell taken to be IS_SAFE or IS_MINE. The flags must not clash."""
    mines = show_all(position)
    fill(position.layout, UNPROVED)
    position.layout[cell] = kind
    return take_out_decided(position.shape, position.layout, position.shown, mines)


@entry_point
def write_layout(position: Position, safe_cell: int, numbers: NDArray[np.int8]) -> None:
    """Write `layout` as a board's numbers.

    It says nothing of covered cells that were taken out of the view. Those are mines, but for
    `safe_cell`, which may be NO_CELL.
    """
    cells, neighbours = len(position.faces), position.shape.neighbours
    for cell in range(cells):
        is_safe = position.layout[cell] == IS_SAFE or cell == safe_cell
        numbers[cell] = COVERED if is_covered(position, cell) and not is_safe else 0
    for cell in range(cells):
        if numbers[cell] == COVERED:
            for other in neighbours[cell]:
                if other < cells:
                    numbers[other] += numbers[other] != COVERED
    for hole in position.shape.holes:
        numbers[hole] = BLANK


@entry_point
def fit_layout(position: Position, mines: int) -> bool:
    """Fill `layout` with one that fits `shown`, if any does.

    Counting is far quicker without the total, and the interior can mostly make that up.
    """
    shape, shown, layout = position.shape, position.shown, position.layout
    if mines == CLASHES or not settle(shape, ANY_LAYOUT, shown, UNSET, layout):
        return False
    if mines == UNSET:
        return True
    left = mines
    for cell in range(len(layout)):
        left -= layout[cell] == IS_MINE
    for cell in range(len(layout)):
        if left > 0 and layout[cell] == IS_SAFE and is_interior(shape, shown, cell):
            layout[cell], left = IS_MINE, left - 1
    return left == 0 or settle(shape, ANY_LAYOUT, shown, mines, layout)


@inlined
def is_interior(shape: Shape, shown: NDArray[np.int8], cell: int) -> bool:
    found = True
    for other in shape.neighbours[cell]:
        found &= other == len(shown) or shown[other] < 0
    return found


@entry_point
def set_up_play(position: Position) -> Prover:
    """After `fit_layout`: a table that stands at the position. It is on paper, so nothing opens."""
    shape, engine = position.shape, position.shape.engine
    player = new_table_player(
        shape, new_layout(shape), engine.table_budget, position.mines != UNSET, True
    )
    table = player.table
    lay_mines(player)
    for cell, seen in enumerate(position.faces):
        if not is_covered(position, cell):
            table.kind[cell] = CLUE if seen >= 0 else state.BLANK
        elif seen == FLAG and position.trusts_flags:
            table.kind[cell] = PROVED_MINE
        elif position.layout[cell] == IS_MINE:
            table.kind[cell] = MINE
    begin(table, shape.holes[:0])
    for cell in range(len(position.faces)):
        enqueue(table, ONE_CLUE, cell, is_live(table, cell))
    return new_prover(shape, player, position.faces)
