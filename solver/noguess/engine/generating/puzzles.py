"""Finds a puzzle's givens: begin with every safe cell, and drop each that can be spared.

Fewer givens never prove more. So a given that is needed when its turn comes is still needed at the
end, and one pass leaves none to spare (deletion-based minimisation). For the same reason, givens
that can be dropped together would also be dropped one by one. So after a streak of drops, several
are tried at once, which changes only the speed.
"""

from typing import Final, NamedTuple

import numpy as np
from numpy.typing import NDArray

from noguess.engine.arrays import NO_CELL, Givens
from noguess.engine.cells import Words
from noguess.engine.generating.stream import Sampler, draw, has_bit, random_below, random_word
from noguess.engine.marks import entry_point, inlined
from noguess.engine.player import Player, judge
from noguess.engine.status import NEEDS_GUESS, NO_GUESS, PAUSED, STEPS_PER_CALL, UNSETTLED


class Pruning(NamedTuple):
    """Where the pass has got to."""

    order: NDArray[np.int32]  # Every safe cell, in the order of their turns.
    givens: Givens  # The same, with NO_CELL for each that is dropped.
    counters: NDArray[np.int64]


_TURN: Final = 0  # The place in `order` of the first cell on trial.
_ON_TRIAL: Final = 1  # How many are. The first trial is of none: can the layout be finished at all?
_STREAK: Final = 2  # How many have been dropped since a trial last failed.
COUNTERS: Final = 3


@entry_point
def deal(
    sampler: Sampler,
    density: int,
    index: int,
    candidate: int,
    layout: Words,
    is_hole: NDArray[np.uint8],
    state: Pruning,
) -> None:
    """Draw a candidate into `layout`, and give all its safe cells, in a random order."""
    draw(sampler, density, index, candidate, layout)
    key = random_word(random_word(sampler.key, index), -2 - candidate)  # `draw` counts upwards.
    count = 0
    for cell, bit in enumerate(sampler.bits):
        if not (is_hole[cell] or has_bit(layout, bit)):  # The inside-out Fisher-Yates shuffle.
            place = random_below(count + 1, key, count)
            state.order[count] = state.givens[count] = state.order[place]
            state.order[place] = state.givens[place] = cell
            count += 1
    state.counters[_TURN] = state.counters[_ON_TRIAL] = state.counters[_STREAK] = 0


@entry_point
def prune(player: Player, state: Pruning, status: int) -> int:
    """Drop each given without which the player still passes `player.layout`.

    Returns NO_GUESS when that is done, or NEEDS_GUESS if it fails even with all of them. Call it
    first with the status PAUSED, and again with that if it returns it. After UNSETTLED, call it
    again with the true status of the layout from `state.givens`.
    """
    steps = 0
    while steps < STEPS_PER_CALL:
        if status == PAUSED:
            status, taken = judge(player, state.givens)
            steps += taken + len(state.givens)
        if status == UNSETTLED or (status == NEEDS_GUESS and not state.counters[_ON_TRIAL]):
            return status
        _conclude(state, status == NO_GUESS)
        if state.counters[_TURN] == len(state.order):
            return NO_GUESS
        _begin_trial(state)
        status = PAUSED
    return PAUSED


@inlined
def _begin_trial(state: Pruning) -> None:
    turn = state.counters[_TURN]
    state.counters[_ON_TRIAL] = min(1 + state.counters[_STREAK] // 4, len(state.order) - turn)
    for at in range(turn, turn + state.counters[_ON_TRIAL]):
        state.givens[at] = NO_CELL


@inlined
def _conclude(state: Pruning, can_be_spared: bool) -> None:
    """If several could not be spared together, the first of them is next tried alone."""
    turn, count = state.counters[_TURN], state.counters[_ON_TRIAL]
    if can_be_spared:
        state.counters[_TURN] += count
        state.counters[_STREAK] += count
    else:
        for at in range(turn, turn + count):
            state.givens[at] = state.order[at]
        state.counters[_TURN] += count == 1
        state.counters[_STREAK] = 0
