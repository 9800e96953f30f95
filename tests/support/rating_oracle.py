"""Slow and obvious readings of depth, stalls and the measures. Nothing here imports noguess.

A board is `around`, which lists each cell's neighbours, and `mines`, a set of cells.
"""

from functools import cache
from itertools import combinations

import networkx as nx


@cache
def _settled(groups, counts):
    """Which `groups` are always full of mines, or always empty, when the constraints are met.

    A group is its size and, for each constraint, whether it lies in it.
    """

    @cache
    def choices(at, left):
        """For each group from `at` on, the counts that it can hold; None if nothing fits."""
        if min(left) < 0 or at == len(groups):
            return None if any(left) else ()
        size, inside = groups[at]
        found = None
        for held in range(min(size, max(left)) + 1):
            rest = choices(
                at + 1, tuple(n - held * is_in for n, is_in in zip(left, inside, strict=True))
            )
            if rest is not None:
                here = (frozenset([held]), *rest)
                found = here if found is None else tuple(map(frozenset.union, found, here))
        return found

    return [
        held in ({0}, {size}) for held, (size, _) in zip(choices(0, counts), groups, strict=True)
    ]


def proved_by(constraints, mines):
    """The cells that are the same in every layout that meets `constraints`: sets of cells."""
    groups = {}
    for cell in frozenset().union(*constraints):
        groups.setdefault(tuple(cell in cells for cells in constraints), []).append(cell)
    keys = sorted(groups)
    counts = tuple(len(cells & mines) for cells in constraints)
    settled = _settled(tuple((len(groups[key]), key) for key in keys), counts)
    return {cell for key, is_so in zip(keys, settled, strict=True) if is_so for cell in groups[key]}


def climb(around, mines, start, paper=False, tells_total=True, holes=frozenset()):
    """Depth, stalls and hard stalls, by trying every set of constraints. Depth 5 is being stuck.

    `start` is a cell, or a set of givens.
    """
    givens = start if isinstance(start, set) else {start}
    undecided, sizes = frozenset(range(len(around))) - givens - holes, []
    while undecided if paper and not tells_total else undecided - mines:
        clues = givens if paper else set(range(len(around))) - undecided - mines
        constraints = {undecided.intersection(around[clue]) for clue in clues}
        constraints = (constraints | {undecided} if tells_total else constraints) - {frozenset()}
        for size in range(1, 6):
            sets = combinations(constraints, size) if size < 5 else ()
            if proved := set().union(*(proved_by(some, mines) for some in sets)):
                break
        sizes.append(size)
        if not proved:
            break
        undecided -= proved
    return max(sizes, default=1), sum(s > 1 for s in sizes), sum(s > 2 for s in sizes)


def finishes_without_total(around, mines, start):
    """Whether the clues alone open every safe cell, by listing the frontier's layouts."""
    opened, safe = set(), {start}
    while safe:
        opened |= safe
        seen, layouts = set(opened), [frozenset()]
        for clue in sorted(opened):
            fresh, number = set(around[clue]) - seen, len(mines.intersection(around[clue]))
            layouts = [
                layout.union(more)
                for layout in layouts
                if (missing := number - len(layout.intersection(around[clue]))) >= 0
                for more in combinations(fresh, missing)
            ]
            seen |= fresh
        safe = seen.difference(opened, *layouts)
    return len(opened) + len(mines) == len(around)


def measures(around, mines, column_order):
    """3BV, ZiNi, openings and islands."""
    graph = nx.from_dict_of_lists(dict(enumerate(around)))
    safe = set(graph) - mines
    zeros = {cell for cell in safe if mines.isdisjoint(around[cell])}
    regions = list(nx.connected_components(graph.subgraph(zeros)))
    openings = [region | nx.node_boundary(graph, region) for region in regions]
    lone = safe.difference(*openings)
    units = regions + [{cell} for cell in lone]

    opens = {cell: opening for opening in openings for cell in opening & zeros}
    done, zini = set(), 0

    def cost(cell):
        return 1 + (cell not in done) + len(mines.intersection(around[cell]) - done)

    def premium(cell):
        block = {cell, *around[cell]} - done
        return sum(1 for unit in units if unit & block) - cost(cell)

    while safe - done:
        best = max(
            (cell for cell in column_order if cell in safe - zeros), key=premium, default=None
        )
        if best is not None and premium(best) >= 0:
            zini, clicked = zini + cost(best), [best, *around[best]]
        else:
            zini += 1
            clicked = [next(cell for cell in column_order if cell in (zeros | lone) - done)]
        done = done.union(*(opens.get(cell, {cell}) for cell in clicked))
    return len(units), zini, len(openings), nx.number_connected_components(graph.subgraph(lone))
