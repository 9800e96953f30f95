"""Mends a layout where play gets stuck, and plays on.

A *pass* plays the layout from its start with the whole ladder, and if that finishes, it is the
board. If not, play goes on with the first two rungs, and whenever they are stuck, a clue's
undecided neighbours are made all safe or all mines. That spoils no proof of those rungs: a clue
that they used alone has no undecided neighbour left, and two that they used together share all of
theirs. So few passes are needed, though only one without mending counts as proof.

Mines taken from one stuck spot are owed to the next. What is still owed when the pass ends is
settled anywhere. Cells that no path joins to the start are made all safe or all mines, as only the
mine total can speak of them.
"""

from typing import Final

import numpy as np
from numpy.typing import NDArray

from noguess.engine.arrays import NO_CELL, has_bit, toggle_bit
from noguess.engine.generating.stream import (
    Sampler,
    choose_start,
    draw,
    make_room,
    random_below,
    random_word,
)
from noguess.engine.interface import Engine
from noguess.engine.marks import entry_point, inlined, kernel
from noguess.engine.status import NEEDS_GUESS, NO_GUESS, PAUSED, STEPS_PER_CALL
from noguess.engine.table.play import TablePlayer, lay_mines, play
from noguess.engine.table.rules import apply_rules, one_clue
from noguess.engine.table.state import (
    CLUE,
    FRONTIER,
    MINE,
    MINES_LEFT,
    ONE_CLUE,
    PROVED_MINE,
    SAFE,
    SAFE_LEFT,
    STEPS,
    TWO_CLUES,
    Table,
    begin,
    dequeue,
    enqueue,
    give,
    is_live,
    is_undecided,
    on_frontier,
)
from noguess.engine.workspace import spend, zeros

RepairState = NDArray[np.int64]

# Places in a RepairState, which is all zero for a new board.
_START: Final = 0
_STAGE: Final = 1
_DRAWS: Final = 2  # How many random numbers have been used.
_SURPLUS: Final = 3  # Mines more than were asked for.
_USUAL_CROWDING: Final = 4  # The mean number of mines around a cell, in eighths.
_PASSES: Final = 5
_MISSES: Final = 6  # Random cells that were tried in vain since a mine was last moved.
_STATE_SIZE: Final = 7

_DRAWING: Final = 0
_BEGINNING: Final = 1
_VERIFYING: Final = 2
_MENDING: Final = 3
_BALANCING: Final = 4

_CLUES_COMPARED: Final = 8
_MOST_PASSES: Final = 500
_MISSES_PER_CELL: Final = 32  # After so many, it is all but certain that no cell will serve.


@entry_point
def repair(
    engine: Engine, player: TablePlayer, sampler: Sampler, index: int, candidate: int, top_rung: int
) -> int:
    """Draw a candidate into `player.layout`, and mend it until the ladder up to `top_rung` wins.

    Returns its start, or NO_CELL if it is time to try another.
    """
    top, status = engine.top, PAUSED
    state = zeros(engine, _STATE_SIZE, np.int64)
    while status == PAUSED:
        spend(engine, player.table.counters[STEPS])
        status = _repair_some(player, sampler, index, candidate, top_rung, state)
    engine.top = top
    return int(state[_START]) if status == NO_GUESS else NO_CELL


