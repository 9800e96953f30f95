"""Scoring guesses by what they might show.

A candidate's score is the sum, over the numbers that it may show, of that number's chance times the
worth of the position that would follow. The circuit gives that position's exact chances, they are
boiled down to the `features`, and a small neural network turns those into a worth.

The few that score best are the *finalists*. A second network scores them again, with the features
of their `sequels` as well.
"""

from typing import Annotated, Final, NamedTuple

import numpy as np
from numpy.typing import NDArray

from noguess.engine.arrays import NO_CELL, Cube, Matrix
from noguess.engine.counting.space import Records, Space, record
from noguess.engine.guessing import features
from noguess.engine.guessing.circuit import NUMBERS, Circuit, chance_of, foresee
from noguess.engine.guessing.fifty_fifties import ROUNDING
from noguess.engine.guessing.sequels import describe_sequel
from noguess.engine.guessing.survey import Survey
from noguess.engine.interface import COVERED, Engine
from noguess.engine.marks import inlined, kernel
from noguess.engine.memory import address_of, array_at
from noguess.engine.workspace import empty, matrix, new, zeros

FINALISTS: Final = 4

_CLOSE: Final = 0.025  # A finalist's first score is within this of the best.
_MOST_CANDIDATES: Final = 40
_MOST_REMOTE: Final = 4  # Cells that are out of the frontier's reach are all much alike.

_CANDIDATE = record(int64="cell is_finalist", float64="score")
_USED = record(int64="candidates")


class Lookahead(NamedTuple):
    weights: Matrix[np.float64]  # (features + 1, units): the last row weighs the units.
    second_weights: Matrix[np.float64]
    margin: float  # A candidate has at least this share of the best safety.
    candidates: Annotated[Records, _CANDIDATE]
    odds: Matrix[np.float64]  # (candidates, NUMBERS): the chance that it shows each number.
    features: Cube[np.float64]  # (candidates, NUMBERS, features)
    units: NDArray[np.float64]
    frontier: NDArray[np.int32]
    is_watched: NDArray[np.uint8]  # By cell number. All 0 between candidates.
    used: Annotated[Records, _USED]  # One record.


@kernel
def new_lookahead(
    engine: Engine,
    cells: int,
    weights: Matrix[np.float64],
    second_weights: Matrix[np.float64],
    margin: float,
) -> Lookahead:
    described = empty(engine, _MOST_CANDIDATES * NUMBERS * features.COUNT, np.float64)
    ahead = Lookahead(
        weights,
        second_weights,
        margin,
        candidates=empty(engine, _MOST_CANDIDATES, _CANDIDATE),
        odds=matrix(engine, _MOST_CANDIDATES, NUMBERS, np.float64, False),
        features=array_at(
            address_of(described), (_MOST_CANDIDATES, NUMBERS, features.COUNT), np.float64
        ),
        units=empty(engine, max(weights.shape[1], second_weights.shape[1]), np.float64),
        frontier=empty(engine, cells + NUMBERS, np.int32),
        is_watched=zeros(engine, cells + 1, np.uint8),
        used=zeros(engine, 1, _USED),
    )
    return new(engine, ahead)


@kernel
def look_ahead(ahead: Lookahead, survey: Survey, circuit: Circuit, largest: int) -> int:
    """The candidate with the best score, or NO_CELL if every cell is dead.

    A cell is *dead* if it can show only one number. It teaches nothing, so it is no candidate.
    """
    used, waiting = ahead.used[0], _list_prospects(survey, circuit)
    used.candidates = 0
    choice, best_score, best_safety = NO_CELL, -1.0, 0.0
    while waiting and used.candidates < len(ahead.candidates):
        cell = _take_safest(survey, waiting)
        waiting -= 1
        if _safety(survey, cell) < ahead.margin * best_safety:
            break
        if not foresee(circuit, survey.neighbours, cell):
            continue
        for number in range(NUMBERS):
            ahead.odds[used.candidates, number] = chance_of(circuit, number)
        if _is_dominated(ahead, survey, circuit, cell):
            continue
        best_safety = max(best_safety, _safety(survey, cell))
        _describe(ahead, survey, circuit, cell, best_safety, largest)
        candidate = ahead.candidates[used.candidates]
        candidate.cell = cell
        candidate.score = score = _expected_worth(ahead, ahead.weights, survey, used.candidates)
        used.candidates += 1
        if score > best_score + ROUNDING:
            choice, best_score = cell, score
    return choice


@kernel
def look_further(
    ahead: Lookahead, survey: Survey, space: Space, circuit: Circuit, favourite: int, mines: int
) -> int:
    """After `look_ahead` has named its favourite: the finalist with the best second score."""
    candidates = ahead.candidates[: ahead.used[0].candidates]
    finalists = 0
    for place in range(len(candidates)):
        candidates[place].is_finalist = _is_finalist(ahead, place)
        finalists += candidates[place].is_finalist
    if finalists < 2 or not ahead.second_weights.shape[1]:
        return favourite
    choice, best_score = favourite, -1.0
    for place in range(len(candidates)):
        if candidates[place].is_finalist:
            if not describe_sequels(ahead, survey, space, circuit, place, mines):
                return favourite
            score = _expected_worth(ahead, ahead.second_weights, survey, place)
            if score > best_score + ROUNDING:
                choice, best_score = candidates[place].cell, score
    return choice


