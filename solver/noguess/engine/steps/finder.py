"""Finds the easiest step, again and again as play goes on.

It has the fewest constraints, up to four; past that, it has none to spare. Among equals, one
without the total comes first, and then the one nearest the top left.
"""

from typing import Final, NamedTuple

import numpy as np
from numpy.typing import NDArray

from noguess.engine.arrays import NO_CELL
from noguess.engine.marks import entry_point, inlined, kernel
from noguess.engine.rating.bit_tree import EMPTY, BitTree, insert, new_bit_tree, pop_least
from noguess.engine.rating.raters import new_grid, new_table_rater
from noguess.engine.rating.scores import LARGEST_STEP
from noguess.engine.rating.table.patterns import Grid
from noguess.engine.rating.table.play import TableRater, list_frontier
from noguess.engine.rating.table.proofs import has_proof, total_may_help
from noguess.engine.rating.table.state import INTERIOR_CELL, LISTED
from noguess.engine.steps.proofs import Prover, find_long_proof
from noguess.engine.table.rules import is_decisive_pair
from noguess.engine.table.state import (
    CLUE,
    MINE,
    MINES_LEFT,
    ONE_CLUE,
    SAFE,
    SAFE_LEFT,
    STEPS,
    dequeue,
    is_live,
    is_undecided,
    undecided_count,
)
from noguess.engine.workspace import empty, new, spend, zeros

ANY_SIZE: Final = 1 << 30

_CLUE_COUNT, _USES_TOTAL = range(2)  # Places in `Finder.found`.


class Finder(NamedTuple):
    prover: Prover
    rater: TableRater
    grid: Grid
    for_one: BitTree  # The clues that have changed,
    for_two: BitTree  # and those of them that proved nothing alone.
    clues: NDArray[np.int32]  # Those of the step that was found.
    found: NDArray[np.int64]


@entry_point
def new_finder(prover: Prover) -> Finder:
    shape, engine, size = prover.shape, prover.shape.engine, len(prover.shape.neighbours)
    finder = Finder(
        prover,
        new_table_rater(engine, prover.player, prover.player.search.uses_total),
        new_grid(shape),
        new_bit_tree(engine, size),
        new_bit_tree(engine, size),
        empty(engine, size + LARGEST_STEP, np.int32),
        zeros(engine, 2, np.int64),
    )
    return new(engine, finder)


@inlined
def forget_changes(finder: Finder) -> None:
    """No clue waits for a look, until it is next queued."""
    table = finder.rater.player.table
    while table.counters[ONE_CLUE]:
        dequeue(table, ONE_CLUE)
    while pop_least(finder.for_one) != EMPTY or pop_least(finder.for_two) != EMPTY:
        pass


@inlined
def step_found(finder: Finder) -> tuple[NDArray[np.int32], bool]:
    """Its clues, and whether it uses the total."""
    return finder.clues[: finder.found[_CLUE_COUNT]], finder.found[_USES_TOTAL] != 0


@entry_point
def find_step(finder: Finder, most: int) -> int:
    """The size of the easiest step, or 0 if none has `most` constraints or fewer.

    A step of one or two clues that is not acted on is passed by the next time.
    """
    table, round = finder.rater.player.table, finder.rater.round
    round.left[SAFE], round.left[MINE] = table.counters[SAFE_LEFT], table.counters[MINES_LEFT]
    if _by_one_clue(finder):
        return _note(finder, 1, False)
    if undecided_count(table) and total_may_help(table, round, 0):
        return _note(finder, 0, True)
    if most >= 2 and _by_two_clues(finder):
        return _note(finder, 2, False)
    if most > 2 or (most == 2 and total_may_help(table, round, 1)):
        list_frontier(table, round)
    for size in range(2, min(most, LARGEST_STEP) + 1):
        if size > 2 and _by_search(finder, size, False):
            return _note(finder, size, False)
        if total_may_help(table, round, size - 1) and _by_search(finder, size - 1, True):
            return _note(finder, size - 1, True)
    for total in range((1 + round.tells_total) * (most > LARGEST_STEP)):
        count = find_long_proof(finder.prover, total == 1, finder.clues)
        if count:
            return _note(finder, count, total == 1)
    return 0


@inlined
def _note(finder: Finder, clues: int, uses_total: bool) -> int:
    finder.found[_CLUE_COUNT], finder.found[_USES_TOTAL] = clues, uses_total
    return clues + uses_total


@inlined
def _by_one_clue(finder: Finder) -> bool:
    table = finder.rater.player.table
    while table.counters[ONE_CLUE]:
        insert(finder.for_one, dequeue(table, ONE_CLUE))
    while True:
        finder.clues[0] = clue = pop_least(finder.for_one)
        if clue == EMPTY:
            return False
        if table.hidden[clue, SAFE] and table.hidden[clue, MINE]:
            insert(finder.for_two, clue)
        elif is_live(table, clue):
            return True


@inlined
def _by_two_clues(finder: Finder) -> bool:
    while True:
        clue = pop_least(finder.for_two)
        if clue == EMPTY:
            return False
        partner = _closest_partner(finder, clue)
        if partner != NO_CELL:
            finder.clues[0], finder.clues[1] = min(clue, partner), max(clue, partner)
            return True


@inlined
def _closest_partner(finder: Finder, clue: int) -> int:
    """Players look for clues that are side by side."""
    table, width = finder.rater.player.table, finder.prover.shape.width
    closest, least = NO_CELL, 0
    for cell in table.neighbours[clue]:
        if not is_undecided(table, cell):
            continue
        for other in table.neighbours[cell]:
            if table.kind[other] == CLUE and is_decisive_pair(table, clue, other):
                down, across = other // width - clue // width, other % width - clue % width
                distance = down * down + across * across
                if (
                    closest == NO_CELL
                    or distance < least
                    or (distance == least and other < closest)
                ):
                    closest, least = other, distance
    return closest


@kernel
def _by_search(finder: Finder, clues: int, uses_total: bool) -> bool:
    """The interior's cells are all alike, so one stands for the rest."""
    player, round = finder.rater.player, finder.rater.round
    has_interior = uses_total and (round.interior[SAFE] == 0) != (round.interior[MINE] == 0)
    for at in range(-1 if has_interior else 0, round.counters[LISTED]):
        cell = round.frontier[at] if at >= 0 else round.counters[INTERIOR_CELL]
        player.table.counters[STEPS] = 0
        if has_proof(
            player.table, player.search, round, cell, clues, int(uses_total), finder.clues[:clues]
        ):
            return True
        spend(finder.prover.shape.engine, player.table.counters[STEPS])
    return False
