"""The `walk` method: move the mines of a repaired board about until it has forgotten the repair.

With wishes, the board is first steered until it meets them, and the walk then keeps only the moves
after which it still does.
"""

import hashlib

import numpy as np

from noguess.deduction.fast import Tuning
from noguess.generation.repair import Repairer
from noguess.generation.request import Request
from noguess.kernels import players
from noguess.kernels.generating.walk import BEGIN, COUNTERS, Path, walk
from noguess.kernels.status import NEEDS_GUESS, NO_GUESS, UNSETTLED
from noguess.kernels.vector.play import VectorPlayer
from noguess.kernels.vector.replay import Replayer
from noguess.model.deadline import Deadline
from noguess.model.packing import Words

_STRETCH = 48  # Proposals between two looks at a board that is being steered.
_UNSTEERED = 16  # Candidates that `repair` tries as they are.
_PATIENCE = 500  # Stretches that come no nearer, before another candidate is tried.


class Walker(Repairer):
    """Makes one seed's boards. Every move is judged exactly, so `tuning` changes none of them."""

    def __init__(self, request: Request, seed: int, tuning: Tuning | None = None) -> None:
        super().__init__(request, seed, tuning)
        self._request = request
        self._proposals = request.proposals if request.mines and request.proposals else 0
        player = self._judge.player
        self._replayer = players.replayer(player) if isinstance(player, VectorPlayer) else None
        self._path = Path(np.empty(request.shape.size, np.int32), np.empty(COUNTERS, np.int64))

    def _try(self, index: int, candidate: int, layout: Words, deadline: Deadline) -> int | None:
        start = self._mend(index, candidate, layout, deadline)
        name = f"walk {self._sampler.key} {index} {candidate}"
        if start is None or not self._steer(layout, start, name, deadline):
            return None
        self._walk(layout, start, name, self._proposals, deadline)
        if not self._judge.passes(layout, start, deadline):
            raise RuntimeError("noguess has a bug: a walk ended on a board that fails its request.")
        return start

    def _steer(self, layout: Words, start: int, name: str, deadline: Deadline) -> bool:
        """Walk, never further from the wishes, until the layout meets them or seems stuck."""
        judge, wanted = self._judge, self._judge.ranges
        patience = min(_PATIENCE, self._request.shape.size)
        stretch, last_stretch, before = 0, patience, None
        while (allowed := judge.loosened(layout, start, deadline)) != wanted:
            if allowed != before:
                last_stretch, before = stretch + patience, allowed
            if allowed is None or stretch == last_stretch or not self._request.mines:
                return False
            deadline.check()
            judge.ranges = allowed
            try:
                self._walk(layout, start, f"{name} {stretch}", _STRETCH, deadline)
            finally:
                judge.ranges = wanted
            stretch += 1
        return True

    def _walk(
        self, layout: Words, start: int, name: str, proposals: int, deadline: Deadline
    ) -> None:
        """Make so many proposals, from the random stream that has this name."""
        key = np.uint64(int.from_bytes(hashlib.sha256(name.encode()).digest()[:8], "little"))
        player, words = self._replayer or self._judge.player, len(layout)
        player.layout[:words] = layout
        if isinstance(player, Replayer):
            player.stage_count[0] = 0
        status = BEGIN
        while True:
            status = walk(player, self._sampler, self._path, key, start, proposals, status)
            layout[:] = player.layout[:words]
            if status == NO_GUESS:
                return
            deadline.check()
            if status == UNSETTLED:
                status = NO_GUESS if self._judge.passes(layout, start, deadline) else NEEDS_GUESS


class SteeringRepairer(Walker):
    """The `repair` method for a range of 3BV. Repair alone hits only the usual values, so if a few
    candidates miss, later ones are steered into the range. No walk follows."""

    def _try(self, index: int, candidate: int, layout: Words, deadline: Deadline) -> int | None:
        attempt = Repairer._try if candidate < _UNSTEERED else Walker._try
        return attempt(self, index, candidate, layout, deadline)
