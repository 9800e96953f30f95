"""Plays one layout for its score. `engine.rating.effort` says how."""

from typing import NamedTuple

from noguess.engine.arrays import Givens
from noguess.engine.cells import Cells, either, first, nothing, size
from noguess.engine.marks import case, inlined, kernel
from noguess.engine.rating import rater as any_rater
from noguess.engine.rating.effort import (
    COUNTING,
    EFFORT,
    EVERY_STEP,
    FOUR,
    MORE,
    ONE,
    PAIR,
    PATTERN,
    THREE,
    Effort,
    note_round,
)
from noguess.engine.rating.tally import WORK
from noguess.engine.rating.vector.counting import proved_by_counting
from noguess.engine.rating.vector.pairs import proved_by_two
from noguess.engine.rating.vector.patterns import proved_by_patterns
from noguess.engine.rating.vector.play import VectorRater
from noguess.engine.rating.vector.proofs import Scratch, find_unrefuted, proved_by, search
from noguess.engine.status import NEEDS_GUESS, NO_GUESS, UNSETTLED
from noguess.engine.vector.neighbourhood import spread
from noguess.engine.vector.play import begin
from noguess.engine.vector.rules import one_clue
from noguess.engine.vector.witness import ANY_CHANGE


class VectorScorer(NamedTuple):
    rater: VectorRater
    effort: Effort


@case(any_rater.score)
def score(scorer: VectorScorer, givens: Givens, allowed: int, resumes: bool) -> int:
    """It never pauses."""
    rater = scorer.rater
    numbered, mines, undecided = begin(rater.player, givens)
    for at in range(EFFORT):
        scorer.effort[at] = 0
    rater.tally[WORK] = 0
    budget = rater.player.budget
    status = _play(numbered, mines, undecided, allowed, budget, rater.scratch, scorer.effort)
    rater.tally[WORK] = len(rater.player.layout) * (rater.tally[WORK] + 16) // 8
    return status


@kernel
def _play(
    numbered: Cells,
    mines: Cells,
    undecided: Cells,
    allowed: int,
    budget: int,
    scratch: Scratch,
    effort: Effort,
) -> int:
    uses_total = scratch.tells_total and allowed == EVERY_STEP
    zeros = nothing(mines) if scratch.paper else numbered & ~spread(mines)
    while True:
        opened = undecided & spread(zeros & ~undecided)
        if opened:
            undecided ^= opened
            continue
        clues, safe, hidden = numbered & ~undecided, undecided & ~mines, undecided & mines
        if not (undecided if scratch.paper and not uses_total else safe):
            return NO_GUESS

        scratch.tally[WORK] += 2
        kind, proved = ONE, undecided & one_clue(clues, safe, hidden)
        if uses_total and not hidden:
            proved = undecided
        if not proved:
            kind, proved = PATTERN, proved_by_patterns(clues, safe, hidden, allowed, effort)
        if not proved and allowed != EVERY_STEP:
            return NEEDS_GUESS
        if not proved:
            kind, proved = _harder_round(clues, safe, hidden, budget, scratch)
        if not proved:
            return UNSETTLED
        note_round(effort, kind, size(proved), size(undecided & spread(clues)))
        undecided ^= proved


@kernel
def _harder_round(
    clues: Cells, safe: Cells, mines: Cells, budget: int, scratch: Scratch
) -> tuple[int, Cells]:
    """The easiest kind of step beyond the patterns that proves anything, and all that it proves."""
    kind, proved = PAIR, proved_by_two(clues, safe, mines, scratch.tells_total)
    if not proved and scratch.tells_total:
        kind, proved = COUNTING, proved_by_counting(clues, mines, safe | mines, scratch.choices)
        proved |= proved_by_counting(clues, safe, safe | mines, scratch.choices)
    if proved:
        return kind, proved
    unrefuted = find_unrefuted(clues, safe, mines, scratch)
    kind, proved = THREE, proved_by(3, unrefuted, clues, safe, mines, scratch)
    if not proved:
        kind, proved = FOUR, proved_by(4, unrefuted, clues, safe, mines, scratch)
    if not proved:
        untried = unrefuted[1] if scratch.tells_total else unrefuted[0]
        kind, proved = MORE, _proved_by_all(untried, clues, safe, mines, budget, scratch)
    return kind, proved


@inlined
def _proved_by_all(
    untried: Cells, clues: Cells, safe: Cells, mines: Cells, budget: int, scratch: Scratch
) -> Cells:
    """Those of `untried` that have no witness; or nothing, if the budget is too small to tell."""
    interior = (safe | mines) & ~spread(clues)
    frontier, proved = (safe | mines) ^ interior, nothing(clues)
    while untried:
        least, most = -ANY_CHANGE, ANY_CHANGE
        if scratch.tells_total:
            least, most = -size(interior & safe), size(interior & mines)
        # An unrefuted interior is all of one kind, and flips if the frontier's count can change.
        cells = either(untried & interior, first(untried))
        if cells & interior:
            least, most = (1, most) if most else (least, -1)
        witness, budget = search(
            clues, mines, frontier, cells & frontier, least, most, budget, scratch
        )
        if budget < 0:
            return nothing(clues)
        if not witness:
            proved |= cells
        untried &= ~(witness | cells)
    return proved
