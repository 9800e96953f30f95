"""Proofs of any length: SAT says what is proved, and constraints are dropped while some cell is."""

from collections.abc import Callable, Collection, Iterable, Sequence
from functools import partial

from noguess.deduction.asking import Asker, proved_by_counting
from noguess.deduction.constraints import Component, Constraint, components
from noguess.deduction.frontier import ComponentLayouts
from noguess.deduction.total import prove_by_total
from noguess.explaining.knowledge import TOTAL, Knowledge, Proof
from noguess.model.deadline import Deadline

_CELLS_TRIED = 4  # A component's proof is the shortest of those grown from so many of its cells.
_MOST_CLUES_REORDERED = 60


def shrink(items: Sequence[int], enough: Callable[[list[int]], object]) -> list[int]:
    """Items that are `enough`, as all of them are, with none to spare. Late ones go first."""
    kept = list(items)
    run = len(kept) + 1
    while run > 1:
        run = max(1, run // 4)
        for end in range(len(kept), 0, -run):
            fewer = kept[: max(0, end - run)] + kept[end:]
            if enough(fewer):
                kept = fewer
    return kept


class LongProofs:
    """It remembers its surveys, since dropping a clue leaves most components as they were."""

    def __init__(self, deadline: Deadline, asker: Asker | None = None) -> None:
        self._deadline = deadline
        self._asker = asker or Asker(deadline)
        self._surveys: dict[Component, ComponentLayouts] = {}

    def proved(self, clues: Iterable[Constraint], total: Constraint | None) -> dict[int, bool]:
        """Each cell that the constraints prove, and whether it is a mine."""
        self._deadline.check()
        said = set(clues)
        surveys = self._surveys_of(said)
        if total is None:
            return {cell: kind for survey in surveys for cell, kind in survey.proofs().items()}
        return self._asker.ask(
            partial(prove_by_total, surveys, total), partial(proved_by_counting, said, total)
        )

    def within(self, component: Sequence[int], knowledge: Knowledge) -> Proof | None:
        """A short proof from some clues of one component, if they prove anything."""

        def proved(clues: Iterable[int]) -> dict[int, bool]:
            return self.proved(map(knowledge.clues.__getitem__, clues), None)

        def grown_from(cell: int) -> list[int]:
            nearest, count = knowledge.linked(knowledge.clues_over[cell]), 8
            while not proved(nearest[:count]):
                count *= 2
            return sorted(shrink(nearest[:count], proved))

        self._surveys.clear()
        if not (cells := sorted(proved(component))):
            return None
        clues = min(map(grown_from, cells[:: -(-len(cells) // _CELLS_TRIED)]), key=len)
        return Proof.of(clues, proved(clues))

    def with_total(self, knowledge: Knowledge) -> Proof | None:
        """A short proof from the total and some clues, where the clues alone prove nothing."""

        def proved(clues: Iterable[int]) -> dict[int, bool]:
            return self.proved(map(knowledge.clues.__getitem__, clues), knowledge[TOTAL])

        self._surveys.clear()
        said = knowledge.clues
        distinct = sorted({said[clue]: clue for clue in sorted(said, reverse=True)}.values())
        if not proved(distinct):
            return None
        # Most such proofs use up the mines, or the safe cells, with clues that do not overlap.
        orders = [
            sorted(distinct, key=lambda clue: (-said[clue].mines, len(said[clue].cells))),
            sorted(distinct, key=lambda clue: said[clue].mines - len(said[clue].cells)),
        ]
        tried = orders if len(distinct) <= _MOST_CLUES_REORDERED else orders[:1]
        clues = min((shrink(order, proved) for order in tried), key=len)
        return Proof.of([TOTAL, *clues], proved(clues))

    def _surveys_of(self, clues: Collection[Constraint]) -> list[ComponentLayouts]:
        parts = components(clues)
        for part in parts:
            if part not in self._surveys:
                self._surveys[part] = ComponentLayouts(part, self._deadline)
        return [self._surveys[part] for part in parts]
