"""Mends a layout where play gets stuck, and plays on.

A *pass* plays the layout from its start with the whole ladder, and if that finishes, it is the
board. If not, play goes on with the first two rungs, and whenever they are stuck, a clue's
undecided neighbours are made all safe or all mines. That spoils no proof of those rungs: a clue
that they used alone has no undecided neighbour left, and two that they used together share all of
theirs. So few passes are needed, though only a verdict on the result counts as proof.

Where proved mines wall play in, one is taken away. Mines taken from one stuck spot are owed to the
next, and what is still owed when the pass ends is settled anywhere. Cells that no path joins to the
start are made all safe or all mines, as only the mine total can speak of them.

Opening a wall and settling can both spoil a proof, which costs a pass. A *careful* mender avoids
that. It takes away all the mines that one step proved, so that the same step proves them safe, and
it settles by flips that keep the layout no-guess.
"""

from typing import Final, NamedTuple

import numpy as np
from numpy.typing import NDArray

from noguess.engine.arrays import NO_CELL, Givens, fill, has_bit, toggle_bit
from noguess.engine.cells import Words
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
from noguess.engine.player import judge
from noguess.engine.referee import Referee
from noguess.engine.status import NEEDS_GUESS, NO_GUESS, PAUSED, STEPS_PER_CALL
from noguess.engine.table.play import TablePlayer, cover, play
from noguess.engine.table.rules import apply_a_rule, one_clue
from noguess.engine.table.state import (
    CLUE,
    EPOCH,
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
    dequeue,
    enqueue,
    give,
    is_live,
    is_undecided,
    on_frontier,
    undecided_count,
)
from noguess.engine.workspace import spend

# Places in `Mender.state`.
_DRAWS: Final = 0  # How many random numbers have been used.
_SURPLUS: Final = 1  # Mines more than were asked for.
_USUAL_CROWDING: Final = 2  # The mean number of mines around a cell, in eighths.
_PASSES: Final = 3
STATE_SIZE: Final = 4

# The sorts of cell that are looked for.
_WALLED_IN, _WALL, _OPEN_CELL, _SEEN_MINE = range(4)

_CLUES_COMPARED: Final = 8
_MOST_PASSES: Final = 500
_MISSES_PER_CELL: Final = 32  # After so many, it is all but certain that no cell will serve.
_MOST_VERDICTS: Final = 32  # While settling what is owed. After those, another pass is cheaper.


class Mender(NamedTuple):
    player: TablePlayer
    sampler: Sampler
    top_rung: int  # The ladder up to this must finish the board.
    is_careful: bool  # Only if the top rung is FRONTIER.
    referee: Referee  # It has the player's layout.
    key: Words  # One word.
    state: NDArray[np.int64]
    around: NDArray[np.int32]  # For each cell, how many mines are next to it.
    steps: NDArray[np.int32]  # For each mine, its step, if that proved only mines. Otherwise 0.


@entry_point
def repair(engine: Engine, mender: Mender, index: int, candidate: int, start: Givens) -> bool:
    """Draw a candidate into the player's layout, and its `start`, and mend it.

    Returns False if it is time to try another.
    """
    player, sampler, state = mender.player, mender.sampler, mender.state
    start[0] = choose_start(sampler, index)
    draw(sampler, make_room(sampler, start[0]), index, candidate, player.layout)
    # `draw` counts its keys upwards.
    mender.key[0] = random_word(random_word(sampler.key[0], index), -2 - candidate)
    fill(state, 0)
    degree = player.table.neighbours.shape[1]
    state[_USUAL_CROWDING] = 8 * degree * sampler.mines // len(player.bits)
    while state[_PASSES] < _MOST_PASSES:
        state[_PASSES] += 1
        cover(player)
        for cell in range(len(player.bits)):
            mender.around[cell], mender.steps[cell] = player.table.hidden[cell, MINE], 0
        give(player.table, start[0])
        status, player.table.counters[STEPS] = PAUSED, len(player.bits) // 2
        while status == PAUSED:
            status = _play(mender)
            _spend_steps(engine, player.table)
        if status == NO_GUESS:
            return True
        _play_and_mend(engine, mender)
        if _settle(engine, mender, start):
            return True
        if state[_SURPLUS]:
            break
    return False


@inlined
def _spend_steps(engine: Engine, table: Table) -> None:
    spend(engine, table.counters[STEPS] + 1)
    table.counters[STEPS] = 0


