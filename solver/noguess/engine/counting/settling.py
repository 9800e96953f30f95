"""Exact answers about a *view*, for whatever a search for witnesses leaves unsettled.

A view is an array by cell: COVERED, SILENT, or the mines that a clue still lacks. It is counted in
the workspace that is left. If it is too tangled for that, the question goes to the host's solver,
which in Python is SAT. A host that has none waits while the view is split into cases that do fit.
"""

from typing import Final

import numpy as np
from numpy.typing import NDArray

from noguess.engine.arrays import NO_CELL, Matrix, copy, fill
from noguess.engine.counting.chances import find_chances
from noguess.engine.counting.layout import FIRST_LAYOUT, draw_layout, prepare_to_draw
from noguess.engine.counting.space import (
    BYTES_PER_CELL,
    BYTES_PER_ENTRY,
    COUNTED,
    NO_LAYOUT,
    OUT_OF_ROOM,
    SILENT,
    Space,
    new_space,
)
from noguess.engine.interface import (
    ALL_PROVED,
    ANY_LAYOUT,
    COVERED,
    GAVE_UP,
    IS_MINE,
    IS_SAFE,
    NEVER,
    NO_ROOM,
    NOTHING_FITS,
    STOP,
    UNPROVED,
    UNSET,
    Engine,
)
from noguess.engine.marks import entry_point, inlined, kernel
from noguess.engine.memory import address_of, call_host, record_at
from noguess.engine.messages import say
from noguess.engine.shape import Shape
from noguess.engine.status import STEPS_PER_CALL
from noguess.engine.table.state import (
    CLUE,
    FRONTIER,
    MINE,
    MINES_LEFT,
    Table,
    enqueue,
    is_undecided,
)
from noguess.engine.workspace import empty, fail, give_up, reserve, spend, zeros

CLASHES: Final = -2  # In place of the mines that are left.

_LEAST_ROOM, _FIRST_ROOM = 1 << 8, 1 << 12
_STEPS_BEFORE_SOLVER: Final = 2 * STEPS_PER_CALL


