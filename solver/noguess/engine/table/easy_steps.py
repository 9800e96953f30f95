"""Takes the steps of one clue and two, just as an explanation would choose them.

Verdicts do not depend on the order of steps, but the positions on the way do. So this follows
`deduction.rules` and `explaining.patterns` to the letter, and the tests hold it to them.
"""

from typing import Final, NamedTuple

import numpy as np
from numpy.typing import NDArray

from noguess.engine.arrays import NO_CELL, Givens, Matrix
from noguess.engine.marks import entry_point, inlined, kernel
from noguess.engine.table.play import TablePlayer, lay_mines
from noguess.engine.table.rules import decide_pair, is_decisive_pair, one_clue
from noguess.engine.table.state import (
    CLUE,
    MINE,
    MINES_LEFT,
    ONE_CLUE,
    SAFE,
    SAFE_LEFT,
    TWO_CLUES,
    Table,
    begin,
    decide,
    is_finished,
    is_live,
    is_undecided,
    undecided_count,
)

_SIDES: Final = ((0, 1), (1, 0), (0, -1), (-1, 0))


class Stepper(NamedTuple):
    player: TablePlayer
    is_zero: NDArray[np.bool_]  # The cells that open their neighbours.
    height: int
    width: int
    has_patterns: bool  # Whether the cells are squares.
    wraps: bool
    steps: Matrix[np.int64]  # A row a step: its clues, and the safe cells and mines that it left.


@entry_point
def take_easy_steps(stepper: Stepper, cells: Givens, resumes: bool) -> int:
    """Decide `cells`, as `play_on` does, and go on until `steps` is full or no easy step is left.

    Returns how many rows were filled. The first is for `cells`, and has no clues.
    """
    table, clues = stepper.player.table, 0
    if resumes:
        for cell in cells:
            decide(table, cell)
    else:
        lay_mines(stepper.player)
        begin(table, cells)
    before = undecided_count(table) + len(cells)
    for row in range(len(stepper.steps)):
        if row:
            before, clues = undecided_count(table), _take_step(stepper)
            if not clues:
                return row
        _open_zeros(stepper, before)
        stepper.steps[row, 0] = clues
        stepper.steps[row, 1] = table.counters[SAFE_LEFT]
        stepper.steps[row, 2] = table.counters[MINES_LEFT]
    return len(stepper.steps)


@inlined
def _open_zeros(stepper: Stepper, before: int) -> None:
    """Open all around the zeros that were decided since so many cells were undecided."""
    table = stepper.player.table
    while before > undecided_count(table):
        before -= 1
        if stepper.is_zero[table.decided[before]]:
            one_clue(table, table.decided[before])


@kernel
def _take_step(stepper: Stepper) -> int:
    """Act on the first clue that decides anything, or else pair. Returns how many clues it took."""
    table = stepper.player.table
    if is_finished(table, False):
        return 0
    clue = _first_decisive(table)
    if clue != NO_CELL:
        one_clue(table, clue)
        return 1
    for clue in range(len(table.kind) - 1):
        if table.queued[clue] and is_live(table, clue):
            table.queued[clue] = 0
            partner = _closest_partner(stepper, clue)
            if partner != NO_CELL:
                _take_pair(stepper, clue, partner)
                return 2
    return 0


@inlined
def _first_decisive(table: Table) -> int:
    """The first changed clue that decides its cells. The others are marked to seek a pair."""
    first, kept = NO_CELL, 0
    for clue in table.queues[ONE_CLUE, : table.counters[ONE_CLUE]]:
        if (table.hidden[clue, SAFE] == 0) != (table.hidden[clue, MINE] == 0):
            first = min(first, clue) if kept else clue
            table.queues[ONE_CLUE, kept] = clue
            kept += 1
        else:
            table.queued[clue] = 1 << TWO_CLUES
    table.counters[ONE_CLUE] = kept
    return first


@kernel
def _closest_partner(stepper: Stepper, clue: int) -> int:
    """The nearest clue that decides something with this one, and the first of those; or NO_CELL."""
    table, width = stepper.player.table, stepper.width
    closest, least = NO_CELL, 0
    for cell in table.neighbours[clue]:
        if not is_undecided(table, cell):
            continue
        for other in table.neighbours[cell]:
            if table.kind[other] == CLUE and is_decisive_pair(table, clue, other):
                down, across = other // width - clue // width, other % width - clue % width
                distance = down * down + across * across
                if closest == NO_CELL or (distance, other) < (least, closest):
                    closest, least = other, distance
    return closest


@kernel
def _take_pair(stepper: Stepper, clue: int, partner: int) -> None:
    """A 1-2 that begins a 1-2-1 or a 1-2-2-1 decides the cells of the whole line."""
    table = stepper.player.table
    one, two = (clue, partner) if table.hidden[clue, MINE] == 1 else (partner, clue)
    third = last = NO_CELL
    if stepper.has_patterns and table.hidden[one, MINE] == 1:
        for way in _SIDES:
            if _moved(stepper, one, way[0], way[1]) == two:
                third, last = _rest_of_line(stepper, two, way[0], way[1])
                break
    decide_pair(table, clue, partner)
    if last not in (NO_CELL, one) and third != one:  # On a narrow torus, the line may come round.
        for in_line in (last, third, two, one):
            for cell in table.neighbours[in_line]:
                if is_undecided(table, cell):
                    decide(table, cell)


@kernel
def _rest_of_line(stepper: Stepper, two: int, down: int, right: int) -> tuple[int, int]:
    """The third clue of a pattern and its last, which may be the same; or NO_CELL twice."""
    table, third = stepper.player.table, _moved(stepper, two, down, right)
    for side in (1, -1):
        clue = two
        for _ in range(2):
            if not _is_two_by_a_wall(stepper, clue, side * right, side * down):
                break
            clue = _moved(stepper, clue, down, right)
            if clue == NO_CELL or not is_live(table, clue):
                break
            if table.hidden[clue, MINE] == 1:
                return third, clue
    return NO_CELL, NO_CELL


@inlined
def _is_two_by_a_wall(stepper: Stepper, clue: int, down: int, right: int) -> bool:
    """Whether it needs two mines, and its undecided cells are the three along that side."""
    table = stepper.player.table
    for along in (-1, 0, 1):
        cell = _moved(stepper, clue, down + along * right, right + along * down)
        if cell == NO_CELL or not is_undecided(table, cell):
            return False
    return bool(table.hidden[clue, MINE] == 2 and table.hidden[clue, SAFE] == 1)


@kernel
def _moved(stepper: Stepper, cell: int, down: int, right: int) -> int:
    row, column = cell // stepper.width + down, cell % stepper.width + right
    if stepper.wraps:
        row, column = row % stepper.height, column % stepper.width
    is_on_board = 0 <= row < stepper.height and 0 <= column < stepper.width
    return row * stepper.width + column if is_on_board else NO_CELL
