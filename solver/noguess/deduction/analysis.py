"""One position: whether any layout fits it, and all that it proves."""

from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property
from typing import NoReturn

import numpy as np

from noguess.deduction.constraints import Constraint, Layout, minimal_subset
from noguess.deduction.knowledge import TOTAL, Knowledge
from noguess.deduction.prover import Prover
from noguess.model.characters import COVERED
from noguess.model.deadline import Deadline
from noguess.model.errors import ClashError, GaveUpError
from noguess.model.position import Position
from noguess.model.shape import shape_of
from noguess.model.wording import counted, listed

_MOST_CLUES_MINIMISED = 400  # For a clash with the total, each costs a search of the frontier.


class Analysis:
    """Making one raises `ClashError` if no layout fits the position."""

    def __init__(self, position: Position, deadline: Deadline, trust_flags: bool = False) -> None:
        self.position = position
        self.deadline = deadline
        self._check_each_alone()
        self.start = Knowledge.of(position, deadline)  # Once made, it never changes: use a copy.
        self._trusted = self._flags() if trust_flags else []
        for flag in deadline.watch(self._trusted):
            self.start.decide(flag, is_mine=True)
        self._knowledge = knowledge = self.start.copy()
        self._prover = Prover(deadline)
        self._plain = dict.fromkeys(self._trusted, True)  # These leave little for SAT to do.
        self._follow_single_clues()
        clues = set(knowledge.clues.values())
        if knowledge.clashes or (layout := self._prover.layout(clues, knowledge.total)) is None:
            self._name_the_clash()
        self.layout = layout | knowledge.found  # The mines of some layout that fits.

    @cached_property
    def proved(self) -> dict[int, bool]:
        """Each covered cell that can be proved, and whether it is a mine."""
        knowledge = self._knowledge
        by_clues = self._prover.all_proved(knowledge.clues.values())
        if knowledge.mines is None or len(by_clues) == knowledge.undecided_count:
            return self._plain | by_clues
        for cell, is_mine in self.deadline.watch(by_clues.items()):
            knowledge.decide(cell, is_mine)
        by_total = self._prover.all_proved(set(knowledge.clues.values()), knowledge.total)
        return self._plain | by_clues | by_total

    def another_layout(self) -> Layout | None:
        """A layout that fits and is not `layout`, if there is one."""
        knowledge, proved = self._knowledge, self.proved
        cell = next((cell for cell in knowledge.undecided() if cell not in proved), None)
        if cell is None:
            return None
        flipped = Constraint(frozenset([cell]), int(cell not in self.layout))
        layout = self._prover.layout({flipped, *knowledge.clues.values()}, knowledge.total)
        assert layout is not None
        return layout | knowledge.found

    def wrong_flags(self) -> list[int]:
        """The flags that are on cells proved to be safe."""
        doubtful = [flag for flag in self._flags() if flag not in self.layout]
        return [flag for flag in doubtful if flag in self._plain or flag in self.proved]

    def right_flags(self) -> list[int]:
        """The flags that are on cells proved to be mines."""
        likely = [flag for flag in self._flags() if flag in self.layout]
        return [flag for flag in likely if flag in self._plain or flag in self.proved]

    def _follow_single_clues(self) -> None:
        """Only the cells matter here, so this is spared the order and the proofs of `ClueRules`."""
        knowledge, waiting = self._knowledge, list(self._knowledge.clues)
        for clue in self.deadline.watch(waiting):  # The list grows as clues change.
            if (constraint := knowledge.clues.get(clue)) and constraint.is_decisive:
                for cell in constraint.cells:
                    self._plain[cell] = is_mine = constraint.mines > 0
                    waiting += knowledge.decide(cell, is_mine)

    def _flags(self) -> list[int]:
        return sorted(map(shape_of(self.position).number, self.position.flags))

    def _check_each_alone(self) -> None:
        position, numbers = self.position, self.position.numbers
        room = shape_of(position).count_around(numbers == COVERED)
        if (short := numbers > room).any():
            clue = int(short.argmax())
            covered = counted(int(room.flat[clue]), "covered neighbour")
            self._refuse([clue], f"{self._names([clue])} has {covered}.")
        if position.mines and position.mines > (cells := int(np.count_nonzero(numbers == COVERED))):
            mines, covered = counted(position.mines, "mine"), counted(cells, "covered cell")
            self._refuse([], f"the total is {mines}, but it has {covered}.", uses_total=True)

    def _name_the_clash(self) -> NoReturn:
        """Blame clues that clash, of which none can be dropped: a minimal unsatisfiable subset.

        A trusted flag counts as a clue that says "this one cell holds one mine".
        """
        # Flags are blamed only if the numbers are sound, and this raises if they are not.
        start = Analysis(self.position, self.deadline).start if self._trusted else self.start
        says = start.clues | {flag: Constraint(frozenset([flag]), 1) for flag in self._trusted}

        def clash(clues: Sequence[int]) -> bool:
            return self._prover.layout({says[clue] for clue in clues}, None) is None

        def clash_with_total(clues: Sequence[int]) -> bool:
            return self._prover.clash({says[clue] for clue in clues}, start[TOTAL])

        clues = sorted(says)
        if start.mines is None or clash(clues):
            clues = minimal_subset(clues, clash)
            every = "both" if len(clues) == 2 else "all"
            self._refuse(clues, f"{self._names(clues)} cannot {every} be right.")
        if len(clues) <= _MOST_CLUES_MINIMISED:
            clues = minimal_subset(clues, clash_with_total)
        why = f"a total of {counted(start.mines, 'mine')} clashes with {self._names(clues)}."
        self._refuse(clues, why, uses_total=True)

    def _names(self, clues: Sequence[int]) -> str:
        """Flags come first, so that a list which is cut short still names them."""
        numbers, cells = self.position.numbers, map(shape_of(self.position).cell, clues)
        names = [
            f"the {'flag' if numbers[at] == COVERED else numbers[at]} at ({at[0]},{at[1]})"
            for at in sorted(cells, key=lambda at: numbers[at] != COVERED)
        ]
        return listed(names, "clue")

    def _refuse(self, clues: Sequence[int], why: str, uses_total: bool = False) -> NoReturn:
        cells, flags = list(map(shape_of(self.position).cell, clues)), self.position.flags
        check = "the numbers" if flags.isdisjoint(cells) else "the flags, which were trusted"
        total = "the mine total and " * uses_total
        error = ClashError(f"No layout fits the position: {why} Check {total}{check}.")
        error.clues = tuple(cell for cell in cells if cell not in flags)
        error.flags = tuple(cell for cell in cells if cell in flags)
        error.uses_total = uses_total
        raise error


def flags_give_a_safe_cell(position: Position, deadline: Deadline) -> bool:
    """Whether trusting the flags would. This is only advice, so time running out is a no."""
    with suppress(ClashError, GaveUpError):
        return bool(position.flags) and not all(Analysis(position, deadline, True).proved.values())
    return False