@kernel
def _count(
    engine: Engine,
    neighbours: Matrix[np.int32],
    shown: NDArray[np.int8],
    mines: int,
    chances: NDArray[np.float64],
    most_room: int,
    is_patient: bool,
) -> tuple[int, Space]:
    """`find_chances` in as little room as will do. Its space is left in the workspace."""
    top, most, status, space = engine.top, _LEAST_ROOM, OUT_OF_ROOM, record_at(0, Space)
    left = engine.end - top - BYTES_PER_CELL * len(neighbours) - 16_000
    while 2 * most * BYTES_PER_ENTRY <= left:
        most *= 2
    most, room = min(most, most_room), 0
    while status == OUT_OF_ROOM and room < most:
        room, engine.top = min(max(_FIRST_ROOM, 32 * room), most), top
        space = new_space(engine, neighbours, room, is_patient)
        space.used[0].most_steps = STEPS_PER_CALL if is_patient else _STEPS_BEFORE_SOLVER
        status = find_chances(space, shown, mines, chances)
        spend(engine, len(shown) + space.used[0].steps // 4)
    return status, space


@entry_point
def count_view(
    engine: Engine,
    neighbours: Matrix[np.int32],
    shown: NDArray[np.int8],
    mines: int,
    chances: NDArray[np.float64],
    layout: NDArray[np.int8],
    most_room: int,
    is_patient: bool,
) -> int:
    """Fill `chances` and, unless it is empty, `layout` with the first that fits."""
    top = engine.top
    status, space = _count(engine, neighbours, shown, mines, chances, most_room, is_patient)
    if status == COUNTED and len(layout):
        prepare_to_draw(space)
        draw_layout(space, mines, FIRST_LAYOUT, layout)
    engine.top = top
    return status


@entry_point
def count_or_give_up(
    engine: Engine,
    neighbours: Matrix[np.int32],
    shown: NDArray[np.int8],
    mines: int,
    chances: NDArray[np.float64],
    layout: NDArray[np.int8],
) -> bool:
    """As `count_view`, where nothing else would do. Returns whether any layout fits."""
    return _fits(engine, count_view(engine, neighbours, shown, mines, chances, layout, NEVER, True))


@entry_point
def count_to_draw(
    engine: Engine, neighbours: Matrix[np.int32], shown: NDArray[np.int8], mines: int
) -> Space:
    """The same, but it returns a space for `draw_layout`: at the address 0 if no layout fits."""
    top, chances = engine.top, empty(engine, len(shown), np.float64)
    status, space = _count(engine, neighbours, shown, mines, chances, NEVER, True)
    if _fits(engine, status):
        prepare_to_draw(space)
    else:
        engine.top, space = top, record_at(0, Space)
    return space


@kernel
def _fits(engine: Engine, status: int) -> bool:
    if status not in (COUNTED, NO_LAYOUT):
        megabytes = max(1, (engine.end - engine.bottom) >> 20)
        say(
            engine,
            "Gave up: the frontier is too tangled to count in {,} MB of memory. "
            "A hint may still find a safe cell.",
            megabytes,
        )
        fail(engine, GAVE_UP, NO_ROOM)
    return status == COUNTED


@entry_point
def settle(
    shape: Shape, question: int, shown: NDArray[np.int8], mines: int, answer: NDArray[np.int8]
) -> bool:
    """Fill `answer` with ANY_LAYOUT or ALL_PROVED, and return whether any layout fits."""
    engine, top = shape.engine, shape.engine.top
    chances = empty(engine, len(shown), np.float64)
    layout = answer[: len(answer) if question == ANY_LAYOUT else 0]
    fill(answer, UNPROVED)
    room, is_patient = engine.counting_budget, not engine.has_solver
    if engine.needed_solver:  # This question will be much like the last.
        room = min(room, _FIRST_ROOM)
    status = count_view(engine, shape.neighbours, shown, mines, chances, layout, room, is_patient)
    fits = status == COUNTED
    if fits and question == ALL_PROVED:
        _note_possible(shown, chances, answer)
    elif not fits and status != NO_LAYOUT and engine.has_solver:
        engine.top = top
        return _ask_solver(engine, question, shown, mines, answer)
    elif not fits and status != NO_LAYOUT:
        fits = _split_into_cases(shape, shown, mines, chances, layout, answer)
    for cell in range(len(answer)):
        answer[cell] = UNPROVED if answer[cell] == IS_SAFE | IS_MINE else answer[cell]
    engine.top = top
    return fits


@kernel
def _note_possible(
    shown: NDArray[np.int8], chances: NDArray[np.float64], possible: NDArray[np.int8]
) -> None:
    for cell in range(len(shown)):
        if shown[cell] == COVERED:
            possible[cell] |= IS_SAFE * (chances[cell] < 1) | IS_MINE * (chances[cell] > 0)


@inlined
def _ask_solver(
    engine: Engine, question: int, shown: NDArray[np.int8], mines: int, answer: NDArray[np.int8]
) -> bool:
    engine.question, engine.view, engine.mines = question, address_of(shown), mines
    engine.answer, engine.needed_solver = address_of(answer), 1
    reply = call_host(engine.stop, engine.context)
    if reply == STOP:
        give_up(engine)
    return reply != NOTHING_FITS


@kernel
def _split_into_cases(
    shape: Shape,
    whole: NDArray[np.int8],
    mines: int,
    chances: NDArray[np.float64],
    layout: NDArray[np.int8],
    possible: NDArray[np.int8],
) -> bool:
    """Split into cases, on one cell after another, until what is left can be counted."""
    engine, fits = shape.engine, False
    shown, supposed = empty(engine, len(whole), np.int8), zeros(engine, len(whole), np.int8)
    cells, depth, status = empty(engine, len(whole), np.int32), 0, OUT_OF_ROOM
    copy(whole, shown, len(whole))
    while True:
        if status == COUNTED:
            fits = True
            for cell in cells[:depth]:
                possible[cell] |= supposed[cell]
            if len(layout):
                return True
            _note_possible(shown, chances, possible)
        if status in (COUNTED, NO_LAYOUT):
            while depth and supposed[cells[depth - 1]] == IS_MINE:
                depth -= 1
                supposed[cells[depth]] = UNPROVED
            if not depth:
                return fits
            supposed[cells[depth - 1]] = IS_MINE
        else:
            cells[depth] = _most_seen(shape, shown)
            supposed[cells[depth]], depth = IS_SAFE, depth + 1
        copy(whole, shown, len(whole))
        left, status = take_out_decided(shape, supposed, shown, mines), NO_LAYOUT
        if left != CLASHES:
            room = engine.counting_budget
            status = count_view(engine, shape.neighbours, shown, left, chances, layout, room, True)


@inlined
def _most_seen(shape: Shape, shown: NDArray[np.int8]) -> int:
    best, most = NO_CELL, 0
    for cell in range(len(shown)):
        clues = 0
        for other in shape.neighbours[cell]:
            clues += other < len(shown) and shown[other] >= 0
        if shown[cell] == COVERED and clues > most:
            best, most = cell, clues
    if best == NO_CELL:  # There is no room to count even nothing, so this fails.
        reserve(shape.engine, shape.engine.end - shape.engine.top + 1, False)
    return best


@entry_point
def take_out_decided(
    shape: Shape, decided: NDArray[np.int8], shown: NDArray[np.int8], mines: int
) -> int:
    """Take the cells that are IS_SAFE or IS_MINE out of a view. Returns the rest of the total."""
    for cell in range(len(shown)):
        if decided[cell]:
            shown[cell] = SILENT
        if decided[cell] == IS_MINE:
            if mines == 0:
                return CLASHES
            mines -= mines != UNSET
            for clue in shape.neighbours[cell]:
                if clue < len(shown) and shown[clue] == 0:
                    return CLASHES
                if clue < len(shown) and shown[clue] > 0:
                    shown[clue] -= 1
    return mines


@entry_point
def settle_table(shape: Shape, table: Table, uses_total: bool, wants_all: bool) -> int:
    """Queue for the FRONTIER rung the cells that can be proved where play stands. Returns how many.

    Unless it `wants_all`, it tries the total only if the clues prove nothing, since that is slower.
    """
    engine, top, cells = shape.engine, shape.engine.top, len(shape.bits)
    shown, proved = empty(engine, cells, np.int8), empty(engine, cells, np.int8)
    fill_view(table, shown)
    for with_total in range(uses_total and wants_all, uses_total + 1):
        if not table.counters[FRONTIER]:
            settle(
                shape,
                ALL_PROVED,
                shown,
                table.counters[MINES_LEFT] if with_total else UNSET,
                proved,
            )
            for cell in range(cells):
                enqueue(table, FRONTIER, cell, proved[cell] != UNPROVED)
    engine.top = top
    return int(table.counters[FRONTIER])


@entry_point
def fill_view(table: Table, shown: NDArray[np.int8]) -> None:
    """A clue's hidden mines are its number less the mines proved, so the player knows them."""
    for cell in range(len(shown)):
        hidden = COVERED if is_undecided(table, cell) else SILENT
        shown[cell] = table.hidden[cell, MINE] if table.kind[cell] == CLUE else hidden
