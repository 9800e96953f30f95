"""Looking a second move ahead, for the few candidates that scored best.

Each number that a candidate may show is written into the view, which is counted afresh. The cells
that would be opened next are then foreseen in their turn: those that the number clears or, if it
clears none, the safest. A cell *stalls* if its own number clears nothing new.
"""

from typing import Final

import numpy as np
from numpy.typing import NDArray

from noguess.engine.counting.space import Space
from noguess.engine.guessing import features
from noguess.engine.guessing.circuit import NUMBERS, Circuit, build, chance_of, foresee
from noguess.engine.guessing.fifty_fifties import ROUNDING
from noguess.engine.guessing.survey import Survey, count
from noguess.engine.interface import COVERED
from noguess.engine.marks import inlined, kernel

_MOST_CLEARED: Final = 4  # How many live cells are foreseen, if they are safe,
_MOST_GUESSES: Final = 3  # and if they are not.
_STALL_COST: Final = 0.04  # In choosing the next guess, a stall counts as this much more risk.


@kernel
def describe_sequel(
    found: NDArray[np.float64],
    survey: Survey,
    space: Space,
    circuit: Circuit,
    region: int,
    mines: int,
) -> bool:
    """Fill in the last features, from the view as it would be. False if it cannot be counted."""
    chances = survey.later_chances
    if not (count(space, survey.shown, mines, chances) and build(circuit, space, mines)):
        return False
    waiting = _list_next_moves(survey, circuit, region)
    cleared = guesses = 0
    all_stall, stall_risk, harvest = 1.0, 1.0, 0.0
    least_cost = 2.0
    for feature in range(features.FIRST_MOVE, features.COUNT):
        found[feature] = 0.0
    while waiting and cleared < _MOST_CLEARED and guesses < _MOST_GUESSES:
        cell = _take_safest(survey, waiting)
        waiting -= 1
        risk = _risk(survey, cell)
        if (cleared and chances[cell]) or risk > least_cost:
            break
        if not foresee(circuit, survey.neighbours, cell):
            continue
        stalls, next_risk, clears = _outlook(circuit, space)
        if not chances[cell]:
            cleared, harvest = cleared + 1, harvest + clears
            all_stall, stall_risk = all_stall * stalls, min(stall_risk, next_risk)
            found[features.ALL_STALL] = all_stall
            found[features.RISK_IF_ALL_STALL] = 4 * all_stall * stall_risk
            found[features.HARVEST] = features.squashed(harvest, 3)
            continue
        guesses += 1
        cost = risk + (1 - risk) * stalls * (next_risk + _STALL_COST)
        if cost < least_cost - ROUNDING:
            least_cost = cost
            found[features.TWO_GUESS_RISK] = cost
            found[features.NEXT_GUESS_RISK] = risk
            found[features.NEXT_GUESS_STALLS] = stalls
            found[features.NEXT_GUESS_HARVEST] = features.squashed(clears, 3)
    found[features.MUST_GUESS] = guesses > 0
    return True


@inlined
def _list_next_moves(survey: Survey, circuit: Circuit, region: int) -> int:
    """The region's frontier, and its interior cell with the fewest neighbours."""
    interior, count, remote, fewest = circuit.used[0].interior, 0, 0, NUMBERS
    for cell in range(len(survey.shown)):
        around = survey.covered_around[cell]
        if survey.shown[cell] != COVERED or survey.region_of[cell] != region or around >= NUMBERS:
            continue
        if circuit.group_of[cell] != interior:
            survey.listed[count] = cell
            count += survey.later_chances[cell] < 1
        elif around < fewest:
            remote, fewest = cell, around
    survey.listed[count] = remote
    return count + (fewest < NUMBERS)


@inlined
def _risk(survey: Survey, cell: int) -> float:
    """Its chance of a mine, of which as great a share is excused as before."""
    return float(survey.later_chances[cell] * (1 - survey.excused[cell] / survey.chances[cell]))


@inlined
def _take_safest(survey: Survey, count: int) -> int:
    """Ties go to the fewest covered neighbours."""
    listed, place, least = survey.listed, 0, 2.0
    for at in range(count):
        order = _risk(survey, listed[at]) + 10 * ROUNDING * survey.covered_around[listed[at]]
        if order < least - ROUNDING:
            place, least = at, order
    cell = int(listed[place])
    listed[place] = listed[count - 1]
    return cell


@inlined
def _outlook(circuit: Circuit, space: Space) -> tuple[float, float, float]:
    """If the cell just foreseen is safe: the chance that it stalls, the mean of the least risk if
    it does, and the mean number of cells that it clears."""
    interior = circuit.used[0].interior
    safety = stalls = risk = clears = 0.0
    for number in range(NUMBERS):
        odds = chance_of(circuit, number)
        if not odds:
            continue
        least, cleared = 0.5, 0
        for at in range(interior + 1):
            group = circuit.groups[at]
            if at < interior and not space.tables[at].chance:
                continue
            for is_watched in range(2):
                cells = group.watched if is_watched else group.size - group.safe - group.watched
                chance = circuit.chances[number, at, is_watched]
                if cells:
                    least, cleared = min(least, chance), cleared + cells * (chance == 0)
        safety += odds
        stalls += odds * (not cleared)
        risk += odds * least
        clears += odds * min(cleared, 8)
    return stalls / safety, risk / stalls if stalls else 0.0, clears / safety
