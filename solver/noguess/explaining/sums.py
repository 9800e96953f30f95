"""Clues that share no cell can be added up, and then act as one clue.

A chain of bounds cannot go round a ring of clues, but every other clue of a ring makes a sum, and
the two sums can be compared like two clues.
"""

from collections.abc import Mapping
from itertools import combinations

from noguess.deduction.constraints import Constraint, cells_of
from noguess.explaining.bounds import TOTAL

_FIRST_NAME = -3  # Below those of the clues, the total and `NO_CONSTRAINT`.
_FEWEST_IN_A_RING, _MOST_PAIRED, _MOST_IN_A_RING = 4, 8, 60


def sums_of(constraints: Mapping[int, Constraint]) -> dict[int, tuple[int, ...]]:
    """Sets of clues that are worth adding up, each under a name of its own."""
    cells = {name: each.cells for name, each in constraints.items() if name != TOTAL}
    if not _FEWEST_IN_A_RING <= len(cells) <= _MOST_IN_A_RING:
        return {}
    sets = [
        *_alternate_clues(cells),
        *(combinations(cells, 2) if len(cells) <= _MOST_PAIRED else ()),
    ]
    separate = [
        names
        for names in dict.fromkeys(sets)
        if len(names) > 1 and all(cells[a].isdisjoint(cells[b]) for a, b in combinations(names, 2))
    ]
    return {_FIRST_NAME - place: names for place, names in enumerate(separate)}


def added_up(constraints: Mapping[int, Constraint], names: tuple[int, ...]) -> Constraint:
    terms = [constraints[name] for name in names]
    return Constraint(cells_of(terms), sum(term.mines for term in terms))


def _alternate_clues(cells: Mapping[int, frozenset[int]]) -> list[tuple[int, ...]]:
    """The clues at an even and at an odd distance from the first, by breadth-first search."""
    reached = [min(cells)]
    is_odd = {reached[0]: False}
    for clue in reached:
        for other in cells:
            if other not in is_odd and cells[other] & cells[clue]:
                is_odd[other] = not is_odd[clue]
                reached.append(other)
    return [tuple(sorted(c for c in is_odd if is_odd[c] == side)) for side in (False, True)]
