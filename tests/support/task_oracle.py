"""Keys, depths and habits of tasks, read off their views by brute force. It imports no noguess."""

from itertools import combinations

import numpy as np

from oracle import neighbours
from rating_oracle import proved_by


def read(view):
    """The covered cells, and each clue's number and covered neighbours."""
    size = len(view), len(view[0])
    covered = [cell for cell in np.ndindex(size) if view[cell[0]][cell[1]] == "H"]
    clues = {
        (row, column): (int(view[row][column]), set(neighbours((row, column), *size)) & {*covered})
        for row, column in set(np.ndindex(size)) - set(covered)
    }
    return covered, clues


def brute_force(view, total):
    """The cells that are safe in every layout that fits, those that are mines, and one layout."""
    covered, clues = read(view)
    fitting = np.arange(1 << len(covered), dtype=np.uint32)
    for number, cells in [*clues.values(), *([(total, covered)] if total is not None else [])]:
        bits = sum(1 << covered.index(cell) for cell in cells)
        fitting = fitting[np.bitwise_count(fitting & bits) == number]
    found = ~np.bitwise_or.reduce(fitting), np.bitwise_and.reduce(fitting), fitting[0]
    return [{cell for at, cell in enumerate(covered) if int(bits) >> at & 1} for bits in found]


def depth_of(view, total, layout, is_done):
    """The least size of step with which the proved cells come to satisfy `is_done`, up to 5."""
    covered, clues = read(view)
    for size in range(1, 5):
        undecided, proved = frozenset(covered), True
        while proved:
            if is_done(set(covered) - undecided):
                return size
            constraints = {undecided & cells for _, cells in clues.values()}
            constraints |= {undecided} if total is not None else set()
            constraints -= {frozenset()}
            sets = combinations(constraints, min(size, len(constraints)))
            proved = set().union(*(proved_by(some, layout) for some in sets if some))
            undecided -= proved
    return 5


def habits(view):
    """By name, the covered cells that some plain habit likes."""
    covered, clues = read(view)
    near = {cell: [it for it in clues.values() if cell in it[1]] for cell in covered}
    numbers = {cell: [number for number, _ in near[cell]] for cell in covered}
    frontier = [cell for cell in covered if near[cell]]
    liked = {"beside a number": frontier, "beside none": [c for c in covered if not near[c]]}
    for number in (1, 2, 3):
        liked[f"beside a {number}"] = [cell for cell in covered if number in numbers[cell]]
    liked["beside two 1s"] = [cell for cell in covered if numbers[cell].count(1) > 1]
    liked["on the edge"] = [c for c in covered if len(neighbours(c, len(view), len(view[0]))) < 8]
    looks = {
        "clues": lambda cell: len(near[cell]),
        "sum": lambda cell: sum(numbers[cell]),
        "risk": lambda cell: max(number / len(cells) for number, cells in near[cell]),
    }
    for name, look in looks.items():
        for extreme in (min, max):
            best = extreme(map(look, frontier))
            liked[f"{extreme.__name__} {name}"] = [cell for cell in frontier if look(cell) == best]
    return liked
