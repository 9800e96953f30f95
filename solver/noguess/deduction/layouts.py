"""Finding layouts that fit the clues and, if it is told, the total."""

from collections.abc import Collection, Iterator, Sequence, Set
from itertools import islice

from noguess.deduction.constraints import (
    Component,
    Constraint,
    Layout,
    cells_of,
    components,
    with_count,
)
from noguess.deduction.encoding import layout_of
from noguess.deduction.knowledge import Knowledge
from noguess.deduction.total import SubsetSum
from noguess.engine.interface import MAX_CELLS
from noguess.model.deadline import Deadline


def frontier_layout(
    parts: Sequence[Component],
    least: int,
    most: int,
    deadline: Deadline,
    preferred: Set[int] | None = None,
) -> Layout | None:
    """A layout for all the components that has from `least` to `most` mines, if there is one."""
    layouts = []
    for part in parts:
        if (layout := layout_of(part, deadline, preferred)) is None:
            return None
        layouts.append(layout)
    counts = _counts_that_fit(parts, [len(layout) for layout in layouts], least, most, deadline)
    if counts is None:
        return None
    for place, (part, count) in enumerate(zip(parts, counts, strict=True)):
        if count != len(layouts[place]):
            layouts[place] = layout_of(with_count(part, count), deadline, preferred) or frozenset()
    return frozenset().union(*layouts)


def _counts_that_fit(
    parts: Sequence[Component], first: list[int], least: int, most: int, deadline: Deadline
) -> list[int] | None:
    """A count for each component, with a sum in range. Counts near the `first` are tried first."""
    if least <= sum(first) <= most:
        return first
    if most < max(least, 0):
        return None
    sizes = [len(cells_of(part)) for part in parts]
    options, room = [[count] for count in first], sum(sizes)
    for distance in range(1, max(sizes, default=0) + 1):
        for part, size, counts in zip(parts, sizes, options, strict=True):
            for count in (counts[0] - distance, counts[0] + distance):
                if max(0, least - (room - size)) <= count <= min(size, most) and (
                    layout_of(with_count(part, count), deadline) is not None
                ):
                    counts.append(count)
        sums = SubsetSum(options, deadline)
        if in_range := sums.between(least, most):
            return [count for (count,) in sums.counts_for(in_range, just_one=True)]
    return None


def any_layout(
    clues: Collection[Constraint], total: Constraint | None, deadline: Deadline
) -> Layout | None:
    if total is None:
        return frontier_layout(components(clues, deadline), 0, MAX_CELLS, deadline)
    interior, mines = list(total.cells - cells_of(clues)), total.mines
    layout = frontier_layout(components(clues, deadline), mines - len(interior), mines, deadline)
    return None if layout is None else layout.union(interior[: mines - len(layout)])


def look_alikes(knowledge: Knowledge, actual: Set[int], deadline: Deadline) -> Iterator[Layout]:
    """The actual layout, then others that fit, until each undecided cell has held a mine.

    These witnesses show that no cell is safe, so call this only when play is stuck. They are picked
    greedily, each with its mines on as many cells as it can of those that are still bare.
    """
    interior, mines = knowledge.interior(), knowledge.mines_left
    parts = components(knowledge.clues.values(), deadline)
    parts.sort(key=lambda part: min(cells_of(part)))
    layout = frozenset(cell for cell in knowledge.undecided() if cell in actual)
    yield layout
    bare_frontier = knowledge.clues_over.keys() - layout
    bare_interior = [cell for cell in reversed(interior) if cell not in layout]

    def covering(least: int, most: int) -> Layout:
        cell = min(bare_frontier)  # Force one, since a mere preference can yield to the total.
        clue = knowledge.clues[knowledge.clues_over[cell][0]]
        mine = Constraint(frozenset([cell]), 1)
        forced = [part | {mine} if clue in part else part for part in parts]
        found = frontier_layout(forced, least, most, deadline, bare_frontier)
        assert found is not None
        return found

    if mines is None:  # The interior is free, so one layout turns all of it over.
        if not bare_frontier:
            yield layout.symmetric_difference(interior)
        while bare_frontier:
            covered = covering(0, MAX_CELLS)
            yield covered.union(bare_interior)
            bare_frontier, bare_interior = bare_frontier - covered, []
        return

    frontier: Layout | None = None
    while bare_frontier or bare_interior:
        deadline.check()
        if bare_frontier:
            frontier = covering(mines - len(interior), mines)
        elif frontier is None or len(frontier) == mines:
            frontier = frontier_layout(parts, mines - len(interior), mines - 1, deadline, set())
        assert frontier is not None
        bare_frontier -= frontier
        laid = set(frontier)
        while bare_interior and len(laid) < mines:
            laid.add(bare_interior.pop())
        laid.update(islice((cell for cell in interior if cell not in laid), mines - len(laid)))
        yield frozenset(laid)