@inlined
def _play(mender: Mender) -> int:
    player, counters = mender.player, mender.player.table.counters
    if mender.top_rung == FRONTIER:
        return play(player.table, player.search, player.budget)
    _apply_rules(mender)
    if not counters[SAFE_LEFT]:
        return NO_GUESS
    return PAUSED if counters[ONE_CLUE] or counters[TWO_CLUES] else NEEDS_GUESS


@kernel
def _play_and_mend(engine: Engine, mender: Mender) -> None:
    """From where play has stuck, until every safe cell is open or out of reach."""
    table = mender.player.table
    for cell in range(len(mender.player.bits)):
        enqueue(table, FRONTIER, cell, is_live(table, cell))
    while table.counters[SAFE_LEFT]:
        _spend_steps(engine, table)
        if table.counters[ONE_CLUE] or table.counters[TWO_CLUES]:
            _apply_rules(mender)
        elif table.counters[FRONTIER]:
            _mend_a_clue(mender)
        elif not _open_wall(engine, mender):
            _fill_cut_off(mender)
            return


@kernel
def _settle(engine: Engine, mender: Mender, start: Givens) -> bool:
    """Flip cells until the number of mines is right, and say whether the layout is then no-guess.

    While it is, a flip that would spoil it is undone. It may run out of cells to flip.
    """
    table, state = mender.player.table, mender.state
    verdicts = _MOST_VERDICTS - abs(state[_SURPLUS])
    is_sound = mender.is_careful and verdicts > 0 and _is_no_guess(engine, mender, start)
    while state[_SURPLUS]:
        gained = 1 if state[_SURPLUS] < 0 else -1
        cell = _find(engine, mender, _OPEN_CELL if gained > 0 else _SEEN_MINE)
        if cell == NO_CELL:
            return False
        _record_flip(mender, cell, gained)
        if is_sound and not _is_no_guess(engine, mender, start):
            verdicts -= 1
            is_sound = verdicts > 0
            _record_flip(mender, cell, -gained)
        else:
            table.kind[cell] = PROVED_MINE if gained > 0 else CLUE
    return is_sound


@kernel
def _find(engine: Engine, mender: Mender, wanted: int) -> int:
    """A random cell of the wanted sort, or NO_CELL."""
    player, table = mender.player, mender.player.table
    for _ in range(_MISSES_PER_CELL * len(player.bits)):
        spend(engine, 1)
        cell = _choose(mender, len(player.bits))
        kind = table.kind[cell]
        if wanted == _WALLED_IN:
            is_found = kind == SAFE
        elif wanted == _OPEN_CELL:
            is_found = kind == CLUE and has_bit(mender.sampler.room, player.bits[cell])
        elif wanted == _WALL:
            hides = table.hidden[cell, SAFE] + table.hidden[cell, MINE] > 0
            is_found = hides & (kind == PROVED_MINE) and on_frontier(table, cell)
        else:
            is_found = kind in (MINE, PROVED_MINE) and on_frontier(table, cell)
        if is_found:
            return cell
    return NO_CELL


@kernel
def _is_no_guess(engine: Engine, mender: Mender, start: Givens) -> bool:
    status, steps = judge(mender.referee, start)
    spend(engine, steps)
    return status == NO_GUESS


@kernel
def _apply_rules(mender: Mender) -> None:
    table, counters = mender.player.table, mender.player.table.counters
    while counters[STEPS] < STEPS_PER_CALL and (counters[ONE_CLUE] or counters[TWO_CLUES]):
        safe, before = counters[SAFE_LEFT], undecided_count(table)
        if mender.top_rung == ONE_CLUE:
            clue = dequeue(table, ONE_CLUE)
            enqueue(table, FRONTIER, clue, not one_clue(table, clue))
        else:
            apply_a_rule(table)
        if counters[SAFE_LEFT] == safe:
            for cell in table.decided[undecided_count(table) : before]:
                mender.steps[cell] = counters[EPOCH]


@inlined
def _choose(mender: Mender, limit: int) -> int:
    mender.state[_DRAWS] += 1
    return random_below(limit, mender.key[0], mender.state[_DRAWS])


