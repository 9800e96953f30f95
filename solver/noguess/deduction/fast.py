"""The `fast` engine: the kernels, with SAT behind their budgets.

A layout that the vector kernel leaves unsettled goes to the table kernel, which can pass a hard
cell by and come back to it. What that too cannot settle goes to SAT. Each is exact, so the budgets
decide only who answers, never what the answer is.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from noguess.deduction.constraints import Constraint
from noguess.deduction.prover import Prover
from noguess.deduction.verdict import OUTCOMES, Outcome, PlayResult
from noguess.kernels import batches, players, status
from noguess.kernels.cells import Frame
from noguess.kernels.table import state
from noguess.kernels.table.play import TablePlayer, play_on
from noguess.kernels.table.witness import NO_CELL
from noguess.model import packing
from noguess.model.deadline import Deadline
from noguess.model.errors import GaveUpError
from noguess.model.packing import Words
from noguess.model.shape import Mask, Shape

_NO_CELLS = np.empty(0, np.int32)


@dataclass(frozen=True)
class Tuning:
    """Choices that change the speed and nothing else. Tests vary them to show that."""

    vectors: bool = True
    vector_budget: int = 300_000  # Nodes for one layout: about the cost of one call to SAT.
    table_budget: int = 100_000  # Steps for one search.


def frame_of(shape: Shape) -> Frame | None:
    """The frame in which the vector kernel plays a shape, if it can."""
    return players.frame_for(shape.height, packing.stride(shape)) if shape.is_grid else None


class FastEngine:
    """Judges packed layouts of one shape. It holds scratch space, so it belongs to one thread."""

    def __init__(self, shape: Shape, tuning: Tuning | None = None, uses_total: bool = True) -> None:
        self._shape = shape
        self._tuning = tuning or Tuning()
        self._uses_total = uses_total

    @cached_property
    def player(self) -> batches.Player:
        """The quickest kernel for the shape."""
        shape = self._shape
        frame = frame_of(shape)
        if frame is None or not self._tuning.vectors:
            return self._table_player
        cells, bits = packing.all_cells(shape), packing.cell_bits(shape)
        return players.vector_player(
            frame, cells, bits, self._tuning.vector_budget, self._uses_total
        )

    @cached_property
    def _table_player(self) -> TablePlayer:
        shape = self._shape
        words, bits = packing.word_count(shape), packing.cell_bits(shape)
        return players.table_player(
            shape.neighbours, words, bits, self._tuning.table_budget, self._uses_total
        )

    def screen(
        self, layouts: Words, starts: NDArray[np.int32], deadline: Deadline
    ) -> NDArray[np.uint8]:
        """A status for each layout. UNSETTLED here means that its time ran out."""
        statuses = np.empty(len(layouts), np.uint8)
        layouts, starts = packing.for_kernel(layouts), packing.for_kernel(starts)
        done = 0
        while done < len(layouts):
            done += batches.screen(self.player, layouts[done:], starts[done:], statuses[done:])
        for at in np.flatnonzero(statuses == status.UNSETTLED):
            deadline.restart()
            statuses[at] = OUTCOMES.index(self.play(layouts[at], starts[at], deadline).outcome)
        return statuses

    def play(self, layout: Words, start: int, deadline: Deadline) -> PlayResult:
        """Play one layout to its end."""
        player = self._table_player
        player.layout[: len(layout)] = layout
        prover = Prover(deadline)
        try:
            result = play_on(player, int(start), _NO_CELLS)
            while result in (status.PAUSED, status.UNSETTLED):
                deadline.check()
                proved = _NO_CELLS
                if result == status.UNSETTLED:
                    proved = self._ask(prover)
                    if not len(proved):
                        break
                result = play_on(player, NO_CELL, proved)
        except GaveUpError:
            return PlayResult(Outcome.GAVE_UP, self._undecided())
        outcome = Outcome.NO_GUESS if result == status.NO_GUESS else Outcome.NEEDS_GUESS
        return PlayResult(outcome, self._undecided())

    def _undecided(self) -> Mask:
        return self._table_player.table.kind[:-1] <= state.MINE

    def _ask(self, prover: Prover) -> NDArray[np.int32]:
        """The cells that SAT proves where the table kernel stands."""
        table = self._table_player.table
        clues = np.flatnonzero((table.kind == state.CLUE) & table.hidden.any(axis=1))
        around = table.neighbours[clues]
        rows = np.where(table.kind[around] <= state.MINE, around, NO_CELL).tolist()
        constraints = [
            Constraint(frozenset(row) - {NO_CELL}, mines)
            for row, mines in zip(rows, table.hidden[clues, state.MINE].tolist(), strict=True)
        ]
        mines = int(np.count_nonzero(table.kind == state.MINE)) if self._uses_total else None
        proved = prover.prove(
            constraints, lambda: np.flatnonzero(self._undecided()).tolist(), mines
        )
        return np.array(sorted(proved), np.int32)
