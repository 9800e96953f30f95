"""The `sat` engine. It is given a way to open a cell, never the layout, so it cannot cheat.

It climbs a ladder of four rungs, and starts again from the bottom whenever one proves a cell:
one clue, then two (`rules.py`); a component's clues, by SAT (`frontier.py`); and all the clues
with the mine total (`total.py`). The top rung misses nothing, so if it fails, a guess is needed.
"""

from collections.abc import Callable

from noguess.deduction.knowledge import Knowledge
from noguess.deduction.prover import Prover
from noguess.deduction.rules import ClueRules
from noguess.engine.interface import BLANK
from noguess.model.deadline import Deadline
from noguess.model.shape import Shape


class BlindPlayer:
    """Plays by cell number. `open_cell` returns the number that a safe cell shows, or BLANK.

    `mines` is the total, or None if the player is not told it.
    """

    def __init__(
        self, shape: Shape, mines: int | None, open_cell: Callable[[int], int], deadline: Deadline
    ) -> None:
        self.knowledge = Knowledge(shape, mines)
        self._rules = ClueRules(self.knowledge, deadline)
        self._prover = Prover(deadline)
        self._open_cell = open_cell
        self._deadline = deadline

    def play(self, givens: list[int]) -> None:
        """Open the givens, and go on until every safe cell is open or nothing can be proved."""
        proved = dict.fromkeys(givens, False) or self._climb()
        while proved:
            for cell, is_mine in self._deadline.watch(proved.items()):
                self._rules.decide(cell, is_mine)
            for cell, is_mine in self._deadline.watch(proved.items()):
                if not is_mine and (number := self._open_cell(cell)) != BLANK:
                    self._rules.show(cell, number)
            proved = {} if self.knowledge.finished else self._climb()

    def _climb(self) -> dict[int, bool]:
        """Some cells from the lowest rung that proves any, and whether each is a mine."""
        self._deadline.check()
        if proved := self._rules.one_clue() or self._rules.two_clues():
            return proved
        known = self.knowledge
        return self._prover.prove(known.clues.values(), known.undecided, known.mines_left)
