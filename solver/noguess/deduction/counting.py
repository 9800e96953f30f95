"""Has the engine count the layouts of some constraints, when SAT is too slow on them."""

from bisect import bisect_left
from collections.abc import Collection

import numpy as np
from numpy.typing import NDArray

from noguess.binding.workspace import Engine
from noguess.deduction.constraints import Constraint, Layout
from noguess.engine.interface import COVERED, IS_MINE, MAX_CELLS, OK
from noguess.model.deadline import Deadline
from noguess.model.shape import Shape

Clues = Collection[Constraint]


def proved_by_counting(
    clues: Clues, total: Constraint, deadline: Deadline, frugal: bool = False
) -> dict[int, bool]:
    """A `frugal` count does without the largest workspace."""
    cells, chances, _ = _count(clues, total, deadline, frugal) or ([], [], [])
    return {cell: it == 1 for cell, it in zip(cells, chances, strict=False) if it in (0, 1)}


def layout_by_counting(clues: Clues, total: Constraint, deadline: Deadline) -> Layout | None:
    if (found := _count(clues, total, deadline, frugal=False)) is None:
        return None
    return frozenset(cell for cell, it in zip(found[0], found[2], strict=False) if it == IS_MINE)


def _count(
    clues: Clues, total: Constraint, deadline: Deadline, frugal: bool
) -> tuple[list[int], list[float], list[int]] | None:
    """The cells, each one's chance, and what each is in one layout; or None if no layout fits."""
    if not 0 <= total.mines <= len(total.cells):
        return None
    cells = sorted(total.cells)
    view = np.array([COVERED] * len(cells) + [clue.mines for clue in clues], np.int8)
    table = _neighbours_among(cells, clues, deadline)
    chances, layout = np.empty(len(view)), np.empty_like(view)
    with Engine.lent(Shape(min(len(table), MAX_CELLS), 1), deadline) as engine:
        given = len(view), table.shape[1], table, view, total.mines, chances, layout
        fits = engine.call("count_table", *given, may_grow=not frugal) == OK
    return (cells, chances.tolist(), layout.tolist()) if fits else None


def _neighbours_among(cells: list[int], clues: Clues, deadline: Deadline) -> NDArray[np.int32]:
    """The engine's table for a board of just these sorted cells, and after them these clues."""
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
