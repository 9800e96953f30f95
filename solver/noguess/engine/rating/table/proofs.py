"""Whether three or four constraints decide a cell. `engine.rating` explains the search."""

from typing import Final

import numpy as np
from numpy.typing import NDArray

from noguess.engine.arrays import copy, sort
from noguess.engine.marks import entry_point, inlined, kernel
from noguess.engine.rating.table.groups import GROUPS, find_flips
from noguess.engine.rating.table.state import CONSTRAINTS, LISTED, Round
from noguess.engine.table.state import (
    CLUE,
    EPOCH,
    MINE,
    SAFE,
    STEPS,
    Table,
    is_undecided,
    on_frontier,
)
from noguess.engine.table.witness import ANY_CHANGE, Search, find_witness

_QUICK_SEARCH: Final = 200  # Steps for a search that only saves work, and so may be cut short.


@kernel
def is_proved(table: Table, search: Search, round: Round, cell: int) -> bool:
    """Whether a step of the round's size proves an undecided cell."""
    constraints, none = round.counters[CONSTRAINTS], round.flipped[:0]
    if has_proof(table, search, round, cell, constraints, 0, none):
        return True
    return total_may_help(table, round, constraints - 1) and has_proof(
        table, search, round, cell, constraints - 1, 1, none
    )


@inlined
def total_may_help(table: Table, round: Round, clues: int) -> bool:
    """It does only if the clues beside it can see nearly every cell of one kind."""
    reach = table.neighbours.shape[1] * clues
    return bool(round.tells_total and min(round.left[SAFE], round.left[MINE]) <= reach)


@entry_point
def has_proof(
    table: Table,
    search: Search,
    round: Round,
    cell: int,
    most_clues: int,
    total: int,
    first: NDArray[np.int32],
) -> bool:
    """Whether at most `most_clues` clues prove the cell, by a depth-first search over them.

    `total` is 1 if the total is used too. It then takes the first bit of each signature. Unless
    `first` is empty, no fewer clues may do, and it is given the proof that sorts first.
    """
    if on_frontier(table, cell) and _has_quick_witness(table, search, round, cell, total):
        return False
    count, found = 0, False
    while True:
        table.counters[STEPS] += 8
        _count_groups(table, round, cell, count, total)
        round.untried[count] = 0
        if not find_flips(round.groups, _group_of(table, round, cell, total)):
            _keep_if_first(round, first, found)
            found = True
        elif count < most_clues:
            flipped = _list_witness(table, round, cell, count, total)
            round.untried[count] = _list_broken_clues(table, search, round, flipped, count)
        while (found and not len(first)) or not round.untried[count]:
            if not count:
                return found
            count -= 1
            _toggle_choice(table, round, count, total)
        round.untried[count] -= 1
        _toggle_choice(table, round, count, total)
        count += 1


@inlined
def _has_quick_witness(table: Table, search: Search, round: Round, cell: int, total: int) -> bool:
    """Most cells have a witness that fits every clue, and then no few clues can prove them."""
    if search.cleared_in[cell] != table.counters[EPOCH]:
        find_witness(table, search, cell, -ANY_CHANGE, ANY_CHANGE, 0, _QUICK_SEARCH)
    keeps_total = -round.interior[SAFE] <= search.change[cell] <= round.interior[MINE]
    return bool(search.cleared_in[cell] == table.counters[EPOCH] and (keeps_total or not total))


@inlined
def _keep_if_first(round: Round, first: NDArray[np.int32], has_rival: bool) -> None:
    chosen, same = round.flipped[: len(first)], 0
    for choice in range(len(first)):
        chosen[choice] = _chosen(round, choice)
    sort(chosen)
    while same < len(first) - 1 and chosen[same] == first[same]:
        same += 1
    if len(first) and (not has_rival or chosen[same] < first[same]):
        copy(chosen, first, len(first))


@inlined
def _chosen(round: Round, choice: int) -> int:
    return int(round.options[choice, round.untried[choice]])


@inlined
def _group_of(table: Table, round: Round, cell: int, total: int) -> int:
    return int(2 * (round.signature[cell] | total) + table.kind[cell])


@inlined
def _toggle_choice(table: Table, round: Round, choice: int, total: int) -> None:
    for cell in table.neighbours[_chosen(round, choice)]:
        if is_undecided(table, cell):
            round.signature[cell] ^= 1 << (choice + total)


@inlined
def _is_first_to_see(round: Round, cell: int, choice: int, total: int) -> bool:
    """Whether this is the first chosen clue next to the cell. It visits each cell just once."""
    return bool(round.signature[cell] & ((2 << (choice + total)) - 1) == 1 << (choice + total))


@inlined
def _count_groups(table: Table, round: Round, target: int, count: int, total: int) -> None:
    free = round.groups.free
    for group in range(GROUPS):
        free[group] = 0
    unseen = 2 * total  # The groups of the cells that only the total sees.
    free[unseen + SAFE], free[unseen + MINE] = round.left[SAFE], round.left[MINE]
    for choice in range(count):
        for cell in table.neighbours[_chosen(round, choice)]:
            if _is_first_to_see(round, cell, choice, total):
                free[_group_of(table, round, cell, total)] += 1
                free[unseen + table.kind[cell]] -= 1
    free[_group_of(table, round, target, total)] -= 1


@inlined
def _list_witness(table: Table, round: Round, target: int, count: int, total: int) -> int:
    """Choose cells for the groups' flips, list them in `round.flipped`, and say how many."""
    flips = round.groups.flips
    round.flipped[0], listed = target, 1
    for choice in range(count):
        for cell in table.neighbours[_chosen(round, choice)]:
            if cell != target and _is_first_to_see(round, cell, choice, total):
                listed = _list_if_wanted(table, round, cell, total, listed)
    if total:  # Flips in the interior break no clue, so they need no listing.
        flips[2 + SAFE] -= round.interior[SAFE]
        flips[2 + MINE] -= round.interior[MINE]
        flips[2 + table.kind[target]] += not on_frontier(table, target)
        for cell in round.frontier[: round.counters[LISTED]]:
            if cell != target and not round.signature[cell]:
                listed = _list_if_wanted(table, round, cell, total, listed)
    return listed


@inlined
def _list_if_wanted(table: Table, round: Round, cell: int, total: int, listed: int) -> int:
    group = _group_of(table, round, cell, total)
    if round.groups.flips[group] <= 0:
        return listed
    round.groups.flips[group] -= 1
    round.flipped[listed] = cell
    return listed + 1


@inlined
def _list_broken_clues(
    table: Table, search: Search, round: Round, flipped: int, choice: int
) -> int:
    for cell in round.flipped[:flipped]:
        gained = 1 if table.kind[cell] == SAFE else -1
        for clue in table.neighbours[cell]:
            search.excess[clue] += gained * (table.kind[clue] == CLUE)
    listed = 0
    for cell in round.flipped[:flipped]:
        for clue in table.neighbours[cell]:
            if search.excess[clue]:
                search.excess[clue] = 0
                round.options[choice, listed] = clue
                listed += 1
    return listed
