"""Layouts that fit a view. A layout is the set of its mines among the undecided cells."""

from collections.abc import Collection, Iterator, Sequence, Set

from noguess.deduction.constraints import Component, Constraint, cells_of, components
from noguess.deduction.encoding import Layout, layout_of
from noguess.explaining.knowledge import Knowledge
from noguess.model.deadline import Deadline


def frontier_layout(
    parts: Sequence[Component],
    least: int,
    most: int,
    deadline: Deadline,
    wanted: Set[int] | None = None,
) -> Layout | None:
    """A layout for all the components that has from `least` to `most` mines, if there is one."""
    layouts = []
    for part in parts:
        if (layout := layout_of(part, deadline, wanted)) is None:
            return None
        layouts.append(layout)
    counts = _counts_that_fit(parts, [len(layout) for layout in layouts], least, most, deadline)
    if counts is None:
        return None
    for place, (part, count) in enumerate(zip(parts, counts, strict=True)):
        if count != len(layouts[place]):
            layouts[place] = layout_of(_holding(part, count), deadline, wanted) or frozenset()
    return frozenset().union(*layouts)


def _holding(component: Component, count: int) -> Component:
    return component | {Constraint(cells_of(component), count)}


def _counts_that_fit(
    parts: Sequence[Component], first: list[int], least: int, most: int, deadline: Deadline
) -> list[int] | None:
    """A count for each component, with a sum in range. It looks ever further from the `first`."""
    if least <= sum(first) <= most:
        return first
    if most < max(least, 0):
        return None
    sizes = [len(cells_of(part)) for part in parts]
    options = [[count] for count in first]
    for distance in range(1, max(sizes, default=0) + 1):
        more = False
        for part, size, counts in zip(parts, sizes, options, strict=True):
            for count in (counts[0] - distance, counts[0] + distance):
                if 0 <= count <= min(size, most) and (
                    layout_of(_holding(part, count), deadline) is not None
                ):
                    counts.append(count)
                    more = True
        if more and (chosen := _choose(options, max(least, 0), most)):
            return chosen
    return None


def _choose(options: Sequence[Sequence[int]], least: int, most: int) -> list[int] | None:
    """One of each list of counts, early ones for choice, with a sum in range."""
    reachable = [1]  # Bit k is set if the lists before each one can add up to k.
    for counts in options:
        reachable.append(0)
        for count in counts:
            reachable[-1] |= reachable[-2] << count
    sums = (2 << most) - (1 << least)
    if not reachable.pop() & sums:
        return None
    chosen = []
    for counts, before in zip(reversed(options), reversed(reachable), strict=True):
        chosen.append(next(count for count in counts if before << count & sums))
        sums >>= chosen[-1]
    return chosen[::-1]


def any_layout(
    clues: Collection[Constraint], total: Constraint, deadline: Deadline
) -> Layout | None:
    interior, mines = list(total.cells - cells_of(frozenset(clues))), total.mines
    layout = frontier_layout(components(clues), mines - len(interior), mines, deadline)
    return None if layout is None else layout.union(interior[: mines - len(layout)])


def look_alikes(knowledge: Knowledge, actual: Set[int], deadline: Deadline) -> Iterator[Layout]:
    """The actual layout, then others that fit, until each undecided cell has held a mine.

    Nothing may be provable. The layouts depend on the view and `actual` alone.
    """
    interior, mines = knowledge.interior(), knowledge.mines_left
    parts = sorted(components(knowledge.clues.values()), key=lambda part: min(cells_of(part)))
    layout = frozenset(cell for cell in knowledge.undecided() if cell in actual)
    yield layout
    bare_frontier = knowledge.clues_over.keys() - layout
    bare_interior = [cell for cell in reversed(interior) if cell not in layout]
    frontier: Layout | None = None
    while bare_frontier or bare_interior:
        deadline.check()
        if bare_frontier:
            cell = min(bare_frontier)  # Filters may give way to the total, but this one may not.
            clue, mine = knowledge[knowledge.clues_over[cell][0]], Constraint(frozenset([cell]), 1)
            forced = [part | {mine} if clue in part else part for part in parts]
            frontier = frontier_layout(
                forced, mines - len(interior), mines, deadline, bare_frontier
            )
        elif frontier is None or len(frontier) == mines:
            frontier = frontier_layout(parts, mines - len(interior), mines - 1, deadline, set())
        assert frontier is not None
        bare_frontier -= frontier
        laid = set(frontier)
        while bare_interior and len(laid) < mines:
            laid.add(bare_interior.pop())
        for cell in interior:
            if len(laid) == mines:
                break
            laid.add(cell)
        yield frozenset(laid)
