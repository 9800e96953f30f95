"""Whether a candidate layout is kept. Every method asks an `Acceptor`."""

from numpy.typing import ArrayLike

from noguess.deduction.fast import FastEngine, Tuning
from noguess.deduction.verdict import Outcome
from noguess.generation.request import Request
from noguess.engine.player import Player
from noguess.engine.vector.play import VectorPlayer
from noguess.model.deadline import Deadline
from noguess.model.errors import GaveUpError
from noguess.model.packing import Words


class Acceptor:
    """Accepts the layouts that are no-guess: from every opening too, if the request says so.

    It is exact, so `tuning` changes no answer. It holds scratch space, so it belongs to one thread.
    """

    def __init__(self, request: Request, tuning: Tuning | None = None) -> None:
        filters = request.filters
        self._engine = FastEngine(request.shape, tuning, not filters.no_total, filters.rules)
        self._shape, self._every_opening = request.shape, filters.every_opening

    @property
    def player(self) -> Player:
        """The same test for the kernels' loops. Ask `accepts` about what it leaves UNSETTLED."""
        player = self._player_from_start()
        if not self._every_opening:
            return player
        from noguess.engine.generating.openings import EveryOpening

        plain = self._engine.player
        from_openings = plain if isinstance(plain, VectorPlayer) else self._engine.table_player
        return EveryOpening(player.layout, player, from_openings)

    def _player_from_start(self) -> Player:
        return self._engine.player

    def accepts(self, layout: Words, givens: ArrayLike, deadline: Deadline) -> bool:
        """Whether it passes from the cell numbers of its start or its givens.

        Raises if time runs out: to take that for a no would bias the boards.
        """
        outcome = self._engine.play(layout, givens, deadline).outcome
        if outcome is Outcome.GAVE_UP:
            raise GaveUpError
        return outcome is Outcome.NO_GUESS and self.accepts_openings(layout, deadline)

    def accepts_openings(self, layout: Words, deadline: Deadline) -> bool:
        """Whether it is no-guess from each of its zeros, or need not be."""
        if not self._every_opening:
            return True
        from noguess.deduction.explorer import every_opening_works

        return every_opening_works(self._engine, self._shape, layout, deadline)


def acceptor_for(request: Request, tuning: Tuning | None = None) -> Acceptor:
    if not request.filters.needs_rating:
        return Acceptor(request, tuning)
    from noguess.generation.filtering import RangeAcceptor  # It brings in the rating kernels.

    return RangeAcceptor(request, tuning)
