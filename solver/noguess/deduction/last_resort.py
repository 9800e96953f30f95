"""The engine as the library calls it: with SAT for what is too tangled for it to count."""

from functools import cached_property, lru_cache
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from noguess.binding.workspace import Engine
from noguess.engine.interface import ANY_LAYOUT, COVERED, IS_MINE, IS_SAFE
from noguess.model.deadline import Deadline
from noguess.model.shape import Shape

if TYPE_CHECKING:
    from noguess.deduction.prover import Prover


def engine_for(shape: Shape, deadline: Deadline) -> Engine:
    return Engine.lent(shape, deadline, _Sat(shape, deadline).answer)


@lru_cache(maxsize=1)
def _prover_for(deadline: Deadline) -> "Prover":
    """The calls of one job share a deadline, and often ask about the same clues."""
    from noguess.deduction.prover import Prover  # Most runs never come here.

    return Prover(deadline)


class _Sat:
    def __init__(self, shape: Shape, deadline: Deadline) -> None:
        self._shape, self._deadline = shape, deadline

    @cached_property
    def _prover(self) -> "Prover":
        return _prover_for(self._deadline)

    def answer(
        self, question: int, view: NDArray[np.int8], mines: int | None, answer: NDArray[np.int8]
    ) -> bool:
        from noguess.deduction.knowledge import Knowledge

        known = Knowledge.of(self._shape, view, mines, self._deadline)
        if known.clashes:
            return False
        clues = set(known.clues.values())
        if question != ANY_LAYOUT:  # Then some layout is known to fit.
            proved = self._prover.all_proved(clues, known.total)
            answer[list(proved)] = np.where(list(proved.values()), IS_MINE, IS_SAFE)
        elif (layout := self._prover.layout(clues, known.total)) is not None:
            answer[view == COVERED], answer[list(layout)] = IS_SAFE, IS_MINE
        return question != ANY_LAYOUT or layout is not None