@kernel
def _mend_a_clue(mender: Mender) -> None:
    """Of a few stuck clues, take the cheapest way to make one's neighbours all of a kind."""
    table, state = mender.player.table, mender.state
    stuck = table.queues[FRONTIER]
    best_clue, best_kind, best_cost = -1, SAFE, 0
    compared = 0
    table.counters[STEPS] += 4 * _CLUES_COMPARED
    while table.counters[FRONTIER] and compared < _CLUES_COMPARED:
        at, last = _choose(mender, table.counters[FRONTIER]), table.counters[FRONTIER] - 1
        clue = stuck[at]
        if not is_live(table, clue):
            stuck[at], stuck[last] = stuck[last], clue
            dequeue(table, FRONTIER)
            continue
        compared += 1
        # To fill the cells around the only live clue would wall play in.
        for kind in range(SAFE if last else MINE, MINE + 1):
            # More chance enters with every pass, so that no two mends undo each other for ever.
            cost = _cost(mender, clue, kind) + _choose(mender, 8 + state[_PASSES])
            if best_clue < 0 or cost < best_cost:
                best_clue, best_kind, best_cost = clue, kind, cost
    if best_clue >= 0:
        for cell in table.neighbours[best_clue]:
            if table.kind[cell] == best_kind:
                _flip(mender, cell)


@inlined
def _cost(mender: Mender, clue: int, kind: int) -> int:
    """How bad it would be to flip all of a clue's undecided neighbours of one kind.

    Few flips are good, and so is paying off the surplus. So are filling a cell that has fewer mines
    around it than most, and clearing one that has more: that is what keeps clumps from growing.
    """
    table, state = mender.player.table, mender.state
    flips, around = table.hidden[clue, kind], 0
    for cell in table.neighbours[clue]:
        around += mender.around[cell] * (table.kind[cell] == kind)
    crowding = 8 * around - flips * state[_USUAL_CROWDING]
    sign = 1 if kind == SAFE else -1
    surplus = abs(state[_SURPLUS] + sign * flips) - abs(state[_SURPLUS])
    return int(8 * flips + 12 * surplus + sign * crowding)


@kernel
def _open_wall(engine: Engine, mender: Mender) -> bool:
    """Mines wall in the safe cells that are left. Fill one of those, or else clear the wall.

    Returns False if no wall has a clue beside it.
    """
    table, fills = mender.player.table, mender.state[_SURPLUS] < 0
    chosen = _find(engine, mender, _WALLED_IN if fills else _WALL)
    if chosen == NO_CELL:
        return False
    if fills:
        _flip(mender, chosen)
        return True
    step = mender.steps[chosen] * mender.is_careful
    _clear(mender, chosen)
    for clue in table.neighbours[chosen]:
        for cell in table.neighbours[clue]:
            if step and cell < len(mender.steps) and mender.steps[cell] == step:
                _clear(mender, cell)
    return True


@kernel
def _clear(mender: Mender, mine: int) -> None:
    """Make a proved mine an undecided safe cell."""
    table = mender.player.table
    table.kind[mine], mender.steps[mine] = MINE, 0
    table.counters[MINES_LEFT] += 1
    for other in table.neighbours[mine]:
        table.hidden[other, MINE] += 1
    _flip(mender, mine)


@kernel
def _fill_cut_off(mender: Mender) -> None:
    """The undecided cells are out of reach. Make them all safe or, if there are enough, mines."""
    table, cells, cut_off = mender.player.table, len(mender.player.bits), 0
    for cell in range(cells):
        cut_off += is_undecided(table, cell)
    unwanted = SAFE if cut_off <= mender.sampler.mines and _choose(mender, 2) else MINE
    for cell in range(cells):
        if table.kind[cell] == unwanted:
            _flip(mender, cell)


@kernel
def _flip(mender: Mender, cell: int) -> None:
    """Flip an undecided cell, and queue the clues that this changes."""
    table = mender.player.table
    was, now, gained = (SAFE, MINE, 1) if table.kind[cell] == SAFE else (MINE, SAFE, -1)
    _record_flip(mender, cell, gained)
    table.kind[cell] = now
    table.counters[SAFE_LEFT] -= gained
    table.counters[MINES_LEFT] += gained
    for other in table.neighbours[cell]:
        table.hidden[other, was] -= 1
        table.hidden[other, now] += 1
        mender.around[other] += gained
        enqueue(table, ONE_CLUE, other, table.kind[other] == CLUE)


@inlined
def _record_flip(mender: Mender, cell: int, gained: int) -> None:
    toggle_bit(mender.player.layout, mender.player.bits[cell])
    mender.state[_SURPLUS] += gained
