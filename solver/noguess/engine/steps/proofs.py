"""What some clues prove, and proofs of any length.

A long proof is found by dropping clues for as long as any cell is still proved. It has no clue to
spare, but may not be the shortest, which would be far harder to find.
"""

from typing import Final, NamedTuple

import numpy as np
from numpy.typing import NDArray

from noguess.engine.arrays import NO_CELL, copy, sort
from noguess.engine.counting.settling import fill_view, settle
from noguess.engine.counting.space import SILENT
from noguess.engine.interface import ALL_PROVED, FLAG, NEVER, UNPROVED, UNSET
from noguess.engine.marks import entry_point, inlined, kernel
from noguess.engine.shape import Shape
from noguess.engine.shrinking import shrink
from noguess.engine.table.play import TablePlayer
from noguess.engine.table.state import (
    BLANK,
    CLUE,
    EPOCH,
    MINE,
    MINES_LEFT,
    SAFE,
    SAFE_LEFT,
    STEPS,
    is_live,
    is_undecided,
)
from noguess.engine.table.witness import ANY_CHANGE, NO_WITNESS, OUT_OF_BUDGET, find_witness
from noguess.engine.workspace import empty, new, spend, zeros

# Which of the proved cells are sought.
EVERY_CELL, ANY_CELL, ANY_SAFE_CELL, EVERY_FLAG = range(4)

_CELLS_TRIED: Final = 4  # A proof is the shortest of those grown from so many cells.
_MOST_CLUES_REORDERED: Final = 60
_CHOSEN, _SEEN = 1, 2  # Marks on a clue that takes part, and on a cell that such a clue sees.


class Prover(NamedTuple):
    """Between uses, `marks` is all zero. The other arrays are scratch for lists of cells."""

    shape: Shape
    player: TablePlayer
    faces: NDArray[np.int8]  # The caller's view, for its flags. For a board it is empty.
    marks: NDArray[np.uint8]
    muted: NDArray[np.int32]
    proved: NDArray[np.int32]


@entry_point
def new_prover(shape: Shape, player: TablePlayer, view: NDArray[np.int8]) -> Prover:
    engine, size = shape.engine, len(shape.neighbours)
    muted, proved = empty(engine, size, np.int32), empty(engine, size, np.int32)
    return new(engine, Prover(shape, player, view, zeros(engine, size, np.uint8), muted, proved))


@entry_point
def proved_by(
    prover: Prover, clues: NDArray[np.int32], uses_total: bool, sought: int
) -> NDArray[np.int32]:
    """The `sought` cells that just these constraints prove, sorted. The next call reuses it."""
    table, search = prover.player.table, prover.player.search
    seen, muted = _mute_the_others(prover, clues)
    table.counters[EPOCH] += 1  # With other clues in force, no witness holds.
    table.counters[STEPS] = 0
    count = _search(prover, seen, uses_total, sought)
    if count == UNSET:
        count = _settle(prover, uses_total, sought)
    table.counters[EPOCH] += 1
    for cell in prover.muted[:muted]:
        table.kind[cell] = CLUE
    for listed in (clues, search.frontier[:seen]):
        for cell in listed:
            prover.marks[cell] = 0
    spend(prover.shape.engine, len(clues) + table.counters[STEPS])
    sort(prover.proved[:count])
    return prover.proved[:count]


@inlined
def _mute_the_others(prover: Prover, clues: NDArray[np.int32]) -> tuple[int, int]:
    """List the cells that the clues see, and blank out the other clues that see those."""
    table, marks, seen, muted = prover.player.table, prover.marks, 0, 0
    for clue in clues:
        marks[clue] = _CHOSEN
    for clue in clues:
        for cell in table.neighbours[clue]:
            if is_undecided(table, cell) and not marks[cell]:
                marks[cell], prover.player.search.frontier[seen] = _SEEN, cell
                seen += 1
                for other in table.neighbours[cell]:
                    if table.kind[other] == CLUE and not marks[other]:
                        table.kind[other], prover.muted[muted] = BLANK, other
                        muted += 1
    return seen, muted


@inlined
def _is_sought(prover: Prover, cell: int, sought: int) -> bool:
    if sought == EVERY_FLAG:
        return bool(prover.faces[cell] == FLAG)
    return bool(sought != ANY_SAFE_CELL or prover.player.table.kind[cell] == SAFE)


@inlined
def _search(prover: Prover, seen: int, uses_total: bool, sought: int) -> int:
    """List the cells that have no witness. Returns how many, or UNSET if a search was too long."""
    table, search, engine = prover.player.table, prover.player.search, prover.shape.engine
    budget, stops_at_one = engine.table_budget // 50, sought in (ANY_CELL, ANY_SAFE_CELL)
    least, most, count = -ANY_CHANGE, ANY_CHANGE, 0
    if uses_total:  # The cells that no clue sees can make up for a change in the count.
        least, most = -table.counters[SAFE_LEFT], table.counters[MINES_LEFT]
        for cell in search.frontier[:seen]:
            least, most = least + (table.kind[cell] == SAFE), most - (table.kind[cell] == MINE)
    for cell in search.frontier[:seen]:
        if search.cleared_in[cell] != table.counters[EPOCH] and _is_sought(prover, cell, sought):
            found = find_witness(table, search, cell, least, most, seen, budget)
            if found == OUT_OF_BUDGET:
                return UNSET
            prover.proved[count] = cell
            count += found == NO_WITNESS
            if count and stops_at_one:
                return count
            spend(engine, table.counters[STEPS])
            table.counters[STEPS] = 0
    if (least == 0) == (most == 0):
        return count
    # Those cells are all of one kind, so they can differ only if the others' count does.
    low, high = (1, most) if most else (least, -1)
    found = find_witness(table, search, NO_CELL, low, high, seen, budget)
    for cell in range(len(table.kind) * (found == NO_WITNESS)):
        prover.proved[count] = cell
        count += (
            is_undecided(table, cell)
            and not prover.marks[cell]
            and _is_sought(prover, cell, sought)
        )
    return UNSET if found == OUT_OF_BUDGET else count


