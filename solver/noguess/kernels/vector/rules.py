"""The foot of the ladder: what one clue, or two side by side, decide."""

from noguess.kernels.cells import Cells, down, left, right, up
from noguess.kernels.compiler.jit import inlined
from noguess.kernels.vector.neighbourhood import heighten, spread, widen


@inlined
def one_clue(clues: Cells, safe: Cells, mines: Cells) -> Cells:
    """The cells around each clue whose undecided neighbours are all `safe` or all `mines`."""
    return spread(clues & ~(spread(safe) & spread(mines)))


@inlined
def two_clues(clues: Cells, safe: Cells, mines: Cells) -> Cells:
    """The cells that pairs of adjacent clues decide, given the undecided `safe` cells and `mines`.

    Each clue of a pair has three neighbours that the other lacks: its *wing*. The pair decides both
    wings when one holds no undecided safe cell and the other no undecided mine. Pairs further apart
    seldom add anything, and are left to the search.
    """
    # Wings that stand upright. A pair is marked at its left clue.
    has_safe, has_mine = heighten(safe), heighten(mines)
    mixed = (right(has_safe) | left(left(has_mine))) & (right(has_mine) | left(left(has_safe)))
    pairs = clues & left(clues) & ~mixed
    upright = heighten(left(pairs) | right(right(pairs)))

    # Wings that lie flat. A pair is marked at its upper clue.
    has_safe, has_mine = widen(safe), widen(mines)
    mixed = (down(has_safe) | up(up(has_mine))) & (down(has_mine) | up(up(has_safe)))
    pairs = clues & up(clues) & ~mixed
    flat = widen(up(pairs) | down(down(pairs)))

    return upright | flat


@inlined
def apply_rules(numbered: Cells, mines: Cells, undecided: Cells) -> Cells:
    """What is still undecided when these rules have nothing more to say.

    The `numbered` cells become clues once decided: every safe cell in a game, the givens on paper.
    """
    while True:
        # One clue is cheap, and does most of the work.
        undecided &= ~one_clue(numbered & ~undecided, undecided & ~mines, undecided & mines)
        clues = numbered & ~undecided
        hidden = undecided & ~mines, undecided & mines
        # Trying both every time is quicker than asking, unpredictably, whether one clue was enough.
        decided = undecided & (one_clue(clues, *hidden) | two_clues(clues, *hidden))
        if not decided:
            return undecided
        undecided ^= decided
