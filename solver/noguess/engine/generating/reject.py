"""The `reject` method: draw layouts, and keep the first that is no-guess.

Every layout is equally likely to be drawn, and one is dropped only when it is proved to need a
guess, so every no-guess layout is equally likely to be kept.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from noguess.engine.arrays import NO_CELL, Givens, Layouts, copy
from noguess.engine.cells import Words
from noguess.engine.generating.stream import Sampler, choose_start, draw, make_room
from noguess.engine.interface import Engine
from noguess.engine.marks import case, entry_point
from noguess.engine.player import Player, judge
from noguess.engine.status import NEEDS_GUESS, NO_GUESS
from noguess.engine.workspace import spend


@entry_point
def reject(
    engine: Engine,
    player: Player,
    sampler: Sampler,
    first_index: int,
    layouts: Layouts,
    starts: NDArray[np.int32],
    most_candidates: int,
) -> bool:
    """Fill `layouts` and `starts` with each index's first candidate that the player passes.

    Returns False if the engine's count of candidates reaches `most_candidates` first.
    """
    start, density = NO_CELL, 0
    for made in range(len(layouts)):
        starts[made] = choose_start(sampler, first_index + made)
        if starts[made] != start:
            start = starts[made]
            density = make_room(sampler, start)
        candidate, status = 0, NEEDS_GUESS
        while status != NO_GUESS:
            if engine.candidates >= most_candidates:
                return False
            spend(engine, 0)
            draw(sampler, density, first_index + made, candidate, player.layout)
            status, steps = judge(player, starts[made : made + 1])
            engine.work += steps
            engine.candidates += 1
            candidate += 1
        copy(player.layout, layouts[made], layouts.shape[1])
        engine.done += 1
    return True


class Unverified(NamedTuple):
    """A player that passes any layout, for ordinary boards."""

    layout: Words


@case(judge)
def pass_any(player: Unverified, givens: Givens) -> tuple[int, int]:
    return NO_GUESS, len(player.layout) // 16
