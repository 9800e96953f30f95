"""The easiest way to a safe cell: proofs of the mines that it rests on, then its own proof.

First mines are proved, easiest first, until safe cells turn up. Then each safe cell's proof is
traced back to just the mines that it needs, and the shortest such *way* is the hint.
"""

from typing import Final, NamedTuple

import numpy as np
from numpy.typing import NDArray

from noguess.engine.arrays import copy, fill, sort
from noguess.engine.interface import CHECK_FLAGS, NEVER
from noguess.engine.marks import entry_point, inlined, kernel
from noguess.engine.memory import address_of
from noguess.engine.steps.finder import ANY_SIZE, Finder, find_step, new_finder, step_found
from noguess.engine.steps.proofs import (
    ANY_SAFE_CELL,
    EVERY_CELL,
    EVERY_FLAG,
    Prover,
    proved_by,
    proved_by_all,
)
from noguess.engine.steps.record import Record, check_room, new_record, room_for_lists, take_step
from noguess.engine.table.state import (
    MINE,
    MINES_LEFT,
    PROVED_MINE,
    SAFE,
    Table,
    decide,
    undecided_count,
)
from noguess.engine.workspace import empty, new, zeros

_MOST_WAYS: Final = 24  # So many safe cells are compared for the shortest way.


class Proofs(NamedTuple):
    """Those that were found, in order. Each has a *place*, and its clues are a run of `clues`."""

    prover: Prover
    clues: NDArray[np.int32]
    ends: NDArray[np.int32]  # Where each one's run begins, and then where the last ends.
    uses_total: NDArray[np.bool_]
    is_needed: NDArray[np.bool_]  # Whether it is part of the way in hand.
    proved_in: NDArray[np.int32]  # By cell: the place of the mine's proof, or NEVER.
    ways: NDArray[np.int32]  # The places of the proofs of safe cells.


@entry_point
def find_hint(prover: Prover, address: int, flags: int, is_paper: bool) -> bool:
    """Fill in the caller's steps, and say whether there are any."""
    table, finder = prover.player.table, new_finder(prover)
    wrong_flags = _check_flags(prover, flags == CHECK_FLAGS)
    record = new_record(finder, address)
    record.given.wrong_flags = address_of(wrong_flags)
    record.given.wrong_flag_count = len(wrong_flags)
    if is_paper:
        if find_step(finder, ANY_SIZE):
            clues, uses_total = step_found(finder)
            take_step(record, clues, uses_total, proved_by(prover, clues, uses_total, EVERY_CELL))
        return bool(record.given.step_count)

    proofs, before = _new_proofs(prover), undecided_count(table)
    ways = proofs.ways[: _explore(finder, proofs)]
    for mine in table.decided[undecided_count(table) : before]:
        _set_found(table, mine, False)
    best, least = 0, 1 << 62
    for last in ways:
        effort = _trace(proofs, last)
        if effort < least:
            best, least = last, effort
    if len(ways):
        _trace(proofs, best)
        _tell(record, proofs, best)
    return len(ways) > 0


@inlined
def _check_flags(prover: Prover, builds_on_them: bool) -> NDArray[np.int32]:
    """Returns the flags that are proved wrong. Those proved right may count as found."""
    table, count = prover.player.table, 0
    flags = proved_by_all(prover, prover.player.search.uses_total, EVERY_FLAG)
    wrong = empty(prover.shape.engine, len(flags), np.int32)
    for flag in flags:
        if table.kind[flag] == SAFE:
            wrong[count] = flag
            count += 1
        elif builds_on_them:
            decide(table, flag)
    return wrong[:count]


@inlined
def _new_proofs(prover: Prover) -> Proofs:
    engine, cells = prover.shape.engine, len(prover.shape.bits)
    most = cells + _MOST_WAYS + 1
    proofs = Proofs(
        prover,
        empty(engine, room_for_lists(prover.shape), np.int32),
        zeros(engine, most, np.int32),
        empty(engine, most, np.bool_),
        empty(engine, most, np.bool_),
        empty(engine, cells + 1, np.int32),
        empty(engine, _MOST_WAYS, np.int32),
    )
    fill(proofs.proved_in, NEVER)
    return new(engine, proofs)


@inlined
def _explore(finder: Finder, proofs: Proofs) -> int:
    """Prove mines until there is a safe cell, and on while that is no harder. Counts the ways."""
    prover, table = finder.prover, finder.prover.player.table
    ways, at, most, may_be_stuck = 0, 0, ANY_SIZE, True
    while ways < _MOST_WAYS:
        size = find_step(finder, min(most, 2))
        if not size and most > 2:
            # Longer proofs are slow to rule out one by one, so ask first if there is a safe cell.
            if may_be_stuck and not len(
                proved_by_all(prover, prover.player.search.uses_total, ANY_SAFE_CELL)
            ):
                break
            size, may_be_stuck = find_step(finder, most), False
        if not size:
            break
        clues, uses_total = step_found(finder)
        check_room(prover.shape.engine, proofs.ends[at] + len(clues) <= len(proofs.clues))
        proofs.ends[at + 1] = proofs.ends[at] + copy(
            clues, proofs.clues[proofs.ends[at] :], len(clues)
        )
        proofs.uses_total[at] = uses_total
        cells = proved_by(prover, clues, uses_total, EVERY_CELL)
        has_safe = False
        for cell in cells:
            has_safe |= table.kind[cell] == SAFE
        if has_safe:
            proofs.ways[ways], ways, most = at, ways + 1, size
            if uses_total or size > 2:
                break
        for mine in cells[: 0 if has_safe else len(cells)]:
            proofs.proved_in[mine] = at
            decide(table, mine)
        at += 1
    return ways


