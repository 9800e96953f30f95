"""The easiest way to a safe cell: proofs of the mines that it rests on, then its own proof.

First mines are proved, easiest first, until safe cells turn up. Then each safe cell's proof is
traced back to just the mines that it needs, and the shortest such chain is the hint.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from noguess.deduction.analysis import Analysis
from noguess.deduction.constraints import Constraint
from noguess.deduction.knowledge import TOTAL, Knowledge, Proof
from noguess.deduction.prover import Prover
from noguess.explaining.patterns import with_whole_pattern
from noguess.explaining.proof_finder import ProofFinder
from noguess.explaining.short_proofs import MOST_CONSTRAINTS, proved_by_few
from noguess.explaining.steps import Step, Timeline, step_of
from noguess.model.characters import COVERED
from noguess.model.position import Position
from noguess.model.shape import shape_of

_MOST_WAYS = 24  # So many safe cells are compared for the shortest way.


class _Found(NamedTuple):
    proof: Proof
    mines_known: int  # How many proofs of mines came before it.


def proved_by(
    names: Sequence[int], constraints: Sequence[Constraint], analysis: Analysis, prover: Prover
) -> dict[int, bool]:
    """Each cell that some constraints of a position prove, and whether it is a mine."""
    if len(names) <= MOST_CONSTRAINTS:
        return proved_by_few(constraints, analysis.layout, analysis.deadline)
    total = constraints[0] if names[0] == TOTAL else None
    return prover.all_proved(set(constraints[1:] if total else constraints), total)


def timeline_of(position: Position, knowledge: Knowledge) -> Timeline:
    """One that begins with the open cells and the mines that are found."""
    numbers = position.numbers
    timeline = Timeline(shape_of(position), position.mines, numbers)
    timeline.record([*np.flatnonzero(numbers != COVERED).tolist(), *knowledge.found], 0)
    return timeline


class HintSearch:
    def __init__(self, analysis: Analysis) -> None:
        self._analysis = analysis
        self._prover = Prover(analysis.deadline)
        self._mine_proofs: list[Proof] = []
        self._proved_in: dict[int, int] = {}  # Each mine's place in `_mine_proofs`.
        self._rests_on: dict[_Found, set[int]] = {}  # The places of the proofs that each needs.
        self._safe_proofs: list[_Found] = []
        self._hardest = 0
        self._explore()

    @property
    def depth(self) -> int | None:
        """The most constraints in a step of the easiest way, with 5 for five or more."""
        return min(self._hardest, MOST_CONSTRAINTS + 1) if self._safe_proofs else None

    def _explore(self) -> None:
        """Prove mines, easiest first, until there is a safe cell and then while it is as easy."""
        analysis = self._analysis
        finder = ProofFinder(analysis.start.copy(), analysis.layout, analysis.deadline)
        most = math.inf
        while len(self._safe_proofs) < _MOST_WAYS:
            proof = finder.easiest(min(most, 2))
            # Longer proofs are slow to rule out one by one, so ask first if there is a safe cell.
            if not proof and most > 2 and not all(analysis.proved.values()):
                proof = finder.easiest(most)
            if not proof:
                return
            size = len(proof.constraints)
            self._hardest = max(self._hardest, size)
            if proof.safe:
                self._safe_proofs.append(_Found(proof, len(self._mine_proofs)))
                if proof.uses_total or size > MOST_CONSTRAINTS:
                    return
                most = size
            else:
                for mine in sorted(proof.mines):
                    self._proved_in[mine] = len(self._mine_proofs)
                    finder.decide(mine, is_mine=True)
                self._mine_proofs.append(proof)

    def easiest(self) -> tuple[Step, ...]:
        def effort(way: Sequence[Proof]) -> tuple[int, int]:
            sizes = [len(proof.constraints) for proof in way]
            return max(sizes), sum(sizes)

        return self._steps(min(map(self._way_to, self._safe_proofs), key=effort, default=[]))

    def _way_to(self, last: _Found) -> list[Proof]:
        places: set[int] = set()
        waiting = [last]
        while waiting:
            self._analysis.deadline.check()
            found = waiting.pop()
            if found not in self._rests_on:
                self._rests_on[found] = {self._proved_in[mine] for mine in self._needed(found)}
            new = self._rests_on[found] - places
            places |= new
            waiting += [_Found(self._mine_proofs[place], place) for place in new]
        return [*(self._mine_proofs[place] for place in sorted(places)), last.proof]

    def _needed(self, found: _Found) -> set[int]:
        """The mines, of those known by then, that a proof cannot do without."""
        proof, start = found.proof, self._analysis.start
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
                constraints = [start[name].given(needed - mines) for name in proof.constraints]
                if self._proved(proof.constraints, constraints).keys() >= proof.is_mine.keys():
                    needed -= mines
        return needed

    def _proved(self, names: Sequence[int], constraints: Sequence[Constraint]) -> dict[int, bool]:
        return proved_by(names, constraints, self._analysis, self._prover)

    def _steps(self, way: Sequence[Proof]) -> tuple[Step, ...]:
        knowledge = self._analysis.start.copy()
        timeline = timeline_of(self._analysis.position, knowledge)
        steps: list[Step] = []
        for proof in self._analysis.deadline.watch(way):
            proof = with_whole_pattern(self._with_further_mines(proof, knowledge), knowledge)
            steps.append(step_of(proof, knowledge, timeline, len(steps)))
            if proof.safe:
                break
            timeline.record(proof.mines, len(steps))
            for mine in proof.mines:
                knowledge.decide(mine, is_mine=True)
        return tuple(steps)

    def _with_further_mines(self, proof: Proof, knowledge: Knowledge) -> Proof:
        """Add the mines that a proof also shows, now that the hint leaves their own proofs out."""
        names = proof.constraints
        constraints = [knowledge[name] for name in names]
        mines = {cell for cell, is_mine in self._proved(names, constraints).items() if is_mine}
        for place in range(len(names)):
            if mines - proof.mines:  # Only those that take every constraint.
                fewer = [at for at in range(len(names)) if at != place]
                mines.difference_update(
                    self._proved([names[at] for at in fewer], [constraints[at] for at in fewer])
                )
        return proof._replace(mines=proof.mines | mines)
