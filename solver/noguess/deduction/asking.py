"""Questions about clues and the total together.

SAT answers most at once, and needs no compiler. But it is hopeless at counting, so a total near the
least or the most that a tangled frontier can hold goes to the counting kernel. Both are exact.
"""

import time
from collections.abc import Callable, Collection
from contextlib import suppress
from typing import TypeVar

import numpy as np

from noguess.deduction.constraints import Constraint, less
from noguess.deduction.counting import count_chances
from noguess.model.deadline import Deadline
from noguess.model.errors import GaveUpError
from noguess.model.graph import Graph
from noguess.model.shape import Shape

Answer = TypeVar("Answer")

PATIENCE = 0.5  # Seconds of processor time for which SAT has a question to itself.


class _SlowError(Exception):
    """SAT has had its turn."""


class _Turn(Deadline):
    def __init__(self, deadline: Deadline) -> None:
        self._deadline = deadline
        self._ends = time.thread_time() + PATIENCE

    def check(self) -> None:
        self._deadline.check()
        if time.thread_time() > self._ends:
            raise _SlowError


class Asker:
    """Puts one question after another, each first to whichever answered the last."""

    def __init__(self, deadline: Deadline) -> None:
        self._deadline = deadline
        self._counting: bool | None = None

    def ask(
        self, by_sat: Callable[[Deadline], Answer], by_counting: Callable[[Deadline], Answer]
    ) -> Answer:
        if self._counting is None:
            with suppress(_SlowError):
                return by_sat(_Turn(self._deadline))
            self._counting = True
        if self._counting:
            with suppress(GaveUpError):  # Out of room. If it was time, SAT will say so too.
                return by_counting(self._deadline)
            self._counting = False
        return by_sat(self._deadline)


def chances(
    clues: Collection[Constraint], total: Constraint, deadline: Deadline, frugal: bool = False
) -> dict[int, float] | None:
    """Each cell's chance of being a mine, which is 0 or 1 only by proof. None if nothing fits."""
    deadline.check()
    if not 0 <= total.mines <= len(total.cells):
        return None
    if not total.cells:
        return {}
    # The kernel takes a shape. In a graph of the constraints alone, no other clue has a say.
    cells = sorted(total.cells)
    nodes = {cell: node for node, cell in enumerate(cells)}
    edges = [[nodes[cell], at] for at, clue in enumerate(clues, len(cells)) for cell in clue.cells]
    shown = np.array([-1] * len(cells) + [clue.mines for clue in clues], np.int8)
    shape = Shape.of(len(shown), 1, Graph.from_edges(len(shown), edges))
    found = count_chances(shape, shown, total.mines, deadline, frugal)
    return None if found is None else dict(zip(cells, found.tolist(), strict=False))


def proved_by_counting(
    clues: Collection[Constraint], total: Constraint, deadline: Deadline, frugal: bool = False
) -> dict[int, bool]:
    found = chances(clues, total, deadline, frugal) or {}
    return {cell: chance == 1 for cell, chance in found.items() if chance in (0, 1)}


def layout_by_counting(
    clues: Collection[Constraint], total: Constraint, deadline: Deadline
) -> frozenset[int] | None:
    """A layout that fits. Cell after cell of the frontier takes its likelier side."""
    layout: set[int] = set()
    while (found := chances(clues, total, deadline)) is not None:
        if not clues:
            return frozenset(layout.union(sorted(total.cells)[: total.mines]))
        cells = {cell for cell in found if found[cell] in (0, 1)}
        cells.add(min(min(clue.cells) for clue in clues))
        mines = {cell for cell in cells if found[cell] > 0.5}
        layout |= mines
        clues = [less(clue, mines, cells - mines) for clue in clues if not clue.cells <= cells]
        total = less(total, mines, cells - mines)
    return None
