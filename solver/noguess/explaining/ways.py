"""The easiest way to a safe cell: proofs of the mines that it rests on, then its own."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from noguess.deduction.constraints import Constraint, less
from noguess.explaining.changes import MOST_CONSTRAINTS, proved_by_few
from noguess.explaining.easiest import Finder
from noguess.explaining.knowledge import TOTAL, Knowledge, Proof
from noguess.explaining.sentences import step_of
from noguess.explaining.shrinking import LongProofs
from noguess.explaining.steps import Step, Timeline
from noguess.explaining.study import Study
from noguess.model.shape import shape_of

_MOST_WAYS = 24  # So many safe cells are compared for the shortest way.


class _Found(NamedTuple):
    proof: Proof
    mines_known: int  # How many proofs of mines came before it.


class Ways:
    def __init__(self, study: Study) -> None:
        self._study = study
        self._long_proofs = LongProofs(study.deadline)
        self._of_mines: list[Proof] = []
        self._proved_in: dict[int, int] = {}  # Each mine's place in `_of_mines`.
        self._rests_on: dict[_Found, set[int]] = {}
        self._of_safe_cells: list[_Found] = []
        self._hardest = 0
        self._explore()

    @property
    def depth(self) -> int | None:
        """The most constraints in a step of the easiest way, with 5 for five or more."""
        return min(self._hardest, MOST_CONSTRAINTS + 1) if self._of_safe_cells else None

    def _explore(self) -> None:
        """Prove mines, easiest first, until there is a safe cell and then while it is as easy."""
        study = self._study
        finder = Finder(study.start.copy(), study.layout, study.deadline)
        most = math.inf
        while len(self._of_safe_cells) < _MOST_WAYS:
            proof = finder.easiest(min(most, 2))
            # Longer proofs are slow to rule out one by one, so ask first if there is a safe cell.
            if not proof and most > 2 and not all(study.proved.values()):
                proof = finder.easiest(most)
            if not proof:
                return
            size = len(proof.constraints)
            self._hardest = max(self._hardest, size)
            if proof.safe:
                self._of_safe_cells.append(_Found(proof, len(self._of_mines)))
                if proof.uses_total or size > MOST_CONSTRAINTS:
                    return
                most = size
            else:
                for mine in sorted(proof.mines):
                    self._proved_in[mine] = len(self._of_mines)
                    finder.decide(mine, is_mine=True)
                self._of_mines.append(proof)

    def easiest(self) -> tuple[Step, ...]:
        def effort(way: Sequence[Proof]) -> tuple[int, int]:
            sizes = [len(proof.constraints) for proof in way]
            return max(sizes), sum(sizes)

        return self._steps(min(map(self._way_to, self._of_safe_cells), key=effort, default=[]))

    def _way_to(self, last: _Found) -> list[Proof]:
        places: set[int] = set()
        waiting = [last]
        while waiting:
            found = waiting.pop()
            if found not in self._rests_on:
                self._rests_on[found] = {self._proved_in[mine] for mine in self._needed(found)}
            new = self._rests_on[found] - places
            places |= new
            waiting += [_Found(self._of_mines[place], place) for place in new]
        return [*(self._of_mines[place] for place in sorted(places)), last.proof]

    def _needed(self, found: _Found) -> set[int]:
        """The mines, of those known by then, that a proof cannot do without."""
        proof, start = found.proof, self._study.start
        if len(proof.constraints) == 1 and not proof.safe:
            return set()  # All its covered cells are mines, whichever were known.
        near = {cell for clue in proof.clues for cell in start[clue].cells}
        needed = {
            cell
            for cell in (self._proved_in if proof.uses_total else near)
            if self._proved_in.get(cell, math.inf) < found.mines_known
        }
        if len(proof.constraints) > 1:
            # To the total, the mines that none of its clues touch are all alike.
            for mines in filter(None, [needed - near, *({cell} for cell in sorted(needed & near))]):
                said = [less(start[name], needed - mines) for name in proof.constraints]
                if self._proved(proof.constraints, said).keys() >= proof.safe | proof.mines:
                    needed -= mines
        return needed

    def _proved(self, names: Sequence[int], said: Sequence[Constraint]) -> dict[int, bool]:
        if len(names) <= MOST_CONSTRAINTS:
            return proved_by_few(said, self._study.layout, self._study.deadline)
        if names[0] == TOTAL:
            return self._long_proofs.proved(said[1:], said[0])
        return self._long_proofs.proved(said, None)

    def _steps(self, way: Sequence[Proof]) -> tuple[Step, ...]:
        position = self._study.position
        knowledge, numbers = self._study.start.copy(), position.numbers
        timeline = Timeline(shape_of(position), position.mines, numbers)
        timeline.record(np.flatnonzero(numbers >= 0).tolist(), 0)
        steps: list[Step] = []
        for proof in way:
            proof = self._as_it_stands(proof, knowledge)
            steps.append(step_of(proof, knowledge, timeline, len(steps)))
            timeline.record(proof.mines, len(steps))
            for mine in proof.mines:
                knowledge.decide(mine, is_mine=True)
        return tuple(steps)

    def _as_it_stands(self, proof: Proof, knowledge: Knowledge) -> Proof:
        """A proof with the mines added that it now shows, since their own proofs were left out."""
        names = proof.constraints
        said = [knowledge[name] for name in names]
        mines = {cell for cell, is_mine in self._proved(names, said).items() if is_mine}
        for place in range(len(names)):
            if mines - proof.mines:  # Only those that take every constraint.
                fewer = [at for at in range(len(names)) if at != place]
                mines.difference_update(
                    self._proved([names[at] for at in fewer], [said[at] for at in fewer])
                )
        return proof._replace(mines=proof.mines | mines)
