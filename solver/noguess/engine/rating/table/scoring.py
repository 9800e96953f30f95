"""Plays one layout for its score, in calls that are short enough to be interrupted.

It leaves steps of five constraints or more to its caller.
"""

from typing import Final, NamedTuple

import numpy as np
from numpy.typing import NDArray

from noguess.engine.arrays import NO_CELL, Givens
from noguess.engine.marks import case, inlined, kernel
from noguess.engine.rating import rater as any_rater
from noguess.engine.rating.effort import (
    COUNTING,
    EFFORT,
    EVERY_STEP,
    MORE,
    ONE,
    PAIR,
    PATTERN,
    THREE,
    Effort,
    note_round,
)
from noguess.engine.rating.table.counting import Covers, prove_by_counting
from noguess.engine.rating.table.pairs import prove_by_two
from noguess.engine.rating.table.patterns import Grid, prove_by_patterns, queue_for_pairs
from noguess.engine.rating.table.play import TableRater, list_frontier, try_next_cell
from noguess.engine.rating.table.state import CONSTRAINTS, PROVED, TRIED, note_proof
from noguess.engine.rating.tally import WORK
from noguess.engine.status import NEEDS_GUESS, NO_GUESS, PAUSED, STEPS_PER_CALL, UNSETTLED
from noguess.engine.table.play import lay_mines
from noguess.engine.table.state import (
    CLUE,
    MINE,
    MINES_LEFT,
    ONE_CLUE,
    SAFE,
    SAFE_LEFT,
    STEPS,
    Table,
    begin,
    decide,
    dequeue,
    is_finished,
    is_undecided,
)

# Places in `TableScorer.counters`.
_KIND: Final = 0  # The kind of step that is being looked for.
_FRONTIER_SIZE: Final = 1
COUNTERS: Final = 2


class TableScorer(NamedTuple):
    rater: TableRater
    effort: Effort
    grid: Grid
    covers: Covers
    is_zero: NDArray[np.bool_]  # Whether opening the cell opens its neighbours too.
    is_seen: NDArray[np.bool_]  # Whether it has joined the frontier.
    counters: NDArray[np.int64]


@case(any_rater.score)
def score(scorer: TableScorer, givens: Givens, allowed: int, resumes: bool) -> int:
    """After UNSETTLED, note every cell that can be proved where the table stands."""
    table = scorer.rater.player.table
    table.counters[STEPS] = 0
    if not resumes:
        _begin(scorer, givens)
    status = _play(scorer, allowed)
    scorer.rater.tally[WORK] = len(table.kind) + table.counters[STEPS]
    return status


@inlined
def _begin(scorer: TableScorer, givens: Givens) -> None:
    table = scorer.rater.player.table
    lay_mines(scorer.rater.player)
    begin(table, givens)
    for at in range(EFFORT):
        scorer.effort[at] = 0
    scorer.counters[_KIND], scorer.counters[_FRONTIER_SIZE] = ONE, 0
    for cell in range(len(table.kind)):
        scorer.is_zero[cell] = not (table.paper or table.hidden[cell, MINE])
        scorer.is_seen[cell] = False
    for cell in givens:
        if cell != NO_CELL:
            _look_around(scorer, cell)
    _take_proved(scorer)


@kernel
def _play(scorer: TableScorer, allowed: int) -> int:
    table, round, counters = scorer.rater.player.table, scorer.rater.round, scorer.counters
    uses_total = round.tells_total and allowed == EVERY_STEP
    while not is_finished(table, uses_total):
        if table.counters[STEPS] >= STEPS_PER_CALL:
            return PAUSED
        kind = counters[_KIND]
        if kind > PATTERN and allowed != EVERY_STEP:
            return NEEDS_GUESS
        if kind == MORE and not table.counters[PROVED]:
            return UNSETTLED
        if kind == ONE and uses_total and not table.counters[MINES_LEFT]:
            note_round(scorer.effort, ONE, table.counters[SAFE_LEFT], counters[_FRONTIER_SIZE])
            break
        if kind != MORE and not _look_for(scorer, kind, allowed):
            continue

        if table.counters[PROVED]:
            note_round(scorer.effort, kind, table.counters[PROVED], counters[_FRONTIER_SIZE])
            _take_proved(scorer)
            counters[_KIND] = ONE
        else:
            counters[_KIND], round.counters[TRIED] = kind + 1, 0
    return NO_GUESS


@inlined
def _look_for(scorer: TableScorer, kind: int, allowed: int) -> bool:
    """Note the proofs of one kind. Returns False if there is more to look at."""
    table, round = scorer.rater.player.table, scorer.rater.round
    round.left[SAFE], round.left[MINE] = table.counters[SAFE_LEFT], table.counters[MINES_LEFT]
    if kind == ONE:
        _prove_by_one(table, scorer.grid)
    elif kind == PATTERN:
        prove_by_patterns(table, scorer.grid, allowed, scorer.effort)
    elif kind == PAIR:
        prove_by_two(table, round)
    elif kind == COUNTING:
        list_frontier(table, round)
        for counted in range(2 * round.tells_total):
            prove_by_counting(table, round, scorer.covers, counted)
    else:
        round.counters[CONSTRAINTS] = 3 if kind == THREE else 4
        return not try_next_cell(table, scorer.rater.player.search, round)
    return True


@inlined
def _prove_by_one(table: Table, grid: Grid) -> None:
    while table.counters[ONE_CLUE]:
        clue = dequeue(table, ONE_CLUE)
        if table.hidden[clue, SAFE] and table.hidden[clue, MINE]:
            queue_for_pairs(table, grid, clue)
            continue
        for cell in table.neighbours[clue]:
            if is_undecided(table, cell):
                note_proof(table, cell)


@kernel
def _take_proved(scorer: TableScorer) -> None:
    table = scorer.rater.player.table
    while table.counters[PROVED]:
        cell = dequeue(table, PROVED)
        decide(table, cell)
        scorer.counters[_FRONTIER_SIZE] -= scorer.is_seen[cell]
        if table.kind[cell] == CLUE:
            _look_around(scorer, cell)


@inlined
def _look_around(scorer: TableScorer, clue: int) -> None:
    """A new clue's undecided neighbours join the frontier and, around a zero, are opened next."""
    table = scorer.rater.player.table
    for cell in table.neighbours[clue]:
        if is_undecided(table, cell):
            scorer.counters[_FRONTIER_SIZE] += not scorer.is_seen[cell]
            scorer.is_seen[cell] = True
            if scorer.is_zero[clue]:
                note_proof(table, cell)
