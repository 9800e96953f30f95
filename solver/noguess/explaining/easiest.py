"""The easiest proof, asked for again and again as play goes on.

Work follows what changed: a clue or a cell that gave no proof is looked at again only when
something near it is decided. That keeps a whole game near linear in its cells.
"""

import functools
import heapq
import math
from collections.abc import Callable, Iterable, Sequence, Set

from noguess.deduction.constraints import Constraint
from noguess.explaining.changes import MOST_CONSTRAINTS, ChangeSearch, proved_by_few
from noguess.explaining.knowledge import TOTAL, Knowledge, Proof
from noguess.explaining.shrinking import LongProofs
from noguess.model.deadline import Deadline


class _Queue:
    """Cell numbers that wait to be looked at. The lowest goes first."""

    def __init__(self) -> None:
        self._heap: list[int] = []
        self._waiting: set[int] = set()

    def __bool__(self) -> bool:
        return bool(self._heap)

    def add(self, cells: Iterable[int]) -> None:
        for cell in cells:
            if cell not in self._waiting:
                self._waiting.add(cell)
                heapq.heappush(self._heap, cell)

    def pop(self) -> int:
        cell = heapq.heappop(self._heap)
        self._waiting.remove(cell)
        return cell


class Finder:
    """Finds proofs in `knowledge`, which must change only through it.

    `layout` holds the mines of any layout that fits, now and after every cell that is shown.
    """

    def __init__(self, knowledge: Knowledge, layout: Set[int], deadline: Deadline) -> None:
        self._knowledge = knowledge
        self._layout = layout
        self._deadline = deadline
        self._long_proofs = LongProofs(deadline)
        self._for_one, self._for_two = _Queue(), _Queue()  # Clues.
        self._for_few = {size: _Queue() for size in range(3, MOST_CONSTRAINTS + 1)}  # Cells.
        self._watchers: dict[int, set[int]] = {}  # The cells whose searches flipped each cell.
        self._disturbed = set(knowledge.clues_over)  # Cells, since the last search.
        self._for_many = set(knowledge.clues)
        self._put_by: list[tuple[int, tuple[int, ...], Proof, list[Constraint]]] = []  # A heap.
        self._for_one.add(knowledge.clues)

    def decide(self, cell: int, is_mine: bool) -> None:
        self._for_one.add(self._knowledge.decide(cell, is_mine))
        self._disturbed.add(cell)

    def show(self, clue: int, number: int) -> None:
        self._knowledge.show(clue, number)
        if constraint := self._knowledge.clues.get(clue):
            self._for_one.add((clue,))
            self._disturbed |= constraint.cells

    def easiest(self, most: float = math.inf) -> Proof | None:
        """A proof of the fewest constraints, up to four; past that, one with none to spare.

        Among equals, one without the total comes first. If a proof is not acted on, the next call
        may pass it by, and must set `most` to no more than its size.
        """
        self._deadline.check()
        for size in range(1, MOST_CONSTRAINTS + 1):
            if size > most:
                return None
            if proof := self._from_clues(size) or self._from_total(size):
                return proof
        if most <= MOST_CONSTRAINTS:
            return None
        return self._from_components() or self._long_proofs.with_total(self._knowledge)

    def _from_clues(self, size: int) -> Proof | None:
        if size == 1:
            return self._from_one_clue()
        return self._from_two_clues() if size == 2 else self._from_few_clues(size)

    def _from_one_clue(self) -> Proof | None:
        while self._for_one:
            clue = self._for_one.pop()
            if constraint := self._knowledge.clues.get(clue):
                if constraint.mines == 0:
                    return Proof((clue,), constraint.cells, frozenset())
                if constraint.mines == len(constraint.cells):
                    return Proof((clue,), frozenset(), constraint.cells)
                self._for_two.add((clue,))
                self._for_many.add(clue)
        return None

    def _from_two_clues(self) -> Proof | None:
        """One clue needs more mines than another by all the cells that it has to itself."""
        clues = self._knowledge.clues
        while self._for_two:
            self._deadline.check()
            clue = self._for_two.pop()
            if clue not in clues:
                continue
            # Nearest first, since players look for pairs that are side by side.
            distance = functools.partial(self._distance, clue)
            for other in sorted(self._knowledge.overlapping(clue), key=distance):
                for more, fewer in ((clues[clue], clues[other]), (clues[other], clues[clue])):
                    mines = more.cells - fewer.cells
                    if more.mines - fewer.mines == len(mines) and more.cells != fewer.cells:
                        pair = min(clue, other), max(clue, other)
                        return Proof(pair, fewer.cells - more.cells, mines)
        return None

    def _distance(self, clue: int, other: int) -> tuple[float, int]:
        shape = self._knowledge.shape
        return math.dist(shape.cell(clue), shape.cell(other)), other

    def _from_few_clues(self, size: int) -> Proof | None:
        frontier = self._knowledge.clues_over
        for cell in self._disturbed:
            watchers = self._watchers.pop(cell, set())
            if cell in frontier:
                watchers.add(cell)
            for waiting in self._for_few.values():
                waiting.add(watchers)
        self._disturbed.clear()

        search, queue = self._search(), self._for_few[size]
        while queue:
            cell = queue.pop()
            if cell in frontier:
                if found := search.sets_proving(cell, size):
                    return self._proof(min(found))
                for flipped in search.flipped:
                    self._watchers.setdefault(flipped, set()).add(cell)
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
        mines, safe = knowledge.mines_left, knowledge.safe_left
        if not mines + safe or min(mines, safe) > clues * knowledge.neighbours.shape[1]:
            return False
        said = set(knowledge.clues.values())
        most_mines = heapq.nlargest(clues, (each.mines for each in said))
        most_safe = heapq.nlargest(clues, (len(each.cells) - each.mines for each in said))
        return sum(most_mines) >= mines or sum(most_safe) >= safe

    def _from_components(self) -> Proof | None:
        knowledge = self._knowledge
        changed, self._for_many = self._for_many & knowledge.clues.keys(), set()
        for clue in sorted(changed):
            if clue in changed:
                component = knowledge.linked([clue])
                changed.difference_update(component)
                if len(component) > MOST_CONSTRAINTS and (
                    proof := self._long_proofs.within(component, knowledge)
                ):
                    said = [knowledge[name] for name in proof.clues]
                    heapq.heappush(self._put_by, (len(said), proof.clues, proof, said))
        while self._put_by:
            _, clues, proof, said = heapq.heappop(self._put_by)
            if [knowledge.clues.get(name) for name in clues] == said:
                return proof
        return None

    def _search(self, total: Sequence[int] = ()) -> ChangeSearch:
        knowledge = self._knowledge
        cells_of: Callable[[int], Sequence[int]] = functools.cache(
            lambda name: total if name == TOTAL else self._loosest_first(knowledge[name].cells)
        )
        return ChangeSearch(cells_of, knowledge.clues_over, self._layout, self._deadline)

    def _loosest_first(self, cells: Iterable[int]) -> list[int]:
        """Flipping a cell that few clues touch leaves few to try next."""
        return sorted(cells, key=lambda cell: len(self._knowledge.clues_over[cell]))

    def _proof(self, names: Sequence[int]) -> Proof:
        constraints = [self._knowledge[name] for name in names]
        return Proof.of(names, proved_by_few(constraints, self._layout, self._deadline))
