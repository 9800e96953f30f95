"""Every cell that two constraints decide, in a position where no single one decides any."""

from noguess.engine.cells import Cells, first, size
from noguess.engine.marks import formula, kernel
from noguess.engine.vector.neighbourhood import block, spread
from noguess.engine.vector.rules import by_pairs


@kernel
def proved_by_two(clues: Cells, safe: Cells, mines: Cells, tells_total: bool) -> Cells:
    """The undecided `safe` cells and `mines` that two clues, or a clue and the total, decide."""
    undecided = safe | mines
    clues &= spread(undecided)
    proved = by_all_pairs(clues, safe, mines)

    # With the total, a clue decides all that it does not see if it sees every cell of one kind.
    if tells_total and min(size(safe), size(mines)) < 8:
        while clues:
            clue = first(clues)
            clues ^= clue
            unseen = undecided & ~spread(clue)
            if not unseen & safe or not unseen & mines:
                proved |= unseen
    return proved & undecided


@formula
def by_all_pairs(clues: Cells, safe: Cells, mines: Cells) -> Cells:
    """What each clue decides with any partner that is near enough to share a cell."""
    around = block(clues) - {(0, 0)}
    partners = {partner for cell in around for partner in block(clues, cell) - {cell}}
    return by_pairs(clues, safe, mines, sorted(each for each in partners if each > (0, 0)))