@kernel
def _set_found(table: Table, mine: int, is_found: bool) -> None:
    if is_found != (table.kind[mine] == PROVED_MINE):
        table.kind[mine], change = PROVED_MINE if is_found else MINE, -1 if is_found else 1
        table.counters[MINES_LEFT] += change
        for other in table.neighbours[mine]:
            table.hidden[other, MINE] += change


@inlined
def _clues_of(proofs: Proofs, at: int) -> NDArray[np.int32]:
    return proofs.clues[proofs.ends[at] : proofs.ends[at + 1]]


@kernel
def _trace(proofs: Proofs, last: int) -> int:
    """Mark the proofs of one way. Returns its effort: its largest step, and then their sum."""
    fill(proofs.is_needed[:last], False)
    proofs.is_needed[last], largest, total = True, 0, 0
    for at in range(last, -1, -1):
        if proofs.is_needed[at]:
            size = len(_clues_of(proofs, at)) + proofs.uses_total[at]
            largest, total = max(largest, size), total + size
            _mark_premises(proofs, at)
    return largest << 32 | total


@inlined
def _mark_premises(proofs: Proofs, at: int) -> None:
    """Find which of the mines known by then a proof cannot do without, and mark their proofs."""
    table, engine = proofs.prover.player.table, proofs.prover.shape.engine
    top, near = engine.top, 0
    mines = empty(engine, len(table.kind), np.int32)
    for clue in _clues_of(proofs, at):
        for cell in table.neighbours[clue]:
            near = _find_again(proofs, at, cell, mines, near)
    sort(mines[:near])
    count = near
    for cell in range(len(table.kind) * proofs.uses_total[at]):
        count = _find_again(proofs, at, cell, mines, count)
    own = _count_own(proofs, at)
    if count > near:  # To the total, the mines that none of its clues touch are all alike.
        _try_without(proofs, at, mines[near:count], own)
    for each in range(near):
        _try_without(proofs, at, mines[each : each + 1], own)
    for mine in mines[:count]:
        proofs.is_needed[proofs.proved_in[mine]] |= table.kind[mine] == PROVED_MINE
        _set_found(table, mine, False)
    engine.top = top


@kernel
def _find_again(proofs: Proofs, at: int, cell: int, mines: NDArray[np.int32], count: int) -> int:
    """List the cell and count it as found, if an earlier proof proved it. Returns the new count."""
    table = proofs.prover.player.table
    if table.kind[cell] != MINE or proofs.proved_in[cell] >= at:
        return count
    _set_found(table, cell, True)
    mines[count] = cell
    return count + 1


@kernel
def _count_own(proofs: Proofs, at: int) -> int:
    """How many cells the proof now proves, of those that no earlier one did."""
    count = 0
    for cell in proved_by(proofs.prover, _clues_of(proofs, at), proofs.uses_total[at], EVERY_CELL):
        count += proofs.proved_in[cell] >= at
    return count


@kernel
def _try_without(proofs: Proofs, at: int, mines: NDArray[np.int32], own: int) -> None:
    table = proofs.prover.player.table
    for mine in mines:
        _set_found(table, mine, False)
    if _count_own(proofs, at) < own:
        for mine in mines:
            _set_found(table, mine, True)


@inlined
def _tell(record: Record, proofs: Proofs, last: int) -> None:
    """Take the steps of the way that is marked, up to the first that has a safe cell."""
    engine, size = proofs.prover.shape.engine, len(proofs.proved_in)
    cells, fewer = empty(engine, size, np.int32), empty(engine, size, np.int32)
    for at in range(last + 1):
        if proofs.is_needed[at]:
            clues, uses_total = _clues_of(proofs, at), proofs.uses_total[at]
            count = _list_what_takes_them_all(proofs, at, cells, fewer)
            if take_step(record, clues, uses_total, cells[:count]):
                return


@inlined
def _list_what_takes_them_all(
    proofs: Proofs, at: int, cells: NDArray[np.int32], fewer: NDArray[np.int32]
) -> int:
    """A proof may also show other mines. It is not credited with those that a part of it shows."""
    prover, clues, uses_total = proofs.prover, _clues_of(proofs, at), proofs.uses_total[at]
    proved = proved_by(prover, clues, uses_total, EVERY_CELL)
    count, has_others = copy(proved, cells, len(proved)), False
    for cell in proved:
        has_others |= proofs.proved_in[cell] < at
    for dropped in range((len(clues) + uses_total) * has_others):
        kept = copy(clues, fewer, dropped)
        kept += copy(clues[dropped + 1 :], fewer[dropped:], max(len(clues) - dropped - 1, 0))
        easier = proved_by(prover, fewer[:kept], uses_total and dropped < len(clues), EVERY_CELL)
        count = _remove(cells[:count], easier)
    return count


@inlined
def _remove(cells: NDArray[np.int32], others: NDArray[np.int32]) -> int:
    """Both are sorted. Returns how many are left."""
    count = at = 0
    for cell in cells:
        while at < len(others) and others[at] < cell:
            at += 1
        cells[count] = cell
        count += at == len(others) or others[at] != cell
    return count
