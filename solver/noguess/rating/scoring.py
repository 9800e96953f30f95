"""Works out scores and patterns with the kernels, and with SAT for the hardest steps."""

from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from noguess.deduction.constraints import Constraint
from noguess.deduction.fast import FastEngine, Tuning, as_rows, live_clues
from noguess.deduction.prover import Prover
from noguess.engine import status
from noguess.engine.arrays import Givens
from noguess.engine.rating import raters
from noguess.engine.rating.batches import find_efforts
from noguess.engine.rating.effort import EFFORT, EVERY_STEP, SCORE, Effort
from noguess.engine.rating.rater import Scorer
from noguess.engine.rating.table.patterns import Grid
from noguess.engine.rating.table.scoring import TableScorer, hand_in
from noguess.engine.table.state import MINE, MINES_LEFT, Table
from noguess.model.deadline import Deadline
from noguess.model.errors import GaveUpError
from noguess.model.filters import SHAPES_WITH_PATTERNS
from noguess.model.packing import Words
from noguess.model.shape import Shape
from noguess.model.starts import GAME, Rules
from noguess.rating.table import OUT_OF_TIME


class ScoringEngine:
    """Scores layouts of one shape. It holds scratch space, so it belongs to one thread."""

    def __init__(self, shape: Shape, tuning: Tuning | None = None, rules: Rules = GAME) -> None:
        self._shape, self._rules = shape, rules
        self.scorer = self._scorer_for(tuning)

    @cached_property
    def _by_table(self) -> Scorer:
        is_table = isinstance(self.scorer, TableScorer)
        return self.scorer if is_table else self._scorer_for(Tuning(vectors=False))

    def _scorer_for(self, tuning: Tuning | None) -> Scorer:
        shape, rules = self._shape, self._rules
        width = shape.width if shape.kind in SHAPES_WITH_PATTERNS else 0
        grid = Grid(width, shape.height, shape.kind == "torus")
        player = FastEngine(shape, tuning, rules=rules).player
        return raters.scorer_for(player, rules.tells_total, grid)

    def score_many(self, layouts: Words, givens: Givens, deadline: Deadline) -> Effort:
        """A row for each no-guess layout. The deadline restarts for each, and may be missed."""
        layouts, givens = np.ascontiguousarray(layouts), as_rows(givens)
        efforts, done = np.zeros((len(layouts), EFFORT), np.int64), 0
        while done < len(layouts):
            deadline.restart()
            count, stopped = find_efforts(
                self.scorer, layouts[done:], givens[done:], EVERY_STEP, efforts[done:], False
            )
            done += count
            if stopped != status.NO_GUESS:
                try:
                    effort = self.play(layouts[done], givens[done], deadline)
                    assert effort is not None
                    efforts[done] = effort
                except GaveUpError:
                    efforts[done, SCORE] = OUT_OF_TIME
                done += 1
        return efforts

    def play(
        self, layout: Words, givens: ArrayLike, deadline: Deadline, allowed: int = EVERY_STEP
    ) -> Effort | None:
        """One layout's effort; None if the `allowed` steps cannot finish it."""
        efforts, prover = np.zeros((1, EFFORT), np.int64), Prover(deadline)
        one = np.array([layout]), np.array(givens, np.int32, ndmin=2), allowed, efforts
        scorer = self.scorer
        _, stopped = find_efforts(scorer, *one, False)
        while stopped in (status.PAUSED, status.UNSETTLED):
            deadline.check()
            if not isinstance(scorer, TableScorer):
                scorer = self._by_table
                _, stopped = find_efforts(scorer, *one, False)
                continue
            if stopped == status.UNSETTLED:
                table = scorer.rater.player.table
                if not (proved := self._all_proved(table, prover)):
                    return None
                hand_in(table, proved)
            _, stopped = find_efforts(scorer, *one, True)
        return efforts[0] if stopped == status.NO_GUESS else None

    def _all_proved(self, table: Table, prover: Prover) -> list[int]:
        total = None
        if self._rules.tells_total:
            undecided = frozenset(np.flatnonzero(table.kind <= MINE).tolist())
            total = Constraint(undecided, int(table.counters[MINES_LEFT]))
        return list(prover.all_proved(live_clues(table), total, frugal=True))
