"""Brings a no-guess layout into a filter's ranges.

Each round widens the ranges just enough to hold the layout, and walks a little within them. So the
layout can move towards the wanted ranges, and never away from them.
"""

from typing import Final

import numpy as np
from numpy.typing import NDArray

from noguess.engine.arrays import Givens
from noguess.engine.generating.filtering import (
    PATTERNS_MET,
    STUCK,
    Filter,
    Ranges,
    copy_ranges,
    measure_of,
    open_range,
)
from noguess.engine.generating.stream import Sampler
from noguess.engine.generating.walk import walk
from noguess.engine.interface import Engine
from noguess.engine.marks import entry_point, kernel
from noguess.engine.measures import DIFFICULTY, NEEDS_PLAY
from noguess.engine.messages import say
from noguess.engine.requests.keys import key_of_text
from noguess.engine.requests.request import is_set
from noguess.engine.workspace import matrix

_PROPOSALS_PER_ROUND: Final = 48
_PATIENCE: Final = 500  # Rounds that come no nearer, before another candidate is tried.


@entry_point
def say_walk(engine: Engine, sampler: Sampler, index: int, candidate: int) -> None:
    """The words of the key of one candidate's walk."""
    say(engine, "walk {u} {} {}", int(np.int64(sampler.key[0])), index, candidate)


@entry_point
def bring_into_range(
    filter: Filter,
    sampler: Sampler,
    spots: NDArray[np.int32],
    givens: Givens,
    index: int,
    candidate: int,
) -> bool:
    """Returns False if it seems stuck."""
    engine = filter.assessor.referee.shape.engine
    top, patience = engine.top, min(_PATIENCE, len(sampler.bits))
    before, rounds, last_round = matrix(engine, len(filter.ranges), 2, np.int64, True), 0, 0
    is_hopeful = _widen(filter, givens)
    while is_hopeful and not are_equal(filter.ranges, filter.wanted):
        if not are_equal(filter.ranges, before):
            last_round = rounds + patience
            copy_ranges(filter.ranges, before)
        is_hopeful = rounds < last_round and sampler.mines > 0
        if is_hopeful:
            say_walk(engine, sampler, index, candidate)
            say(engine, " {}", rounds)
            walk(engine, filter, sampler, spots, key_of_text(engine), givens, _PROPOSALS_PER_ROUND)
            is_hopeful, rounds = _widen(filter, givens), rounds + 1
    copy_ranges(filter.wanted, filter.ranges)
    engine.top = top
    return is_hopeful


@entry_point
def allow_any_ease(filter: Filter) -> None:
    """Drop every demand that a layout be hard."""
    filter.ranges[DIFFICULTY, 0], filter.ranges[PATTERNS_MET, 0] = 1, 0
    for measure in range(DIFFICULTY + 1, PATTERNS_MET):
        if NEEDS_PLAY[measure]:
            open_range(filter.ranges, measure)


@kernel
def _widen(filter: Filter, givens: Givens) -> bool:
    """Widen the wanted ranges to take in the layout. Returns False if it is too hard.

    Depth and patterns come first: a layout that is too easy may have any other measures for now,
    since hard spots are rare on boards where those are unusual.
    """
    ranges, asked = filter.ranges, filter.asked
    copy_ranges(filter.wanted, ranges)
    depth = measure_of(filter, DIFFICULTY, givens) if is_set(asked, DIFFICULTY) else 1
    patterns = measure_of(filter, PATTERNS_MET, givens) if asked.patterns else 0
    if depth > ranges[DIFFICULTY, 1] or patterns == STUCK:
        return False
    is_too_easy = depth < ranges[DIFFICULTY, 0] or patterns < ranges[PATTERNS_MET, 0]
    if is_too_easy:
        ranges[DIFFICULTY, 0], ranges[PATTERNS_MET, 0] = depth, 0
    for measure in range(DIFFICULTY + 1, PATTERNS_MET):
        if is_too_easy:
            open_range(ranges, measure)
        elif is_set(asked, measure):
            value = measure_of(filter, measure, givens)
            ranges[measure, 0] = min(ranges[measure, 0], value)
            ranges[measure, 1] = max(ranges[measure, 1], value)
    return True


@kernel
def are_equal(ranges: Ranges, others: Ranges) -> bool:
    differs = False
    for measure in range(len(ranges)):
        differs |= (
            ranges[measure, 0] != others[measure, 0] or ranges[measure, 1] != others[measure, 1]
        )
    return not differs
