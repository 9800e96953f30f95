"""Scores packed layouts with the kernels, and with SAT behind their budgets."""

from __future__ import annotations

from functools import cached_property

import numpy as np

from noguess.engine.native.blocks import laid_out
from noguess.deduction import per_thread
from noguess.deduction.fast import FastEngine, Tuning, as_rows
from noguess.engine import status
from noguess.engine.arrays import Givens
from noguess.engine.rating import batches, raters
from noguess.engine.rating.measures import CellFacts
from noguess.engine.rating.rater import Rater
from noguess.engine.rating.scores import HARD_STALLS
from noguess.engine.rating.zini import ZiniState
from noguess.model import packing
from noguess.model.deadline import Deadline
from noguess.model.errors import GaveUpError
from noguess.model.packing import Words
from noguess.model.shape import Shape
from noguess.model.starts import GAME, Rules
from noguess.rating.table import NEEDS_TOTAL, STATUS, Table, empty_table

_CELLS_PER_SLICE = 1 << 21  # Each stage copies the layouts that go on to it.


class RatingEngine:
    """Fills in tables for one shape. It holds scratch space, so it belongs to one thread."""

    def __init__(self, shape: Shape, tuning: Tuning | None = None, rules: Rules = GAME) -> None:
        self.shape = shape
        self._with_total = FastEngine(shape, tuning, rules=rules)
        self._without_total = FastEngine(shape, tuning, uses_total=False, rules=rules)
        self._tells_total = rules.tells_total

    @cached_property
    def rater(self) -> Rater:
        return raters.rater_for(self._with_total.player, self._tells_total)

    @cached_property
    def facts(self) -> CellFacts:
        shape = self.shape
        return raters.facts_for(shape.neighbours, packing.cell_bits(shape), shape.hole_numbers)

    @cached_property
    def _zini(self) -> ZiniState:
        shape = self.shape
        return raters.zini_state_for(shape.width, shape.height, shape.neighbours.shape[1])

    @cached_property
    def _passed_rater(self) -> Rater:
        return laid_out(self.rater)

    @cached_property
    def _passed_to_measure(self) -> tuple[CellFacts, ZiniState]:
        return laid_out(self.facts), laid_out(self._zini)

    def rate(self, layouts: Words, givens: Givens, deadline: Deadline) -> Table:
        """A table of layouts from their starts or givens. The deadline restarts for each."""
        table = empty_table(len(layouts))
        step = max(1, _CELLS_PER_SLICE // self.shape.size)
        for at in range(0, len(layouts), step):
            part = slice(at, at + step)
            self.measure(layouts[part], table[part])
            self.play(layouts[part], givens[part], table[part], deadline)
        return table

    def measure(self, layouts: Words, table: Table) -> None:
        """Fill in the columns that need no start."""
        layouts = np.ascontiguousarray(layouts)
        done = 0
        while done < len(layouts):
            done += batches.score_measures(*self._passed_to_measure, layouts[done:], table[done:])

    def play(self, layouts: Words, givens: Givens, table: Table, deadline: Deadline) -> None:
        """Fill in the columns that depend on the start. They must be 0 to begin with."""
        statuses = self._without_total.screen(layouts, givens, deadline)
        stuck = np.flatnonzero(statuses == status.NEEDS_GUESS)
        if len(stuck) and self._tells_total:
            statuses[stuck] = self._with_total.screen(layouts[stuck], givens[stuck], deadline)
            table[stuck, NEEDS_TOTAL] = statuses[stuck] == status.NO_GUESS

        finished = np.flatnonzero(statuses == status.NO_GUESS)
        scores = table[finished]
        scores[:, STATUS] = status.NO_GUESS
        self.climb(layouts[finished], givens[finished], scores, deadline)
        table[:, STATUS] = statuses
        table[finished] = scores

    def climb(
        self,
        layouts: Words,
        givens: Givens,
        table: Table,
        deadline: Deadline,
        restarts: bool = True,
    ) -> None:
        """Fill in the depth and the stalls of no-guess layouts, or mark them UNSETTLED."""
        givens, done, paused = as_rows(givens), 0, False
        while done < len(layouts):
            resumed = paused
            count, paused = batches.score_play(
                self._passed_rater, layouts[done:], givens[done:], table[done:], resumed
            )
            done += count
            if restarts and (count or not resumed):
                deadline.restart()
            try:
                if paused:
                    deadline.check()
            except GaveUpError:
                table[done, : HARD_STALLS + 1] = table[done, NEEDS_TOTAL] = 0
                table[done, STATUS] = status.UNSETTLED
                done, paused = done + 1, False


def engine_for(shape: Shape, rules: Rules = GAME) -> RatingEngine:
    return per_thread.engine_for(RatingEngine, shape, rules)
