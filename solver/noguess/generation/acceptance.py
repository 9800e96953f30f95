"""Whether a candidate layout is kept. Every method asks an `Acceptor`."""

from typing import Any

from numpy.typing import ArrayLike

from noguess.deduction.fast import FastEngine, Tuning
from noguess.deduction.verdict import Outcome
from noguess.generation.request import Request
from noguess.model.deadline import Deadline
from noguess.model.errors import GaveUpError
from noguess.model.packing import Words


class Acceptor:
    """Accepts the layouts that are no-guess. It holds scratch space, so it belongs to one thread.

    It is exact, so `tuning` changes no answer.
    """

    def __init__(self, request: Request, tuning: Tuning | None = None) -> None:
        filters = request.filters
        self._engine = FastEngine(request.shape, tuning, not filters.no_total, filters.rules)

    @property
    def player(self) -> Any:
        """The same test for the kernels' loops. Ask `accepts` about what it leaves UNSETTLED."""
        return self._engine.player

    def accepts(self, layout: Words, givens: ArrayLike, deadline: Deadline) -> bool:
        """Whether it passes from the cell numbers of its start or its givens.

        Raises if time runs out: to take that for a no would bias the boards.
        """
        outcome = self._engine.play(layout, givens, deadline).outcome
        if outcome is Outcome.GAVE_UP:
            raise GaveUpError
        return outcome is Outcome.NO_GUESS


def acceptor_for(request: Request, tuning: Tuning | None = None) -> Acceptor:
    if not request.filters.needs_rating:
        return Acceptor(request, tuning)
    from noguess.generation.filtering import RangeAcceptor  # It brings in the rating kernels.

    return RangeAcceptor(request, tuning)
