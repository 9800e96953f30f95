"""The `repair` method: draw a layout, and move a few mines wherever play gets stuck."""

import numpy as np
from numpy.typing import NDArray

from noguess.deduction.fast import Tuning
from noguess.generation.filtering import Judge
from noguess.generation.reject import make_sampler
from noguess.generation.request import Request
from noguess.kernels import players
from noguess.kernels.generating.repair import LEDGER_SIZE, START, repair
from noguess.kernels.status import NO_GUESS, PAUSED
from noguess.kernels.table.state import FRONTIER, ONE_CLUE, TWO_CLUES
from noguess.model import packing
from noguess.model.deadline import Deadline
from noguess.model.errors import GaveUpError
from noguess.model.packing import Words

# A search that would take longer is taken for being stuck, and mended. Unlike the verifier's
# budgets, this one decides which boards are made.
_SEARCH_BUDGET = 200


class Repairer:
    """Makes one seed's boards. It holds scratch space, so it belongs to one thread."""

    def __init__(self, request: Request, seed: int, tuning: Tuning | None = None) -> None:
        shape, filters = request.shape, request.filters
        words, bits = packing.word_count(shape), packing.cell_bits(shape)
        self._player = players.table_player(
            shape.neighbours, words, bits, _SEARCH_BUDGET, not filters.no_total
        )
        hardest = filters.difficulty[1] if filters.difficulty else None
        self._top_rung = (
            ONE_CLUE if hardest == "easy" else TWO_CLUES if hardest == "medium" else FRONTIER
        )
        self._judge, self._has_filters = Judge(request, tuning), bool(filters)
        self._sampler = make_sampler(request, seed)
        self.candidates = 0

    def fill(
        self, first_index: int, layouts: Words, starts: NDArray[np.int32], deadline: Deadline
    ) -> int:
        """Fill the arrays with boards, and return how many: fewer if one ran out of time."""
        for made, layout in enumerate(layouts):
            deadline.restart()
            try:
                candidate = 0
                while (start := self._try(first_index + made, candidate, layout, deadline)) is None:
                    candidate += 1
            except GaveUpError:
                return made
            starts[made] = start
        return len(layouts)

    def _try(self, index: int, candidate: int, layout: Words, deadline: Deadline) -> int | None:
        """Make `layout` from one candidate and return its start, or None if it will not serve."""
        start = self._mend(index, candidate, layout, deadline)
        if start is None or (self._has_filters and not self._judge.passes(layout, start, deadline)):
            return None
        return start

    def _mend(self, index: int, candidate: int, layout: Words, deadline: Deadline) -> int | None:
        """As `_try`, but the layout is only sure to be no-guess."""
        self.candidates += 1
        ledger = np.zeros(LEDGER_SIZE, np.int64)
        status = PAUSED
        while status == PAUSED:
            deadline.check()
            status = repair(self._player, self._sampler, index, candidate, self._top_rung, ledger)
        layout[:] = self._player.layout[: len(layout)]
        return int(ledger[START]) if status == NO_GUESS else None
