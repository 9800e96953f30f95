"""The `prune` method, which makes puzzles: draw a layout, and drop every given that can be spared.

While givens are dropped, only the top of the range of difficulty counts, since a puzzle begins easy
and gets harder. One that ends up too easy is passed by for the next candidate.
"""

import math
from functools import partial
from typing import TYPE_CHECKING, Any, cast

import numpy as np
from numpy.typing import NDArray

from noguess.deduction.fast import Tuning
from noguess.generation.acceptance import acceptor_for
from noguess.generation.reject import make_sampler
from noguess.generation.request import Request
from noguess.engine.arrays import NO_CELL
from noguess.engine.generating.puzzles import COUNTERS, Pruning, deal, prune
from noguess.engine.status import NEEDS_GUESS, NO_GUESS, PAUSED, UNSETTLED
from noguess.model.deadline import Deadline
from noguess.model.errors import GaveUpError
from noguess.model.packing import Words, pack_cells

if TYPE_CHECKING:
    from noguess.generation.filtering import RangeAcceptor


class Pruner:
    """The `Maker` for this method. Every trial is judged exactly, so `tuning` changes no puzzle."""

    def __init__(self, request: Request, seed: int, tuning: Tuning | None = None) -> None:
        shape, mines, filters = request.shape, request.mines, request.filters
        self._shape = shape
        self._acceptor, self._is_wanted = acceptor_for(request, tuning), None
        if filters.needs_rating:  # With many givens it is too easy, so that is judged at the end.
            rating = cast("RangeAcceptor", self._acceptor)
            wanted, rating.ranges = rating.ranges, rating.with_any_ease()
            if wanted != rating.ranges:
                self._is_wanted = partial(rating.plays_within, wanted)

        # There is no start to keep clear, so a mine may be on any cell.
        self._sampler = make_sampler(request, seed)
        self._sampler.room[: len(self._sampler.cells)] = self._sampler.cells
        self._density = 32 * (mines - math.isqrt(mines)) // shape.cell_count
        self._is_hole = shape.is_hole.view(np.uint8)
        order, givens = np.zeros((2, shape.cell_count - mines), np.int32)
        self._state = Pruning(order, givens, np.zeros(COUNTERS, np.int64))
        self.candidates = 0

    def fill(
        self, first_index: int, layouts: Words, givens: NDArray[Any], deadline: Deadline
    ) -> int:
        """Fill the arrays with puzzles, and return how many: fewer if one ran out of time."""
        for made, layout in enumerate(layouts):
            deadline.restart()
            try:
                candidate = 0
                while not self._make(first_index + made, candidate, layout, deadline):
                    candidate += 1
            except GaveUpError:
                return made
            kept = self._state.givens[self._state.givens != NO_CELL]
            givens[made] = pack_cells(self._shape, kept)[0]
        return len(layouts)

    def _make(self, index: int, candidate: int, layout: Words, deadline: Deadline) -> bool:
        """Draw a candidate into `layout` and find its givens. Returns whether it is to be kept."""
        self.candidates += 1
        player, state = self._acceptor.player, self._state
        deal(self._sampler, self._density, index, candidate, player.layout, self._is_hole, state)
        layout[:] = player.layout[: len(layout)]
        status = PAUSED
        while status in (PAUSED, UNSETTLED):
            deadline.check()
            if status == UNSETTLED:
                passes = self._acceptor.accepts(layout, state.givens, deadline)
                status = NO_GUESS if passes else NEEDS_GUESS
            status = prune(player, state, status)
        if status == NO_GUESS and self._is_wanted:
            return self._is_wanted(layout, state.givens, deadline)
        return status == NO_GUESS
