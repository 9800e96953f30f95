"""The ladder's first two rungs: what one clue proves, and what two prove together."""

from noguess.deduction.knowledge import Knowledge
from noguess.model.deadline import Deadline


class ClueRules:
    """Constraint propagation: a clue is looked at again only after it changes.

    So `knowledge` must be changed through this object's `decide` and `show`. Each rule returns some
    cells, and whether each is a mine.
    """

    def __init__(self, knowledge: Knowledge, deadline: Deadline) -> None:
        self._knowledge, self._deadline = knowledge, deadline
        self._for_one, self._for_two = set(knowledge.clues), set[int]()

    def decide(self, cell: int, is_mine: bool) -> None:
        self._for_one.update(self._knowledge.decide(cell, is_mine))

    def show(self, clue: int, number: int) -> None:
        self._for_one.update(self._knowledge.show(clue, number))

    def one_clue(self) -> dict[int, bool]:
        """The clues that need no more mines, or need one in every cell that they have left."""
        clues, proved = self._knowledge.clues, dict[int, bool]()
        for clue in self._deadline.watch(self._for_one & clues.keys()):
            if clues[clue].is_decisive:
                proved |= dict.fromkeys(clues[clue].cells, clues[clue].mines > 0)
            else:
                self._for_two.add(clue)
        self._for_one = set()
        return proved

    def two_clues(self) -> dict[int, bool]:
        """A clue that needs more mines than another, by as many as it has cells to itself.

        a b c d     The 1 allows at most one mine in b and c, so the 2 needs d.
          1 2       Then b and c do hold the 1's mine, so a is safe.
        """
        clues, proved = self._knowledge.clues, dict[int, bool]()
        for clue in self._deadline.watch(self._for_two & clues.keys()):
            for other in self._knowledge.overlapping(clue):
                for more, fewer in ((clues[clue], clues[other]), (clues[other], clues[clue])):
                    if more.mines - fewer.mines == len(mines := more.cells - fewer.cells):
                        proved |= dict.fromkeys(mines, True)
                        proved |= dict.fromkeys(fewer.cells - more.cells, False)
        self._for_two = set()
        return proved
