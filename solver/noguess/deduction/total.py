"""The ladder's top rung: what the mine total proves.

One formula over every component would make the solver count, at which it is hopeless: forty 50:50s
would cost it 2**40 conflicts. So each component says which counts it can hold, and the rest is a
subset sum. Say that one holds 1 or 2 mines, another 2 or 4, and 3 mines are left. Only 1 + 2 fits,
so the layouts with other counts are ruled out, and the interior (cells by no clue) is safe.
"""

from collections.abc import Collection, Sequence

from noguess.deduction.constraints import Constraint
from noguess.deduction.frontier import ComponentLayouts, Possible
from noguess.model.deadline import Deadline


class SubsetSum:
    """Sums of one count from each list of `options`, by dynamic programming.

    A set of sums is an int with bit k set for the sum k, so one shift adds a count to them all.
    """

    def __init__(self, options: Sequence[Collection[int]], deadline: Deadline) -> None:
        self._options = options
        self._deadline = deadline
        self._sums = [1]  # What the first 0, 1, 2, ... lists can add up to.
        for counts in deadline.watch(options):
            self._sums.append(0)
            for count in counts:
                self._sums[-1] |= self._sums[-2] << count

    def between(self, least: int, most: int) -> int:
        """The set of sums that can be reached in this range."""
        least = max(least, 0)
        return self._sums[-1] & ((2 << most) - (1 << least)) if least <= most else 0

    def counts_for(self, wanted: int, just_one: bool = False) -> list[list[int]]:
        """Each list's counts that take part in a `wanted` sum, or `just_one` way to make one."""
        usable = []
        for at in self._deadline.watch(reversed(range(len(self._options)))):
            counts = [count for count in self._options[at] if self._sums[at] << count & wanted]
            usable.append(counts[:1] if just_one else counts)
            after, wanted = wanted, 0
            for count in usable[-1]:
                wanted |= after >> count
        return usable[::-1]


def prove_by_total(
    parts: Sequence[ComponentLayouts], total: Constraint, deadline: Deadline
) -> dict[int, bool]:
    """What the components prove with the `total`, which is over every undecided cell.

    The layouts found so far often show already that nothing is proved. So components are completed
    only while there is doubt, smallest first, since counting a long frontier is slow.
    """
    undecided, mines = len(total.cells), total.mines
    interior = total.cells.difference(*(part.cells for part in parts))
    incomplete = sorted(parts, key=lambda part: len(part.cells), reverse=True)
    while True:
        possible = _combine(parts, interior, mines, deadline)
        if len(possible.mines) == len(possible.safe) == undecided or not incomplete:
            return possible.proved()
        size = 2 * len(incomplete[-1].cells)
        while incomplete and len(incomplete[-1].cells) <= size:
            part = incomplete.pop()
            elsewhere = undecided - len(part.cells)
            for count in range(max(0, mines - elsewhere), min(mines, len(part.cells)) + 1):
                part.complete(count, deadline)


def _combine(
    parts: Sequence[ComponentLayouts], interior: Collection[int], mines: int, deadline: Deadline
) -> Possible:
    """What the whole board's layouts allow, as far as the components' layouts are known."""
    sums, possible = SubsetSum([part.by_count for part in parts], deadline), Possible()
    least = mines - len(interior)  # The frontier holds so many if the interior is all mines.
    if sums.between(least, mines - 1):
        possible.mines.update(interior)
    if sums.between(least + 1, mines):
        possible.safe.update(interior)
    for part, counts in zip(parts, sums.counts_for(sums.between(least, mines)), strict=True):
        for count in counts:
            possible.add(part.by_count[count])
    return possible