@kernel
def describe_sequels(
    ahead: Lookahead, survey: Survey, space: Space, circuit: Circuit, place: int, mines: int
) -> bool:
    """Complete a candidate's features. This uses up the circuit."""
    cell, fits = ahead.candidates[place].cell, True
    for number in range(NUMBERS):
        if ahead.odds[place, number] and fits:
            survey.shown[cell], found = number, ahead.features[place, number]
            fits = describe_sequel(found, survey, space, circuit, survey.region_of[cell], mines)
    survey.shown[cell] = COVERED
    return fits


@inlined
def _is_finalist(ahead: Lookahead, place: int) -> bool:
    """Cells with equal scores are mirror images or the like, so the first stands for them all."""
    score = ahead.candidates[place].score
    for other in range(ahead.used[0].candidates):
        lead = ahead.candidates[other].score - score
        if lead > _CLOSE or (
            abs(lead) < 1e-4 and (lead > ROUNDING or (lead > -ROUNDING and other < place))
        ):
            return False
    return rank(ahead, place) < FINALISTS


@inlined
def rank(ahead: Lookahead, place: int) -> int:
    """After `look_ahead`: how many candidates beat this one. A tie goes to the earlier."""
    score, better = ahead.candidates[place].score, 0
    for other in range(ahead.used[0].candidates):
        lead = ahead.candidates[other].score - score
        better += lead > ROUNDING or (lead > -ROUNDING and other < place)
    return better


@inlined
def _safety(survey: Survey, cell: int) -> float:
    """Its chance of being safe, among the layouts that could be won."""
    return float((1 - survey.chances[cell]) / (1 - survey.excused[cell]))


@inlined
def _list_prospects(survey: Survey, circuit: Circuit) -> int:
    """List the cells on or beside the frontier, and the remote ones with the fewest neighbours."""
    interior, count = circuit.used[0].interior, 0
    remote, fewest = 0, NUMBERS
    listed, last = survey.listed, len(survey.listed) - 1  # The remote cells wait at the far end.
    for cell in range(len(survey.shown)):
        around = survey.covered_around[cell]
        if survey.shown[cell] != COVERED or around >= NUMBERS:
            continue
        is_near = circuit.group_of[cell] < interior
        for other in survey.neighbours[cell]:
            is_near |= circuit.group_of[other] < interior
        if is_near:
            listed[count] = cell
            count += 1
            continue
        if around < fewest:
            remote, fewest = 0, around
        if around == fewest and remote < _MOST_REMOTE:
            listed[last - remote] = cell
            remote += 1
    for at in range(remote):
        listed[count + at] = listed[last - remote + 1 + at]
    return count + remote


@inlined
def _take_safest(survey: Survey, count: int) -> int:
    listed, place, best = survey.listed, 0, 0.0
    for at in range(count):
        if _safety(survey, listed[at]) > best + ROUNDING:
            place, best = at, _safety(survey, listed[at])
    cell = int(listed[place])
    listed[place] = listed[count - 1]
    return cell


@inlined
def _is_dominated(ahead: Lookahead, survey: Survey, circuit: Circuit, cell: int) -> bool:
    """Whether an earlier candidate is safe whenever this cell is. That one can do no worse."""
    odds = ahead.odds[ahead.used[0].candidates]
    for rival in ahead.candidates[: ahead.used[0].candidates]:
        is_watched, risk = 0, 0.0
        for other in survey.neighbours[cell]:
            is_watched |= other == rival.cell
        for number in range(NUMBERS):
            if odds[number]:
                risk += circuit.chances[number, circuit.group_of[rival.cell], is_watched]
        if not risk:
            return True
    return False


@inlined
def _describe(
    ahead: Lookahead, survey: Survey, circuit: Circuit, cell: int, best_safety: float, largest: int
) -> None:
    place, interior = ahead.used[0].candidates, circuit.used[0].interior
    region, count = survey.region_of[cell], 0
    for other in survey.neighbours[cell]:
        ahead.is_watched[other] = 1
    # The cells whose chances may differ from the rest of the interior's.
    for other in range(len(survey.shown)):
        group = circuit.group_of[other]
        if group < interior + ahead.is_watched[other] and survey.region_of[other] == region:
            ahead.frontier[count] = other
            count += other != cell
    group, circuit.group_of[cell] = circuit.group_of[cell], interior + 1

    for number in range(NUMBERS):
        odds, found = ahead.odds[place, number], ahead.features[place, number]
        if odds:
            features.of_guess(found, survey, circuit, cell, group, best_safety, largest)
            features.of_outcome(
                found, survey, circuit, cell, number, ahead.frontier[:count], ahead.is_watched
            )
            found[features.LIKELIHOOD] = odds / (1 - survey.chances[cell])

    circuit.group_of[cell] = group
    for other in survey.neighbours[cell]:
        ahead.is_watched[other] = 0


@kernel
def _expected_worth(
    ahead: Lookahead, weights: NDArray[np.float64], survey: Survey, place: int
) -> float:
    score, units = 0.0, ahead.units[: weights.shape[1]]
    for number in range(NUMBERS):
        odds = ahead.odds[place, number]
        if odds:
            score += odds * _worth(weights, ahead.features[place, number], units)
    return float(score / (1 - survey.excused[ahead.candidates[place].cell]))


@inlined
def _worth(
    weights: Matrix[np.float64], found: NDArray[np.float64], units: NDArray[np.float64]
) -> float:
    """One hidden layer of rectified linear units. It is about 1 for an ordinary outcome."""
    for unit in range(len(units)):
        units[unit] = 0.0
    for feature in range(len(weights) - 1):
        value = found[feature]
        if value:
            for unit in range(len(units)):
                units[unit] += value * weights[feature, unit]
    worth = 0.0
    for unit in range(len(units)):
        worth += max(units[unit], 0.0) * weights[len(weights) - 1, unit]
    return worth
