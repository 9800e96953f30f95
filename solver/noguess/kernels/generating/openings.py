"""A player that passes a layout only if it is also no-guess from each of its openings."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from noguess.kernels import batches
from noguess.kernels.arrays import Givens
from noguess.kernels.cells import Cells, Words, either, first, load, single
from noguess.kernels.compiler.jit import by_class, inlined, kernel
from noguess.kernels.status import NO_GUESS, UNSETTLED
from noguess.kernels.table.play import TablePlayer
from noguess.kernels.vector.neighbourhood import spread, spread_twice
from noguess.kernels.vector.play import VectorPlayer, play


class EveryOpening(NamedTuple):
    from_start: Any  # The player that judges the layout from its start, with any other filters.
    layout: Words  # These two are that player's.
    bits: NDArray[np.int32]
    from_openings: VectorPlayer | TablePlayer  # A vector player must share the layout.


@batches.judge.register(EveryOpening)
@inlined
def judge(player: EveryOpening, givens: Givens) -> tuple[int, int]:
    """The status of `player.layout` from its start and its openings, and the steps taken."""
    status, steps = batches.judge(player.from_start, givens)
    if status == NO_GUESS:
        status, taken = _judge_openings(player.from_openings, givens[0])
        steps += taken
    return status, steps


@by_class
def _judge_openings(player: Any, start: int) -> tuple[int, int]:
    """The same from each opening but that of `start`, which is known to work."""
    raise NotImplementedError


@_judge_openings.register(TablePlayer)
@inlined
def _leave_to_caller(player: TablePlayer, start: int) -> tuple[int, int]:
    """A layout that gets this far by the table has already cost more than a return to Python."""
    return UNSETTLED, 0


@_judge_openings.register(VectorPlayer)
@kernel
def _by_vectors(player: VectorPlayer, start: int) -> tuple[int, int]:
    board = player.board
    mines = load(board, player.layout, 0)
    zeros = board & ~spread(mines)
    zeros &= ~_opening_of(single(board, player.bits[start]), zeros)
    status, steps = NO_GUESS, 0
    while zeros and status == NO_GUESS:
        # A zero with no other beside it opens least, so it is the likeliest to fail, and soonest.
        zero = first(either(zeros & ~spread_twice(zeros), zeros))
        status, budget = play(player, board & ~mines, mines, board & ~zero)
        steps += len(player.layout) * (16 + player.budget - budget) // 8
        zeros &= ~_opening_of(zero, zeros)
    return status, steps


@inlined
def _opening_of(cell: Cells, zeros: Cells) -> Cells:
    """The zeros that a click on `cell` opens."""
    opening = cell & zeros
    while True:
        more = zeros & spread(opening) & ~opening
        if not more:
            return opening
        opening |= more
