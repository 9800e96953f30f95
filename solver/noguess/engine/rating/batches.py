"""The loops that score layouts by the thousand."""

import numpy as np
from numpy.typing import NDArray

from noguess.engine.arrays import Layouts, Matrix, RowsOfGivens, copy
from noguess.engine.marks import entry_point
from noguess.engine.rating.effort import EFFORT
from noguess.engine.rating.measures import CellFacts, count_islands, find_units
from noguess.engine.rating.rater import Rater, Scorer, climb, lowest_rung, score
from noguess.engine.rating.scores import BBBV, HARD_STALLS, ISLANDS, LARGEST_STEP, OPENINGS, ZINI
from noguess.engine.rating.tally import WORK
from noguess.engine.rating.zini import ZiniState, count_zini
from noguess.engine.status import NO_GUESS, STEPS_PER_CALL

Scores = Matrix[np.int32]  # (layouts, scores.SCORES)


@entry_point
def find_efforts(
    scorer: Scorer,
    layouts: Layouts,
    givens: RowsOfGivens,
    allowed: int,
    efforts: Matrix[np.int64],
    resumes: bool,
) -> tuple[int, int]:
    """Fill in a row of `efforts` for each layout, for one call's share of work.

    Returns how many were done, and the status of the next if that is why it stopped.
    """
    done = steps = 0
    while done < len(layouts) and steps < STEPS_PER_CALL:
        copy(layouts[done], scorer.rater.player.layout, layouts.shape[1])
        status = score(scorer, givens[done], allowed, resumes)
        if status != NO_GUESS:
            return done, status
        copy(scorer.effort, efforts[done], EFFORT)
        steps += scorer.rater.tally[WORK]
        done, resumes = done + 1, False
    return done, NO_GUESS


@entry_point
def score_play(
    rater: Rater, layouts: Layouts, givens: RowsOfGivens, scores: Scores, resumes: bool
) -> tuple[int, bool]:
    """Score the depth and stalls of no-guess layouts, for one call's share of work.

    Returns how many were done, and whether it paused in the next: the `resumes` of the next call.
    """
    done = steps = 0
    while done < len(layouts) and steps < STEPS_PER_CALL:
        copy(layouts[done], rater.player.layout, layouts.shape[1])
        if not climb(rater, givens[done], LARGEST_STEP, True, resumes):
            return done, True
        copy(rater.tally, scores[done], HARD_STALLS + 1)
        steps += rater.tally[WORK]
        done, resumes = done + 1, False
    return done, False


@entry_point
def score_measures(facts: CellFacts, zini: ZiniState, layouts: Layouts, scores: Scores) -> int:
    """Fill in 3BV, openings, islands and ZiNi for a few layouts. Returns how many were done."""
    count = min(len(layouts), 1 + STEPS_PER_CALL // len(facts.kind))
    for at in range(count):
        scores[at, BBBV], scores[at, OPENINGS] = find_units(facts, layouts[at])
        scores[at, ISLANDS] = count_islands(facts)
        scores[at, ZINI] = count_zini(facts, zini)
    return count


@entry_point
def find_rungs(
    rater: Rater, layouts: Layouts, starts: NDArray[np.int32], rungs: NDArray[np.uint8]
) -> None:
    """For surveys: fill in the `lowest_rung` of each layout."""
    for at in range(len(layouts)):
        copy(layouts[at], rater.player.layout, layouts.shape[1])
        rungs[at] = lowest_rung(rater, starts[at : at + 1])