@inlined
def _repair_some(
    player: TablePlayer,
    sampler: Sampler,
    index: int,
    candidate: int,
    top_rung: int,
    state: RepairState,
) -> int:
    """One share of the work."""
    table, counters = player.table, player.table.counters
    key = random_word(random_word(sampler.key[0], index), -2 - candidate)  # `draw` counts upwards.
    cells = len(player.bits)
    counters[STEPS] = 0
    while counters[STEPS] < STEPS_PER_CALL:
        counters[STEPS] += 1
        if state[_STAGE] == _DRAWING:
            state[_START] = choose_start(sampler, index)
            draw(sampler, make_room(sampler, state[_START]), index, candidate, player.layout)
            state[_USUAL_CROWDING] = 8 * table.neighbours.shape[1] * sampler.mines // cells
            state[_STAGE] = _BEGINNING
        elif state[_STAGE] == _BEGINNING:
            lay_mines(player)
            begin(table, player.holes[:0])
            give(table, state[_START])
            counters[STEPS] += cells // 2
            state[_PASSES] += 1
            state[_STAGE] = _VERIFYING
        elif state[_STAGE] == _VERIFYING:
            status = _verify(player, top_rung)
            if status in (NO_GUESS, PAUSED):
                return status
            if state[_PASSES] == _MOST_PASSES:
                return NEEDS_GUESS
            for cell in range(cells):
                enqueue(table, FRONTIER, cell, is_live(table, cell))
            state[_STAGE] = _MENDING
        elif state[_STAGE] == _MENDING and counters[SAFE_LEFT]:
            if counters[ONE_CLUE] or counters[TWO_CLUES]:
                _apply_rules(table, top_rung)
            elif counters[FRONTIER]:
                _mend_a_clue(player, state, key)
            elif state[_MISSES] < _MISSES_PER_CELL * cells:
                state[_MISSES] += 1
                _open_wall(player, state, _choose(cells, state, key))
            else:
                _fill_cut_off(player, sampler, state, key)
                state[_STAGE], state[_MISSES] = _BALANCING, 0
        elif state[_SURPLUS]:
            if state[_MISSES] >= _MISSES_PER_CELL * cells:
                return NEEDS_GUESS
            state[_STAGE] = _BALANCING
            state[_MISSES] += 1
            _balance(player, sampler, state, _choose(cells, state, key))
        else:
            state[_STAGE] = _BEGINNING
    return PAUSED


@inlined
def _verify(player: TablePlayer, top_rung: int) -> int:
    counters = player.table.counters
    if top_rung == FRONTIER:
        return play(player.table, player.search, player.budget)
    _apply_rules(player.table, top_rung)
    if not counters[SAFE_LEFT]:
        return NO_GUESS
    return PAUSED if counters[ONE_CLUE] or counters[TWO_CLUES] else NEEDS_GUESS


@kernel
def _apply_rules(table: Table, top_rung: int) -> None:
    if top_rung != ONE_CLUE:
        apply_rules(table)
        return
    while table.counters[ONE_CLUE] and table.counters[STEPS] < STEPS_PER_CALL:
        clue = dequeue(table, ONE_CLUE)
        enqueue(table, FRONTIER, clue, not one_clue(table, clue))


@inlined
def _choose(limit: int, state: RepairState, key: np.uint64) -> int:
    state[_DRAWS] += 1
    return random_below(limit, key, state[_DRAWS])


@kernel
def _mend_a_clue(player: TablePlayer, state: RepairState, key: np.uint64) -> None:
    """Of a few stuck clues, take the cheapest way to make one's neighbours all of a kind."""
    table, stuck = player.table, player.table.queues[FRONTIER]
    best_clue, best_kind, best_cost = -1, SAFE, 0
    compared = 0
    table.counters[STEPS] += 4 * _CLUES_COMPARED
    while table.counters[FRONTIER] and compared < _CLUES_COMPARED:
        at, last = _choose(table.counters[FRONTIER], state, key), table.counters[FRONTIER] - 1
        clue = stuck[at]
        if not is_live(table, clue):
            stuck[at], stuck[last] = stuck[last], clue
            dequeue(table, FRONTIER)
            continue
        compared += 1
        # To fill the cells around the only live clue would wall play in.
        for kind in range(SAFE if last else MINE, MINE + 1):
            # More chance enters with every pass, so that no two mends undo each other for ever.
            cost = _cost(table, state, clue, kind) + _choose(8 + state[_PASSES], state, key)
            if best_clue < 0 or cost < best_cost:
                best_clue, best_kind, best_cost = clue, kind, cost
    if best_clue >= 0:
        for cell in table.neighbours[best_clue]:
            if table.kind[cell] == best_kind:
                _flip(player, state, cell)


