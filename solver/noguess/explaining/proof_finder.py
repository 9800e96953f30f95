"""Finds the easiest proof, again and again as play goes on.

A cell that gave no proof is searched again only when a cell that its search flipped is decided or
gains a clue, as with a SAT solver's watched literals. That keeps a game near linear in its cells.
"""

import functools
import heapq
import math
from collections.abc import Callable, Iterable, Sequence, Set

from noguess.deduction.constraints import Constraint
from noguess.deduction.knowledge import TOTAL, Knowledge, Proof
from noguess.deduction.prover import Prover
from noguess.deduction.rules import ClueRules, Worklist
from noguess.explaining.long_proofs import proof_with_total, proof_within
from noguess.explaining.short_proofs import MOST_CONSTRAINTS, ChangeSearch, proved_by_few
from noguess.model.deadline import Deadline


class ProofFinder:
    """Finds proofs in `knowledge`, which must change only through it.

    `layout` holds the mines of any layout that fits, now and after every cell that is shown.
    """

    def __init__(self, knowledge: Knowledge, layout: Set[int], deadline: Deadline) -> None:
        self._knowledge = knowledge
        self._layout = layout
        self._deadline = deadline
        self._rules = ClueRules(knowledge, deadline)
        self._prover = Prover(deadline)
        self._cells_to_search = {size: Worklist() for size in range(3, MOST_CONSTRAINTS + 1)}
        self._watchers: dict[int, set[int]] = {}  # The cells whose searches flipped each cell.
        self._disturbed = set(knowledge.clues_over)  # Cells, since the last short search.
        self._changed = set(knowledge.clues)  # Clues, since the last long search.
        # A heap, shortest first, with what each proof's clues said when it was found.
        self._long_proofs: list[tuple[int, tuple[int, ...], Proof, list[Constraint]]] = []

    def decide(self, cell: int, is_mine: bool) -> None:
        self._disturbed.add(cell)
        self._changed.update(self._rules.decide(cell, is_mine))

    def show(self, clue: int, number: int) -> None:
        self._rules.show(clue, number)
        if constraint := self._knowledge.clues.get(clue):
            self._changed.add(clue)
            self._disturbed |= constraint.cells

    def easiest(self, most: float = math.inf) -> Proof | None:
        """A proof of the fewest constraints, up to four; past that, one with none to spare.

        Among equals, one without the total comes first. If a proof is not acted on, the next call
        may pass it by, and must set `most` to no more than its size.
        """
        if proof := self._rules.one_clue() or self._from_total(1):  # Most steps end here.
            return proof
        self._deadline.check()
        for size in range(2, MOST_CONSTRAINTS + 1):
            if size > most:
                return None
            if proof := self._from_clues(size) or self._from_total(size):
                return proof
        if most <= MOST_CONSTRAINTS:
            return None
        if (proof := self._from_components()) or self._knowledge.mines is None:
            return proof
        return proof_with_total(self._knowledge, self._prover)

    def _from_clues(self, size: int) -> Proof | None:
        if size == 2:
            return self._rules.two_clues()
        frontier = self._knowledge.clues_over
        for cell in self._deadline.watch(self._disturbed):
            watchers = self._watchers.pop(cell, set())
            if cell in frontier:
                watchers.add(cell)
            for waiting in self._cells_to_search.values():
                waiting.add(watchers)
        self._disturbed.clear()

        search, queue = self._search(), self._cells_to_search[size]
        while (next_cell := queue.pop_among(frontier)) is not None:
            if found := search.sets_proving(next_cell, size):
                return self._proof(min(found))
            for flipped in search.flipped:
                self._watchers.setdefault(flipped, set()).add(next_cell)
        return None

    def _from_total(self, size: int) -> Proof | None:
        knowledge = self._knowledge
        if not self._total_may_matter(size - 1):
            return None
        if size == 1:
            return self._proof((TOTAL,))
        # The interior's cells are alike, and a change needs only enough to make up its count.
        frontier, interior = sorted(knowledge.clues_over), knowledge.interior()
        most = size * knowledge.neighbours.shape[1]
        mines = [cell for cell in interior if cell in self._layout]
        safe = [cell for cell in interior if cell not in self._layout]
        search = self._search(mines[:most] + safe[:most] + self._loosest_first(frontier))
        for cell in interior[:1] + frontier:
            if found := search.sets_proving(cell, size, (TOTAL,)):
                return self._proof(min(found))
        return None

    def _total_may_matter(self, clues: int) -> bool:
        """Whether so many clues could hold all the mines that are left, or all the safe cells."""
        knowledge = self._knowledge
        if (mines := knowledge.mines_left) is None:
            return False
        safe = knowledge.undecided_count - mines
        if not mines + safe or min(mines, safe) > clues * knowledge.neighbours.shape[1]:
            return False
        distinct = set(knowledge.clues.values())
        most_mines = heapq.nlargest(clues, (each.mines for each in distinct))
        most_safe = heapq.nlargest(clues, (len(each.cells) - each.mines for each in distinct))
        return sum(most_mines) >= mines or sum(most_safe) >= safe

    def _from_components(self) -> Proof | None:
        knowledge = self._knowledge
        changed, self._changed = self._changed & knowledge.clues.keys(), set()
        for clue in self._deadline.watch(sorted(changed)):
            if clue in changed:
                component = list(self._deadline.watch(knowledge.linked([clue])))
                changed.difference_update(component)
                if len(component) > MOST_CONSTRAINTS and (
                    proof := proof_within(component, knowledge, self._prover)
                ):
                    said = [knowledge[name] for name in proof.clues]
                    heapq.heappush(self._long_proofs, (len(said), proof.clues, proof, said))
        while self._long_proofs:
            *_, proof, said = heapq.heappop(self._long_proofs)
            if [knowledge.clues.get(name) for name in proof.clues] == said:
                return proof
        return None

    def _search(self, total: Sequence[int] = ()) -> ChangeSearch:
        knowledge = self._knowledge
        cells_of: Callable[[int], Sequence[int]] = functools.cache(
            lambda name: total if name == TOTAL else self._loosest_first(knowledge[name].cells)
        )
        return ChangeSearch(cells_of, knowledge.clues_over, self._layout, self._deadline)

    def _loosest_first(self, cells: Iterable[int]) -> list[int]:
        """Cells by fewest clues first: flipping one breaks few, which keeps the search narrow."""
        return sorted(cells, key=lambda cell: len(self._knowledge.clues_over[cell]))

    def _proof(self, names: tuple[int, ...]) -> Proof:
        constraints = [self._knowledge[name] for name in names]
        return Proof.of(names, proved_by_few(constraints, self._layout, self._deadline))
