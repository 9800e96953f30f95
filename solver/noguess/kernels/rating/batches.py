"""The loops that score layouts by the thousand."""

import numpy as np
from numpy.typing import NDArray

from noguess.kernels.arrays import Givens, copy
from noguess.kernels.cells import Words
from noguess.kernels.compiler.jit import by_class, entry_point
from noguess.kernels.rating import tiled
from noguess.kernels.rating.effort import EFFORT, Effort
from noguess.kernels.rating.measures import CellFacts, count_islands, find_units
from noguess.kernels.rating.scores import BBBV, HARD_STALLS, ISLANDS, LARGEST_STEP, OPENINGS, ZINI
from noguess.kernels.rating.table import play as table
from noguess.kernels.rating.table import scoring as table_scoring
from noguess.kernels.rating.tally import WORK
from noguess.kernels.rating.vector import play as vector
from noguess.kernels.rating.vector import scoring as vector_scoring
from noguess.kernels.rating.zini import ZiniState, count_zini
from noguess.kernels.status import NO_GUESS, STEPS_PER_CALL

Rater = vector.VectorRater | tiled.TiledRater | table.TableRater
Scorer = vector_scoring.VectorScorer | table_scoring.TableScorer
Scores = NDArray[np.int32]  # (layouts, scores.SCORES)


@by_class
def climb(rater: Rater, givens: Givens, deepest: int, counts_stalls: bool, resumes: bool) -> bool:
    """The `climb` of the rater's kernel."""
    raise NotImplementedError


climb.register(vector.VectorRater, vector.climb)
climb.register(tiled.TiledRater, tiled.climb)
climb.register(table.TableRater, table.climb)


@by_class
def score(scorer: Scorer, givens: Givens, allowed: int, resumes: bool) -> int:
    """The `score` of the scorer's kernel."""
    raise NotImplementedError


score.register(vector_scoring.VectorScorer, vector_scoring.score)
score.register(table_scoring.TableScorer, table_scoring.score)


@entry_point
def find_efforts(
    scorer: Scorer, layouts: Words, givens: Givens, allowed: int, efforts: Effort, resumes: bool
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
    rater: Rater, layouts: Words, givens: Givens, scores: Scores, resumes: bool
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
def score_measures(facts: CellFacts, zini: ZiniState, layouts: Words, scores: Scores) -> int:
    """Fill in 3BV, openings, islands and ZiNi for a few layouts. Returns how many were done."""
    count = min(len(layouts), 1 + STEPS_PER_CALL // len(facts.kind))
    for at in range(count):
        scores[at, BBBV], scores[at, OPENINGS] = find_units(facts, layouts[at])
        scores[at, ISLANDS] = count_islands(facts)
        scores[at, ZINI] = count_zini(facts, zini)
    return count
