"""What is known of each cell before any is tried: its chance, its region and its neighbours."""

from typing import Final, NamedTuple

import numpy as np
from numpy.typing import NDArray

from noguess.engine.arrays import Matrix
from noguess.engine.counting.chances import find_chances
from noguess.engine.counting.space import COUNTED, Space
from noguess.engine.interface import COVERED, Engine
from noguess.engine.marks import kernel
from noguess.engine.workspace import empty, new

NO_REGION: Final = -2

_COUNTING_STEPS: Final = 2_000_000


class Survey(NamedTuple):
    """Arrays by cell number.

    A *region* is a set of covered cells, with their clues, that is joined up by being neighbours.
    Nothing that opens in one region says anything of another, but through the mine total. A region
    is named by the number of its first covered cell.
    """

    neighbours: Matrix[np.int32]
    shown: NDArray[np.int8]
    chances: NDArray[np.float64]  # Of a mine.
    excused: NDArray[np.float64]  # The part of that chance which a 50:50 would cost anyway.
    covered_around: NDArray[np.int32]
    region_of: NDArray[np.int32]
    region_size: NDArray[np.int32]  # Its covered cells, or 0 if no region has this name.
    region_mines: NDArray[np.float64]  # The mean over all layouts.
    listed: NDArray[np.int32]  # Scratch,
    later_chances: NDArray[np.float64]  # and more.


@kernel
def new_survey(engine: Engine, neighbours: Matrix[np.int32]) -> Survey:
    cells = len(neighbours) - 1
    survey = Survey(
        neighbours,
        shown=empty(engine, cells, np.int8),
        chances=empty(engine, cells, np.float64),
        excused=empty(engine, cells, np.float64),
        covered_around=empty(engine, cells, np.int32),
        region_of=empty(engine, cells, np.int32),
        region_size=empty(engine, cells, np.int32),
        region_mines=empty(engine, cells, np.float64),
        listed=empty(engine, cells, np.int32),
        later_chances=empty(engine, cells, np.float64),
    )
    return new(engine, survey)


@kernel
def count(space: Space, shown: NDArray[np.int8], mines: int, chances: NDArray[np.float64]) -> bool:
    """Find a view's chances. If the space is too small, they are left as they were."""
    used = space.used[0]
    used.steps = used.groups = used.tables = used.slots = used.products = used.waiting = 0
    used.most_steps = _COUNTING_STEPS
    for bucket in range(space.buckets.shape[1]):
        space.buckets[0, bucket] = space.buckets[1, bucket] = 0
    return find_chances(space, shown, mines, chances) == COUNTED


@kernel
def find_regions(survey: Survey) -> tuple[int, int]:
    """Flood each region. Returns the number of covered cells, and the largest region's."""
    shown, region_of, stack = survey.shown, survey.region_of, survey.listed
    for cell in range(len(shown)):
        region_of[cell], survey.region_size[cell], survey.excused[cell] = NO_REGION, 0, 0.0
    covered = largest = 0
    for region in range(len(shown)):
        if shown[region] != COVERED or region_of[region] != NO_REGION:
            continue
        region_of[region], stack[0] = region, region
        height, size, mines = 1, 0, 0.0
        while height:
            height -= 1
            cell, around = stack[height], 0
            is_covered = shown[cell] == COVERED
            for other in survey.neighbours[cell]:
                if other < len(shown) and (
                    shown[other] == COVERED or (is_covered and shown[other] > 0)
                ):
                    around += shown[other] == COVERED
                    if region_of[other] == NO_REGION:
                        region_of[other], stack[height] = region, other
                        height += 1
            survey.covered_around[cell] = around
            if is_covered:
                size += 1
                mines += survey.chances[cell]
        survey.region_size[region], survey.region_mines[region] = size, mines
        covered, largest = covered + size, max(largest, size)
    return covered, largest
