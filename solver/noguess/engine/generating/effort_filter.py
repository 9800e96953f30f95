"""A player that passes a layout only if another does, and it has the score and patterns wanted."""

from typing import NamedTuple

from noguess.engine import player as any_player
from noguess.engine.arrays import Givens, copy
from noguess.engine.cells import Words
from noguess.engine.generating.filtering import Ranges
from noguess.engine.marks import case
from noguess.engine.player import Player
from noguess.engine.rating.effort import EVERY_STEP, SCORE, patterns_met
from noguess.engine.rating.rater import Scorer, score
from noguess.engine.rating.tally import WORK
from noguess.engine.status import NEEDS_GUESS, NO_GUESS, PAUSED, UNSETTLED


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
