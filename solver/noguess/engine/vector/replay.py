"""Judges a layout that is much like a no-guess one, by playing only the parts that differ.

The walk moves one mine at a time, and most of the old proof still holds. Play goes in *stages*, and
the undecided cells of each are stored. Say that a mine moves from o to x:

    the move             touched              awaited
    . . . . . . . .      # # # . . # # #      . . . . . # # #
    . o . . . . x .      # # # . . # # #      . # . . . # # #
    . . . . . . . .      # # # . . # # #      . . . . . # # #

A change *touches* its own cell and the safe cells around it, whose numbers differ. Until one of
them is decided, the player sees just what it saw before, so the old stages hold, and those that
decide none of them are skipped.

Play then goes on until the change's *awaited* cells are decided: its own and, since x used to be a
clue, the neighbours of x. The lost clue now has nothing left to tell, and every other clue says
what it did before about the cells that remain. The change is *absorbed*, and the old stages hold
again. Once both changes are, the layout is no-guess, as the old one was.

    old play    0 - 1 - 2 - 3 - 4 - 5 - 6 - 7 - 8 - 9
    new play        1 - 2'- 3'          6 - 7'- 8'
                      at o                at x

Between the two, the count of hidden mines is not what it was. So no stage is stored from the first
use of the total on.
"""

from typing import Final, NamedTuple

import numpy as np
from numpy.typing import NDArray

from noguess.engine import player as any_player
from noguess.engine.arrays import Givens
from noguess.engine.cells import Cells, Words, load, pack, store, unpack
from noguess.engine.marks import case, inlined, kernel
from noguess.engine.status import NEEDS_GUESS, NO_GUESS, UNSETTLED
from noguess.engine.vector.neighbourhood import spread
from noguess.engine.vector.play import VectorPlayer, begin, prove_safe, steps_taken
from noguess.engine.vector.rules import one_round, two_clues_apart
from noguess.engine.vector.swaps import has_twin

MOST_STAGES: Final = 1024  # Later ones are not stored, which costs only time.


class Replayer(NamedTuple):
    """Knows one no-guess layout, and judges those with the same start and number of mines.

    A layout that passes becomes the known one. `referee.remember` sets the first.
    """

    layout: Words  # The same array as `player.layout`.
    player: VectorPlayer
    known: Words  # The known layout,
    stages: Words  # the undecided cells at each stage of its play,
    remembered: NDArray[np.int64]  # and how many stages that is.
    new_stages: Words


@case(any_player.judge)
def judge(replayer: Replayer, givens: Givens) -> tuple[int, int]:
    """For a game only."""
    player = replayer.player
    safe, mines, undecided = begin(player, givens)
    status, budget = NEEDS_GUESS, player.budget
    if not has_twin(safe, mines, undecided):
        status, budget = _replay(replayer, safe, mines, undecided)
    return status, steps_taken(player, budget)


@kernel
def _replay(replayer: Replayer, safe: Cells, mines: Cells, undecided: Cells) -> tuple[int, int]:
    """`old` is the old stage that play has caught up with, and `new` the next one to store."""
    player, last = replayer.player, replayer.remembered[0] - 1
    budget, kept = player.budget, 0
    changed = mines ^ unpack(mines, replayer.known, player.stride)
    old, touched = 0, _touched(changed, safe)
    while old < last and not touched & ~load(mines, replayer.stages, old + 1):
        old += 1
        undecided = load(mines, replayer.stages, old)
    resumed = new = old
    room = MOST_STAGES  # Or none, once the total has been used.

    while True:
        if new < room:
            store(undecided, replayer.new_stages, new)
            new += 1
        changed &= undecided | (mines & spread(undecided))  # Those not yet absorbed.
        touched = _touched(changed, safe)
        while old < last and not touched & ~load(mines, replayer.stages, old + 1):
            old += 1
            if undecided & ~load(mines, replayer.stages, old):
                undecided &= load(mines, replayer.stages, old)
                if new < room:
                    store(undecided, replayer.new_stages, new)
                    new += 1
        if not changed or not undecided & safe:
            break

        hidden_safe, hidden_mines, _ = one_round(safe, undecided & safe, undecided & mines)
        decided = undecided ^ (hidden_safe | hidden_mines)
        if not decided:
            decided = undecided & two_clues_apart(safe & ~undecided, hidden_safe, hidden_mines)
        if not decided:
            decided, by_total, budget, kept = prove_safe(
                player, safe, mines, undecided, budget, kept
            )
            if budget < 0 or not decided:
                return UNSETTLED if budget < 0 else NEEDS_GUESS, budget
            if by_total:
                room = 0
        undecided ^= decided

    pack(mines, replayer.known, player.stride)
    for stage in range(resumed, new):
        store(load(mines, replayer.new_stages, stage), replayer.stages, stage)
    replayer.remembered[0] = new
    return NO_GUESS, budget


@inlined
def _touched(changed: Cells, safe: Cells) -> Cells:
    return changed | (spread(changed) & safe)