@inlined
def _settle(prover: Prover, uses_total: bool, sought: int) -> int:
    """The same by counting."""
    table, engine, cells = prover.player.table, prover.shape.engine, len(prover.shape.bits)
    top, count = engine.top, 0
    shown, proved = empty(engine, cells, np.int8), empty(engine, cells, np.int8)
    fill_view(table, shown)
    for cell in range(cells):
        shown[cell] = SILENT if shown[cell] >= 0 and not prover.marks[cell] else shown[cell]
    settle(
        prover.shape, ALL_PROVED, shown, table.counters[MINES_LEFT] if uses_total else UNSET, proved
    )
    for cell in range(cells):
        prover.proved[count] = cell
        count += proved[cell] != UNPROVED and _is_sought(prover, cell, sought)
    engine.top = top
    return count


@entry_point
def live_clues(prover: Prover) -> NDArray[np.int32]:
    """A new list of those that still have undecided neighbours."""
    table, cells = prover.player.table, len(prover.shape.bits)
    clues, count = empty(prover.shape.engine, cells + 1, np.int32), 0
    for cell in range(cells):
        clues[count] = cell
        count += is_live(table, cell)
    spend(prover.shape.engine, cells // 8)
    return clues[:count]


@entry_point
def proved_by_all(prover: Prover, uses_total: bool, sought: int) -> NDArray[np.int32]:
    top = prover.shape.engine.top
    proved = proved_by(prover, live_clues(prover), uses_total, sought)
    prover.shape.engine.top = top
    return proved


@kernel
def _proves_any(prover: Prover, clues: NDArray[np.int32], uses_total: bool) -> bool:
    return len(proved_by(prover, clues, uses_total, ANY_CELL)) > 0


@entry_point
def find_long_proof(prover: Prover, uses_total: bool, shortest: NDArray[np.int32]) -> int:
    """List the clues of a short proof, and return how many: 0 if there is none."""
    engine, top, count = prover.shape.engine, prover.shape.engine.top, 0
    live = live_clues(prover)
    clues, trial = empty(engine, len(live), np.int32), empty(engine, len(live), np.int32)
    proved = proved_by(prover, live, uses_total, ANY_CELL if uses_total else EVERY_CELL)
    cells, tries = empty(engine, _CELLS_TRIED, np.int32), min(len(proved), _CELLS_TRIED)
    for turn in range(tries):
        cells[turn] = proved[turn * len(proved) // tries]
    if tries and uses_total:
        tries = 2 if len(live) <= _MOST_CLUES_REORDERED else 1
    for turn in range(tries):
        enough = (
            _heaviest_first(prover, live, MINE - turn, clues)
            if uses_total
            else _nearest(prover, cells[turn], clues)
        )
        proof = shrink(clues[:enough], trial, _proves_any, prover, uses_total)
        if not count or len(proof) < count:
            count = copy(proof, shortest, len(proof))
    sort(shortest[:count])
    engine.top = top
    return count


@inlined
def _heaviest_first(
    prover: Prover, live: NDArray[np.int32], kind: int, clues: NDArray[np.int32]
) -> int:
    """Most proofs with the total use up the cells of one kind, with clues that do not overlap."""
    hidden, keys = prover.player.table.hidden, empty(prover.shape.engine, len(live), np.int64)
    for at, clue in enumerate(live):
        keys[at] = -hidden[clue, kind] * 64 + hidden[clue, MINE - kind] << 32 | clue
    sort(keys)
    for at in range(len(live)):
        clues[at] = keys[at] & NEVER
    return len(live)


@kernel
def list_linked(prover: Prover, cell: int, clues: NDArray[np.int32], takes_all: bool) -> int:
    """List the clues that are linked to a cell, nearest first, and after them perhaps the rest."""
    table, count = prover.player.table, _list_clues_over(prover, cell, clues, 0)
    visited = 0
    while visited < count:
        for other in table.neighbours[clues[visited]]:
            if is_undecided(table, other):
                count = _list_clues_over(prover, other, clues, count)
        visited += 1
    for other in range(len(prover.shape.bits) * takes_all):
        if is_undecided(table, other):
            count = _list_clues_over(prover, other, clues, count)
    for clue in clues[:count]:
        prover.marks[clue] = 0
    return count


@inlined
def _nearest(prover: Prover, cell: int, clues: NDArray[np.int32]) -> int:
    """List the clues that are linked to a cell. Returns how many of the nearest are enough."""
    count = list_linked(prover, cell, clues, False)
    enough = 8
    while enough < count and not _proves_any(prover, clues[:enough], False):
        enough *= 2
    return min(enough, count)


@kernel
def _list_clues_over(prover: Prover, cell: int, clues: NDArray[np.int32], count: int) -> int:
    for clue in prover.player.table.neighbours[cell]:
        if prover.player.table.kind[clue] == CLUE and not prover.marks[clue]:
            prover.marks[clue], clues[count] = _CHOSEN, clue
            count += 1
    return count
