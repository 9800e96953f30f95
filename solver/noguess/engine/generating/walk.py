"""The random walk: move a mine to a safe cell, and keep the move if the board is still no-guess."""

import numpy as np
from numpy.typing import NDArray

from noguess.engine.arrays import Givens, has_bit, toggle_bit
from noguess.engine.cells import Words
from noguess.engine.generating.stream import Sampler, make_room, random_below, random_word
from noguess.engine.interface import Engine
from noguess.engine.marks import entry_point, inlined
from noguess.engine.player import Player, judge
from noguess.engine.status import NO_GUESS
from noguess.engine.workspace import spend


@entry_point
def walk(
    engine: Engine,
    player: Player,
    sampler: Sampler,
    spots: NDArray[np.int32],
    key: np.uint64,
    givens: Givens,
    proposals: int,
) -> None:
    """Walk from the no-guess `player.layout`. A move that is undone still counts as proposed."""
    layout, safe_spots = player.layout, _list_spots(player.layout, sampler, spots, givens[0])
    for proposal in range(proposals):
        mine, safe = _proposal(sampler.mines, safe_spots, random_word(key, proposal))
        toggle_bit(layout, spots[mine])
        toggle_bit(layout, spots[safe])
        status, steps = judge(player, givens)
        if status == NO_GUESS:
            spots[mine], spots[safe] = spots[safe], spots[mine]
        else:
            toggle_bit(layout, spots[mine])
            toggle_bit(layout, spots[safe])
        spend(engine, steps)


@inlined
def _list_spots(layout: Words, sampler: Sampler, spots: NDArray[np.int32], start: int) -> int:
    """List the mines' bits, then those of the cells that could take one, whose count it returns."""
    make_room(sampler, start)
    mines = safe = 0
    for bit in sampler.bits:
        if has_bit(layout, bit):
            spots[mines] = bit
            mines += 1
        elif has_bit(sampler.room, bit):
            spots[sampler.mines + safe] = bit
            safe += 1
    return safe


@inlined
def _proposal(mines: int, safe_spots: int, key: np.uint64) -> tuple[int, int]:
    """The places among the spots of a mine and of where it would go.

    Every move is as likely as its reverse. The mine may also stay where it is, or else a walk on a
    tiny board could swing between two halves of its layouts for ever.
    """
    mine, safe = random_below(mines, key, 0), random_below(safe_spots + 1, key, 1)
    return mine, mines + safe if safe < safe_spots else mine
