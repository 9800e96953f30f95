"""The filters that need a rating: difficulty and 3BV."""

from __future__ import annotations

from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from noguess.deduction.fast import Tuning
from noguess.generation.acceptance import Acceptor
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


class RangeAcceptor(Acceptor):
    """Accepts a no-guess layout only if its depth and its 3BV are within `ranges`.

    These begin as the request's. A walk that begins outside them widens them for a while.
    """

    def __init__(self, request: Request, tuning: Tuning | None = None) -> None:
        super().__init__(request, tuning)
        filters = request.filters
        easiest, hardest = filters.difficulty or ("easy", "extreme")
        self.ranges = Ranges(
            min(depth for depth, word in DIFFICULTY_AT.items() if word == easiest),
            max(depth for depth, word in DIFFICULTY_AT.items() if word == hardest),
            *(filters.bbbv or (1, request.shape.size)),
            filters.no_total and filters.rules.tells_total,  # Or the rater does without it anyway.
        )
        self._filters, self._size = filters, request.shape.size
        self._rating = RatingEngine(request.shape, tuning, filters.rules)

    def _player_from_start(self) -> Any:
        player = self._rater.player
        if isinstance(self._rater, VectorRater):
            return VectorFilter(self._rater, player.layout, player.bits, self.ranges)
        return TableFilter(self._rater, player.layout, player.bits, self.ranges, self._rating.facts)

    @cached_property
    def _rater(self) -> Rater:
        return raters.rater_for(self._engine.player, self._filters.rules.tells_total)

    def accepts(self, layout: Words, givens: ArrayLike, deadline: Deadline) -> bool:
        ranges = self.ranges
        return (
            ranges.least_bbbv <= self._bbbv(layout) <= ranges.most_bbbv
            and super().accepts(layout, givens, deadline)
            and ranges.least_depth <= self.depth(layout, givens, deadline) <= ranges.most_depth
        )

    def widened(self, layout: Words, start: int, deadline: Deadline) -> Ranges | None:
        """The ranges, widened to take in a no-guess layout; None if the layout is too hard.

        Depth comes first: a layout that is too easy may have any 3BV for now, since hard spots
        are rare on boards with an unusual 3BV.
        """
        ranges, depth = self.ranges, self.depth(layout, start, deadline)
        if depth > ranges.most_depth:
            return None
        if depth < ranges.least_depth:
            return ranges._replace(least_depth=depth, least_bbbv=1, most_bbbv=self._size)
        bbbv = self._bbbv(layout)
        least, most = min(ranges.least_bbbv, bbbv), max(ranges.most_bbbv, bbbv)
        return ranges._replace(least_bbbv=least, most_bbbv=most)

    def depth(self, layout: Words, givens: ArrayLike, deadline: Deadline) -> int:
        """The depth of a no-guess layout or, if it does not matter, one that will pass."""
        if not self._filters.difficulty:
            return self.ranges.least_depth
        table, rows = empty_table(1), np.array([givens], np.int32)
        self._rating.climb(np.array([layout]), rows, table, deadline, restarts=False)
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
