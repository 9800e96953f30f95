"""The `fast` engine: the kernels, with SAT behind their budgets.

A layout that the vector kernel leaves unsettled goes to the table kernel, which can pass a hard
cell by and come back to it. What that too cannot settle goes to SAT. Each is exact, so the budgets
decide only who answers, never what the answer is.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike, NDArray

from noguess.engine.native.blocks import laid_out
from noguess.deduction.constraints import Constraint
from noguess.deduction.prover import Prover
from noguess.deduction.verdict import OUTCOMES, Outcome, PlayResult
from noguess.engine import batches, frames, players, status
from noguess.engine.arrays import NO_CELL, Givens
from noguess.engine.cells import Frame
from noguess.engine.table import state
from noguess.engine.table.play import TablePlayer, play_on
from noguess.engine.vector.play import VectorPlayer
from noguess.engine.vector.undecided import find_undecided
from noguess.model import packing
from noguess.model.deadline import Deadline
from noguess.model.errors import GaveUpError
from noguess.model.packing import Words
from noguess.model.shape import Mask, Shape
from noguess.model.starts import GAME, Rules

_NO_CELLS = np.empty(0, np.int32)


@dataclass(frozen=True)
class Tuning:
    """Choices that change the speed and nothing else. Tests vary them to show that."""

    vectors: bool = True
    vector_budget: int = 300_000  # Nodes for one layout: about the cost of one call to SAT.
    table_budget: int = 100_000  # Steps for one search.


def frame_of(shape: Shape) -> Frame | None:
    """The frame in which the vector kernel plays a shape, if it can."""
    return None if shape.graph else frames.frame_for(shape.kind, shape.height, shape.width)


def is_tiled(shape: Shape) -> bool:
    """Whether the vector kernel plays it in tiles, as it is too large for any frame."""
    return (
        not (shape.graph or frame_of(shape)) and max(shape.height, shape.width) > frames.TILE_SIDE
    )


def as_rows(givens: Givens) -> Givens:
    """Many boards' starts, or their lists of givens, as kernels take them."""
    return np.ascontiguousarray(givens[:, None] if givens.ndim == 1 else givens, np.int32)


def live_clues(table: state.Table) -> list[Constraint]:
    """What the clues say of the undecided cells, where the table kernel stands."""
    clues = np.flatnonzero((table.kind == state.CLUE) & table.hidden.any(axis=1))
    around = table.neighbours[clues]
    rows = np.where(table.kind[around] <= state.MINE, around, NO_CELL).tolist()
    return [
        Constraint(frozenset(row) - {NO_CELL}, mines)
        for row, mines in zip(rows, table.hidden[clues, state.MINE].tolist(), strict=True)
    ]


class FastEngine:
    """Judges packed layouts of one shape. It holds scratch space, so it belongs to one thread."""

    def __init__(
        self,
        shape: Shape,
        tuning: Tuning | None = None,
        uses_total: bool = True,
        rules: Rules = GAME,
    ) -> None:
        self._shape = shape
        self._tuning = tuning or Tuning()
        self._uses_total = uses_total and rules.tells_total
        self._paper = rules.paper

    @cached_property
    def player(self) -> players.PlainPlayer:
        """The quickest kernel for the shape."""
        shape = self._shape
        if not self._tuning.vectors or not (frame_of(shape) or is_tiled(shape)):
            return self.table_player
        cells, bits = packing.all_cells(shape), packing.cell_bits(shape)
        stride, budget = packing.stride(shape), self._tuning.vector_budget
        if frame := frame_of(shape):
            rules = self._uses_total, self._paper
            return players.vector_player(frame, cells, stride, bits, budget, *rules)
        is_cell = ~shape.is_hole.reshape(shape.height, shape.width)
        return players.tiled_player(shape.kind, is_cell, cells, stride, budget, self.table_player)

    @cached_property
    def table_player(self) -> TablePlayer:
        shape = self._shape
        words, bits = packing.word_count(shape), packing.cell_bits(shape)
        return players.table_player(
            shape.neighbours,
            words,
            bits,
            self._tuning.table_budget,
            self._uses_total,
            shape.hole_numbers,
            self._paper,
        )

    @cached_property
    def _passed_player(self) -> players.PlainPlayer:
        return laid_out(self.player)

    @cached_property
    def _passed_table_player(self) -> TablePlayer:
        return laid_out(self.table_player)

    def screen(self, layouts: Words, givens: Givens, deadline: Deadline) -> NDArray[np.uint8]:
        """A status for each layout. UNSETTLED here means that its time ran out.

        `givens` has a start for each, or a row of cell numbers.
        """
        statuses = np.empty(len(layouts), np.uint8)
        layouts, givens = np.ascontiguousarray(layouts), as_rows(givens)
        done = 0
        while done < len(layouts):
            done += batches.screen(
                self._passed_player, layouts[done:], givens[done:], statuses[done:]
            )
        for at in np.flatnonzero(statuses == status.UNSETTLED):
            deadline.restart()
            statuses[at] = OUTCOMES.index(self.play(layouts[at], givens[at], deadline).outcome)
        return statuses

    def find_undecided(self, layouts: Words, givens: Givens) -> Words:
        """The cells that each layout leaves undecided, packed, where the vector kernel can tell.

        Where it cannot, the row is empty, and `play` has the answer.
        """
        layouts, givens = np.ascontiguousarray(layouts), as_rows(givens)
        found, player, done = np.zeros_like(layouts), self.player, 0
        while isinstance(player, VectorPlayer) and done < len(layouts):
            done += find_undecided(player, layouts[done:], givens[done:], found[done:])
        return found

    def play(self, layout: Words, givens: ArrayLike, deadline: Deadline) -> PlayResult:
        """Play one layout to its end, from the cell numbers of its start or its givens."""
        self.table_player.layout[: len(layout)] = layout
        result = play_on(self._passed_table_player, np.array(givens, np.int32, ndmin=1), False)
        return PlayResult(self.finish(result, deadline), self._undecided())

    def finish(self, result: int, deadline: Deadline) -> Outcome:
        """Play to the end from where the table kernel stands, having last returned `result`."""
        prover = Prover(deadline)
        try:
            while result in (status.PAUSED, status.UNSETTLED):
                deadline.check()
                proved = _NO_CELLS
                if result == status.UNSETTLED:
                    proved = self._ask(prover)
                    if not len(proved):
                        break
                result = play_on(self._passed_table_player, proved, True)
        except GaveUpError:
            return Outcome.GAVE_UP
        return Outcome.NO_GUESS if result == status.NO_GUESS else Outcome.NEEDS_GUESS

    def _undecided(self) -> Mask:
        return self.table_player.table.kind[:-1] <= state.MINE

    def _ask(self, prover: Prover) -> NDArray[np.int32]:
        """The cells that SAT proves where the table kernel stands."""
        table = self.table_player.table
        mines = int(np.count_nonzero(table.kind == state.MINE)) if self._uses_total else None
        proved = prover.prove(
            live_clues(table), lambda: np.flatnonzero(self._undecided()).tolist(), mines
        )
        return np.array(sorted(proved), np.int32)
