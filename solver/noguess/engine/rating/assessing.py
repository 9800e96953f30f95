"""Rates and scores one layout, by the quickest kernel that can, and never leaves it unsettled."""

from typing import Final, NamedTuple

import numpy as np
from numpy.typing import NDArray

from noguess.engine.arrays import NO_CELL, Givens, copy
from noguess.engine.board import Board
from noguess.engine.counting.settling import settle_table
from noguess.engine.interface import TORUS
from noguess.engine.marks import entry_point, inlined
from noguess.engine.memory import address_of, record_at
from noguess.engine.native.blocks import tag_of
from noguess.engine.player import judge
from noguess.engine.rating.measures import CellFacts, count_islands, find_units
from noguess.engine.rating.rater import Clicker, Rater, Scorer, climb, count_clicks, score
from noguess.engine.rating.raters import (
    new_facts,
    new_table_rater,
    new_table_scorer,
    new_tiled_rater,
    new_vector_scorer,
)
from noguess.engine.rating.scores import (
    BBBV,
    DEPTH,
    HARD_STALLS,
    ISLANDS,
    LARGEST_STEP,
    NEEDS_TOTAL,
    OPENINGS,
    SCORES,
    STALLS,
    STATUS,
    ZINI,
)
from noguess.engine.rating.table.scoring import TableScorer
from noguess.engine.rating.tally import WORK
from noguess.engine.rating.tiled import TiledRater
from noguess.engine.rating.vector.clicks import VectorClicker
from noguess.engine.rating.vector.play import VectorRater
from noguess.engine.rating.zini import ZiniState, count_zini, new_zini_state
from noguess.engine.referee import BY_TILES, BY_VECTORS, Referee, can_use, new_referee
from noguess.engine.status import NEEDS_GUESS, NO_GUESS, PAUSED, UNSETTLED
from noguess.engine.tiled.play import TiledPlayer
from noguess.engine.vector.play import VectorPlayer
from noguess.engine.workspace import empty, new, poll, spend, zeros

_VECTOR_RATER, _TILED_RATER = tag_of(VectorRater), tag_of(TiledRater)
_VECTOR_CLICKER = tag_of(VectorClicker)
_EASE: Final = (DEPTH, NEEDS_TOTAL, HARD_STALLS, STALLS)  # What makes a start easier, in order.

Scores = NDArray[np.int32]


class Assessor(NamedTuple):
    """Its raters share one tally, and its scorers one effort."""

    referee: Referee
    rater: Rater
    scorer: Scorer
    by_table: TableScorer
    facts: CellFacts


@entry_point
def new_assessor(referee: Referee, tells_total: bool) -> Assessor:
    shape = referee.shape
    engine = referee.shape.engine
    quick = address_of(referee.quick)
    frame = referee.frame
    by_table = new_table_scorer(shape, new_table_rater(engine, referee.by_table, tells_total))
    rater, scorer = address_of(by_table.rater), address_of(by_table)
    # No tile sees the steps that cross the border of a torus.
    has_tiles = referee.kind == BY_TILES and shape.lattice != TORUS
    if referee.kind == BY_VECTORS and can_use(engine, _VECTOR_RATER, frame):
        by_vectors = new_vector_scorer(engine, record_at(quick, VectorPlayer), frame, by_table)
        rater, scorer = address_of(by_vectors.rater), address_of(by_vectors)
    elif has_tiles and can_use(engine, _TILED_RATER, frame):
        rater = address_of(
            new_tiled_rater(engine, record_at(quick, TiledPlayer), frame, by_table.rater)
        )
    assessor = Assessor(
        referee, record_at(rater, Rater), record_at(scorer, Scorer), by_table, new_facts(shape)
    )
    return new(engine, assessor)


@entry_point
def find_depth(assessor: Assessor, givens: Givens, deepest: int, counts_stalls: bool) -> int:
    """As `climb`, to the end."""
    engine, rater, resumes = assessor.referee.shape.engine, assessor.rater, False
    while not climb(rater, givens, deepest, counts_stalls, resumes):
        poll(engine)
        resumes = True
    engine.work += rater.tally[WORK]
    return int(rater.tally[DEPTH])


