"""A player that passes a layout only if it is no-guess, and its measures are within some ranges.

It reports any other layout as NEEDS_GUESS, so the loops that draw layouts need not know of filters.
"""

from typing import Final, NamedTuple

import numpy as np

from noguess.engine import player as any_player
from noguess.engine.arrays import Givens, Matrix, copy, fill, has_bit
from noguess.engine.cells import Words
from noguess.engine.interface import NEVER
from noguess.engine.marks import case, entry_point, inlined, kernel
from noguess.engine.measures import BBBV, DIFFICULTY, MOSTS, NEEDS_PLAY, OPENING, SCORE, WORDS
from noguess.engine.memory import record_at
from noguess.engine.rating import effort
from noguess.engine.rating.assessing import Assessor, find_depth, find_effort, new_assessor
from noguess.engine.rating.effort import EVERY_STEP, patterns_met
from noguess.engine.rating.measures import CellFacts
from noguess.engine.rating.rater import count_bbbv
from noguess.engine.rating.scores import LARGEST_STEP, LEAST_DEPTHS
from noguess.engine.referee import BY_VECTORS, Referee
from noguess.engine.requests.request import Asked, Request, is_set
from noguess.engine.starts import StartFinder, every_opening_works, new_start_finder
from noguess.engine.status import NEEDS_GUESS, NO_GUESS, UNSETTLED
from noguess.engine.workspace import empty, matrix, new

# Ranges have a row for each of the MEASURES, with the difficulty as a depth. The last row is for
# how many times the wanted patterns are met, while single clues finish the layout with their help.
PATTERNS_MET: Final = len(WORDS)
STUCK: Final = -1  # In place of that count.
Ranges = Matrix[np.int64]


class Filter(NamedTuple):
    layout: Words  # The same array as the referee's.
    assessor: Assessor
    asked: Asked
    wanted: Ranges
    ranges: Ranges  # What it passes now. On the way to a wanted layout, these may be wider.
    openings: StartFinder  # Only if every opening must work.
    steps_unplayed: int  # About what it costs to look for a twin, and to measure a layout.


@entry_point
def new_filter(request: Request, referee: Referee, tells_total: bool) -> Filter:
    shape, asked, engine = request.shape, request.asked, request.shape.engine
    wanted = matrix(engine, PATTERNS_MET + 1, 2, np.int64, False)
    for measure in range(PATTERNS_MET + 1):
        open_range(wanted, measure)
        if measure < PATTERNS_MET and is_set(asked, measure):
            copy(asked.ranges[measure], wanted[measure], 2)
    if is_set(asked, DIFFICULTY):
        wanted[DIFFICULTY, 0] = LEAST_DEPTHS[asked.ranges[DIFFICULTY, 0]]
        wanted[DIFFICULTY, 1] = LEAST_DEPTHS[asked.ranges[DIFFICULTY, 1] + 1] - 1
    wanted[PATTERNS_MET, 0] = asked.patterns != 0
    ranges, openings = matrix(engine, len(wanted), 2, np.int64, False), record_at(0, StartFinder)
    copy_ranges(wanted, ranges)
    if asked.every_opening:
        openings = new_start_finder(
            shape, referee.by_table, empty(engine, len(shape.bits), np.bool_)
        )
    words = len(referee.quick.layout)
    steps = words * words // 8 + 8 if referee.kind == BY_VECTORS else len(shape.bits)
    assessor = new_assessor(referee, tells_total)
    return new(engine, Filter(referee.layout, assessor, asked, wanted, ranges, openings, steps))


@inlined
def open_range(ranges: Ranges, measure: int) -> None:
    ranges[measure, 0], ranges[measure, 1] = measure == DIFFICULTY, NEVER


@kernel
def copy_ranges(source: Ranges, target: Ranges) -> None:
    for measure in range(len(source)):
        copy(source[measure], target[measure], 2)


