"""A player that passes a layout only if it is no-guess and within the ranges of the filters.

It reports any other layout as NEEDS_GUESS, so the loops that draw layouts need not know of filters.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from noguess.kernels import batches
from noguess.kernels.arrays import Givens
from noguess.kernels.cells import Frame, Words
from noguess.kernels.compiler.jit import by_class, inlined
from noguess.kernels.rating.batches import climb
from noguess.kernels.rating.measures import CellFacts, find_units
from noguess.kernels.rating.scores import DEPTH, LARGEST_STEP
from noguess.kernels.rating.table.play import TableRater
from noguess.kernels.rating.tally import WORK
from noguess.kernels.rating.tiled import TiledRater
from noguess.kernels.rating.vector.play import VectorRater, bbbv_of
from noguess.kernels.status import NEEDS_GUESS, NO_GUESS, UNSETTLED
from noguess.kernels.table import rules as table_rules
from noguess.kernels.table.play import TablePlayer, lay_mines
from noguess.kernels.tiled import play as tiled
from noguess.kernels.vector import swaps
from noguess.kernels.vector.play import begin


class Ranges(NamedTuple):
    """Ranges include both ends."""

    least_depth: int
    most_depth: int
    least_bbbv: int
    most_bbbv: int
    no_total: bool  # The rater's player must then be one that is not told the total.
    # The rest are for an `EffortFilter`.
    least_score: int
    most_score: int
    patterns: int  # The set with which single clues must finish the layout, unless it is empty,
    least_patterns: int  # and how many times they must be needed: 1, or 0 on the way to that.


class VectorFilter(NamedTuple):
    rater: VectorRater
    layout: Words  # These two are the rater's player's.
    bits: NDArray[np.int32]
    ranges: Ranges

    @property
    def frame(self) -> Frame:
        return self.rater.frame


class TableFilter(NamedTuple):
    rater: TableRater | TiledRater
    layout: Words
    bits: NDArray[np.int32]
    ranges: Ranges
    facts: CellFacts


Filter = VectorFilter | TableFilter


@batches.judge.register(VectorFilter)
@batches.judge.register(TableFilter)
@inlined
def judge(filter: Filter, givens: Givens) -> tuple[int, int]:
    """The status of `filter.layout` from its givens, and the steps taken."""
    ranges = filter.ranges
    passes, steps = _passes_unplayed(filter, givens)
    if not passes:
        return NEEDS_GUESS, steps

    # Steps of one or two constraints are quicker than a verdict, and if they finish, they are one.
    rates_first = ranges.most_depth <= 2
    status = NO_GUESS
    if rates_first:
        status = _judge_depth(filter, givens)
        steps += filter.rater.tally[WORK]
    if status == NO_GUESS and (ranges.no_total or not rates_first):
        status, taken = batches.judge(filter.rater.player, givens)
        steps += taken
    any_depth = ranges.least_depth == 1 and ranges.most_depth > LARGEST_STEP
    if status == NO_GUESS and not rates_first and not any_depth:
        status = _judge_depth(filter, givens)
        steps += filter.rater.tally[WORK]
    return status, steps


@inlined
def _judge_depth(filter: Filter, givens: Givens) -> int:
    ranges = filter.ranges
    # With no upper limit, it is enough to see that smaller steps get stuck.
    deepest = ranges.most_depth if ranges.most_depth <= LARGEST_STEP else ranges.least_depth - 1
    if not climb(filter.rater, givens, deepest, False, False):
        return UNSETTLED
    depth = filter.rater.tally[DEPTH]
    return NO_GUESS if ranges.least_depth <= depth <= ranges.most_depth else NEEDS_GUESS


@by_class
def _passes_unplayed(filter: Filter, givens: Givens) -> tuple[bool, int]:
    """Whether the layout has no twin and has the right 3BV; and the steps taken."""
    raise NotImplementedError


@_passes_unplayed.register(VectorFilter)
@inlined
def _by_vectors(filter: VectorFilter, givens: Givens) -> tuple[bool, int]:
    board, ranges = filter.rater.player.board, filter.ranges
    numbered, mines, undecided = begin(filter.rater.player, givens)
    passes = not swaps.has_twin(numbered, mines, undecided)
    if passes and (ranges.least_bbbv > 1 or ranges.most_bbbv < len(filter.bits)):
        passes = ranges.least_bbbv <= bbbv_of(board, mines) <= ranges.most_bbbv
    return passes, len(filter.layout) ** 2 // 8 + 8


@_passes_unplayed.register(TableFilter)
@inlined
def _by_table(filter: TableFilter, givens: Givens) -> tuple[bool, int]:
    passes, ranges = _has_no_twin(filter.rater.player, givens), filter.ranges
    if passes and (ranges.least_bbbv > 1 or ranges.most_bbbv < len(filter.bits)):
        passes = ranges.least_bbbv <= find_units(filter.facts, filter.layout)[0] <= ranges.most_bbbv
    return passes, len(filter.bits)


@by_class
def _has_no_twin(player: Any, givens: Givens) -> bool:
    raise NotImplementedError


_has_no_twin.register(tiled.TiledPlayer, tiled.begin)


@_has_no_twin.register(TablePlayer)
@inlined
def _has_no_twin_by_table(player: TablePlayer, givens: Givens) -> bool:
    lay_mines(player)
    return not table_rules.has_twin(player.table, givens)
