"""The choice of a guess, in a view in which nothing can be proved. The first rule to apply decides.

1. A region that is sealed off, and whose number of mines is known, is a game of its own. No later
   clue can help, so it is searched and played now.
2. If the whole position has few enough layouts, it is searched.
3. A guess whose risk a 50:50 would cost anyway is free.
4. The safer cells are scored by what they might show.
   If the layouts can be listed, the best few are then played out on every one. If not, they are
   scored again, looking a move further.
5. Failing all that, the safest cell is taken.

The first three never give up any chance of winning. All budgets count steps, never seconds.
"""

from typing import Final, NamedTuple

import numpy as np

from noguess.engine.arrays import NO_CELL, Matrix
from noguess.engine.counting.space import Space, new_space
from noguess.engine.guessing.circuit import Circuit, build, new_circuit
from noguess.engine.guessing.endgame import (
    ANYWHERE,
    MOST_CELLS,
    Endgame,
    holds_fixed_mines,
    list_cells,
    list_layouts,
    new_endgame,
    search,
    try_first,
)
from noguess.engine.guessing.features import is_whole
from noguess.engine.guessing.fifty_fifties import ROUNDING, excuse_twins
from noguess.engine.guessing.lookahead import (
    FINALISTS,
    Lookahead,
    look_ahead,
    look_further,
    new_lookahead,
    rank,
)
from noguess.engine.guessing.survey import Survey, find_regions, new_survey
from noguess.engine.guessing.weights import SECOND_WEIGHTS, WEIGHTS
from noguess.engine.interface import COVERED, GRID
from noguess.engine.marks import inlined, kernel
from noguess.engine.shape import Shape
from noguess.engine.workspace import new

# Which rule decided.
SEALED, SEARCHED, FREE, SCORED, PLAYED_OUT, SAFEST = range(6)


class Strategy(NamedTuple):
    """Which of the rules apply, and how hard they try."""

    most_layouts: int  # For a search. With 0 there is none.
    most_played_out: int  # Layouts, likewise.
    most_steps: int  # For a search.
    minds_fifty_fifties: bool
    margin: float  # See `Lookahead`.
    weights: Matrix[np.float64]  # With no units, there is no looking ahead.
    second_weights: Matrix[np.float64]  # Likewise, for looking a second move ahead.


BEST: Final = Strategy(
    most_layouts=2000,
    most_played_out=150_000,
    most_steps=1_500_000,
    minds_fifty_fifties=True,
    margin=0.9,
    weights=WEIGHTS,
    second_weights=SECOND_WEIGHTS,
)


class Guesser(NamedTuple):
    """Scratch space: one thread uses it at a time."""

    survey: Survey
    space: Space
    circuit: Circuit
    endgame: Endgame
    ahead: Lookahead
    most_searched: int  # Layouts.
    grid_width: int  # 0 where 50:50s are not looked for.


@kernel
def new_guesser(shape: Shape, strategy: Strategy) -> Guesser:
    engine, neighbours, cells, room = shape.engine, shape.neighbours, len(shape.bits), 1 << 12
    while room <= 8 * cells and room < 1 << 16:
        room *= 2
    listed = max(strategy.most_layouts, strategy.most_played_out)
    guesser = Guesser(
        new_survey(engine, neighbours),
        new_space(engine, neighbours, room, False),
        new_circuit(engine, cells),
        new_endgame(engine, neighbours, listed, strategy.most_steps),
        new_lookahead(engine, cells, strategy.weights, strategy.second_weights, strategy.margin),
        strategy.most_layouts,
        shape.width if shape.lattice == GRID and strategy.minds_fifty_fifties else 0,
    )
    return new(engine, guesser)


@kernel
def choose(guesser: Guesser, mines: int, is_counted: bool) -> tuple[int, int, float]:
    """The cell, the rule and, where layouts were listed, the share of them that it wins."""
    survey, endgame, shown = guesser.survey, guesser.endgame, guesser.survey.shown
    covered, largest = find_regions(survey)
    for region in range(len(shown)):
        if 0 < survey.region_size[region] < covered and _list_if_sealed(guesser, region):
            cell, wins = search(endgame)
            if wins:
                return cell, SEALED, wins / endgame.used[0].layouts

    looks_ahead = is_counted and len(guesser.ahead.units) > 0
    looks_ahead = looks_ahead and build(guesser.circuit, guesser.space, mines)
    # The circuit knows how many layouts there are, which spares listing too many to find that out.
    room = len(endgame.layouts)
    is_vast = looks_ahead and guesser.circuit.used[0].layouts > room + 0.5
    is_listed = covered <= MOST_CELLS and not is_vast
    if is_listed:
        list_cells(endgame, shown, survey.region_of, ANYWHERE)
        is_listed = list_layouts(endgame, shown, mines, mines, room)
    if is_listed and endgame.used[0].layouts <= guesser.most_searched:
        cell, wins = search(endgame)
        if wins:
            return cell, SEARCHED, wins / endgame.used[0].layouts

    if looks_ahead:
        if guesser.grid_width:
            cell = excuse_twins(survey, guesser.circuit, guesser.grid_width)
            if cell != NO_CELL:
                return cell, FREE, 0.0
        cell = look_ahead(guesser.ahead, survey, guesser.circuit, largest)
        if cell != NO_CELL and is_listed:
            cell, wins = _play_out(guesser.ahead, endgame, cell)
            return cell, PLAYED_OUT, wins / endgame.used[0].layouts
        if cell != NO_CELL:
            cell = look_further(guesser.ahead, survey, guesser.space, guesser.circuit, cell, mines)
            return cell, SCORED, 0.0
    return _safest(survey), SAFEST, 0.0


@inlined
def _play_out(ahead: Lookahead, endgame: Endgame, favourite: int) -> tuple[int, int]:
    """Of the candidates with the best scores, the one that wins most layouts, and its wins."""
    choice, most = favourite, try_first(endgame, favourite, 1, 0)
    for place in range(ahead.used[0].candidates):
        cell = ahead.candidates[place].cell
        if cell != favourite and rank(ahead, place) < FINALISTS:
            wins = try_first(endgame, cell, 1, most)
            if wins > most:
                choice, most = cell, wins
    return choice, most


@inlined
def _list_if_sealed(guesser: Guesser, region: int) -> bool:
    survey, endgame = guesser.survey, guesser.endgame
    size, mines = survey.region_size[region], survey.region_mines[region]
    if size > MOST_CELLS or not is_whole(mines):
        return False
    list_cells(endgame, survey.shown, survey.region_of, region)
    fits = list_layouts(endgame, survey.shown, 0, size, guesser.most_searched)
    return fits and holds_fixed_mines(endgame)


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
