"""The calls that draw layouts to fit a position."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from noguess.engine.arrays import NO_CELL
from noguess.engine.clash import refuse_clash
from noguess.engine.counting.layout import draw_layout
from noguess.engine.counting.settling import CLASHES, count_to_draw, settle
from noguess.engine.interface import (
    ALL_PROVED,
    CLICK,
    COVERED,
    CRUEL,
    DRAW,
    IS_MINE,
    IS_SAFE,
    MAX_INDEX,
    MAX_SEED,
    NO,
    OK,
    PLAIN,
    UNSET,
    Engine,
)
from noguess.engine.marks import exported, inlined, kernel
from noguess.engine.memory import address_of
from noguess.engine.native.blocks import Address
from noguess.engine.position import (
    Position,
    read_covered_cell,
    read_position,
    show_all,
    show_supposing,
    write_layout,
)
from noguess.engine.splitmix import random_word
from noguess.engine.workspace import callers_array, callers_struct, new, refuse, spend


@exported
def sample(engine: Engine, address: Address, which: Address, numbers: Address) -> int:
    position = read_position(engine, address)
    draw, cells = callers_struct(engine, which, DRAW, "The draw"), len(position.faces)
    _check_numbering(engine, draw.seed, draw.index)
    if not 0 <= draw.count <= MAX_INDEX + 1 - draw.index:
        refuse(engine, "There are not {} layouts from the index {} on.", draw.count, draw.index)
    layouts = callers_array(engine, numbers, draw.count * cells, np.int8, "The numbers")
    _draw(position, show_all(position), NO_CELL, draw.seed, draw.index, layouts)
    return OK


@exported
def redraw(engine: Engine, address: Address, what: Address, numbers: Address) -> int:
    given, click = read_position(engine, address), callers_struct(engine, what, CLICK, "The click")
    shape, faces, mines = given.shape, given.faces, given.mines
    shown, proved = given.shown, given.layout
    position = new(engine, Position(shape, faces, mines, False, shown, proved))  # Without flags.
    dealt = callers_array(engine, numbers, len(faces), np.int8, "The numbers")
    cell = _check_click(position, click, dealt)
    show_all(position)
    for total in (UNSET, mines):  # Most clicks are settled without the total, which is quicker.
        settle(shape, ALL_PROVED, shown, total, proved)
        if proved[cell]:
            return OK
    is_forced, covered = True, 0
    for other in range(len(faces)):
        is_forced &= proved[other] != IS_SAFE
        covered += shown[other] == COVERED
    if click.luck == CRUEL or (is_forced and click.luck != PLAIN):
        # No two draws of a game share both the count of covered cells and the cell.
        key = random_word(random_word(np.uint64(click.seed), -1), click.index)
        left = show_supposing(position, cell, IS_SAFE if is_forced else IS_MINE)
        safe_cell = cell if is_forced else NO_CELL
        _draw(position, left, safe_cell, int(np.int64(key)), covered * len(faces) + cell, dealt)
    return NO if is_forced else OK


@kernel
def _check_numbering(engine: Engine, seed: int, index: int) -> None:
    if not (0 <= seed <= MAX_SEED and 0 <= index <= MAX_INDEX):
        words = "The seed and the index must be from 0 to {}, not {} and {}."
        refuse(engine, words, MAX_SEED, seed, index)


@inlined
def _check_click(position: Position, click: Any, dealt: NDArray[np.int8]) -> int:
    """Returns its cell. Since the mines that were dealt fit, the position has no clash."""
    engine, numbers, mines, fits = position.shape.engine, position.shown, 0, True
    _check_numbering(engine, click.seed, click.index)
    if not PLAIN <= click.luck <= CRUEL:
        refuse(engine, "There is no luck {}.", click.luck)
    if position.mines == UNSET:
        refuse(engine, "Luck keeps to the mine total, which the position does not state.")
    for cell in range(len(dealt)):
        position.layout[cell] = IS_MINE if dealt[cell] == COVERED else IS_SAFE
    write_layout(position, NO_CELL, numbers)
    for cell, seen in enumerate(position.faces):
        mines += dealt[cell] == COVERED
        fits &= (numbers[cell] == COVERED) == (dealt[cell] == COVERED)
        fits &= seen < 0 or seen == numbers[cell]
    if not fits or mines != position.mines:
        refuse(engine, "The mines that were dealt do not fit the position's numbers and total.")
    return read_covered_cell(position, click.row, click.column)


@kernel
def _draw(
    position: Position, mines: int, safe_cell: int, seed: int, index: int, numbers: NDArray[np.int8]
) -> None:
    """Fill `numbers` with layouts that fit `position.shown`, one after another."""
    engine, cells = position.shape.engine, len(position.faces)
    if mines == CLASHES:
        refuse_clash(position)
    space = count_to_draw(engine, position.shape.neighbours, position.shown, mines)
    if not address_of(space):
        refuse_clash(position)
    for made in range(len(numbers) // cells):
        key = random_word(random_word(np.uint64(np.int64(seed)), 0), index + made) | np.uint64(1)
        draw_layout(space, mines, key, position.layout)
        write_layout(position, safe_cell, numbers[made * cells :])
        engine.done += 1
        spend(engine, cells)
