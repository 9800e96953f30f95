"""Ways to move mines that no clue would notice, found everywhere on the board at once."""

from noguess.kernels.cells import Cells, down, left, right, up
from noguess.kernels.compiler.jit import inlined
from noguess.kernels.vector.neighbourhood import heighten, widen


@inlined
def unnoticed_swaps(clues: Cells, safe: Cells, mines: Cells) -> Cells:
    """Cells of `safe` and `mines` that could trade places without changing any of `clues`.

    A clue that is itself one of the swapped cells does not count.
    """
    # A mine and a safe cell side by side are told apart only by the three cells beyond each.
    watched = heighten(clues)
    pairs = ((mines & left(safe)) | (safe & left(mines))) & ~(right(watched) | left(left(watched)))
    swaps = pairs | right(pairs)

    watched = widen(clues)
    pairs = ((mines & up(safe)) | (safe & up(mines))) & ~(down(watched) | up(up(watched)))
    swaps |= pairs | down(pairs)

    # The diagonals of a 2x2 block are told apart only by the four cells off its corners.
    mine_first, safe_first = mines & left(safe), safe & left(mines)
    watched = right(clues) | left(left(clues))
    blocks = (mine_first & up(safe_first)) | (safe_first & up(mine_first))
    blocks &= ~(down(watched) | up(up(watched)))
    blocks |= right(blocks)
    return swaps | blocks | down(blocks)


@inlined
def has_twin(numbered: Cells, mines: Cells, undecided: Cells) -> bool:
    """Whether another layout shows the same number wherever both show one, and spares the givens.

    Then nothing that can be opened without a guess tells the two apart, so the layout needs one.
    """
    return bool(unnoticed_swaps(numbered, undecided & ~mines, mines))
