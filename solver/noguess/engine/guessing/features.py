"""What the network is told of a guess, and of one number that it may show. Most run from 0 to 1.

A cell is *doubtful* if that number would leave it undecided, and *fresh* if no clue would touch it.
"""

import math
from typing import Final

import numpy as np
from numpy.typing import NDArray

from noguess.engine.guessing.circuit import Circuit
from noguess.engine.guessing.fifty_fifties import ROUNDING
from noguess.engine.guessing.survey import Survey
from noguess.engine.marks import inlined, kernel

FIRST_MOVE: Final = 34  # So many need no second count. `sequels` finds the rest.
COUNT: Final = 42
(
    CONSTANT,
    # The guess.
    RISK,
    EXCUSED,
    EXTRA_RISK,  # Beyond the safest candidate's.
    IS_INTERIOR,
    NEIGHBOURS,  # Covered ones,
    INTERIOR_NEIGHBOURS,  # those of them in the interior,
    ELBOW_ROOM,  # and their own covered neighbours.
    IN_LARGEST_REGION,
    REGION_SMALLNESS,
    REGION_DENSITY,
    # The number, and the state in which it leaves the region.
    LIKELIHOOD,
    FRONTIER_SMALLNESS,
    CLEARS,  # Whether it proves a cell safe,
    CLEARS_MORE,  # and more than one.
    PROVES_MINES,
    FINISHES_REGION,
    DOUBT_CHANGE,  # In the sum of the cells' variances.
    MOVEMENT,  # The sum of the changes in their chances, up or down.
    TOTAL_SHIFT,  # How far the mines expected on the frontier have moved.
    TOSS_UP_CHANGE,  # In the number of cells that are about as likely mines as not.
    DOUBTFUL_NEIGHBOURS,
    # If it clears no live cell: the next guess.
    NEXT_RISK,
    SECOND_RISK,
    NEXT_OPENS,  # About the chance that the safest cell clears its fresh neighbours,
    NEXT_REACH,  # and how many it has.
    # If it does: how far that may lead.
    RISK_IN_RESERVE,  # The least, should the cleared cells lead nowhere.
    CLEARS_LIVE,
    CLEARED_LIVE,  # How many they are,
    CLEARED_OPEN,  # about the chance that one clears its fresh neighbours,
    CLEARED_INWARD,  # whether one has none, and so tells only of the frontier,
    CLEARED_FOCUS,  # one over the fewest doubtful neighbours that any has,
    CLEARED_REACH,  # their fresh neighbours,
    CLEARED_DOUBT,  # and the sum of their neighbours' variances.
    # A second move ahead, if it clears live cells:
    ALL_STALL,  # the chance that none of them clears another,
    RISK_IF_ALL_STALL,  # that times the risk which would follow,
    HARVEST,  # and how many cells they clear.
    # If it clears none:
    MUST_GUESS,
    TWO_GUESS_RISK,  # of the best next guess, and of the one after it if it stalls.
    NEXT_GUESS_RISK,
    NEXT_GUESS_STALLS,
    NEXT_GUESS_HARVEST,
) = range(COUNT)

_Found = NDArray[np.float64]


@inlined
def of_guess(
    found: _Found,
    survey: Survey,
    circuit: Circuit,
    cell: int,
    group: int,
    best_safety: float,
    largest: int,
) -> None:
    interior, region = circuit.used[0].interior, survey.region_of[cell]
    in_interior = elbow_room = 0
    for other in survey.neighbours[cell]:
        if circuit.group_of[other] <= interior:
            in_interior += circuit.group_of[other] == interior
            elbow_room += survey.covered_around[other]
    risk, size = survey.chances[cell], survey.region_size[region]
    found[CONSTANT] = 1.0
    found[RISK] = risk
    found[EXCUSED] = survey.excused[cell]
    found[EXTRA_RISK] = best_safety - (1 - risk) / (1 - survey.excused[cell])
    found[IS_INTERIOR] = group == interior
    found[NEIGHBOURS] = survey.covered_around[cell] / 8
    found[INTERIOR_NEIGHBOURS] = in_interior / 8
    found[ELBOW_ROOM] = elbow_room / (8 * survey.covered_around[cell])
    found[IN_LARGEST_REGION] = size == largest
    found[REGION_SMALLNESS] = 2 / math.sqrt(size)
    found[REGION_DENSITY] = survey.region_mines[region] / size


