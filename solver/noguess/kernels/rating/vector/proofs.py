"""All that three or four constraints decide."""

from typing import Final, NamedTuple

from noguess.kernels.cells import Cells, Words, either, first, load, nothing, size, store
from noguess.kernels.compiler.jit import inlined, kernel
from noguess.kernels.rating.tally import WORK, Tally
from noguess.kernels.vector.neighbourhood import count_around, differs, spread, spread_twice
from noguess.kernels.vector.swaps import unnoticed_swaps
from noguess.kernels.vector.witness import ANY_CHANGE, Branches, change_of, find_witness

SETS_PER_CHOICE: Final = 3

_GLANCE: Final = 200  # Nodes for a search that only saves work, and so may be cut short.
_NO_LIMIT: Final = 1 << 60  # A search among four clues is small of itself.


class Scratch(NamedTuple):
    branches: Branches
    choices: Words  # For each clue chosen: the clues before it, its rivals, and those allowed.
    tally: Tally


@kernel
def find_suspects(clues: Cells, safe: Cells, mines: Cells, scratch: Scratch) -> tuple[Cells, Cells]:
    """Undecided cells that all the clues together may prove: without the total, and with it."""
    undecided = safe | mines
    frontier = undecided & spread(clues)
    interior = undecided ^ frontier
    least, most = -size(interior & safe), size(interior & mines)

    untried = frontier & ~unnoticed_swaps(clues, frontier & safe, frontier & mines)
    alone = with_total = untried
    while untried:
        cell = first(either(untried & spread_twice(clues), untried))
        witness = _witness(clues, mines, frontier, cell, -ANY_CHANGE, ANY_CHANGE, _GLANCE, scratch)
        untried &= ~(witness | cell)
        alone &= ~witness
        if least <= change_of(witness, mines) <= most:
            with_total &= ~witness
    return alone, with_total if least and most else with_total | interior


@kernel
def proved_by(
    constraints: int,
    suspects: tuple[Cells, Cells],
    clues: Cells,
    safe: Cells,
    mines: Cells,
    scratch: Scratch,
) -> Cells:
    """The cells that so many `constraints` prove."""
    alone, with_total = suspects
    # The total helps only if the clues beside it can see nearly every cell of one kind.
    if min(size(safe), size(mines)) > 8 * (constraints - 1):
        with_total = nothing(clues)
    interior = (safe | mines) & ~spread(clues)
    proved = nothing(clues)
    for uses_total in range(2):
        untried = with_total & ~proved if uses_total else alone
        while untried:
            # A suspect interior is all of one kind, so its cells stand or fall together.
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
        witness = _witness(chosen, mines, seen, cell, least, most, _NO_LIMIT, scratch)
        if not witness:
            return True

        rivals = nothing(cell)  # A proof must add one of these clues.
        if count < most_clues:
            if uses_total:
                witness = _balanced(witness, mines, unseen, spread(clues))
            rivals = allowed & differs(count_around(mines ^ witness), numbers)
        while not rivals:
            if not count:
                return False
            count -= 1
            chosen = load(cell, scratch.choices, SETS_PER_CHOICE * count)
            rivals = load(cell, scratch.choices, SETS_PER_CHOICE * count + 1)
            allowed = load(cell, scratch.choices, SETS_PER_CHOICE * count + 2)

        clue = first(rivals)
        allowed ^= clue  # Once this branch is done, every proof with this clue has been tried.
        store(chosen, scratch.choices, SETS_PER_CHOICE * count)
        store(rivals ^ clue, scratch.choices, SETS_PER_CHOICE * count + 1)
        store(allowed, scratch.choices, SETS_PER_CHOICE * count + 2)
        chosen |= clue
        count += 1


@inlined
def _balanced(witness: Cells, mines: Cells, unseen: Cells, watched: Cells) -> Cells:
    """The witness with `unseen` cells flipped to keep the total: unwatched ones, where it can."""
    change = change_of(witness, mines)
    spare = unseen & mines if change > 0 else unseen & ~mines
    for _ in range(abs(change)):
        cell = first(either(spare & ~watched, spare))
        witness |= cell
        spare ^= cell
    return witness


@kernel
def _witness(
    clues: Cells,
    mines: Cells,
    free: Cells,
    cell: Cells,
    least: int,
    most: int,
    budget: int,
    scratch: Scratch,
) -> Cells:
    """`find_witness`, compiled once for all its uses here."""
    witness, left = find_witness(clues, mines, free, cell, least, most, scratch.branches, budget)
    scratch.tally[WORK] += budget - left
    return witness
