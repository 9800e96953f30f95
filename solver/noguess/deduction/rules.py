"""The ladder's first two rungs: what one clue proves, and what two prove together."""

import heapq
import math
from collections.abc import Iterable

from noguess.deduction.knowledge import Knowledge, Proof
from noguess.model.deadline import Deadline


class Worklist:
    """A queue of cell numbers without repeats. The lowest comes out first."""

    def __init__(self, cells: Iterable[int] = ()) -> None:
        self._waiting = set(cells)
        self._heap = sorted(self._waiting)

    def __bool__(self) -> bool:
        return bool(self._heap)

    def add(self, cells: Iterable[int]) -> None:
        for cell in cells:
            if cell not in self._waiting:
                self._waiting.add(cell)
                heapq.heappush(self._heap, cell)

    def pop(self) -> int:
        self._waiting.remove(self._heap[0])
        return heapq.heappop(self._heap)


class ClueRules:
    """Constraint propagation: a clue is looked at again only after it changes.

    So `knowledge` must be changed through this object's `decide` and `show`.
    """

    def __init__(self, knowledge: Knowledge, deadline: Deadline) -> None:
        self._knowledge = knowledge
        self._deadline = deadline
        self._for_one, self._for_two = Worklist(knowledge.clues), Worklist()

    def decide(self, cell: int, is_mine: bool) -> None:
        self._for_one.add(self._knowledge.decide(cell, is_mine))

    def show(self, clue: int, number: int) -> None:
        self._for_one.add(self._knowledge.show(clue, number))

    def one_clue(self) -> Proof | None:
        """A clue that needs no more mines, or needs one in every cell that it has left."""
        while self._for_one:
            clue = self._for_one.pop()
            if constraint := self._knowledge.clues.get(clue):
                self._deadline.check()
                if constraint.is_decisive:
                    mines = constraint.cells if constraint.mines else frozenset()
                    return Proof((clue,), constraint.cells - mines, mines)
                self._for_two.add((clue,))
        return None

    def two_clues(self) -> Proof | None:
        """A clue that needs more mines than another, by as many as it has cells to itself.

        a b c d     The 1 allows at most one mine in b and c, so the 2 needs d.
          1 2       Then b and c do hold the 1's mine, so a is safe.
        """
        clues, cell = self._knowledge.clues, self._knowledge.shape.cell
        while self._for_two:
            self._deadline.check()
            clue, proofs = self._for_two.pop(), []
            for other in self._knowledge.overlapping(clue) if clue in clues else ():
                for more, fewer in ((clues[clue], clues[other]), (clues[other], clues[clue])):
                    mines = more.cells - fewer.cells
                    if more.mines - fewer.mines == len(mines) and more.cells != fewer.cells:
                        pair = min(clue, other), max(clue, other)
                        proofs.append(Proof(pair, fewer.cells - more.cells, mines))
            if proofs:  # The closest pair, since players look for clues that are side by side.
                return min(proofs, key=lambda each: (math.dist(*map(cell, each.clues)), each.clues))
        return None