@entry_point
def measure_of(filter: Filter, measure: int, givens: Givens) -> int:
    """If it `needs_play`, the layout must be no-guess."""
    assessor = filter.assessor
    if measure == DIFFICULTY:
        return find_depth(assessor, givens, LARGEST_STEP, False)
    if measure == BBBV:
        return count_bbbv(assessor.rater, assessor.facts)
    if measure == SCORE:
        find_effort(assessor, givens, EVERY_STEP)
        return int(assessor.scorer.effort[effort.SCORE])
    if measure == OPENING:
        return _count_opened(assessor.facts, filter.layout, givens[0])
    is_finished = find_effort(assessor, givens, filter.asked.patterns)
    return patterns_met(assessor.scorer.effort) if is_finished else STUCK


@kernel
def _count_opened(facts: CellFacts, layout: Words, start: int) -> int:
    """How many cells a click opens. It works out the numbers of those cells alone."""
    is_open, opened, spare = facts.kind, facts.queue, len(facts.bits)
    fill(is_open, False)
    is_open[spare] = is_open[start] = True
    opened[0], count, visited = start, 1, 0
    while visited < count:
        around, mines = facts.neighbours[opened[visited]], 0
        for cell in around:
            mines += not is_open[cell] and has_bit(layout, facts.bits[cell])
        for cell in around:
            if not (mines or is_open[cell]):
                is_open[cell], opened[count], count = True, cell, count + 1
        visited += 1
    return count


@case(any_player.judge)
def judge(filter: Filter, givens: Givens) -> tuple[int, int]:
    """The quicker a test, and the more layouts it turns away, the sooner it comes."""
    referee, asked, steps = filter.assessor.referee, filter.asked, filter.steps_unplayed
    if not (any_player.has_no_twin(referee.quick, givens) and _are_in_range(filter, givens, False)):
        return NEEDS_GUESS, steps
    if asked.patterns and not _is_in_range(filter, PATTERNS_MET, givens):
        return NEEDS_GUESS, steps
    # Steps of one or two constraints are quicker than a verdict, and if they finish, they are one.
    rates_first = filter.ranges[DIFFICULTY, 1] <= 2
    if rates_first and not _has_right_depth(filter, givens):
        return NEEDS_GUESS, steps
    if asked.no_total or not rates_first:
        status, taken = any_player.judge(referee, givens)
        steps += taken
        if status != NO_GUESS:
            return status, steps
    passes = (rates_first or _has_right_depth(filter, givens)) and _are_in_range(
        filter, givens, True
    )
    return NO_GUESS if passes and openings_work(filter, givens) else NEEDS_GUESS, steps


@kernel
def _are_in_range(filter: Filter, givens: Givens, needing_play: bool) -> bool:
    """Of the measures but the difficulty."""
    for measure in range(DIFFICULTY + 1, PATTERNS_MET):
        is_open = filter.ranges[measure, 0] == 0 and filter.ranges[measure, 1] >= MOSTS[measure]
        if NEEDS_PLAY[measure] == needing_play and not (
            is_open or _is_in_range(filter, measure, givens)
        ):
            return False
    return True


@inlined
def _is_in_range(filter: Filter, measure: int, givens: Givens) -> bool:
    return bool(
        filter.ranges[measure, 0]
        <= measure_of(filter, measure, givens)
        <= filter.ranges[measure, 1]
    )


@kernel
def _has_right_depth(filter: Filter, givens: Givens) -> bool:
    least, most = filter.ranges[DIFFICULTY, 0], filter.ranges[DIFFICULTY, 1]
    # With no upper limit, it is enough to see that smaller steps get stuck.
    deepest = most if most <= LARGEST_STEP else least - 1
    return bool(not deepest or least <= find_depth(filter.assessor, givens, deepest, False) <= most)


@entry_point
def openings_work(filter: Filter, givens: Givens) -> bool:
    """Whether a no-guess layout is so from each of its zeros too, or need not be."""
    referee, status = filter.assessor.referee, UNSETTLED
    if not filter.asked.every_opening:
        return True
    if referee.kind == BY_VECTORS:
        status, steps = any_player.judge_openings(referee.quick, givens[0])
        referee.shape.engine.work += steps
    return every_opening_works(filter.openings) if status == UNSETTLED else status == NO_GUESS
