"""The foot of the ladder: what one clue, or two, decide."""

from noguess.engine.arrays import Givens
from noguess.engine.marks import inlined, kernel
from noguess.engine.status import STEPS_PER_CALL
from noguess.engine.table.state import (
    FRONTIER,
    MINE,
    ONE_CLUE,
    SAFE,
    STEPS,
    TWO_CLUES,
    Table,
    decide,
    dequeue,
    enqueue,
    is_live,
    is_undecided,
)


@kernel
def apply_rules(table: Table) -> None:
    """Work through the changed clues. Those that decide nothing are queued for the frontier."""
    counters = table.counters
    while counters[STEPS] < STEPS_PER_CALL and (counters[ONE_CLUE] or counters[TWO_CLUES]):
        apply_a_rule(table)


@inlined
def apply_a_rule(table: Table) -> None:
    """Look at the next clue that waits for either rule. There must be one."""
    if table.counters[ONE_CLUE]:
        clue = dequeue(table, ONE_CLUE)
        enqueue(table, TWO_CLUES, clue, not one_clue(table, clue))
    else:
        clue = dequeue(table, TWO_CLUES)
        if is_live(table, clue):
            # A pair may decide only the partner's cells, and this clue may have other partners.
            enqueue(table, TWO_CLUES if two_clues(table, clue) else FRONTIER, clue, True)


@inlined
def one_clue(table: Table, clue: int) -> bool:
    """Decide a clue's neighbours if the undecided ones are all safe or all mines."""
    if table.hidden[clue, SAFE] and table.hidden[clue, MINE]:
        return False
    if is_live(table, clue):
        for cell in table.neighbours[clue]:
            if is_undecided(table, cell):
                decide(table, cell)
    return True


@kernel
def two_clues(table: Table, clue: int) -> bool:
    """Decide what `clue` and some adjacent clue prove together, and say whether there was any.

    Pairs further apart seldom add anything, and are left to the search.
    """
    for partner in table.neighbours[clue]:
        if is_live(table, partner) and is_decisive_pair(table, clue, partner):
            decide_pair(table, clue, partner)
            return True
    return False


@inlined
def is_decisive_pair(table: Table, clue: int, partner: int) -> bool:
    """Whether the cells that they do not share are all mines for one and all safe for the other."""
    shared_safe = shared_mines = 0
    for cell in table.neighbours[clue]:
        if is_undecided(table, cell) and are_adjacent(table, partner, cell):
            shared_safe += table.kind[cell] == SAFE
            shared_mines += table.kind[cell] == MINE
    safe = table.hidden[clue, SAFE] - shared_safe
    mines = table.hidden[clue, MINE] - shared_mines
    partner_safe = table.hidden[partner, SAFE] - shared_safe
    partner_mines = table.hidden[partner, MINE] - shared_mines
    # If both are zero, the clues share every cell and there is nothing to decide.
    return bool((safe + partner_mines == 0) != (mines + partner_safe == 0))


@inlined
def decide_pair(table: Table, clue: int, partner: int) -> None:
    _decide_unshared(table, clue, partner)
    _decide_unshared(table, partner, clue)


@kernel
def _decide_unshared(table: Table, clue: int, partner: int) -> None:
    for cell in table.neighbours[clue]:
        if is_undecided(table, cell) and not are_adjacent(table, partner, cell):
            decide(table, cell)


@inlined
def are_adjacent(table: Table, cell: int, other: int) -> bool:
    found = False
    for neighbour in table.neighbours[cell]:
        found |= neighbour == other
    return found


@kernel
def has_twin(table: Table, givens: Givens) -> bool:
    """Whether a mine could move to a neighbour unseen by any other safe cell, before any play.

    Then nothing that can be opened without a guess tells the two layouts apart.
    """
    for mine in range(len(table.kind) - 1):
        if table.kind[mine] == MINE:
            for cell in table.neighbours[mine]:
                if (
                    table.kind[cell] == SAFE
                    and _all_watchers_see(table, mine, cell)
                    and _all_watchers_see(table, cell, mine)
                    and not _is_given(cell, givens)
                ):
                    return True
    return False


@inlined
def _is_given(cell: int, givens: Givens) -> bool:
    found = False
    for given in givens:
        found |= given == cell
    return found


@inlined
def _all_watchers_see(table: Table, cell: int, other: int) -> bool:
    """Whether every safe neighbour of `cell`, besides `other`, is next to `other` too."""
    for watcher in table.neighbours[cell]:
        if (
            table.kind[watcher] == SAFE
            and watcher != other
            and not are_adjacent(table, other, watcher)
        ):
            return False
    return True
