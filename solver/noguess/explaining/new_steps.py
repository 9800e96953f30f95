"""A hint's steps, told again to a player who has flagged some of the mines that they prove."""

from collections.abc import Iterator, Sequence, Set

from noguess.deduction.analysis import Analysis
from noguess.deduction.constraints import minimal_subset
from noguess.deduction.knowledge import TOTAL, Proof
from noguess.deduction.prover import Prover
from noguess.explaining.hint_search import proved_by, timeline_of
from noguess.explaining.patterns import with_whole_pattern
from noguess.explaining.steps import Step, step_of
from noguess.model.shape import Shape, shape_of


def new_steps(steps: Sequence[Step], analysis: Analysis) -> Iterator[Step]:
    """Flags that can be proved right are known mines, and each step drops what it can spare."""
    shape, prover = shape_of(analysis.position), Prover(analysis.deadline)
    knowledge, right_flags = analysis.start.copy(), set(analysis.right_flags())
    for flag in right_flags:
        knowledge.decide(flag, is_mine=True)
    timeline = timeline_of(analysis.position, knowledge)
    timeline.unproved_flags = frozenset(map(shape.number, analysis.position.flags)) - right_flags

    def proved(names: Sequence[int]) -> dict[int, bool]:
        return proved_by(names, [knowledge[name] for name in names], analysis, prover)

    def proof_of_any(cells: Set[int], step: Step) -> Proof:
        clues = [clue for clue in map(shape.number, step.clues) if clue in knowledge.clues]
        names = [TOTAL] * step.uses_total + clues
        names = minimal_subset(names, lambda fewer: cells & proved(fewer).keys())
        return with_whole_pattern(Proof.of(names, proved(names)), knowledge)

    count = 0
    for step in _still_needed(steps, right_flags, shape):
        cells = set(map(shape.number, step.safe_cells | step.mine_cells))
        while cells := cells - knowledge.found:
            proof = proof_of_any(cells, step)
            yield step_of(proof, knowledge, timeline, count)
            if proof.safe:
                return
            count += 1
            timeline.record(proof.mines, count)
            for mine in proof.mines:
                knowledge.decide(mine, is_mine=True)


def _still_needed(steps: Sequence[Step], flags: Set[int], shape: Shape) -> list[Step]:
    """The last step, and those that prove an unflagged mine which a needed one counts."""
    needed: list[Step] = []
    counted: set[int] = set()
    counts_all = False
    for step in reversed(steps):
        mines = set(map(shape.number, step.mine_cells)) - flags
        if step.safe_cells or (mines if counts_all else mines & counted):
            needed.append(step)
            counted.update(*(shape.around(shape.number(clue)) for clue in step.clues))
            counts_all |= step.uses_total
    return needed[::-1]
