"""Climbs the ladder on one layout."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from noguess.engine import player as any_player
from noguess.engine.arrays import NO_CELL, Givens
from noguess.engine.cells import (
    Cells,
    Words,
    either,
    first,
    load,
    nothing,
    single,
    size,
    store,
    unpack,
)
from noguess.engine.marks import case, inlined, kernel
from noguess.engine.status import NEEDS_GUESS, NO_GUESS, UNSETTLED
from noguess.engine.vector.neighbourhood import count_around, spread
from noguess.engine.vector.rules import apply_rules, two_clues_apart
from noguess.engine.vector.swaps import MOST_CHANGE, easily_flipped, has_twin
from noguess.engine.vector.witness import ANY_CHANGE, Branches, change_of, find_witness


class VectorPlayer(NamedTuple):
    layout: Words  # The packed layout to judge, padded with zeros to fill the frame.
    board: Cells  # The cells of the frame that are on the board.
    stride: int  # Of the layout. The frame may be wider.
    bits: NDArray[np.int32]  # Where each cell is in the frame.
    branches: Branches
    witnesses: Words  # Those found since the layout was begun, for as long as they hold.
    budget: int  # The most nodes that all the searches on one layout may visit.
    paper: bool  # Whether only the givens show numbers.


@inlined
def mines_of(player: VectorPlayer) -> Cells:
    return unpack(player.board, player.layout, player.stride)


@inlined
def begin(player: VectorPlayer, givens: Givens) -> tuple[Cells, Cells, Cells]:
    """The `numbered` cells, which show a number once open; the mines; and the undecided cells."""
    mines, opened = mines_of(player), nothing(player.board)
    for cell in givens:
        if cell != NO_CELL:
            opened |= single(opened, player.bits[cell])
    return opened if player.paper else player.board & ~mines, mines, player.board & ~opened


@case(any_player.has_no_twin)
def has_no_twin(player: VectorPlayer, givens: Givens) -> bool:
    numbered, mines, undecided = begin(player, givens)
    return not has_twin(numbered, mines, undecided)


@case(any_player.judge)
def judge(player: VectorPlayer, givens: Givens) -> tuple[int, int]:
    numbered, mines, undecided = begin(player, givens)
    status, budget = NEEDS_GUESS, player.budget
    if not has_twin(numbered, mines, undecided):
        status, budget = play(player, numbered, mines, undecided)
    return status, steps_taken(player, budget)


@inlined
def steps_taken(player: VectorPlayer, budget_left: int) -> int:
    return len(player.layout) * (16 + player.budget - budget_left) // 8


@kernel
def play(player: VectorPlayer, numbered: Cells, mines: Cells, undecided: Cells) -> tuple[int, int]:
    """The status of a layout from where play stands, and the budget left."""
    budget, kept = player.budget, 0
    while True:
        undecided = apply_rules(numbered, mines, undecided)
        if not undecided & ~mines:
            # No clue sees the mines that are left. On paper, only the total can place them.
            is_stuck = player.paper and not player.branches.uses_total and bool(undecided)
            return NEEDS_GUESS if is_stuck else NO_GUESS, budget
        hidden = undecided & ~mines, undecided & mines
        proved = undecided & two_clues_apart(numbered & ~undecided, *hidden)
        if not proved:
            proved, _, budget, kept = prove_safe(player, numbered, mines, undecided, budget, kept)
        if budget < 0:
            return UNSETTLED, budget
        if not proved:
            return NEEDS_GUESS, budget
        undecided ^= proved


@kernel
def prove_safe(
    player: VectorPlayer, numbered: Cells, mines: Cells, undecided: Cells, budget: int, earlier: int
) -> tuple[Cells, bool, int, int]:
    """Some cells that are proved safe, whether that took the mine total, and the budget left.

    `earlier` is how many witnesses the last call on this layout kept, which it returns last.
    Mines are not searched for. Proving one shows no new number, so it cannot change the verdict.
    """
    branches = player.branches
    clues, safe = numbered & ~undecided, undecided & ~mines
    frontier = undecided & spread(clues)
    interior = undecided & ~frontier
    least, most = -ANY_CHANGE, ANY_CHANGE
    if branches.uses_total:  # No clue sees the interior, so it can make up for these changes.
        least, most = -size(interior & safe), size(interior & mines)
    _, twos, fours, eights = count_around(clues)
    narrow = frontier & ~(fours | eights)
    private = narrow & ~twos

    # A suspect is a safe cell that may be provable. A witness that flips it clears it.
    suspects = suspects_by_total = frontier & safe
    kept = _keep_witnesses(player.witnesses, earlier, clues, undecided)
    witness, used = nothing(mines), 0
    while True:
        moved, change = mines ^ witness, change_of(witness, mines)
        # Flip only such private cells as cannot take the change out of its range.
        spare = private & moved if change - MOST_CHANGE >= least else nothing(mines)
        spare |= private & ~moved if change + MOST_CHANGE <= most else nothing(mines)
        cleared = witness | easily_flipped(clues, spare, narrow & ~moved, narrow & moved)
        suspects &= ~cleared
        if least <= change <= most:
            suspects_by_total &= ~cleared
        if not suspects:
            break
        used += 1
        if used <= kept:
            witness = load(mines, player.witnesses, used)
            continue
        # The more clues see a cell, the likelier it is to be provable, or its witness wide.
        cell = first(either(suspects & ~narrow, either(suspects & ~private, suspects)))
        witness, budget = find_witness(
            clues, mines, frontier, cell, -ANY_CHANGE, ANY_CHANGE, branches, budget
        )
        if not witness:
            return cell, False, budget, kept
        kept += 1
        store(witness, player.witnesses, kept)

    if most == 0 and interior:  # It holds no mine, and could get one only from the frontier.
        suspects_by_total |= interior
    while suspects_by_total:
        # The interior's cells are all alike, so they stand or fall together.
        cells = either(suspects_by_total & interior, first(suspects_by_total))
        highest = -1 if cells & interior else most
        witness, budget = find_witness(
            clues, mines, frontier, cells & frontier, least, highest, branches, budget
        )
        if not witness:
            return cells, True, budget, kept
        suspects_by_total &= ~(witness | cells)
    return nothing(mines), False, budget, kept


@inlined
def _keep_witnesses(witnesses: Words, count: int, clues: Cells, undecided: Cells) -> int:
    """Drop the witnesses that play has since touched, and return how many are left.

    Slot 0 holds the clues that they were last known to fit. Each flips a cell that no earlier one
    does, so there are never more of them than cells.
    """
    touched = spread(clues & ~load(clues, witnesses, 0)) | ~undecided
    store(clues, witnesses, 0)
    kept = 0
    for slot in range(1, count + 1):
        witness = load(clues, witnesses, slot)
        store(witness, witnesses, 1 + kept)
        kept += not witness & touched
    return kept
