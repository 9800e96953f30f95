"""The ladder's first two rungs: what one clue proves, and what two prove together."""

import heapq
import math
from collections.abc import Container, Iterable

from noguess.deduction.knowledge import Knowledge, Proof
from noguess.model.deadline import Deadline


class Worklist:
    """A queue of cell numbers without repeats. The lowest comes out first."""

    def __init__(self, cells: Iterable[int] = ()) -> None:
        self._heap: list[int] = []
        self._in_heap: set[int] = set()
        self._added = set(cells)  # Most are done with before the next pop, and so skip the heap.

    def add(self, cells: Iterable[int]) -> None:
        self._added.update(cells)

    def pop_among(self, current: Container[int]) -> int | None:
        """The lowest that is still `current`, if any is. Those before it are dropped."""
        for cell in self._added:
            if cell in current and cell not in self._in_heap:
                self._in_heap.add(cell)
                heapq.heappush(self._heap, cell)
        self._added.clear()
        while self._heap:
            cell = heapq.heappop(self._heap)
            self._in_heap.remove(cell)
            if cell in current:
                return cell
        return None


class ClueRules:
    """Constraint propagation: a clue is looked at again only after it changes.

    So `knowledge` must be changed through this object's `decide` and `show`.
    """

    def __init__(self, knowledge: Knowledge, deadline: Deadline) -> None:
        self._knowledge = knowledge
        self._deadline = deadline
        self._for_one, self._for_two = Worklist(knowledge.clues), Worklist()

    def decide(self, cell: int, is_mine: bool) -> tuple[int, ...]:
        if changed := self._knowledge.decide(cell, is_mine):
            self._for_one.add(changed)
        return changed

    def show(self, clue: int, number: int) -> None:
        self._for_one.add(self._knowledge.show(clue, number))

    def one_clue(self) -> Proof | None:
        """A clue that needs no more mines, or needs one in every cell that it has left."""
        clues = self._knowledge.clues
        while (clue := self._for_one.pop_among(clues)) is not None:
            self._deadline.check()
            if (constraint := clues[clue]).is_decisive:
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
        while (clue := self._for_two.pop_among(clues)) is not None:
            self._deadline.check()
            proofs = []
            for other in self._knowledge.overlapping(clue):
                for more, fewer in ((clues[clue], clues[other]), (clues[other], clues[clue])):
                    mines = more.cells - fewer.cells
                    if more.mines - fewer.mines == len(mines) and more.cells != fewer.cells:
                        pair = min(clue, other), max(clue, other)
                        proofs.append(Proof(pair, fewer.cells - more.cells, mines))
            if proofs:  # The closest pair, since players look for clues that are side by side.
                return min(proofs, key=lambda each: (math.dist(*map(cell, each.clues)), each.clues))
        return None
