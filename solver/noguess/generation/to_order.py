"""Judges layouts by a request's wishes, as well as by whether they are no-guess."""

from __future__ import annotations

from functools import cached_property
from typing import Any

import numpy as np

from noguess.analysis.rating_engine import RatingEngine
from noguess.analysis.rating_table import DIFFICULTY_AT, STATUS, empty_table
from noguess.deduction.fast import FastEngine, Tuning
from noguess.deduction.verdict import Outcome
from noguess.generation.request import Request
from noguess.kernels.rating import raters
from noguess.kernels.rating.orders import Order, TableOrderer, VectorOrderer
from noguess.kernels.rating.scores import BBBV, DEPTH
from noguess.kernels.rating.vector.play import VectorRater
from noguess.kernels.status import UNSETTLED
from noguess.model.deadline import Deadline
from noguess.model.packing import Words


def order_of(request: Request) -> Order:
    """The request's wishes as numbers. A range that is not set takes in every board."""
    wishes = request.wishes
    easiest, hardest = wishes.difficulty or ("easy", "extreme")
    least = min(depth for depth, word in DIFFICULTY_AT.items() if word == easiest)
    most = max(depth for depth, word in DIFFICULTY_AT.items() if word == hardest)
    return Order(least, most, *(wishes.bbbv or (1, request.shape.size)), wishes.no_total)


class Judge:
    """Says NO_GUESS only of layouts that meet a request, and NEEDS_GUESS of all the others.

    It is exact, so `tuning` changes no answer. It holds scratch space, so it belongs to one thread.
    """

    def __init__(self, request: Request, tuning: Tuning | None = None) -> None:
        self._wishes, self._order = request.wishes, order_of(request)
        self._engine = FastEngine(request.shape, tuning, uses_total=not self._order.no_total)
        self._rating = RatingEngine(request.shape, tuning)

    @cached_property
    def player(self) -> Any:
        """For the kernels' loops. What it leaves UNSETTLED is for `settle`."""
        player = self._engine.player
        if not (self._wishes.difficulty or self._wishes.bbbv):
            return player
        rater = raters.rater_for(player)
        if isinstance(rater, VectorRater):
            return VectorOrderer(rater, player.layout, player.bits, self._order)
        return TableOrderer(rater, player.layout, player.bits, self._order, self._rating.chart)

    def settle(self, layout: Words, start: int, deadline: Deadline) -> Outcome:
        """The last word on one packed layout, played from its start."""
        order, table = self._order, empty_table(1)
        layouts, starts = np.array([layout]), np.array([start], np.int32)
        if self._wishes.bbbv:
            self._rating.measure(layouts, table)
            if not order.least_bbbv <= table[0, BBBV] <= order.most_bbbv:
                return Outcome.NEEDS_GUESS
        outcome = self._engine.play(layouts[0], start, deadline).outcome
        if outcome is not Outcome.NO_GUESS or not self._wishes.difficulty:
            return outcome
        self._rating.climb(layouts, starts, table, deadline, restarts=False)
        if table[0, STATUS] == UNSETTLED:
            return Outcome.GAVE_UP
        is_wanted = order.least_depth <= table[0, DEPTH] <= order.most_depth
        return Outcome.NO_GUESS if is_wanted else Outcome.NEEDS_GUESS
