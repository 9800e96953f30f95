"""A player that passes a layout only if it is no-guess and is what was ordered.

To the loops that draw and judge layouts, one that fails the order seems to need a guess.
"""

from typing import Any, NamedTuple

import numpy as np
from numba.extending import overload
from numpy.typing import NDArray

from noguess.kernels import batches
from noguess.kernels.cells import Frame, Words, load, single
from noguess.kernels.jit import INLINED, inlined
from noguess.kernels.rating.batches import climb
from noguess.kernels.rating.measures import Chart, find_units
from noguess.kernels.rating.scores import DEPTH, LARGEST_STEP
from noguess.kernels.rating.table.play import TableRater
from noguess.kernels.rating.tally import WORK
from noguess.kernels.rating.vector.play import VectorRater, bbbv_of
from noguess.kernels.status import NEEDS_GUESS, NO_GUESS, UNSETTLED
from noguess.kernels.table import rules as table_rules
from noguess.kernels.table.play import lay_mines
from noguess.kernels.vector import swaps


class Order(NamedTuple):
    """Ranges include both ends."""

    least_depth: int
    most_depth: int
    least_bbbv: int
    most_bbbv: int
    no_total: bool  # The rater's player must then be one that is not told the total.


class VectorOrderer(NamedTuple):
    rater: VectorRater
    layout: Words  # These two are the rater's player's.
    bits: NDArray[np.int32]
    order: Order

    @property
    def frame(self) -> Frame:
        return self.rater.frame


class TableOrderer(NamedTuple):
    rater: TableRater
    layout: Words
    bits: NDArray[np.int32]
    order: Order
    chart: Chart


Orderer = VectorOrderer | TableOrderer


@inlined
def judge(orderer: Orderer, start: int) -> tuple[int, int]:
    """The status of `orderer.layout` from a safe start, and the steps taken."""
    order = orderer.order
    passes, steps = _passes_unplayed(orderer, start)
    if not passes:
        return NEEDS_GUESS, steps

    # Steps of one or two constraints are quicker than a verdict, and if they finish, they are one.
    rates_first = order.most_depth <= 2
    status = NO_GUESS
    if rates_first:
        status = _judge_depth(orderer, start)
        steps += orderer.rater.tally[WORK]
    if status == NO_GUESS and (order.no_total or not rates_first):
        status, taken = batches.judge(orderer.rater.player, start)
        steps += taken
    any_depth = order.least_depth == 1 and order.most_depth > LARGEST_STEP
    if status == NO_GUESS and not rates_first and not any_depth:
        status = _judge_depth(orderer, start)
        steps += orderer.rater.tally[WORK]
    return status, steps


batches.JUDGES[VectorOrderer] = batches.JUDGES[TableOrderer] = judge


@inlined
def _judge_depth(orderer: Orderer, start: int) -> int:
    order = orderer.order
    # With no upper limit, it is enough to see that smaller steps get stuck.
    deepest = order.most_depth if order.most_depth <= LARGEST_STEP else order.least_depth - 1
    if not climb(orderer.rater, start, deepest, False):
        return UNSETTLED
    depth = orderer.rater.tally[DEPTH]
    return NO_GUESS if order.least_depth <= depth <= order.most_depth else NEEDS_GUESS


def _passes_unplayed(orderer: Orderer, start: int) -> tuple[bool, int]:
    """Whether the layout has no twin and has the right 3BV; and the steps taken."""
    raise TypeError("Only a kernel can call this.")


@overload(_passes_unplayed, jit_options=INLINED, strict=False)
def _choose_kernel(orderer: Any, start: Any) -> Any:
    return _by_vectors if orderer.instance_class is VectorOrderer else _by_table


def _by_vectors(orderer: Any, start: Any) -> tuple[bool, int]:
    board, order = orderer.rater.player.board, orderer.order
    mines = load(board, orderer.layout, 0)
    passes = not swaps.has_twin(board & ~mines, mines, single(mines, orderer.bits[start]))
    if passes and (order.least_bbbv > 1 or order.most_bbbv < len(orderer.bits)):
        passes = order.least_bbbv <= bbbv_of(board, mines) <= order.most_bbbv
    return passes, len(orderer.layout) ** 2 // 8 + 8


def _by_table(orderer: Any, start: Any) -> tuple[bool, int]:
    player, order = orderer.rater.player, orderer.order
    lay_mines(player)
    passes = not table_rules.has_twin(player.table, start)
    if passes and (order.least_bbbv > 1 or order.most_bbbv < len(orderer.bits)):
        passes = order.least_bbbv <= find_units(orderer.chart, orderer.layout)[0] <= order.most_bbbv
    return passes, len(orderer.bits)