@inlined
def _cost(table: Table, state: RepairState, clue: int, kind: int) -> int:
    """How bad it would be to flip all of a clue's undecided neighbours of one kind.

    Few flips are good, and so is paying off the surplus. So are filling a cell that has fewer mines
    around it than most, and clearing one that has more: that is what keeps clumps from growing.
    """
    flips = crowding = 0
    for cell in table.neighbours[clue]:
        if table.kind[cell] == kind:
            flips += 1
            crowding += 8 * _mines_around(table, cell) - state[_USUAL_CROWDING]
    sign = 1 if kind == SAFE else -1
    surplus = abs(state[_SURPLUS] + sign * flips) - abs(state[_SURPLUS])
    return int(8 * flips + 12 * surplus + sign * crowding)


@kernel
def _open_wall(player: TablePlayer, state: RepairState, cell: int) -> None:
    """Mines wall in the safe cells that are left. Fill `cell` or clear it, if that helps."""
    table = player.table
    if state[_SURPLUS] < 0:
        if table.kind[cell] == SAFE:
            _flip(player, state, cell)
    elif (
        table.kind[cell] == PROVED_MINE
        and table.hidden[cell, SAFE] + table.hidden[cell, MINE]
        and on_frontier(table, cell)
    ):
        table.kind[cell] = MINE
        for other in table.neighbours[cell]:
            table.hidden[other, MINE] += 1
        _flip(player, state, cell)


@kernel
def _fill_cut_off(
    player: TablePlayer, sampler: Sampler, state: RepairState, key: np.uint64
) -> None:
    """The undecided cells are out of reach. Make them all safe or, if there are enough, mines."""
    table = player.table
    cut_off = 0
    for cell in range(len(player.bits)):
        cut_off += is_undecided(table, cell)
    unwanted = SAFE if cut_off <= sampler.mines and _choose(2, state, key) else MINE
    for cell in range(len(player.bits)):
        if table.kind[cell] == unwanted:
            _flip(player, state, cell)


@kernel
def _balance(player: TablePlayer, sampler: Sampler, state: RepairState, cell: int) -> None:
    """Play is over with the wrong number of mines. Flip `cell` to mend that, if it can."""
    table = player.table
    if state[_SURPLUS] < 0:
        if table.kind[cell] == CLUE and has_bit(sampler.room, player.bits[cell]):
            _record_flip(player, state, cell, 1)
            table.kind[cell] = PROVED_MINE
    elif table.kind[cell] in (MINE, PROVED_MINE) and on_frontier(table, cell):
        _record_flip(player, state, cell, -1)
        table.kind[cell] = CLUE


@kernel
def _flip(player: TablePlayer, state: RepairState, cell: int) -> None:
    """Flip an undecided cell, and queue the clues that this changes."""
    table = player.table
    was, now, gained = (SAFE, MINE, 1) if table.kind[cell] == SAFE else (MINE, SAFE, -1)
    _record_flip(player, state, cell, gained)
    table.kind[cell] = now
    table.counters[SAFE_LEFT] -= gained
    table.counters[MINES_LEFT] += gained
    for other in table.neighbours[cell]:
        table.hidden[other, was] -= 1
        table.hidden[other, now] += 1
        enqueue(table, ONE_CLUE, other, table.kind[other] == CLUE)


@inlined
def _record_flip(player: TablePlayer, state: RepairState, cell: int, gained: int) -> None:
    toggle_bit(player.layout, player.bits[cell])
    state[_SURPLUS] += gained
    state[_MISSES] = 0


@inlined
def _mines_around(table: Table, cell: int) -> int:
    spare = len(table.kind) - 1
    mines = 0
    for other in table.neighbours[cell]:
        mines += other != spare and table.kind[other] in (MINE, PROVED_MINE)
    return mines
