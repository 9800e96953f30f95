"""Judges a layout that is much like a no-guess one, by playing only the part that differs.

The walk moves one mine at a time, and most of the old proof still holds. Play goes in *stages*, and
the undecided cells of each are stored. Say that a mine moves from o to x:

    the move          touched           awaited
    . . . . . .       # # # # # .       . . # # # .
    . o . x . .       # # # # # .       . # # # # .
    . . . . . .       # # # # # .       . . # # # .

The *touched* cells are those two and the safe cells around them, whose numbers may have changed.
Until one of them is decided, the player sees just what it saw before. So play resumes from the
first stored stage that has decided one.

The *awaited* cells are those two and the neighbours of x, which used to be a clue. Once they are
all decided, the lost clue has nothing left to tell, and every other clue says what it did before
about the cells that remain. The old layout could be finished from there, so play stops.

    old play    0 - 1 - 2 - 3 - 4 - 5 - 6 - 7 - 8 - 9
    new play                3 - 4'- 5'
                      resumed       stopped
"""

from typing import Final, NamedTuple

import numpy as np
from numpy.typing import NDArray

from noguess.kernels.arrays import Givens
from noguess.kernels.cells import Cells, Frame, Words, load, store
from noguess.kernels.compiler.jit import inlined, kernel
from noguess.kernels.status import NEEDS_GUESS, NO_GUESS, UNSETTLED
from noguess.kernels.vector.neighbourhood import spread
from noguess.kernels.vector.play import VectorPlayer, begin, prove_safe
from noguess.kernels.vector.rules import one_clue, two_clues
from noguess.kernels.vector.swaps import has_twin

MOST_STAGES: Final = 256  # Later ones are not stored, which costs only time.


class Replayer(NamedTuple):
    """Remembers the last layout that it found no-guess. Every layout that it judges must have that
    one's start and number of mines: set `stage_count[0]` to zero when either changes."""

    player: VectorPlayer
    layout: Words  # The same array as `player.layout`.
    known: Words  # The remembered layout,
    stages: Words  # and the undecided cells at each stage of its play, though not to the end.
    stage_count: NDArray[np.int64]
    new_stages: Words

    @property
    def frame(self) -> Frame:
        return self.player.frame


@inlined
def judge(replayer: Replayer, givens: Givens) -> tuple[int, int]:
    """As `play.judge`, for a game."""
    player = replayer.player
    safe, mines, undecided = begin(player, givens)
    status, budget = NEEDS_GUESS, player.budget
    if not has_twin(safe, mines, undecided):
        status, budget = _replay(replayer, safe, mines, undecided)
    return status, len(replayer.layout) * (16 + player.budget - budget) // 8


@kernel
def _replay(replayer: Replayer, safe: Cells, mines: Cells, undecided: Cells) -> tuple[int, int]:
    player, budget = replayer.player, replayer.player.budget
    first, awaited = 0, player.board
    if replayer.stage_count[0]:
        changed = mines ^ load(mines, replayer.known, 0)
        awaited = changed | spread(changed & mines)
        touched = changed | (spread(changed) & safe)
        # A stage still holds if the one before it, from which it was proved, is untouched.
        while first + 1 < replayer.stage_count[0] and not touched & ~undecided:
            first += 1
            undecided = load(mines, replayer.stages, first)

    stage, kept = first, 0
    while True:
        if stage < MOST_STAGES:
            store(undecided, replayer.new_stages, stage)
            stage += 1
        if not undecided & awaited or not undecided & safe:
            break
        clues = safe & ~undecided
        hidden = undecided & safe, undecided & mines
        decided = undecided & (one_clue(clues, *hidden) | two_clues(clues, *hidden))
        if not decided:
            decided, budget, kept = prove_safe(player, safe, mines, undecided, budget, kept)
            if budget < 0 or not decided:
                return UNSETTLED if budget < 0 else NEEDS_GUESS, budget
        undecided ^= decided

    store(mines, replayer.known, 0)
    for at in range(first, stage):
        store(load(mines, replayer.new_stages, at), replayer.stages, at)
    replayer.stage_count[0] = stage
    return NO_GUESS, budget
