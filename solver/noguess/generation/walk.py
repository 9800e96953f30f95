"""The `walk` method: move the mines of a repaired board about until it has forgotten the repair."""

import hashlib

import numpy as np

from noguess.deduction.fast import FastEngine, Tuning
from noguess.deduction.verdict import Outcome
from noguess.generation.repair import Repairer
from noguess.generation.request import Request
from noguess.kernels import players
from noguess.kernels.status import NEEDS_GUESS, NO_GUESS, UNSETTLED
from noguess.kernels.vector.play import VectorPlayer
from noguess.kernels.vector.replay import Replayer
from noguess.kernels.walk import BEGIN, COUNTERS, Path, walk
from noguess.model.deadline import Deadline
from noguess.model.errors import GaveUpError
from noguess.model.packing import Words


class Walker(Repairer):
    """Makes one seed's boards. Every move is judged exactly, so `tuning` changes none of them."""

    def __init__(self, request: Request, seed: int, tuning: Tuning | None = None) -> None:
        super().__init__(request, seed)
        self._proposals = request.proposals if request.mines and request.proposals else 0
        self._engine = FastEngine(request.shape, tuning)
        player = self._engine.player
        self._judge = players.replayer(player) if isinstance(player, VectorPlayer) else player
        self._path = Path(np.empty(request.shape.size, np.int32), np.empty(COUNTERS, np.int64))

    def _try(self, index: int, candidate: int, layout: Words, deadline: Deadline) -> int | None:
        start = super()._try(index, candidate, layout, deadline)
        if start is not None:
            self._walk(layout, start, self._key(index, candidate), deadline)
            if self._status(layout, start, deadline) != NO_GUESS:
                raise RuntimeError("noguess has a bug: a walk ended on a board that needs a guess.")
        return start

    def _walk(self, layout: Words, start: int, key: np.uint64, deadline: Deadline) -> None:
        judge, words = self._judge, len(layout)
        judge.layout[:words] = layout
        if isinstance(judge, Replayer):
            judge.stage_count[0] = 0
        status = BEGIN
        while True:
            status = walk(judge, self._deck, self._path, key, start, self._proposals, status)
            layout[:] = judge.layout[:words]
            if status == NO_GUESS:
                return
            deadline.check()
            if status == UNSETTLED:
                status = self._status(layout, start, deadline)

    def _status(self, layout: Words, start: int, deadline: Deadline) -> int:
        """The verdict of the whole verifier, from the first click."""
        outcome = self._engine.play(layout, start, deadline).outcome
        if outcome is Outcome.GAVE_UP:  # To refuse the move would bias the walk.
            raise GaveUpError
        return NO_GUESS if outcome is Outcome.NO_GUESS else NEEDS_GUESS

    def _key(self, index: int, candidate: int) -> np.uint64:
        text = f"walk {self._deck.key} {index} {candidate}"
        return np.uint64(int.from_bytes(hashlib.sha256(text.encode()).digest()[:8], "little"))
