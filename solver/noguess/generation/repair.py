"""The `repair` method: draw a layout, and move a few mines wherever play gets stuck."""

import numpy as np
from numpy.typing import NDArray

from noguess.engine.native.blocks import laid_out
from noguess.deduction.fast import Tuning
from noguess.generation.acceptance import acceptor_for
from noguess.generation.reject import make_sampler
from noguess.generation.request import Request
from noguess.engine import players
from noguess.engine.generating.repair import START, STATE_SIZE, repair
from noguess.engine.status import NO_GUESS, PAUSED
from noguess.engine.table.state import FRONTIER, ONE_CLUE, TWO_CLUES
from noguess.model import packing
from noguess.model.deadline import Deadline
from noguess.model.errors import GaveUpError
from noguess.model.packing import Words

# A search that takes more steps counts as stuck, and the spot is repaired. Unlike the verifier's
# budgets, this one decides which boards are made.
_SEARCH_BUDGET = 200


class Repairer:
    """The `Maker` for this method."""

    def __init__(self, request: Request, seed: int, tuning: Tuning | None = None) -> None:
        shape, filters = request.shape, request.filters
        words, bits = packing.word_count(shape), packing.cell_bits(shape)
        uses_total = not (filters.no_total or filters.pattern)
        self._player = players.table_player(
            shape.neighbours, words, bits, _SEARCH_BUDGET, uses_total, shape.hole_numbers
        )
        hardest = filters.difficulty[1] if filters.difficulty else None
        if filters.pattern:  # Single clues must do for now. Local search then brings in a pattern.
            hardest = "easy"
        self._top_rung = (
            ONE_CLUE if hardest == "easy" else TWO_CLUES if hardest == "medium" else FRONTIER
        )
        self._acceptor, self._has_filters = acceptor_for(request, tuning), bool(filters)
        self._sampler = make_sampler(request, seed)
        self._passed = laid_out(self._player), laid_out(self._sampler)
        self.candidates = 0

    def fill(
        self, first_index: int, layouts: Words, starts: NDArray[np.int32], deadline: Deadline
    ) -> int:
        """Fill the arrays with boards, and return how many: fewer if one ran out of time."""
        for made, layout in enumerate(layouts):
            deadline.restart()
            try:
                starts[made] = self._make(first_index + made, layout, deadline)
            except GaveUpError:
                return made
        return len(layouts)

    def _make(self, index: int, layout: Words, deadline: Deadline) -> int:
        """Try candidates until `layout` holds the board with this index, and return its start."""
        candidate = 0
        while True:
            start = self._repair(index, candidate, layout, deadline)
            if start is not None and self._finish(index, candidate, layout, start, deadline):
                return start
            candidate += 1

    def _finish(
        self, index: int, candidate: int, layout: Words, start: int, deadline: Deadline
    ) -> bool:
        """Whether to keep a repaired layout. A subclass may go on to change it first."""
        return not self._has_filters or self._acceptor.accepts(layout, start, deadline)

    def _repair(self, index: int, candidate: int, layout: Words, deadline: Deadline) -> int | None:
        """Draw a candidate into `layout` and make it no-guess. Returns its start, or None."""
        self.candidates += 1
        state = np.zeros(STATE_SIZE, np.int64)
        status = PAUSED
        player, sampler = self._passed
        while status == PAUSED:
            deadline.check()
            status = repair(player, sampler, index, candidate, self._top_rung, state)
        layout[:] = self._player.layout[: len(layout)]
        return int(state[START]) if status == NO_GUESS else None
