"""Proofs of any length. SAT says what some clues prove, and clues are dropped while any cell is.

The result has no clue to spare, but may not be the shortest, which would be far harder to find.
"""

from collections.abc import Iterable, Sequence

from noguess.deduction.constraints import minimal_subset
from noguess.deduction.knowledge import TOTAL, Knowledge, Proof
from noguess.deduction.prover import Prover

_CELLS_TRIED = 4  # A component's proof is the shortest of those grown from so many of its cells.
_MOST_CLUES_REORDERED = 60


def proof_within(component: Sequence[int], knowledge: Knowledge, prover: Prover) -> Proof | None:
    """A short proof from some clues of one component, if they prove anything."""

    def proved(clues: Iterable[int]) -> dict[int, bool]:
        return prover.all_proved({knowledge[clue] for clue in clues})

    def grown_from(cell: int) -> list[int]:
        nearest, count = list(knowledge.linked(knowledge.clues_over[cell])), 8
        while not proved(nearest[:count]):
            count *= 2
        return sorted(minimal_subset(nearest[:count], proved))

    prover.clear_cache()
    if not (cells := sorted(proved(component))):
        return None
    clues = min(map(grown_from, cells[:: -(-len(cells) // _CELLS_TRIED)]), key=len)
    return Proof.of(clues, proved(clues))


def proof_with_total(knowledge: Knowledge, prover: Prover) -> Proof | None:
    """A short proof from the total and some clues, where the clues alone prove nothing."""

    def proved(clues: Iterable[int]) -> dict[int, bool]:
        return prover.all_proved({knowledge[clue] for clue in clues}, knowledge[TOTAL])

    prover.clear_cache()
    says = knowledge.clues
    distinct = sorted({says[clue]: clue for clue in sorted(says, reverse=True)}.values())
    if not proved(distinct):
        return None
    # Most such proofs use up the mines, or the safe cells, with clues that do not overlap.
    orders = [
        sorted(distinct, key=lambda clue: (-says[clue].mines, len(says[clue].cells))),
        sorted(distinct, key=lambda clue: says[clue].mines - len(says[clue].cells)),
    ]
    tried = orders if len(distinct) <= _MOST_CLUES_REORDERED else orders[:1]
    clues = min((minimal_subset(order, proved) for order in tried), key=len)
    return Proof.of([TOTAL, *clues], proved(clues))
