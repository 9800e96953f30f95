"""The foot of the ladder: what one clue, or two side by side, decide."""

from collections.abc import Iterable

from noguess.engine.cells import Cells
from noguess.engine.marks import formula, inlined
from noguess.engine.vector.neighbourhood import CLOSE, Offset, any_at, opposite, spread, wings


@formula
def one_clue(clues: Cells, safe: Cells, mines: Cells) -> Cells:
    """The cells around each clue whose undecided neighbours are all `safe` or all `mines`."""
    return spread(clues & ~(spread(safe) & spread(mines)))


def by_pairs(clues: Cells, safe: Cells, mines: Cells, partners: Iterable[Offset]) -> Cells:
    """The cells that two clues decide, where the second is at one of these offsets from the first.

    The cells that only one clue of a pair sees are its *wing*. The pair decides both wings when one
    holds no undecided `safe` cell and the other none of the undecided `mines`.

        a . . b
        a 1 2 b     The wing of the 1 is the a's, and that of the 2 is the b's.
        a . . b
    """
    decided = clues ^ clues
    for partner in partners:
        own, other = wings(clues, partner)
        mixed = any_at(safe, own) | any_at(mines, other)
        mixed &= any_at(mines, own) | any_at(safe, other)
        pairs = clues & any_at(clues, {partner}) & ~mixed  # Each is marked at its first clue.
        decided |= any_at(pairs, opposite(own | other))
    return decided


@formula
def two_clues_apart(clues: Cells, safe: Cells, mines: Cells) -> Cells:
    """What two clues decide across a cell between them: too little to ask before play sticks."""
    return by_pairs(clues, safe, mines, [(0, 2), (2, 0)])


@formula
def one_round(numbered: Cells, safe: Cells, mines: Cells) -> tuple[Cells, Cells, Cells]:
    """The `safe` cells and `mines` that are left after a round, and those that it decided last.

    If it decided none last, no single clue and no close pair has more to say. The `numbered` cells
    become clues once decided: every safe cell in a game, the givens on paper.
    """
    # Clues with no mine to find go first. That is nearly free, and gives the rest more clues.
    safe &= ~spread(numbered & ~safe & ~spread(mines))
    # Trying both every time is quicker than asking, unpredictably, whether one clue was enough.
    clues = numbered & ~safe
    by_two = by_pairs(clues, safe, mines, CLOSE[clues.frame.lattice])
    decided = (one_clue(clues, safe, mines) | by_two) & (safe | mines)
    return safe & ~decided, mines & ~decided, decided


@inlined
def apply_rules(numbered: Cells, mines: Cells, undecided: Cells) -> Cells:
    """What is still undecided when rounds have nothing more to say."""
    safe, mines = undecided & ~mines, undecided & mines
    while True:
        safe, mines, decided = one_round(numbered, safe, mines)
        if not decided:
            return safe | mines