@entry_point
def find_effort(assessor: Assessor, givens: Givens, allowed: int) -> bool:
    """Fill in the scorer's effort, and say whether the `allowed` steps finish the layout."""
    shape, by_table, rater = assessor.referee.shape, assessor.by_table, assessor.by_table.rater
    status = score(assessor.scorer, givens, allowed, False)
    if status == UNSETTLED and address_of(assessor.scorer) != address_of(by_table):
        status = score(by_table, givens, allowed, False)
    while status in (PAUSED, UNSETTLED):
        spend(shape.engine, rater.tally[WORK])
        if status == UNSETTLED and not settle_table(
            shape, rater.player.table, rater.round.tells_total, True
        ):
            return False
        status = score(by_table, givens, allowed, True)
    shape.engine.work += rater.tally[WORK]
    return status == NO_GUESS


class Examiner(NamedTuple):
    """All that a whole rating takes."""

    assessor: Assessor
    without_total: Referee
    zini: ZiniState
    clicker: Clicker  # At the address 0, unless the board has a frame for which there is one.


@entry_point
def new_examiner(board: Board) -> Examiner:
    shape = board.shape
    without_total = referee = new_referee(shape, board.layout, False, board.paper)
    if board.tells_total:
        referee = new_referee(shape, board.layout, True, board.paper)
    assessor = new_assessor(referee, board.tells_total)
    engine, clicker = shape.engine, record_at(0, Clicker)
    if referee.kind == BY_VECTORS and can_use(engine, _VECTOR_CLICKER, referee.frame):
        by_vectors = VectorClicker(record_at(address_of(referee.quick), VectorPlayer))
        clicker = record_at(address_of(new(engine, by_vectors, referee.frame)), Clicker)
    return new(engine, Examiner(assessor, without_total, new_zini_state(shape), clicker))


@entry_point
def measure_layout(examiner: Examiner, scores: Scores) -> None:
    """Fill in the scores that need no start."""
    facts = examiner.assessor.facts
    if address_of(examiner.clicker):
        count_clicks(examiner.clicker, scores)
    else:
        scores[BBBV], scores[OPENINGS] = find_units(facts, examiner.without_total.layout)
        scores[ISLANDS], scores[ZINI] = count_islands(facts), count_zini(facts, examiner.zini)
    examiner.without_total.shape.engine.work += len(facts.kind)


@entry_point
def rate_play(examiner: Examiner, givens: Givens, scores: Scores) -> None:
    """Fill in the scores that depend on the start. If the host gives up, they stay as they were."""
    assessor = examiner.assessor
    status, steps = judge(examiner.without_total, givens)
    assessor.referee.shape.engine.work += steps
    needs_total = status == NEEDS_GUESS and assessor.by_table.rater.round.tells_total
    if needs_total:
        status, _ = judge(assessor.referee, givens)
    if status == NO_GUESS:
        find_depth(assessor, givens, LARGEST_STEP, True)
        copy(assessor.rater.tally, scores, HARD_STALLS + 1)
        scores[NEEDS_TOTAL] = needs_total
    scores[STATUS] = status


@entry_point
def find_easiest(examiner: Examiner, works: NDArray[np.bool_]) -> int:
    """The first of the easiest starts among those that work."""
    facts, engine = examiner.assessor.facts, examiner.without_total.shape.engine
    scores, least = zeros(engine, SCORES, np.int32), empty(engine, SCORES, np.int32)
    start, easiest, last_opening = empty(engine, 1, np.int32), NO_CELL, 0
    find_units(facts, examiner.without_total.layout)
    for cell in range(len(works)):
        is_zero = facts.numbers[cell] == 0  # All the zeros of one opening give the same game.
        if works[cell] and not (is_zero and facts.region[cell] <= last_opening):
            start[0], last_opening = cell, facts.region[cell] if is_zero else last_opening
            spend(engine, 0)
            rate_play(examiner, start, scores)
            if easiest == NO_CELL or _is_easier(scores, least):
                easiest = cell
                copy(scores, least, SCORES)
    return easiest


@inlined
def _is_easier(scores: Scores, others: Scores) -> bool:
    for at in _EASE:
        if scores[at] != others[at]:
            return bool(scores[at] < others[at])
    return False
