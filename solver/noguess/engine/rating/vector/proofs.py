"""Every cell that three or four constraints decide. `engine.rating` explains the search."""

from typing import Final, NamedTuple

from noguess.engine.cells import Cells, Words, either, first, load, nothing, size, store
from noguess.engine.marks import inlined, kernel
from noguess.engine.rating.tally import WORK, Tally
from noguess.engine.vector.neighbourhood import count_around, differs, spread
from noguess.engine.vector.swaps import MOST_CHANGE, easily_flipped
from noguess.engine.vector.witness import ANY_CHANGE, Branches, change_of, find_witness

SETS_PER_CHOICE: Final = 3

_QUICK_SEARCH: Final = 200  # Nodes for a search that only saves work, and so may be cut short.
_NO_LIMIT: Final = 1 << 60  # A search among four clues is always short.


class Scratch(NamedTuple):
    branches: Branches
    choices: Words  # For each choice: the clues chosen before, its other options, those allowed.
    tally: Tally
    paper: bool
    tells_total: bool


@kernel
def find_unrefuted(
    clues: Cells, safe: Cells, mines: Cells, scratch: Scratch
) -> tuple[Cells, Cells]:
    """The undecided cells that have no quick witness: without the total, and with it.

    A witness that fits every clue fits any few of them, so only these cells can have a proof.
    """
    undecided = safe | mines
    frontier = undecided & spread(clues)
    interior = undecided ^ frontier
    least, most = -size(interior & safe), size(interior & mines)

    _, twos, fours, eights = count_around(clues)
    narrow, private = frontier & ~(fours | eights), nothing(clues)
    if not scratch.tells_total or min(-least, most) >= MOST_CHANGE:
        private = narrow & ~twos
    untried = frontier
    for kind in (safe, mines):  # Logic is no different with the two kinds changed round.
        untried &= ~easily_flipped(clues, private, narrow & kind, narrow & ~kind)
    alone = with_total = untried
    while untried:
        cell = first(either(untried & (twos | fours), untried))
        witness, _ = search(
            clues, mines, frontier, cell, -ANY_CHANGE, ANY_CHANGE, _QUICK_SEARCH, scratch
        )
        untried &= ~(witness | cell)
        alone &= ~witness
        if least <= change_of(witness, mines) <= most:
            with_total &= ~witness
    return alone, with_total if least and most else with_total | interior


@kernel
def proved_by(
    constraints: int,
    unrefuted: tuple[Cells, Cells],
    clues: Cells,
    safe: Cells,
    mines: Cells,
    scratch: Scratch,
) -> Cells:
    """The cells that so many `constraints` prove."""
    alone, with_total = unrefuted
    # The total helps only if the clues beside it can see nearly every cell of one kind.
    if not scratch.tells_total or min(size(safe), size(mines)) > 8 * (constraints - 1):
        with_total = nothing(clues)
    interior = (safe | mines) & ~spread(clues)
    proved = nothing(clues)
    for uses_total in range(2):
        untried = with_total & ~proved if uses_total else alone
        while untried:
            # An unrefuted interior is all of one kind, so one proof serves for all its cells.
            cells = either(untried & interior, first(untried))
            untried ^= cells
            most_clues = constraints - uses_total
            if _has_proof(first(cells), most_clues, uses_total, clues, safe, mines, scratch):
                proved |= cells
    return proved


@inlined
def _has_proof(
    cell: Cells,
    most_clues: int,
    uses_total: int,
    clues: Cells,
    safe: Cells,
    mines: Cells,
    scratch: Scratch,
) -> bool:
    undecided, numbers = safe | mines, count_around(mines)
    chosen, allowed, count = nothing(cell), clues, 0
    while True:
        seen = undecided & spread(chosen)
        unseen = undecided & ~(seen | cell)
        least, most = -ANY_CHANGE, ANY_CHANGE
        if uses_total:
            least, most = -size(unseen & safe), size(unseen & mines)
        witness, _ = search(chosen, mines, seen, cell, least, most, _NO_LIMIT, scratch)
        if not witness:
            return True

        options = nothing(cell)  # A proof must add one of these clues.
        if count < most_clues:
            if uses_total:
                witness = _balanced(witness, mines, unseen, spread(clues))
            options = allowed & differs(count_around(mines ^ witness), numbers)
        while not options:
            if not count:
                return False
            count -= 1
            chosen = load(cell, scratch.choices, SETS_PER_CHOICE * count)
            options = load(cell, scratch.choices, SETS_PER_CHOICE * count + 1)
            allowed = load(cell, scratch.choices, SETS_PER_CHOICE * count + 2)

        clue = first(options)
        allowed ^= clue  # Once this branch is done, every proof with this clue has been tried.
        store(chosen, scratch.choices, SETS_PER_CHOICE * count)
        store(options ^ clue, scratch.choices, SETS_PER_CHOICE * count + 1)
        store(allowed, scratch.choices, SETS_PER_CHOICE * count + 2)
        chosen |= clue
        count += 1


@inlined
def _balanced(witness: Cells, mines: Cells, unseen: Cells, watched: Cells) -> Cells:
    """Add flips of `unseen` cells until the total is right, preferring those next to no clue."""
    change = change_of(witness, mines)
    spare = unseen & mines if change > 0 else unseen & ~mines
    for _ in range(abs(change)):
        cell = first(either(spare & ~watched, spare))
        witness |= cell
        spare ^= cell
    return witness


@kernel
def search(
    clues: Cells,
    mines: Cells,
    free: Cells,
    cell: Cells,
    least: int,
    most: int,
    budget: int,
    scratch: Scratch,
) -> tuple[Cells, int]:
    """`find_witness`, not inlined, so that all its uses here share one copy."""
    witness, left = find_witness(clues, mines, free, cell, least, most, scratch.branches, budget)
    scratch.tally[WORK] += budget - left
    return witness, left
