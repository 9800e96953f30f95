"""The ladder's top rung: what the mine total proves.

One formula over every component would make the solver count, at which it is hopeless: forty 50:50s
would cost it 2**40 conflicts. So each component says which counts it can hold, and arithmetic does
the rest. A set of counts is an int here, with bit k set for the count k.
"""

from collections.abc import Collection, Iterable, Sequence

from noguess.deduction.constraints import Constraint
from noguess.deduction.frontier import ComponentLayouts, Possible
from noguess.model.deadline import Deadline


def prove_by_total(
    surveys: Sequence[ComponentLayouts], total: Constraint, deadline: Deadline
) -> dict[int, bool]:
    """What the components prove with the `total`, which is over every undecided cell.

    The layouts that the surveys hold often show already that nothing is proved. So they are
    completed only while there is doubt, smallest first, since counting a long frontier is slow.
    """
    undecided, mines = len(total.cells), total.mines
    interior = total.cells.difference(*(survey.cells for survey in surveys))
    incomplete = sorted(surveys, key=lambda survey: len(survey.cells), reverse=True)
    while True:
        possible = _combine(surveys, interior, mines)
        if len(possible.mines) == len(possible.safe) == undecided or not incomplete:
            return possible.proofs()
        size = 2 * len(incomplete[-1].cells)
        while incomplete and len(incomplete[-1].cells) <= size:
            survey = incomplete.pop()
            elsewhere = undecided - len(survey.cells)
            for count in range(max(0, mines - elsewhere), min(mines, len(survey.cells)) + 1):
                survey.complete(count, deadline)


def _combine(
    surveys: Sequence[ComponentLayouts], interior: Collection[int], mines: int
) -> Possible:
    """What the whole board's layouts allow, as far as the surveys know them."""
    reachable = [1]  # What the components before each one can hold together.
    for survey in surveys:
        reachable.append(_union(reachable[-1] << count for count in survey.by_count))

    def leaving(least: int, most: int) -> int:
        """The frontier's counts that leave the interior from `least` to `most` mines."""
        if not least <= min(most, mines):
            return 0
        return reachable[-1] & ((2 << mines - least) - (1 << max(0, mines - most)))

    possible = Possible()
    if leaving(1, len(interior)):
        possible.mines.update(interior)
    if leaving(0, len(interior) - 1):
        possible.safe.update(interior)

    wanted = leaving(0, len(interior))  # What this component and those before it must hold.
    for survey, before in zip(reversed(surveys), reversed(reachable[:-1]), strict=True):
        for count, found in survey.by_count.items():
            if before << count & wanted:
                possible.add(found)
        wanted = _union(wanted >> count for count in survey.by_count)
    return possible


def _union(sets: Iterable[int]) -> int:
    union = 0
    for counts in sets:
        union |= counts
    return union
