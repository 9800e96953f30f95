"""One position: whether any layout fits it, and all that it proves."""

from collections.abc import Sequence
from functools import cached_property
from typing import NoReturn

import numpy as np

from noguess.deduction.constraints import minimal_subset
from noguess.deduction.encoding import layout_of
from noguess.deduction.knowledge import TOTAL, Knowledge
from noguess.deduction.prover import Prover
from noguess.deduction.rules import ClueRules
from noguess.model.deadline import Deadline
from noguess.model.errors import ClashError
from noguess.model.position import Position, total_of
from noguess.model.shape import shape_of
from noguess.model.wording import counted, listed

_MOST_CLUES_MINIMISED = 400  # For a clash with the total, each costs a search of the frontier.


class Analysis:
    """Making one raises `ClashError` if no layout fits the position."""

    def __init__(self, position: Position, deadline: Deadline) -> None:
        self.position = position
        self.deadline = deadline
        self._check_each_alone()
        self.start = Knowledge.of(position, deadline)  # It never changes: work on a copy.
        self._knowledge = knowledge = self.start.copy()
        self._prover = Prover(deadline)
        self._by_single_clues: dict[int, bool] = {}  # These leave little for SAT to do.
        rules = ClueRules(knowledge, deadline)
        while not knowledge.clashes and (proof := rules.one_clue()):
            self._by_single_clues |= proof.is_mine
            for cell, is_mine in proof.is_mine.items():
                rules.decide(cell, is_mine)
        clues = set(knowledge.clues.values())
        if knowledge.clashes or (layout := self._prover.layout(clues, knowledge[TOTAL])) is None:
            self._name_the_clash()
        self.layout = layout | knowledge.found  # The mines of some layout that fits.

    @cached_property
    def proved(self) -> dict[int, bool]:
        """Each covered cell that can be proved, and whether it is a mine."""
        knowledge = self._knowledge
        by_clues = self._prover.all_proved(knowledge.clues.values())
        for cell, is_mine in self.deadline.watch(by_clues.items()):
            knowledge.decide(cell, is_mine)
        by_total = self._prover.all_proved(set(knowledge.clues.values()), knowledge[TOTAL])
        return self._by_single_clues | by_clues | by_total

    def wrong_flags(self) -> list[int]:
        """The flags that are on cells proved to be safe."""
        flags = map(shape_of(self.position).number, self.position.flags)
        doubtful = [flag for flag in flags if flag not in self.layout]
        return [flag for flag in doubtful if flag in self._by_single_clues or flag in self.proved]

    def _check_each_alone(self) -> None:
        position, numbers = self.position, self.position.numbers
        room = shape_of(position).count_around(numbers < 0)
        if (short := numbers > room).any():
            clue = int(short.argmax())
            covered = counted(int(room.flat[clue]), "covered neighbour")
            self._refuse([clue], f"{self._names([clue])} has {covered}.")
        if total_of(position) > (cells := int(np.count_nonzero(numbers < 0))):
            mines, covered = counted(total_of(position), "mine"), counted(cells, "covered cell")
            self._refuse([], f"the total is {mines}, but it has {covered}.", uses_total=True)

    def _name_the_clash(self) -> NoReturn:
        """Blame clues that clash, of which none can be dropped: a minimal unsatisfiable subset."""
        start = self.start

        def clash(clues: Sequence[int]) -> bool:
            constraints = frozenset(start[clue] for clue in clues)
            return bool(constraints) and layout_of(constraints, self.deadline) is None

        def clash_with_total(clues: Sequence[int]) -> bool:
            return self._prover.clash({start[clue] for clue in clues}, start[TOTAL])

        clues = sorted(start.clues)
        if clash(clues):
            clues = minimal_subset(clues, clash)
            every = "both" if len(clues) == 2 else "all"
            self._refuse(clues, f"{self._names(clues)} cannot {every} be right.")
        if len(clues) <= _MOST_CLUES_MINIMISED:
            clues = minimal_subset(clues, clash_with_total)
        why = f"a total of {counted(start.mines, 'mine')} clashes with {self._names(clues)}."
        self._refuse(clues, why, uses_total=True)

    def _names(self, clues: Sequence[int]) -> str:
        numbers, cells = self.position.numbers, map(shape_of(self.position).cell, clues)
        return listed([f"the {numbers[at]} at ({at[0]},{at[1]})" for at in cells], "clue")

    def _refuse(self, clues: Sequence[int], why: str, uses_total: bool = False) -> NoReturn:
        check = "the mine total and the numbers" if uses_total else "the numbers"
        error = ClashError(f"No layout fits the position: {why} Check {check}.")
        error.clues, error.uses_total = tuple(map(shape_of(self.position).cell, clues)), uses_total
        raise error
