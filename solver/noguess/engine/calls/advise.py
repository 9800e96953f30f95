"""The calls about a position."""

import numpy as np
from numpy.typing import NDArray

from noguess.engine.arrays import NO_CELL
from noguess.engine.clash import refuse_clash
from noguess.engine.counting.settling import CLASHES, count_or_give_up
from noguess.engine.generating.puzzles import shuffle_cells
from noguess.engine.interface import FLAG, IS_MINE, IS_SAFE, NO, OK, POSITION, UNSET, Engine
from noguess.engine.marks import entry_point, exported, inlined, kernel
from noguess.engine.memory import array_at
from noguess.engine.native.blocks import Address
from noguess.engine.position import (
    Position,
    fit_layout,
    is_covered,
    is_interior,
    read_covered_cell,
    read_position,
    set_up_play,
    show_all,
    show_supposing,
    write_layout,
)
from noguess.engine.steps.hint import NO_PROOF, find_hint
from noguess.engine.steps.proofs import EVERY_CELL, Prover, proved_by_all
from noguess.engine.table.state import PROVED_MINE, SAFE
from noguess.engine.workspace import callers_array, empty, optional_array, refuse, zeros


@kernel
def _analyse(position: Position) -> Prover:
    if not fit_layout(position, show_all(position)):
        refuse_clash(position)
    return set_up_play(position)


@exported
def hint(engine: Engine, address: Address, steps: Address) -> int:
    prover, given = _analyse(read_position(engine, address)), array_at(address, 1, POSITION)[0]
    return OK if find_hint(prover, steps, given.flags, given.paper != 0, NO_CELL) else NO


@exported
def hint_cell(
    engine: Engine, address: Address, row: int, column: int, steps: Address, layouts: Address
) -> int:
    position = read_position(engine, address)
    cell, cells = read_covered_cell(position, row, column), len(position.faces)
    if position.trusts_flags and position.faces[cell] == FLAG:
        refuse(engine, "The flag at {},{} is trusted, so there is nothing to prove.", row, column)
    prover = _analyse(position)
    other_kind = IS_MINE if position.layout[cell] == IS_SAFE else IS_SAFE
    is_proved = not fit_layout(position, show_supposing(position, cell, other_kind))
    numbers = optional_array(layouts, 2 * cells * (not is_proved), np.int8)
    for place in range(len(numbers) // cells):
        fit_layout(position, show_supposing(position, cell, IS_MINE if place else IS_SAFE))
        _scatter_interior(position)
        write_layout(position, NO_CELL if place else cell, numbers[place * cells :])
    flags = array_at(address, 1, POSITION)[0].flags
    return OK if find_hint(prover, steps, flags, False, cell if is_proved else NO_PROOF) else NO


@inlined
def _scatter_interior(position: Position) -> None:
    """`fit_layout` fills it row by row. A fixed shuffle looks real, and keeps two layouts alike."""
    shape, layout, engine = position.shape, position.layout, position.shape.engine
    top, mines = engine.top, 0
    order = empty(engine, len(layout), np.int32)
    count = shuffle_cells(shape, zeros(engine, len(shape.cells), np.uint64), np.uint64(0), order)
    for is_placing in (False, True):
        for cell in order[:count]:
            if layout[cell] and is_interior(shape, position.shown, cell):
                if is_placing:
                    layout[cell], mines = IS_MINE if mines > 0 else IS_SAFE, mines - 1
                else:
                    mines += layout[cell] == IS_MINE
    engine.top = top


@exported
def deduce(engine: Engine, address: Address, proved: Address, layout: Address) -> int:
    position = read_position(engine, address)
    prover, cells = _analyse(position), len(position.faces)
    table, has_safe_cell = prover.player.table, not proved
    is_proved = optional_array(proved, cells, np.int8)
    fitting = optional_array(layout, cells, np.int8)
    for cell in range(len(fitting)):
        fitting[cell] = (
            IS_SAFE if table.kind[cell] == SAFE else IS_MINE * is_covered(position, cell)
        )
    for cell in range(len(is_proved)):
        is_proved[cell] = IS_MINE * (table.kind[cell] == PROVED_MINE)
    if proved:
        for cell in proved_by_all(prover, position.mines != UNSET, EVERY_CELL):
            is_proved[cell] = IS_SAFE if table.kind[cell] == SAFE else IS_MINE
            has_safe_cell |= table.kind[cell] == SAFE
    return OK if has_safe_cell else NO


@exported
def probabilities(engine: Engine, address: Address, chances: Address) -> int:
    position = read_position(engine, address)
    count_chances(
        position, callers_array(engine, chances, len(position.faces), np.float64, "The chances")
    )
    return OK


@entry_point
def count_chances(position: Position, chances: NDArray[np.float64]) -> None:
    shape, engine, mines = position.shape, position.shape.engine, show_all(position)
    if position.mines == UNSET:
        refuse(engine, "Chances depend on the mine total, which the position does not state.")
    if mines == CLASHES or not count_or_give_up(
        engine, shape.neighbours, position.shown, mines, chances, position.layout[:0]
    ):
        refuse_clash(position)
    for cell in range(len(chances) * position.trusts_flags):
        chances[cell] = 1 if position.faces[cell] == FLAG else chances[cell]
