"""The named patterns, in a position where no single clue decides anything.

A pattern is marked at the clue that has cells to itself: the wider 1 of a 1-1, or the 2 of a 1-2.
A 1-2 takes a longer name if its line goes on along a *wall*, which is three undecided cells on one
side of each 2 and none elsewhere around it.

    . a b c .
      1 2 1       The 2 faces the wall a, b, c. With each 1 it proves a mine, so a and c are mines.
"""

from noguess.engine.cells import Cells, nothing, size
from noguess.engine.marks import formula, kernel
from noguess.engine.rating.effort import ONE_ONE, ONE_TWO_TWO_ONE, PATTERNS, Effort
from noguess.engine.vector.neighbourhood import (
    Offset,
    any_at,
    block,
    count_around,
    opposite,
    union,
    wings,
)

_SIDES = ((0, 1), (1, 0), (0, -1), (-1, 0))


@kernel
def proved_by_patterns(
    clues: Cells, safe: Cells, mines: Cells, allowed: int, effort: Effort
) -> Cells:
    """The cells that the `allowed` set of patterns decides. It counts them in `effort`."""
    found, proved = _find(clues, safe, mines), nothing(clues)
    for pattern in range(PATTERNS):
        if allowed >> pattern & 1:
            marks = size(found[pattern])
            effort[pattern] += marks // 2 if pattern == ONE_TWO_TWO_ONE else marks
            proved |= found[PATTERNS + pattern]
    return proved & (safe | mines)


@formula
def _find(
    clues: Cells, safe: Cells, mines: Cells
) -> tuple[Cells, Cells, Cells, Cells, Cells, Cells, Cells, Cells]:
    """The marks of each pattern, and then the cells that each decides."""
    marks, decided = [clues ^ clues] * PATTERNS, [clues ^ clues] * PATTERNS
    if clues.frame.lattice not in ("grid", "torus"):
        return (*marks, *decided)  # type: ignore[return-value]

    undecided = safe | mines
    odd, twos, fours, _ = count_around(mines)
    need_one, need_two = clues & odd & ~(twos | fours), clues & twos & ~(odd | fours)
    walls = {side: need_two & _faces_wall(undecided, side) for side in _SIDES}
    for down, right in _SIDES:
        partner, beyond, further = (down, right), (-down, -right), (-2 * down, -2 * right)
        own, other = wings(clues, partner)
        beside_one = any_at(need_one, {partner})
        one_one = need_one & beside_one & any_at(undecided, own) & ~any_at(undecided, other)
        one_two = need_two & beside_one & ~any_at(safe, own) & ~any_at(mines, other)
        at_wall = walls[right, down], walls[-right, -down]
        three = one_two & union(at_wall) & any_at(need_one, {beyond})
        both_twos = union(each & any_at(each, {beyond}) for each in at_wall)
        four = one_two & both_twos & any_at(need_one, {further})
        for pattern, found in enumerate([one_one, one_two ^ three ^ four, three, four], ONE_ONE):
            marks[pattern] |= found
            decided[pattern] |= any_at(found, opposite(own | other))
    return (*marks, *decided)  # type: ignore[return-value]


def _faces_wall(undecided: Cells, side: Offset) -> Cells:
    down, right = side
    wall = [(down + along * right, right + along * down) for along in (-1, 0, 1)]
    first, second, third = (any_at(undecided, {cell}) for cell in wall)
    return first & second & third & ~any_at(undecided, block(undecided) - set(wall))
