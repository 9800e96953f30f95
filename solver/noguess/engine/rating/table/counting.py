"""Counting separate groups against the total. `vector.counting` explains the search."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from noguess.engine.arrays import Matrix
from noguess.engine.marks import inlined, kernel
from noguess.engine.rating.effort import MOST_COUNTED
from noguess.engine.rating.table.state import LISTED, Round, note_proof
from noguess.engine.table.state import CLUE, STEPS, Table, is_undecided


class Covers(NamedTuple):
    counted: NDArray[np.int32]  # The undecided cells of one kind.
    chosen: Matrix[np.int64]  # For each choice: a place in `counted`, and which neighbour.
    times: NDArray[np.int64]  # For each cell, how many covers take it in.


@kernel
def prove_by_counting(table: Table, round: Round, covers: Covers, kind: int) -> None:
    """Note the cells that some cover of one kind leaves out. The frontier must be listed."""
    if round.interior[kind] or round.left[kind] > len(covers.counted):
        return
    listed = 0
    for cell in round.frontier[: round.counters[LISTED]]:
        if table.kind[cell] == kind:
            covers.counted[listed] = cell
            listed += 1
    found = _count_covers(table, round, covers, listed)
    if found:
        for cell in range(len(table.kind) - 1):
            if is_undecided(table, cell) and covers.times[cell] < found:
                note_proof(table, cell)
            covers.times[cell] = 0


@inlined
def _count_covers(table: Table, round: Round, covers: Covers, listed: int) -> int:
    """While it runs, a cell's `signature` says whether a chosen clue sees it."""
    degree, chosen = table.neighbours.shape[1], covers.chosen
    found = count = at = option = 0
    while True:
        table.counters[STEPS] += 1
        while at < listed and round.signature[covers.counted[at]]:
            at += 1
        if at < listed and option < degree and count < MOST_COUNTED:
            chosen[count, 0], chosen[count, 1] = at, option
            option += 1
            if _is_separate(table, round, _clue_of(table, covers, count)):
                _toggle(table, round, _clue_of(table, covers, count))
                count, option = count + 1, 0
            continue

        if at == listed:
            found += 1
            for choice in range(count):
                for cell in table.neighbours[_clue_of(table, covers, choice)]:
                    covers.times[cell] += is_undecided(table, cell)
        if not count:
            return found
        count -= 1
        _toggle(table, round, _clue_of(table, covers, count))
        at, option = chosen[count, 0], chosen[count, 1] + 1


@inlined
def _clue_of(table: Table, covers: Covers, choice: int) -> int:
    return int(table.neighbours[covers.counted[covers.chosen[choice, 0]], covers.chosen[choice, 1]])


@inlined
def _is_separate(table: Table, round: Round, clue: int) -> bool:
    is_separate = table.kind[clue] == CLUE
    for cell in table.neighbours[clue]:
        is_separate &= not round.signature[cell]
    return bool(is_separate)


@inlined
def _toggle(table: Table, round: Round, clue: int) -> None:
    for cell in table.neighbours[clue]:
        round.signature[cell] ^= is_undecided(table, cell)
