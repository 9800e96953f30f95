"""The named patterns, one clue at a time. `vector.patterns` says what they are."""

from typing import Final, NamedTuple

from noguess.engine.marks import inlined, kernel
from noguess.engine.rating.effort import (
    ONE_ONE,
    ONE_TWO,
    ONE_TWO_ONE,
    ONE_TWO_TWO_ONE,
    PATTERNS,
    Effort,
)
from noguess.engine.rating.table.pairs import prove_unshared
from noguess.engine.table.rules import are_adjacent
from noguess.engine.table.state import (
    CLUE,
    MINE,
    SAFE,
    STEPS,
    TWO_CLUES,
    Table,
    enqueue,
    is_live,
    is_undecided,
)

WAYS: Final = ((0, 1), (1, 0), (0, -1), (-1, 0))


class Grid(NamedTuple):
    """The rows and columns along which patterns lie."""

    width: int  # It is 0 for a shape that has no patterns.
    height: int
    wraps: bool


@inlined
def queue_for_pairs(table: Table, grid: Grid, clue: int) -> None:
    """Queue a clue that has changed, and those beside it, at which its patterns may be marked."""
    enqueue(table, TWO_CLUES, clue, True)
    for down, right in WAYS:
        beside = moved(table, grid, clue, down, right)
        enqueue(table, TWO_CLUES, beside, is_live(table, beside))


@kernel
def prove_by_patterns(table: Table, grid: Grid, allowed: int, effort: Effort) -> None:
    """Note the proofs of the `allowed` set of patterns, and count them in `effort`.

    The clues stay in the queue for other pairs, unless they are spent.
    """
    waiting, table.counters[TWO_CLUES] = table.counters[TWO_CLUES], 0
    table.counters[STEPS] += 2 * waiting
    for at in range(waiting):
        clue = table.queues[TWO_CLUES, at]
        table.queued[clue] &= ~(1 << TWO_CLUES)
        enqueue(table, TWO_CLUES, clue, is_live(table, clue))
        marks = 0
        for down, right in WAYS:
            pattern = pattern_at(table, grid, clue, down, right)
            if pattern < PATTERNS and allowed >> pattern & 1:
                partner = moved(table, grid, clue, down, right)
                prove_unshared(table, clue, partner)
                prove_unshared(table, partner, clue)
                is_second_two = pattern == ONE_TWO_TWO_ONE and down + right < 0
                marks |= (not is_second_two) << pattern
        for pattern in range(PATTERNS):
            effort[pattern] += marks >> pattern & 1


@kernel
def pattern_at(table: Table, grid: Grid, clue: int, down: int, right: int) -> int:
    """The pattern of a clue with the 1 at this offset from it, or else PATTERNS."""
    partner, needs = moved(table, grid, clue, down, right), _needs(table, clue)
    if _needs(table, partner) != 1 or not 1 <= needs <= 2:
        return PATTERNS
    own = _count_unshared(table, clue, partner)
    if needs == 1:
        return ONE_ONE if own and not _count_unshared(table, partner, clue) else PATTERNS
    if own != 1:
        return PATTERNS
    beyond = moved(table, grid, clue, -down, -right)
    further = moved(table, grid, clue, -2 * down, -2 * right)
    for side in (1, -1):
        if _is_two_at_wall(table, grid, clue, side * right, side * down):
            if _needs(table, beyond) == 1:
                return ONE_TWO_ONE
            goes_on = _is_two_at_wall(table, grid, beyond, side * right, side * down)
            if goes_on and _needs(table, further) == 1:
                return ONE_TWO_TWO_ONE
    return ONE_TWO


@kernel
def _is_two_at_wall(table: Table, grid: Grid, clue: int, down: int, right: int) -> bool:
    faces = _needs(table, clue) == 2 and table.hidden[clue, SAFE] == 1
    for along in (-1, 0, 1):
        cell = moved(table, grid, clue, down + along * right, right + along * down)
        faces &= is_undecided(table, cell)
    return bool(faces)


@inlined
def _needs(table: Table, cell: int) -> int:
    return int(table.hidden[cell, MINE]) if table.kind[cell] == CLUE else 0


@kernel
def _count_unshared(table: Table, clue: int, partner: int) -> int:
    count = 0
    for cell in table.neighbours[clue]:
        count += is_undecided(table, cell) and not are_adjacent(table, partner, cell)
    return count


@kernel
def moved(table: Table, grid: Grid, cell: int, down: int, right: int) -> int:
    """The cell at this offset, or the spare cell if there is none."""
    spare = len(table.kind) - 1
    if not grid.width:
        return spare
    row, column = cell // grid.width + down, cell % grid.width + right
    if grid.wraps:
        row, column = row % grid.height, column % grid.width
    is_on_board = 0 <= row < grid.height and 0 <= column < grid.width
    return row * grid.width + column if is_on_board else spare
