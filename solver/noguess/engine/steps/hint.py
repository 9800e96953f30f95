"""The easiest way to a safe cell: proofs of the mines that it rests on, then its own proof.

First mines are proved, easiest first, until safe cells turn up. Then each safe cell's proof is
traced back to just the mines that it needs, and the shortest such *way* is the hint.

The way to a *target*, which is one cell that is asked about, may rest on safe cells too. They show
no number, since nothing is opened.
"""

from typing import Final, NamedTuple

import numpy as np
from numpy.typing import NDArray

from noguess.engine.arrays import NO_CELL, copy, fill, sort
from noguess.engine.interface import CHECK_FLAGS, FLAG, NEVER
from noguess.engine.marks import entry_point, inlined, kernel
from noguess.engine.memory import address_of
from noguess.engine.rating.effort import ONE_TWO, ONE_TWO_TWO_ONE
from noguess.engine.rating.scores import LARGEST_STEP
from noguess.engine.steps.finder import (
    ANY_SIZE,
    Finder,
    find_step,
    forget_changes,
    new_finder,
    step_found,
)
from noguess.engine.steps.proofs import (
    ANY_SAFE_CELL,
    EVERY_CELL,
    EVERY_FLAG,
    Prover,
    list_linked,
    live_clues,
    proved_by,
    proved_by_all,
)
from noguess.engine.steps.record import Record, check_room, new_record, room_for_lists, take_step
from noguess.engine.table.state import (
    BLANK,
    CLUE,
    EPOCH,
    MINE,
    ONE_CLUE,
    PROVED_MINE,
    SAFE,
    SAFE_LEFT,
    Table,
    decide,
    enqueue,
    is_undecided,
    undecided_count,
)
from noguess.engine.workspace import empty, new, zeros

NO_PROOF: Final = -2  # In place of a target that cannot be proved.

_MOST_WAYS: Final = 24  # So many safe cells are compared for the shortest way.


class Proofs(NamedTuple):
    """Those that were found, in order. Each has a *place*, and its clues are a run of `clues`."""

    prover: Prover
    clues: NDArray[np.int32]
    ends: NDArray[np.int32]  # Where each one's run begins, and then where the last ends.
    uses_total: NDArray[np.bool_]
    is_needed: NDArray[np.bool_]  # Whether it is part of the way in hand.
    proved_in: NDArray[np.int32]  # By cell: the place of its proof, or NEVER.
    ways: NDArray[np.int32]  # The places of the proofs of safe cells, or of the target's.
    is_wanted: NDArray[np.bool_]  # By cell: whether it matters that its proof proves it.


@entry_point
def find_hint(prover: Prover, address: int, flags: int, is_paper: bool, target: int) -> bool:
    """Fill in the caller's steps, and say whether there are any. The target may be NO_CELL."""
    table, finder = prover.player.table, new_finder(prover)
    # Other flags may follow from the target's own, and would then prove it in a circle.
    is_flagged = target >= 0 and prover.faces[target] == FLAG
    wrong_flags = _check_flags(prover, flags == CHECK_FLAGS and not is_flagged)
    # A long pattern brings in clues and cells that a target does not need.
    record = new_record(finder, address, ONE_TWO_TWO_ONE if target == NO_CELL else ONE_TWO)
    record.given.wrong_flags = address_of(wrong_flags)
    record.given.wrong_flag_count = len(wrong_flags)
    if target == NO_PROOF:
        return False
    if is_paper:
        if find_step(finder, ANY_SIZE):
            clues, uses_total = step_found(finder)
            take_step(record, clues, uses_total, proved_by(prover, clues, uses_total, EVERY_CELL))
        return bool(record.given.step_count)

    proofs, before = _new_proofs(prover, target), undecided_count(table)
    count = _explore(finder, proofs) if target == NO_CELL else _reach(finder, proofs, target)
    ways = proofs.ways[:count]
    for cell in table.decided[undecided_count(table) : before]:
        _set_found(table, cell, False)
    best, least = 0, 1 << 62
    for last in ways:
        effort = _trace(proofs, last)
        if effort < least:
            best, least = last, effort
    if len(ways):
        _trace(proofs, best)
        _tell(record, proofs, best, target)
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
def _new_proofs(prover: Prover, target: int) -> Proofs:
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
        empty(engine, cells, np.bool_),
    )
    fill(proofs.proved_in, NEVER)
    for cell in range(cells):
        proofs.is_wanted[cell] = target == NO_CELL or cell == target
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
        cells, has_safe = _keep_proof(finder, proofs, at), False
        for cell in cells:
            has_safe |= table.kind[cell] == SAFE
        if has_safe:
            proofs.ways[ways], ways, most = at, ways + 1, size
            if proofs.uses_total[at] or size > 2:
                break
        for mine in cells[: 0 if has_safe else len(cells)]:
            proofs.proved_in[mine] = at
            decide(table, mine)
        at += 1
    return ways


