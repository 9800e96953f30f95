"""Answers by counting layouts: runs the counting kernel in as little memory as will do."""

from collections.abc import Collection
from functools import partial

import numpy as np
from numpy.typing import NDArray

from noguess.deduction.background import run_in_background
from noguess.deduction.constraints import Constraint, Layout
from noguess.deduction.per_thread import engine_for
from noguess.kernels.compiler.arguments import laid_out
from noguess.kernels.counting.space import COUNTED, NO_LAYOUT, OUT_OF_ROOM, Space, new_space
from noguess.model.characters import COVERED
from noguess.model.deadline import Deadline
from noguess.model.errors import TangleError
from noguess.model.graph import Graph
from noguess.model.shape import Shape

Chances = NDArray[np.float64]

_ROOMS = (1 << 12, 1 << 18, 1 << 22)  # Entries. The last space takes under 1 GB when it is full.
_QUICK_STEPS = 5_000_000  # Some tens of milliseconds, for which Ctrl-C can wait.


class _QuickSpace:
    """The smallest space. Setting it up takes as long as most counts, so each thread keeps one."""

    def __init__(self, shape: Shape, rules: object) -> None:
        self._space = new_space(shape.neighbours, _ROOMS[0])
        self._space.used["most_steps"] = _QUICK_STEPS
        self._unused, self._passed = self._space.used.copy(), laid_out(self._space)

    def emptied(self) -> Space:
        self._space.used[:] = self._unused
        self._space.buckets.fill(0)
        return self._passed


def count_chances(
    shape: Shape, shown: NDArray[np.int8], mines: int, deadline: Deadline, frugal: bool = False
) -> Chances | None:
    """Each cell's chance by cell number, with NaN at the open cells; None if no layout fits.

    `shown` is as a position's `numbers`. A chance is 0 or 1 only where that is proved. A `frugal`
    count does without the largest space.
    """
    from noguess.kernels.counting.chances import find_chances

    chances = np.empty(shape.size)
    try:
        status = find_chances(engine_for(_QuickSpace, shape).emptied(), shown, mines, chances)
    except MemoryError:
        status = OUT_OF_ROOM
    for room in _ROOMS[1:-1] if frugal else _ROOMS[1:]:
        if status != OUT_OF_ROOM:
            break
        try:
            space = new_space(shape.neighbours, room)
        except MemoryError:
            break
        count = partial(find_chances, space, shown, mines, chances)
        space.used["most_steps"] = np.iinfo(np.int64).max
        status = run_in_background(count, partial(space.used["most_steps"].fill, 0), deadline)
    if status in (COUNTED, NO_LAYOUT):
        return chances if status == COUNTED else None
    raise TangleError(
        "Gave up: the frontier is too tangled to count in 1 GB of memory. "
        "A hint may still find a safe cell."
    )


def chances(
    clues: Collection[Constraint], total: Constraint, deadline: Deadline, frugal: bool = False
) -> dict[int, float] | None:
    """As `count_chances`, for some of a position's constraints."""
    deadline.check()
    if not 0 <= total.mines <= len(total.cells):
        return None
    if not total.cells:
        return {}
    # The kernel takes a shape, so make a graph that joins just these clues to their cells.
    cells = np.sort(np.fromiter(total.cells, np.int64))
    members = np.fromiter((cell for clue in deadline.watch(clues) for cell in clue.cells), np.int64)
    owners = np.repeat(np.arange(len(clues)), [len(clue.cells) for clue in clues])
    edges = np.column_stack([np.searchsorted(cells, members), len(cells) + owners])
    shown = np.array([COVERED] * len(cells) + [clue.mines for clue in clues], np.int8)
    deadline.check()
    shape = Shape.of(len(shown), 1, Graph.from_edges(len(shown), edges))
    deadline.check()
    found = count_chances(shape, shown, total.mines, deadline, frugal)
    return None if found is None else dict(zip(cells.tolist(), found.tolist(), strict=False))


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
