"""From a position to each cell's chance of being a mine."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from noguess.engine.counting.groups import decide_by_one_clue, tabulate_groups
from noguess.engine.counting.order import join_all
from noguess.engine.counting.space import (
    COUNTED,
    MINE,
    NO_LAYOUT,
    OPEN,
    OUT_OF_ROOM,
    UNDECIDED,
    Space,
    is_spent,
)
from noguess.engine.counting.wide import ONE, ZERO, chance, load, plus, scaled, store, times
from noguess.engine.interface import UNSET
from noguess.engine.marks import entry_point, inlined, kernel


@entry_point
def find_chances(
    space: Space, shown: NDArray[np.int8], mines: int, chances: NDArray[np.float64]
) -> int:
    """Fill `chances` by cell number, with NaN at the open cells. `shown` is -1 at the others.

    An open cell that is no clue, such as a hole, is -2. The space must be new, and have its
    `most_steps` set. If `mines` is UNSET, any number will do.
    """
    if not decide_by_one_clue(space, shown):
        return NO_LAYOUT
    used, cells = space.used[0], space.cells
    used.entries = 1  # Entry 0 ends the hash chains, and is the frontier if there is none.
    status = tabulate_groups(space)
    if status == COUNTED:
        status = join_all(space)
    if status != COUNTED:
        return status
    is_told = mines != UNSET
    for entry in space.entries[: 0 if is_told else used.entries]:
        entry.low = entry.high = 0  # Then each entry needs only one weight.
    if not (_place_weights(space) and _count_forwards(space)):
        return OUT_OF_ROOM

    interior = 0
    for cell in cells:
        interior += cell.table == UNDECIDED
        mines -= cell.table == MINE
    interior_chance = _weigh_by_total(space, interior * is_told, mines * is_told)
    if interior_chance < 0:
        return NO_LAYOUT
    if not _count_backwards(space):
        return OUT_OF_ROOM
    for group in space.tables[: used.groups]:
        group.chance = _chance_in(space, group)

    for number in range(len(shown)):
        table = cells[number].table
        if table >= 0:
            chances[number] = space.tables[table].chance
        elif table == UNDECIDED:
            chances[number] = interior_chance if is_told else 0.5
        else:
            chances[number] = np.nan if table == OPEN else 1.0 if table == MINE else 0.0
    return COUNTED


@kernel
def _place_weights(space: Space) -> bool:
    """Drop the products that lead nowhere, and give the entries that are left their weights."""
    entries, products, used = space.entries, space.products, space.used[0]
    joined = space.tables[used.groups].entry if used.tables > used.groups else used.entries
    entries[0].low = entries[0].high = entries[0].at = 0
    entries[used.entries - 1].at = 1  # For now, `at` says whether an entry leads to the last one.
    for product in products[: used.products][::-1]:
        if entries[product.result].at:
            entries[product.first].at = entries[product.second].at = 1

    for entry in entries[joined : used.entries]:
        entry.low, entry.high = len(space.cells), -1
    kept = 0
    for product in products[: used.products]:
        first, second = entries[product.first], entries[product.second]
        result = entries[product.result]
        if result.at:
            result.low = min(result.low, first.low + second.low)
            result.high = max(result.high, first.high + second.high)
            products[kept] = product
            kept += 1
    used.products = kept

    end = 0
    for entry in entries[: used.entries]:
        entry.at = end
        end += max(0, entry.high - entry.low + 1)
        if end > len(space.weights):
            return False
    for place in range(end):
        store(space.weights[place], ZERO)
        store(space.outside[place], ZERO)
    store(space.weights[0], ONE)
    for group in space.tables[: used.groups]:
        for more, entry in enumerate(entries[group.entry : group.entry + group.entries]):
            ways = 1
            for chosen in range(group.least + more):
                ways = ways * (group.size - chosen) // (chosen + 1)
            store(space.weights[entry.at], (float(ways), 0))
    return True


@inlined
def runs_of(space: Space, product: Any) -> tuple[range, range, int]:
    """The places of each factor's weights, and an offset.

    Weights at the places i and j multiply into the result's weight at i + j + offset.
    """
    first, second = space.entries[product.first], space.entries[product.second]
    result = space.entries[product.result]
    return (
        range(first.at, first.at + first.high - first.low + 1),
        range(second.at, second.at + second.high - second.low + 1),
        (result.at - result.low) - (first.at - first.low) - (second.at - second.low),
    )


@kernel
def _count_forwards(space: Space) -> bool:
    """Count each entry's layouts, from the groups up."""
    weights, used = space.weights, space.used[0]
    for product in space.products[: used.products]:
        firsts, seconds, offset = runs_of(space, product)
        for second in seconds:
            factor = load(weights[second])
            for first in firsts:
                result = weights[first + second + offset]
                store(result, plus(load(result), times(load(weights[first]), factor)))
            used.steps += len(firsts)
            if is_spent(space):
                return False
    return True


@kernel
def _weigh_by_total(space: Space, interior: int, mines: int) -> float:
    """Complete each layout of the frontier in every way that the interior can hold the rest.

    Returns an interior cell's chance, or -1 if no layout has the right total.
    """
    frontier = space.entries[space.used[0].entries - 1]
    ways, mine, safe, total = ONE, ZERO, ZERO, ZERO  # Only the ratios of the ways matter.
    for rest in range(max(0, mines - frontier.high), min(interior, mines - frontier.low) + 1):
        place = frontier.at + mines - rest - frontier.low
        store(space.outside[place], ways)
        layouts = times(ways, load(space.weights[place]))
        total = plus(total, layouts)
        mine = plus(mine, scaled(layouts, float(rest)))
        safe = plus(safe, scaled(layouts, float(interior - rest)))
        ways = scaled(ways, (interior - rest) / (rest + 1))
    return chance(mine, safe) if total[0] else -1.0


@kernel
def _count_backwards(space: Space) -> bool:
    """Count the ways to complete each entry's layouts, from the whole frontier down."""
    weights, outside, used = space.weights, space.outside, space.used[0]
    for product in space.products[: used.products][::-1]:
        firsts, seconds, offset = runs_of(space, product)
        for second in seconds:
            factor, found = load(weights[second]), load(outside[second])
            for first in firsts:
                rest = load(outside[first + second + offset])
                store(outside[first], plus(load(outside[first]), times(rest, factor)))
                found = plus(found, times(rest, load(weights[first])))
            store(outside[second], found)
            used.steps += len(firsts)
            if is_spent(space):
                return False
    return True


@inlined
def _chance_in(space: Space, group: Any) -> float:
    mine, safe = ZERO, ZERO
    for more, entry in enumerate(space.entries[group.entry : group.entry + group.entries]):
        layouts = times(load(space.weights[entry.at]), load(space.outside[entry.at]))
        mine = plus(mine, scaled(layouts, float(group.least + more)))
        safe = plus(safe, scaled(layouts, float(group.size - group.least - more)))
    return chance(mine, safe)
