"""Plays one layout in rounds."""

from typing import NamedTuple

from noguess.engine.arrays import Givens
from noguess.engine.cells import Cells, first, size
from noguess.engine.marks import case, inlined, kernel
from noguess.engine.rating import rater as any_rater
from noguess.engine.rating.measures import CellFacts
from noguess.engine.rating.scores import DEPTH, HIGHER_RUNG
from noguess.engine.rating.tally import WORK, Tally, clear, note_stall
from noguess.engine.rating.vector.pairs import by_all_pairs, proved_by_two
from noguess.engine.rating.vector.proofs import Scratch, find_unrefuted, proved_by
from noguess.engine.vector.neighbourhood import joined_to, spread
from noguess.engine.vector.play import VectorPlayer, begin, mines_of
from noguess.engine.vector.rules import apply_rules, one_clue


class VectorRater(NamedTuple):
    player: VectorPlayer
    tally: Tally
    scratch: Scratch


@case(any_rater.climb)
def climb(
    rater: VectorRater, givens: Givens, deepest: int, counts_stalls: bool, resumes: bool
) -> bool:
    """It never pauses."""
    player = rater.player
    numbered, mines, undecided = begin(player, givens)
    clear(rater.tally)
    _play(numbered, mines, undecided, deepest, counts_stalls, rater.scratch)
    rater.tally[WORK] = len(player.layout) * (rater.tally[WORK] + 16) // 8
    return True


@kernel
def _play(
    numbered: Cells,
    mines: Cells,
    undecided: Cells,
    deepest: int,
    counts_stalls: bool,
    scratch: Scratch,
) -> None:
    while True:
        if counts_stalls or scratch.tally[DEPTH] == 1:
            undecided = apply_one_clue(numbered, mines, undecided)
        else:  # The depth is two at least, so pairs may be taken as they come.
            undecided = apply_rules(numbered, mines, undecided)
        clues = numbered & ~undecided
        hidden_safe = undecided & ~mines
        hidden_mines = undecided & mines
        if scratch.tells_total:
            if not hidden_safe or not hidden_mines:  # The total decides the rest.
                return
        elif not (undecided if scratch.paper else hidden_safe):
            return
        if deepest == 1:
            note_stall(scratch.tally, 2)
            return

        scratch.tally[WORK] += 16
        constraints = 2
        proved = proved_by_two(clues, hidden_safe, hidden_mines, scratch.tells_total)
        if not proved and deepest > 2:
            unrefuted = find_unrefuted(clues, hidden_safe, hidden_mines, scratch)
            while not proved and constraints < deepest:
                constraints += 1
                proved = proved_by(
                    constraints, unrefuted, clues, hidden_safe, hidden_mines, scratch
                )
        note_stall(scratch.tally, constraints if proved else constraints + 1)
        if not proved:
            return
        undecided ^= proved


@inlined
def apply_one_clue(numbered: Cells, mines: Cells, undecided: Cells) -> Cells:
    while True:
        decided = undecided & one_clue(numbered & ~undecided, undecided & ~mines, undecided & mines)
        if not decided:
            return undecided
        undecided ^= decided


@case(any_rater.count_bbbv)
def count_bbbv(rater: VectorRater, facts: CellFacts) -> int:
    """The lone numbers and the openings, as `measures` counts them."""
    board, mines = rater.player.board, mines_of(rater.player)
    zeros = board & ~spread(mines)
    clicks = size(board & ~mines & ~spread(zeros))
    while zeros:
        zeros ^= joined_to(first(zeros), zeros)
        clicks += 1
    return clicks


@case(any_rater.lowest_rung)
def lowest_rung(rater: VectorRater, givens: Givens) -> int:
    safe, mines, undecided = begin(rater.player, givens)
    undecided = apply_one_clue(safe, mines, undecided)
    if not undecided & safe:
        return 1

    while True:
        undecided = apply_rules(safe, mines, undecided)
        if not undecided & safe:
            return 2
        # Those rules try only the pairs that are side by side.
        decided = by_all_pairs(safe & ~undecided, undecided & safe, undecided & mines)
        if not decided & undecided:
            return HIGHER_RUNG
        undecided &= ~decided
