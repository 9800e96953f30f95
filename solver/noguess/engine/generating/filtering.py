"""A player that passes a layout only if it is no-guess and within the ranges of the filters.

It reports any other layout as NEEDS_GUESS, so the loops that draw layouts need not know of filters.
"""

from typing import NamedTuple

from noguess.engine import player as any_player
from noguess.engine.arrays import Givens
from noguess.engine.cells import Words
from noguess.engine.marks import case, inlined
from noguess.engine.rating.measures import CellFacts
from noguess.engine.rating.rater import Rater, climb, count_bbbv
from noguess.engine.rating.scores import DEPTH, LARGEST_STEP
from noguess.engine.rating.tally import WORK
from noguess.engine.status import NEEDS_GUESS, NO_GUESS, UNSETTLED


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


class RangeFilter(NamedTuple):
    layout: Words  # The same array as that of the rater's player.
    rater: Rater
    ranges: Ranges
    facts: CellFacts
    steps_unplayed: int  # About what it costs to look for a twin, and to count the 3BV.


@case(any_player.judge)
def judge(filter: RangeFilter, givens: Givens) -> tuple[int, int]:
    ranges, steps = filter.ranges, filter.steps_unplayed
    if not (any_player.has_no_twin(filter.rater.player, givens) and _has_right_bbbv(filter)):
        return NEEDS_GUESS, steps

    # Steps of one or two constraints are quicker than a verdict, and if they finish, they are one.
    rates_first = ranges.most_depth <= 2
    status = NO_GUESS
    if rates_first:
        status = _judge_depth(filter, givens)
        steps += filter.rater.tally[WORK]
    if status == NO_GUESS and (ranges.no_total or not rates_first):
        status, taken = any_player.judge(filter.rater.player, givens)
        steps += taken
    any_depth = ranges.least_depth == 1 and ranges.most_depth > LARGEST_STEP
    if status == NO_GUESS and not rates_first and not any_depth:
        status = _judge_depth(filter, givens)
        steps += filter.rater.tally[WORK]
    return status, steps


@inlined
def _judge_depth(filter: RangeFilter, givens: Givens) -> int:
    ranges = filter.ranges
    # With no upper limit, it is enough to see that smaller steps get stuck.
    deepest = ranges.most_depth if ranges.most_depth <= LARGEST_STEP else ranges.least_depth - 1
    if not climb(filter.rater, givens, deepest, False, False):
        return UNSETTLED
    depth = filter.rater.tally[DEPTH]
    return NO_GUESS if ranges.least_depth <= depth <= ranges.most_depth else NEEDS_GUESS


@inlined
def _has_right_bbbv(filter: RangeFilter) -> bool:
    ranges = filter.ranges
    if ranges.least_bbbv <= 1 and ranges.most_bbbv >= len(filter.facts.bits):
        return True
    return ranges.least_bbbv <= count_bbbv(filter.rater, filter.facts) <= ranges.most_bbbv
