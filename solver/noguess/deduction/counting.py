"""Answers by counting layouts: runs the counting kernel in as little memory as will do."""

from bisect import bisect_left
from collections.abc import Callable, Collection
from functools import partial

import numpy as np
from numpy.typing import NDArray

from noguess.engine.native.blocks import laid_out
from noguess.deduction.background import run_in_background
from noguess.deduction.constraints import Constraint, Layout
from noguess.deduction.per_thread import engine_for
from noguess.engine.counting.space import COUNTED, NO_LAYOUT, OUT_OF_ROOM, Space, new_space
from noguess.model.characters import COVERED
from noguess.model.deadline import Deadline
from noguess.model.errors import TangleError
from noguess.model.neighbours import Neighbours
from noguess.model.shape import Shape

Chances = NDArray[np.float64]

_ROOMS = (1 << 12, 1 << 18, 1 << 22)  # Entries.
_ENTRIES_PER_MB = 4096  # Or more, when a space is full.
_QUICK_STEPS = 5_000_000  # Some tens of milliseconds, for which Ctrl-C can wait.


class _QuickSpace:
    """The smallest space, for one count after another."""

    def __init__(self, neighbours: Neighbours) -> None:
        self._space = new_space(neighbours, _ROOMS[0])
        self._space.used["most_steps"] = _QUICK_STEPS
        self._used, self._passed = self._space.used.view(np.int64), laid_out(self._space)
        self._unused = self._used.copy()

    def emptied(self) -> Space:
        self._used[:] = self._unused
        self._space.buckets.fill(0)
        return self._passed


def _quick_space_for(shape: Shape) -> _QuickSpace:
    return _QuickSpace(shape.neighbours)


def count_chances(
    shape: Shape, shown: NDArray[np.int8], mines: int, deadline: Deadline, frugal: bool = False
) -> Chances | None:
    """Each cell's chance by cell number, with NaN at the open cells; None if no layout fits.

    `shown` is as a position's `numbers`. A chance is 0 or 1 only where that is proved. A `frugal`
    count does without the largest space.
    """
    kept = partial(engine_for, _quick_space_for, shape)  # Setting it up takes as long as a count.
    return _count(shape.neighbours, kept, shown, mines, deadline, frugal)


def _count(
    neighbours: Neighbours,
    quick_space: Callable[[], _QuickSpace],
    shown: NDArray[np.int8],
    mines: int,
    deadline: Deadline,
    frugal: bool,
) -> Chances | None:
    from noguess.engine.counting.chances import find_chances

    chances = np.empty(len(shown))
    try:
        status = find_chances(quick_space().emptied(), shown, mines, chances)
    except MemoryError:
        status = OUT_OF_ROOM
    for room in _ROOMS[1:-1] if frugal else _ROOMS[1:]:
        if status != OUT_OF_ROOM:
            break
        try:
            space = new_space(neighbours, room)
            status = count_until(
                deadline, space, partial(find_chances, space, shown, mines, chances)
            )
        except MemoryError:
            break
    if status in (COUNTED, NO_LAYOUT):
        return chances if status == COUNTED else None
    raise TangleError(
        f"Gave up: the frontier is too tangled to count in {_ROOMS[-1] // _ENTRIES_PER_MB:,} MB "
        "of memory. A hint may still find a safe cell."
    )


def count_until(deadline: Deadline, space: Space, count: Callable[[], int]) -> int:
    """The status of a count that may be long, in a new space."""
    space.used["most_steps"] = np.iinfo(np.int64).max
    return run_in_background(count, partial(space.used["most_steps"].fill, 0), deadline)


def chances(
    clues: Collection[Constraint], total: Constraint, deadline: Deadline, frugal: bool = False
) -> dict[int, float] | None:
    """As `count_chances`, for some of a position's constraints."""
    deadline.check()
    if not 0 <= total.mines <= len(total.cells):
        return None
    if not total.cells:
        return {}
    cells = sorted(total.cells)
    shown = np.array([COVERED] * len(cells) + [clue.mines for clue in clues], np.int8)
    table = _neighbours_among(cells, clues, deadline)
    found = _count(table, partial(_QuickSpace, table), shown, total.mines, deadline, frugal)
    return None if found is None else dict(zip(cells, found.tolist(), strict=False))


def _neighbours_among(
    cells: list[int], clues: Collection[Constraint], deadline: Deadline
) -> Neighbours:
    """The kernel's table for a board of just these sorted cells, and after them these clues."""
    around: dict[int, list[int]] = {}
    for place, clue in enumerate(deadline.watch(clues), len(cells)):
        around[place] = sorted(bisect_left(cells, cell) for cell in clue.cells)
        for cell in around[place]:
            around.setdefault(cell, []).append(place)
    spare, most = len(cells) + len(clues), max([1, *map(len, around.values())])
    table = np.full((spare + 1, most), spare, np.int32)
    if around:
        table[list(around)] = [row + [spare] * (most - len(row)) for row in around.values()]
    return table


def proved_by_counting(
    clues: Collection[Constraint], total: Constraint, deadline: Deadline, frugal: bool = False
) -> dict[int, bool]:
    found = chances(clues, total, deadline, frugal) or {}
    return {cell: chance == 1 for cell, chance in found.items() if chance in (0, 1)}


def layout_by_counting(
    clues: Collection[Constraint], total: Constraint, deadline: Deadline
) -> Layout | None:
    """A layout that fits: make one cell what it most likely is, count again, and repeat."""
    layout: set[int] = set()
    while (found := chances(clues, total, deadline)) is not None:
        if not clues:
            return frozenset(layout.union(sorted(total.cells)[: total.mines]))
        cells = {cell for cell in found if found[cell] in (0, 1)}
        cells.add(min(min(clue.cells) for clue in clues))
        mines = {cell for cell in cells if found[cell] > 0.5}
        safe = cells - mines
        layout |= mines
        clues = [clue.given(mines, safe) for clue in deadline.watch(clues) if clue.cells - cells]
        total = total.given(mines, safe)
    return None