@kernel
def of_outcome(
    found: _Found,
    survey: Survey,
    circuit: Circuit,
    cell: int,
    number: int,
    frontier: NDArray[np.int32],
    is_watched: NDArray[np.uint8],
) -> None:
    """`frontier` is the region's, as it will be once the cell is open."""
    chances, interior = circuit.chances[number], circuit.used[0].interior
    cleared = mines = doubtful = toss_ups = live = reach = next_reach = 0
    least = second = none_opens = 1.0
    doubt = movement = shift = focus = cleared_doubt = next_opens = 0.0
    is_inward = False
    for other in frontier:
        before, after = survey.chances[other], chances[circuit.group_of[other], is_watched[other]]
        doubt += after * (1 - after) - before * (1 - before)
        movement, shift = movement + abs(after - before), shift + after - before
        toss_ups += int(abs(after - 0.5) < 0.06) - int(abs(before - 0.5) < 0.06)
        if after > 1 - ROUNDING:
            mines += 1
            continue
        cleared += after == 0
        doubtful += after > 0 and is_watched[other] > 0
        risk = after * (1 - survey.excused[other] / before)
        if risk > second - ROUNDING:
            continue
        around, fresh, opens, variance = _prospects(survey, circuit, number, other, is_watched)
        if around and after == 0:
            live, reach, focus = live + 1, reach + fresh, max(focus, 1 / around)
            none_opens *= 1 - opens
            is_inward |= not fresh
            cleared_doubt += variance
        elif around:
            if risk < least - ROUNDING:
                next_opens, next_reach = opens, fresh
            least, second = min(least, risk), min(second, max(least, risk, 2 * ROUNDING))

    rest = survey.region_size[survey.region_of[cell]] - 1 - len(frontier)
    after = chances[interior, 0]
    if rest and after == 0:
        cleared, live = cleared + rest, live + rest
    elif rest and after < 1 - ROUNDING:
        least, second = min(least, after), min(second, max(least, after) if rest == 1 else after)
    is_finished = least == 1
    is_stuck = not (live or is_finished)

    found[FRONTIER_SMALLNESS] = 2 / math.sqrt(len(frontier) + 3)
    found[CLEARS] = cleared > 0
    found[CLEARS_MORE] = 1 - 1 / max(cleared, 1)
    found[PROVES_MINES] = squashed(mines, 2)
    found[FINISHES_REGION] = is_finished
    found[DOUBT_CHANGE] = squashed(doubt, 1)
    found[MOVEMENT] = squashed(movement, 3)
    found[TOTAL_SHIFT] = squashed(shift, 1)
    found[TOSS_UP_CHANGE] = squashed(toss_ups, 3)
    found[DOUBTFUL_NEIGHBOURS] = doubtful / 8
    found[NEXT_RISK] = least * is_stuck
    found[SECOND_RISK] = min(second, 0.5) * is_stuck
    found[NEXT_OPENS] = next_opens * is_stuck
    found[NEXT_REACH] = next_reach / 8 * is_stuck
    found[RISK_IN_RESERVE] = 0.0 if is_stuck or is_finished else least
    found[CLEARS_LIVE] = live > 0
    found[CLEARED_LIVE] = 1 - 1 / max(live, 1)
    found[CLEARED_OPEN] = 1 - none_opens
    found[CLEARED_INWARD] = is_inward
    found[CLEARED_FOCUS] = focus
    found[CLEARED_REACH] = squashed(reach, 4)
    found[CLEARED_DOUBT] = squashed(cleared_doubt, 1)


@inlined
def _prospects(
    survey: Survey, circuit: Circuit, number: int, cell: int, is_watched: NDArray[np.uint8]
) -> tuple[int, int, float, float]:
    """A cell's doubtful neighbours, the fresh ones among them, about the chance that it clears
    those, and the sum of the variances. A cell that looks dead is said to have no neighbours.

    Cells whose chances add up to a whole number nearly always hold just that many mines.
    """
    chances, interior = circuit.chances[number], circuit.used[0].interior
    around = fresh = 0
    fresh_clear = others_clear = 1.0
    mines, variance = chances[circuit.group_of[cell], is_watched[cell]], 0.0
    for other in survey.neighbours[cell]:
        chance = chances[circuit.group_of[other], is_watched[other]]
        if 0 < chance < 1 - ROUNDING:
            around, variance = around + 1, variance + chance * (1 - chance)
            if circuit.group_of[other] == interior and not is_watched[other]:
                fresh, fresh_clear = fresh + 1, fresh_clear * (1 - chance)
            else:
                mines, others_clear = mines + chance, others_clear * (1 - chance)
    if is_whole(mines):
        return around if fresh else 0, fresh, fresh_clear, variance
    return around, fresh, fresh_clear * others_clear, variance


@inlined
def is_whole(mines: float) -> bool:
    return abs(mines - int(mines + 0.5)) < ROUNDING


@inlined
def squashed(value: float, half: int) -> float:
    """Into -1 to 1, reaching a half at `half`."""
    return value / (abs(value) + half)
