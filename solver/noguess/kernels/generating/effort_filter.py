"""A player that passes a layout only if another does, and it has the score and patterns wanted."""

from typing import NamedTuple

from noguess.kernels import player as any_player
from noguess.kernels.arrays import Givens, copy
from noguess.kernels.cells import Words
from noguess.kernels.generating.filtering import Ranges
from noguess.kernels.marks import case
from noguess.kernels.player import Player
from noguess.kernels.rating.effort import EVERY_STEP, SCORE, patterns_met
from noguess.kernels.rating.rater import Scorer, score
from noguess.kernels.rating.tally import WORK
from noguess.kernels.status import NEEDS_GUESS, NO_GUESS, PAUSED, UNSETTLED


class EffortFilter(NamedTuple):
    layout: Words  # The same array as the other player's.
    other: Player
    scorer: Scorer
    words: int  # How much of the layout is the board.
    ranges: Ranges
    is_scored: bool  # Whether the score matters.


@case(any_player.judge)
def judge(filter: EffortFilter, givens: Givens) -> tuple[int, int]:
    scorer, ranges = filter.scorer, filter.ranges
    copy(filter.layout, scorer.rater.player.layout, filter.words)
    status, steps = NO_GUESS, 0
    if ranges.patterns:  # They are quicker than a verdict, and turn more layouts away.
        status = score(scorer, givens, ranges.patterns, False)
        steps += scorer.rater.tally[WORK]
        if status == NO_GUESS and patterns_met(scorer.effort) < ranges.least_patterns:
            status = NEEDS_GUESS
    if status == NO_GUESS:
        status, taken = any_player.judge(filter.other, givens)
        steps += taken
    if status == NO_GUESS and filter.is_scored:
        status = score(scorer, givens, EVERY_STEP, False)
        steps += scorer.rater.tally[WORK]
        is_in_range = ranges.least_score <= scorer.effort[SCORE] <= ranges.most_score
        if status == NO_GUESS and not is_in_range:
            status = NEEDS_GUESS
    return UNSETTLED if status == PAUSED else status, steps
