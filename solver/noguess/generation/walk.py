"""The `walk` method: move the mines of a repaired board about until it has forgotten the repair.

With filters that need a rating, a local search first brings the board into range. The walk then
keeps only the moves after which it is still in range.
"""

import hashlib
from typing import TYPE_CHECKING, cast

import numpy as np

from noguess.deduction.fast import Tuning
from noguess.generation.repair import Repairer
from noguess.generation.request import Request
from noguess.engine import players
from noguess.engine.generating.walk import BEGIN, COUNTERS, WalkState, walk
from noguess.engine.status import NEEDS_GUESS, NO_GUESS, UNSETTLED
from noguess.engine.tiled.play import TiledPlayer
from noguess.engine.vector.play import VectorPlayer
from noguess.model.deadline import Deadline
from noguess.model.packing import Words

if TYPE_CHECKING:
    from noguess.generation.filtering import RangeAcceptor

_PROPOSALS_PER_ROUND = 48  # Of the local search, which rates the board between rounds.
_PATIENCE = 500  # Rounds that come no nearer, before another candidate is tried.
_PLAIN_CANDIDATES = 16  # How many `repair` tries as they are, before it turns to local search.


class Walker(Repairer):
    """The `Maker` for this method. Every move is judged exactly, so `tuning` changes no board."""

    def __init__(self, request: Request, seed: int, tuning: Tuning | None = None) -> None:
        super().__init__(request, seed, tuning)
        self._request = request
        self._proposals = request.proposals if request.mines and request.proposals else 0
        player = self._acceptor.player
        self._replayer = (
            players.replayer(player) if isinstance(player, VectorPlayer | TiledPlayer) else None
        )
        self._state = WalkState(
            np.empty(request.shape.size, np.int32), np.empty(COUNTERS, np.int64)
        )

    def _finish(
        self, index: int, candidate: int, layout: Words, start: int, deadline: Deadline
    ) -> bool:
        name = f"walk {self._sampler.key} {index} {candidate}"
        if not self._acceptor.accepts_openings(layout, deadline):
            return False
        has_ranges = self._request.filters.needs_rating
        if has_ranges and not self._bring_into_range(layout, start, name, deadline):
            return False
        self.walk(layout, start, name, self._proposals, deadline)
        if not self._acceptor.accepts(layout, start, deadline):
            raise RuntimeError("noguess has a bug: a walk ended on a board that fails its request.")
        return True

    def _bring_into_range(self, layout: Words, start: int, name: str, deadline: Deadline) -> bool:
        """Local search. Returns False if it seems stuck.

        Each round widens the ranges just enough to hold the layout, and walks a little within
        them. So the layout can move towards the wanted ranges, and never away from them.
        """
        acceptor = cast("RangeAcceptor", self._acceptor)
        wanted, patience = acceptor.ranges, min(_PATIENCE, self._request.shape.size)
        rounds, last_round, before = 0, patience, None
        while (allowed := acceptor.widened(layout, start, deadline)) != wanted:
            if allowed != before:
                last_round, before = rounds + patience, allowed
            if allowed is None or rounds == last_round or not self._request.mines:
                return False
            deadline.check()
            acceptor.ranges = allowed
            try:
                self.walk(layout, start, f"{name} {rounds}", _PROPOSALS_PER_ROUND, deadline)
            finally:
                acceptor.ranges = wanted
            rounds += 1
        return True

    def walk(
        self, layout: Words, start: int, name: str, proposals: int, deadline: Deadline
    ) -> None:
        """Make so many proposals on a no-guess layout, from the random stream of this name."""
        key = np.uint64(int.from_bytes(hashlib.sha256(name.encode()).digest()[:8], "little"))
        player, words = self._replayer or self._acceptor.player, len(layout)
        player.layout[:words] = layout
        if self._replayer:
            players.remember(self._replayer)
        status, givens = BEGIN, np.array([start], np.int32)
        while True:
            status = walk(player, self._sampler, self._state, key, givens, proposals, status)
            layout[:] = player.layout[:words]
            if status == NO_GUESS:
                return
            deadline.check()
            if status == UNSETTLED:
                accepted = self._acceptor.accepts(layout, start, deadline)
                status = NO_GUESS if accepted else NEEDS_GUESS
                if accepted and self._replayer:
                    players.remember(self._replayer)


class RangeRepairer(Walker):
    """The `repair` method for a range of 3BV or score, or for patterns.

    Repair alone hits only the usual values, so after a few candidates have missed, later ones are
    brought into range by local search. The request has no proposals, so no walk follows.
    """

    def _finish(
        self, index: int, candidate: int, layout: Words, start: int, deadline: Deadline
    ) -> bool:
        if candidate < _PLAIN_CANDIDATES and not self._request.filters.pattern:
            return self._acceptor.accepts(layout, start, deadline)
        return super()._finish(index, candidate, layout, start, deadline)
