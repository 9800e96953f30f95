"""The search for a witness that fits just a few constraints.

Cells of one kind that lie in the same constraints are alike: they make a *group*. The search counts
the flips in each group, so its time does not grow with the number of neighbours that a cell has.
"""

from typing import Final, NamedTuple

import numpy as np
from numpy.typing import NDArray

from noguess.engine.arrays import Matrix
from noguess.engine.marks import inlined, kernel
from noguess.engine.rating.scores import LARGEST_STEP
from noguess.engine.table.state import MINE, SAFE

# A group is numbered `2 * signature + kind`. A signature has a bit for each constraint.
GROUPS: Final = 2 << LARGEST_STEP
_NO_GROUP: Final = -1
_FLIP: Final = -1


class Groups(NamedTuple):
    free: NDArray[np.int64]  # For each group, the cells that may yet be flipped,
    flips: NDArray[np.int64]  # and those that have been.
    excess: NDArray[np.int64]  # How many mines too many each constraint has.
    trail: Matrix[np.int64]  # Rows of a group and _FLIP, or the free cells that it gave up.


@kernel
def find_flips(groups: Groups, flipped: int) -> bool:
    """Whether flips of `free` cells make up for one more in the group `flipped`. Fills `flips`."""
    for group in range(GROUPS):
        groups.flips[group] = 0
    for constraint in range(LARGEST_STEP):
        groups.excess[constraint] = 0
    _add_excess(groups, flipped, 1)
    depth = 0
    while True:
        broken = LARGEST_STEP - 1
        while broken >= 0 and not groups.excess[broken]:
            broken -= 1
        if broken < 0:
            return True
        group = _group_to_flip(groups, broken)
        if group != _NO_GROUP:
            groups.trail[depth, 0], groups.trail[depth, 1] = group, _FLIP
            depth += 1
            _flip(groups, group, 1)
            continue

        # Take back the last flip, and go on with no more flips in its group.
        while depth and groups.trail[depth - 1, 1] != _FLIP:
            depth -= 1
            groups.free[groups.trail[depth, 0]] = groups.trail[depth, 1]
        if not depth:
            return False
        group = groups.trail[depth - 1, 0]
        _flip(groups, group, -1)
        groups.trail[depth - 1, 1], groups.free[group] = groups.free[group], 0


@inlined
def _group_to_flip(groups: Groups, broken: int) -> int:
    kind = MINE if groups.excess[broken] > 0 else SAFE
    for signature in range(1 << broken, GROUPS // 2):
        group = 2 * signature + kind
        # Flips of both kinds under one signature would only cancel.
        if signature >> broken & 1 and groups.free[group] and not groups.flips[group ^ 1]:
            return group
    return _NO_GROUP


@inlined
def _flip(groups: Groups, group: int, count: int) -> None:
    groups.free[group] -= count
    groups.flips[group] += count
    _add_excess(groups, group, count)


@inlined
def _add_excess(groups: Groups, group: int, count: int) -> None:
    gained = count if group & 1 == SAFE else -count
    for constraint in range(LARGEST_STEP):
        groups.excess[constraint] += gained * (group >> (constraint + 1) & 1)