@inlined
def _reach(finder: Finder, proofs: Proofs, target: int) -> int:
    """Prove cells until the target is among them. There is then one way.

    It tries easy steps before harder ones, and each size of step with near clues before far ones.
    The clues that are not yet in use are blank.
    """
    prover, table, at = finder.prover, finder.prover.player.table, 0
    clues, needs_total = empty(prover.shape.engine, len(table.kind), np.int32), True
    for cell in proved_by(
        prover, clues[: list_linked(prover, target, clues, False)], False, EVERY_CELL
    ):
        needs_total &= cell != target
    count = list_linked(prover, target, clues, needs_total)
    others = live_clues(prover)
    for size in range(1, LARGEST_STEP + 2):
        forget_changes(finder)
        for clue in others:
            table.kind[clue] = BLANK
        in_use = 0
        while is_undecided(table, target):
            if find_step(finder, size if size <= LARGEST_STEP else ANY_SIZE):
                for cell in _keep_proof(finder, proofs, at):
                    proofs.proved_in[cell] = at
                    decide(table, cell)
                at += 1
            elif in_use == count:
                break
            else:
                more = clues[in_use : min(in_use + 1 + in_use // 4, count)]
                for clue in more:
                    table.kind[clue] = CLUE
                    enqueue(table, ONE_CLUE, clue, True)
                in_use += len(more)
                table.counters[EPOCH] += 1  # No witness holds.
    for clue in others:
        table.kind[clue] = CLUE
    if is_undecided(table, target):
        raise RuntimeError
    proofs.ways[0] = at - 1
    return 1


@kernel
def _keep_proof(finder: Finder, proofs: Proofs, at: int) -> NDArray[np.int32]:
    """Give the step that was found this place. Returns the cells that it proves."""
    clues, uses_total = step_found(finder)
    check_room(finder.prover.shape.engine, proofs.ends[at] + len(clues) <= len(proofs.clues))
    proofs.ends[at + 1] = proofs.ends[at] + copy(clues, proofs.clues[proofs.ends[at] :], len(clues))
    proofs.uses_total[at] = uses_total
    return proved_by(finder.prover, clues, uses_total, EVERY_CELL)


@kernel
def _set_found(table: Table, cell: int, is_found: bool) -> None:
    if is_found == is_undecided(table, cell):
        kind = MINE if table.kind[cell] == MINE or table.kind[cell] == PROVED_MINE else SAFE
        change = -1 if is_found else 1
        table.kind[cell] = kind if not is_found else PROVED_MINE if kind == MINE else BLANK
        table.counters[SAFE_LEFT + kind] += change
        for other in table.neighbours[cell]:
            table.hidden[other, kind] += change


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
    """Find which of the cells known by then a proof cannot do without, and mark their proofs."""
    table, engine = proofs.prover.player.table, proofs.prover.shape.engine
    top, near = engine.top, 0
    known = empty(engine, len(table.kind), np.int32)
    for clue in _clues_of(proofs, at):
        for cell in table.neighbours[clue]:
            near = _find_again(proofs, at, cell, known, near)
    sort(known[:near])
    # To the total, the mines that none of its clues touch are all alike. So are such safe cells.
    far_mines = near
    for cell in range(len(table.kind) * proofs.uses_total[at]):
        if table.kind[cell] == MINE:
            far_mines = _find_again(proofs, at, cell, known, far_mines)
    count = far_mines
    for cell in range(len(table.kind) * proofs.uses_total[at]):
        count = _find_again(proofs, at, cell, known, count)
    own = _count_own(proofs, at)
    _try_without(proofs, at, known[near:far_mines], own)
    _try_without(proofs, at, known[far_mines:count], own)
    for each in range(near):
        _try_without(proofs, at, known[each : each + 1], own)
    for cell in known[:count]:
        proofs.is_wanted[cell] |= not is_undecided(table, cell)
        proofs.is_needed[proofs.proved_in[cell]] |= not is_undecided(table, cell)
        _set_found(table, cell, False)
    engine.top = top


@kernel
def _find_again(proofs: Proofs, at: int, cell: int, known: NDArray[np.int32], count: int) -> int:
    """List the cell and count it as found, if an earlier proof proved it. Returns the new count."""
    table = proofs.prover.player.table
    if not is_undecided(table, cell) or proofs.proved_in[cell] >= at:
        return count
    _set_found(table, cell, True)
    known[count] = cell
    return count + 1


@kernel
def _count_own(proofs: Proofs, at: int) -> int:
    """How many wanted cells the proof now proves, of those that no earlier one did."""
    count = 0
    for cell in proved_by(proofs.prover, _clues_of(proofs, at), proofs.uses_total[at], EVERY_CELL):
        count += proofs.is_wanted[cell] and proofs.proved_in[cell] >= at
    return count


@kernel
def _try_without(proofs: Proofs, at: int, cells: NDArray[np.int32], own: int) -> None:
    table = proofs.prover.player.table
    for cell in cells:
        _set_found(table, cell, False)
    if len(cells) and _count_own(proofs, at) < own:
        for cell in cells:
            _set_found(table, cell, True)


@inlined
def _tell(record: Record, proofs: Proofs, last: int, target: int) -> None:
    """Take the steps of the way that is marked. With no target, the first safe cell ends it."""
    engine, size = proofs.prover.shape.engine, len(proofs.proved_in)
    cells, fewer = empty(engine, size, np.int32), empty(engine, size, np.int32)
    for at in range(last + 1):
        if proofs.is_needed[at]:
            clues, uses_total = _clues_of(proofs, at), proofs.uses_total[at]
            count = _list_what_takes_them_all(proofs, at, cells, fewer)
            if take_step(record, clues, uses_total, cells[:count]) and target == NO_CELL:
                return


@inlined
def _list_what_takes_them_all(
    proofs: Proofs, at: int, cells: NDArray[np.int32], fewer: NDArray[np.int32]
) -> int:
    """A proof may also show other cells. It is not credited with those that a part of it shows."""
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
