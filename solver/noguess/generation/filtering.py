"""Judges layouts by a request's wishes, as well as by whether they are no-guess."""

from __future__ import annotations

from functools import cached_property
from typing import Any

import numpy as np

from noguess.deduction.fast import FastEngine, Tuning
from noguess.deduction.verdict import Outcome
from noguess.generation.request import Request
from noguess.kernels.generating.filtering import Ranges, TableFilter, VectorFilter
from noguess.kernels.rating import raters
from noguess.kernels.rating.batches import Rater
from noguess.kernels.rating.scores import BBBV, DEPTH
from noguess.kernels.rating.vector.play import VectorRater
from noguess.kernels.status import UNSETTLED
from noguess.model.deadline import Deadline
from noguess.model.errors import GaveUpError
from noguess.model.packing import Words
from noguess.rating.engine import RatingEngine
from noguess.rating.table import DIFFICULTY_AT, STATUS, empty_table


class Judge:
    """Says NO_GUESS only of layouts that meet its `order`, and NEEDS_GUESS of all the others.

    The order begins as the request's, and its ranges may be changed. The judge is exact, so
    `tuning` changes no answer. It holds scratch space, so it belongs to one thread.
    """

    def __init__(self, request: Request, tuning: Tuning | None = None) -> None:
        filters = request.filters
        easiest, hardest = filters.difficulty or ("easy", "extreme")
        self.ranges = Ranges(
            min(depth for depth, word in DIFFICULTY_AT.items() if word == easiest),
            max(depth for depth, word in DIFFICULTY_AT.items() if word == hardest),
            *(filters.bbbv or (1, request.shape.size)),
            filters.no_total,
        )
        self._filters, self._size = filters, request.shape.size
        self._engine = FastEngine(request.shape, tuning, uses_total=not filters.no_total)
        self._rating = RatingEngine(request.shape, tuning)

    @property
    def player(self) -> Any:
        """For the kernels' loops. What it leaves UNSETTLED is for `settle`."""
        player = self._engine.player
        if not (self._filters.difficulty or self._filters.bbbv):
            return player
        if isinstance(self._rater, VectorRater):
            return VectorFilter(self._rater, player.layout, player.bits, self.ranges)
        return TableFilter(self._rater, player.layout, player.bits, self.ranges, self._rating.chart)

    @cached_property
    def _rater(self) -> Rater:
        return raters.rater_for(self._engine.player)

    def settle(self, layout: Words, start: int, deadline: Deadline) -> Outcome:
        """The last word on one packed layout, played from its start."""
        try:
            return Outcome.NO_GUESS if self.passes(layout, start, deadline) else Outcome.NEEDS_GUESS
        except GaveUpError:
            return Outcome.GAVE_UP

    def passes(self, layout: Words, start: int, deadline: Deadline) -> bool:
        """As `settle`, but it raises if time runs out: to take that for a no would be a bias."""
        ranges = self.ranges
        if not ranges.least_bbbv <= self._bbbv(layout) <= ranges.most_bbbv:
            return False
        outcome = self._engine.play(layout, start, deadline).outcome
        if outcome is Outcome.GAVE_UP:
            raise GaveUpError
        return (
            outcome is Outcome.NO_GUESS
            and ranges.least_depth <= self._depth(layout, start, deadline) <= ranges.most_depth
        )

    def loosened(self, layout: Words, start: int, deadline: Deadline) -> Ranges | None:
        """The order, widened to take in a no-guess layout; None if the layout is too hard.

        A board that is too easy may have any 3BV for now, as hard spots are rare at an odd one.
        """
        ranges, depth = self.ranges, self._depth(layout, start, deadline)
        if depth > ranges.most_depth:
            return None
        if depth < ranges.least_depth:
            return ranges._replace(least_depth=depth, least_bbbv=1, most_bbbv=self._size)
        bbbv = self._bbbv(layout)
        least, most = min(ranges.least_bbbv, bbbv), max(ranges.most_bbbv, bbbv)
        return ranges._replace(least_bbbv=least, most_bbbv=most)

    def _depth(self, layout: Words, start: int, deadline: Deadline) -> int:
        """The depth of a no-guess layout or, if it does not matter, one that will pass."""
        if not self._filters.difficulty:
            return self.ranges.least_depth
        table, starts = empty_table(1), np.array([start], np.int32)
        self._rating.climb(np.array([layout]), starts, table, deadline, restarts=False)
        if table[0, STATUS] == UNSETTLED:
            raise GaveUpError
        return int(table[0, DEPTH])

    def _bbbv(self, layout: Words) -> int:
        """The 3BV of a layout or, if it does not matter, one that will pass."""
        if not self._filters.bbbv:
            return self.ranges.least_bbbv
        table = empty_table(1)
        self._rating.measure(layout[None], table)
        return int(table[0, BBBV])
