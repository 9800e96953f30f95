"""The choice of a guess, in a view in which nothing can be proved. The first rule to apply decides.

1. A region that is sealed off, and whose number of mines is known, is a game of its own. No later
   clue can help, so it is searched and played now.
2. If the whole position has few enough layouts, it is searched.
3. A guess whose risk a 50:50 would cost anyway is free.
4. The safer cells are scored by what they might show.
5. Failing all that, the safest cell is taken.

The first three never give up any chance of winning. All budgets count steps, never seconds.
"""

from typing import Final, NamedTuple

import numpy as np
from numpy.typing import NDArray

from noguess.kernels.arrays import NO_CELL
from noguess.kernels.compiler.jit import entry_point, inlined, kernel
from noguess.kernels.counting.chances import count_into
from noguess.kernels.counting.space import COUNTED, COVERED, Space, new_space
from noguess.kernels.guessing.circuit import Circuit, build, new_circuit
from noguess.kernels.guessing.endgame import (
    ANYWHERE,
    MOST_CELLS,
    Endgame,
    holds_fixed_mines,
    list_cells,
    list_layouts,
    new_endgame,
    search,
)
from noguess.kernels.guessing.features import is_whole
from noguess.kernels.guessing.fifty_fifties import ROUNDING, excuse_twins
from noguess.kernels.guessing.lookahead import Lookahead, look_ahead, new_lookahead
from noguess.kernels.guessing.survey import Survey, find_regions, new_survey

# Which rule decided.
SEALED, SEARCHED, FREE, SCORED, SAFEST = range(5)

_COUNTING_STEPS: Final = 2_000_000


class Strategy(NamedTuple):
    """Which of the rules apply, and how hard they try."""

    most_layouts: int  # For a search. With 0 there is none.
    most_steps: int  # For a search.
    minds_fifty_fifties: bool
    margin: float  # See `Lookahead`.
    weights: NDArray[np.float64]  # With no units, there is no looking ahead.


class Guesser(NamedTuple):
    """Scratch space: one thread uses it at a time."""

    survey: Survey
    space: Space
    circuit: Circuit
    endgame: Endgame
    ahead: Lookahead
    grid_width: int  # 0 where 50:50s are not looked for.


def new_guesser(neighbours: NDArray[np.int32], grid_width: int, strategy: Strategy) -> Guesser:
    """`grid_width` is 0 for any other shape than a grid."""
    cells = len(neighbours) - 1
    return Guesser(
        new_survey(neighbours),
        new_space(neighbours, room=1 << min(max(cells.bit_length() + 3, 12), 16)),
        new_circuit(cells),
        new_endgame(neighbours, strategy.most_layouts, strategy.most_steps),
        new_lookahead(cells, strategy.weights, strategy.margin),
        grid_width if strategy.minds_fifty_fifties else 0,
    )


@kernel
def count(guesser: Guesser, mines: int) -> bool:
    """Find the view's chances. If the space is too small, they are left as they were."""
    space, used = guesser.space, guesser.space.used[0]
    used.steps = used.groups = used.tables = used.slots = used.products = used.waiting = 0
    used.most_steps = _COUNTING_STEPS
    for bucket in range(space.buckets.shape[1]):
        space.buckets[0, bucket] = space.buckets[1, bucket] = 0
    return count_into(space, guesser.survey.shown, mines, guesser.survey.chances) == COUNTED


@entry_point
def choose_guess(guesser: Guesser, mines: int) -> tuple[int, int]:
    """The cell and the rule for `survey.shown`, whose chances must be in `survey.chances`."""
    cell, rule, _ = choose(guesser, mines, count(guesser, mines))
    return cell, rule


@kernel
def choose(guesser: Guesser, mines: int, is_counted: bool) -> tuple[int, int, float]:
    """The cell, the rule and, after a search, the chance of clearing the cells that it covered."""
    survey, endgame, shown = guesser.survey, guesser.endgame, guesser.survey.shown
    covered, largest = find_regions(survey)
    for region in range(len(shown)):
        if 0 < survey.region_size[region] < covered and _list_if_sealed(survey, endgame, region):
            cell, wins = search(endgame)
            if wins:
                return cell, SEALED, wins / endgame.used[0].layouts
    if covered <= MOST_CELLS:
        list_cells(endgame, shown, survey.region_of, ANYWHERE)
        if list_layouts(endgame, shown, mines, mines):
            cell, wins = search(endgame)
            if wins:
                return cell, SEARCHED, wins / endgame.used[0].layouts

    if is_counted and len(guesser.ahead.units) and build(guesser.circuit, guesser.space, mines):
        if guesser.grid_width:
            cell = excuse_twins(survey, guesser.circuit, guesser.grid_width)
            if cell != NO_CELL:
                return cell, FREE, 0.0
        cell = look_ahead(guesser.ahead, survey, guesser.circuit, largest)
        if cell != NO_CELL:
            return cell, SCORED, 0.0
    return _safest(survey), SAFEST, 0.0


@inlined
def _list_if_sealed(survey: Survey, endgame: Endgame, region: int) -> bool:
    size, mines = survey.region_size[region], survey.region_mines[region]
    if size > MOST_CELLS or not is_whole(mines):
        return False
    list_cells(endgame, survey.shown, survey.region_of, region)
    return list_layouts(endgame, survey.shown, 0, size) and holds_fixed_mines(endgame)


@inlined
def _safest(survey: Survey) -> int:
    """Ties go to the fewest covered neighbours, as that cell is the likeliest to show a zero."""
    choice, least, fewest = NO_CELL, 2.0, 0
    for cell in range(len(survey.shown)):
        if survey.shown[cell] == COVERED:
            chance, around = survey.chances[cell], survey.covered_around[cell]
            if chance < least - ROUNDING or (chance < least + ROUNDING and around < fewest):
                choice, least, fewest = cell, chance, around
    return choice
