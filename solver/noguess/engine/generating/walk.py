"""The random walk: move a mine to a safe cell, and keep the move if the board is still no-guess."""

from typing import Final, NamedTuple

import numpy as np
from numpy.typing import NDArray

from noguess.engine.arrays import Givens
from noguess.engine.generating.stream import (
    Sampler,
    has_bit,
    make_room,
    random_below,
    random_word,
    toggle_bit,
)
from noguess.engine.marks import entry_point, inlined, kernel
from noguess.engine.player import Player, judge
from noguess.engine.status import NO_GUESS, PAUSED, STEPS_PER_CALL, UNSETTLED

BEGIN: Final = -1  # In place of a status: there has been no proposal yet.


class WalkState(NamedTuple):
    """Where a walk has got to."""

    spots: NDArray[np.int32]  # The bits of the cells that may hold a mine: first those that do.
    counters: NDArray[np.int64]


_PROPOSED: Final = 0
_SAFE_SPOTS: Final = 1
COUNTERS: Final = 2


@entry_point
def walk(
    player: Player,
    sampler: Sampler,
    state: WalkState,
    key: np.uint64,
    givens: Givens,
    proposals: int,
    status: int,
) -> int:
    """Walk from the no-guess `player.layout`, and return NO_GUESS when all proposals are made.

    Call it first with the status BEGIN. After PAUSED, call it again with that. After UNSETTLED, the
    layout holds the proposed move: call it again with the true status of that layout.
    """
    if status == BEGIN:
        _list_spots(player.layout, sampler, state, givens[0])
    elif status != PAUSED:
        _conclude(player.layout, sampler, state, key, status)

    steps = 0
    while state.counters[_PROPOSED] < proposals:
        if steps >= STEPS_PER_CALL:
            return PAUSED
        mine, safe = _proposal(sampler, state, key)
        toggle_bit(player.layout, state.spots[mine])
        toggle_bit(player.layout, state.spots[safe])
        status, taken = judge(player, givens)
        if status == UNSETTLED:
            return UNSETTLED
        _conclude(player.layout, sampler, state, key, status)
        steps += taken
    return NO_GUESS


@kernel
def _list_spots(layout: NDArray[np.uint64], sampler: Sampler, state: WalkState, start: int) -> None:
    make_room(sampler, start)
    mines = safe = 0
    for bit in sampler.bits:
        if has_bit(layout, bit):
            state.spots[mines] = bit
            mines += 1
        elif has_bit(sampler.room, bit):
            state.spots[sampler.mines + safe] = bit
            safe += 1
    state.counters[_PROPOSED], state.counters[_SAFE_SPOTS] = 0, safe


@inlined
def _proposal(sampler: Sampler, state: WalkState, key: np.uint64) -> tuple[int, int]:
    """The places in `state.spots` of a mine and of where it would go.

    Every move is as likely as its reverse. The mine may also stay where it is, or else a walk on a
    tiny board could swing between two halves of its layouts for ever.
    """
    own_key = random_word(key, state.counters[_PROPOSED])
    mine = random_below(sampler.mines, own_key, 0)
    safe = random_below(state.counters[_SAFE_SPOTS] + 1, own_key, 1)
    return mine, sampler.mines + safe if safe < state.counters[_SAFE_SPOTS] else mine


@inlined
def _conclude(
    layout: NDArray[np.uint64], sampler: Sampler, state: WalkState, key: np.uint64, status: int
) -> None:
    """Accept the proposed move or take it back. Either way, it counts as a proposal."""
    mine, safe = _proposal(sampler, state, key)
    if status == NO_GUESS:
        state.spots[mine], state.spots[safe] = state.spots[safe], state.spots[mine]
    else:
        toggle_bit(layout, state.spots[mine])
        toggle_bit(layout, state.spots[safe])
    state.counters[_PROPOSED] += 1
