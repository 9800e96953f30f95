"""One position, studied: whether it can be, and all that it proves."""

from collections.abc import Sequence
from functools import cached_property, partial
from typing import NoReturn

import numpy as np

from noguess.deduction.asking import Asker, chances, layout_by_counting
from noguess.deduction.encoding import layout_of
from noguess.explaining.knowledge import TOTAL, Knowledge
from noguess.explaining.layouts import any_layout
from noguess.explaining.sentences import counted, listed
from noguess.explaining.shrinking import LongProofs, shrink
from noguess.model.deadline import Deadline
from noguess.model.errors import ClashError
from noguess.model.position import Position
from noguess.model.shape import shape_of

_MOST_CLUES_SIFTED = 400  # For a clash with the total, each costs a search of the whole frontier.


class Study:
    """Making one raises `ClashError` if no layout fits the position."""

    def __init__(self, position: Position, deadline: Deadline) -> None:
        self.position = position
        self.deadline = deadline
        self._check_each_alone()
        self.start = Knowledge.of(position)  # It never changes: work on a copy.
        self._knowledge = knowledge = self.start.copy()
        self._proved: dict[int, bool] = {}
        self._asker = Asker(deadline)
        if not self._follow_single_clues():
            self._name_the_clash()
        said = set(knowledge.clues.values()), knowledge[TOTAL]
        layout = self._asker.ask(partial(any_layout, *said), partial(layout_by_counting, *said))
        if layout is None:
            self._name_the_clash()
        self.layout = layout | knowledge.found  # The mines of some layout that fits.

    @cached_property
    def proved(self) -> dict[int, bool]:
        """Each covered cell that can be proved, and whether it is a mine."""
        knowledge, long_proofs = self._knowledge, LongProofs(self.deadline, self._asker)
        by_clues = long_proofs.proved(knowledge.clues.values(), None)
        for cell, is_mine in by_clues.items():
            knowledge.decide(cell, is_mine)
        return (
            self._proved | by_clues | long_proofs.proved(knowledge.clues.values(), knowledge[TOTAL])
        )

    def wrong_flags(self) -> list[int]:
        """The flags that are on cells proved to be safe."""
        flags = map(shape_of(self.position).number, self.position.flags)
        doubtful = [flag for flag in flags if flag not in self.layout]
        return [flag for flag in doubtful if flag in self._proved or flag in self.proved]

    def _follow_single_clues(self) -> bool:
        """Decide what clues prove one at a time, to leave little for SAT. False on a clash."""
        knowledge = self._knowledge
        waiting = list(knowledge.clues)
        while waiting:
            self.deadline.check()
            said = knowledge.clues.get(waiting.pop())
            if said and said.mines in (0, len(said.cells)):
                is_mine = said.mines > 0
                for cell in said.cells:
                    for clue in knowledge.clues_over[cell]:
                        cells, mines = knowledge.clues[clue]
                        if not 0 <= mines - is_mine < len(cells):
                            return False
                    self._proved[cell] = is_mine
                    waiting += knowledge.decide(cell, is_mine)
        return True

    def _check_each_alone(self) -> None:
        position, numbers = self.position, self.position.numbers
        room = shape_of(position).count_around(numbers < 0)
        if (short := numbers > room).any():
            clue = int(short.argmax())
            covered = counted(int(room.flat[clue]), "covered neighbour")
            self._refuse([clue], f"{self._names([clue])} has {covered}.")
        if position.mines > (cells := int(np.count_nonzero(numbers < 0))):
            mines, covered = counted(position.mines, "mine"), counted(cells, "covered cell")
            self._refuse([], f"the total is {mines}, but it has {covered}.", uses_total=True)

    def _name_the_clash(self) -> NoReturn:
        knowledge, deadline, mines = self.start, self.deadline, self.position.mines

        def clash(clues: Sequence[int]) -> bool:
            said = frozenset(knowledge[clue] for clue in clues)
            return bool(said) and layout_of(said, deadline) is None

        def clash_with_total(clues: Sequence[int]) -> bool:
            said = {knowledge[clue] for clue in clues}, knowledge[TOTAL]
            return self._asker.ask(
                lambda deadline: any_layout(*said, deadline) is None,
                lambda deadline: chances(*said, deadline) is None,
            )

        clues = sorted(knowledge.clues)
        if clash(clues):
            clues = shrink(clues, clash)
            every = "both" if len(clues) == 2 else "all"
            self._refuse(clues, f"{self._names(clues)} cannot {every} be right.")
        if len(clues) <= _MOST_CLUES_SIFTED:
            clues = shrink(clues, clash_with_total)
        self._refuse(
            clues,
            f"a total of {counted(mines, 'mine')} clashes with {self._names(clues)}.",
            uses_total=True,
        )

    def _names(self, clues: Sequence[int]) -> str:
        numbers, cells = self.position.numbers, map(shape_of(self.position).cell, clues)
        return listed([f"the {numbers[at]} at ({at[0]},{at[1]})" for at in cells], "clue")

    def _refuse(self, clues: Sequence[int], why: str, uses_total: bool = False) -> NoReturn:
        check = "the mine total and the numbers" if uses_total else "the numbers"
        error = ClashError(f"No layout fits the position: {why} Check {check}.")
        error.clues, error.uses_total = tuple(map(shape_of(self.position).cell, clues)), uses_total
        raise error
