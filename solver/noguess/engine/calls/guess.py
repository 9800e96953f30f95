"""The call for the best move in a position."""

from typing import Final

import numpy as np
from numpy.typing import NDArray

from noguess.engine.arrays import NO_CELL, copy, fill
from noguess.engine.calls.advise import count_chances
from noguess.engine.counting.settling import take_out_decided
from noguess.engine.guessing.choice import BEST, SCORED, choose, new_guesser
from noguess.engine.guessing.endgame import (
    EVERY_CELL,
    MOST_CELLS,
    list_position,
    new_endgame,
    try_first,
)
from noguess.engine.guessing.survey import count
from noguess.engine.interface import CHOICE, COVERED, IS_MINE, OK, Engine
from noguess.engine.marks import exported, inlined
from noguess.engine.memory import address_of, array_at
from noguess.engine.native.blocks import Address
from noguess.engine.position import Position, is_covered, read_position
from noguess.engine.workspace import callers_struct, empty, new, refuse, spend

_PROVED_SAFE: Final = -1  # In place of one of the guesser's rules.


@exported
def guess(engine: Engine, address: Address, result: Address, win_chances: Address) -> int:
    position = read_position(engine, address)
    choice = callers_struct(engine, result, CHOICE, "The choice")
    shape = position.shape
    cells = len(position.faces)
    chances = empty(engine, cells, np.float64)
    count_chances(position, chances)
    mines, cell = _take_out_proved_mines(position, chances)
    rule, top = _PROVED_SAFE, engine.top
    if cell == NO_CELL:
        guesser = new_guesser(shape, new(engine, BEST))
        copy(position.shown, guesser.survey.shown, cells)
        copy(chances, guesser.survey.chances, cells)
        cell, rule, _ = choose(
            guesser, mines, count(guesser.space, position.shown, mines, guesser.survey.chances)
        )
    engine.top = top
    wins = array_at(win_chances or address_of(empty(engine, cells, np.float64)), cells, np.float64)
    fill(wins, np.nan)
    if rule < SCORED:
        _search_each_move(position, mines, cell, wins, win_chances != 0)
    choice.row, choice.column = divmod(cell, shape.width)
    choice.reason, choice.safety, choice.win_chance = rule, 1 - chances[cell], wins[cell]
    return OK


@inlined
def _take_out_proved_mines(position: Position, chances: NDArray[np.float64]) -> tuple[int, int]:
    """Make `shown` the guesser's view. Returns its total, and the first safe cell or NO_CELL."""
    safe, has_move = NO_CELL, False
    for cell in range(len(chances) - 1, -1, -1):
        position.shown[cell] = COVERED if is_covered(position, cell) else position.faces[cell]
        position.layout[cell] = IS_MINE * (chances[cell] == 1)
        safe, has_move = cell if chances[cell] == 0 else safe, has_move or chances[cell] < 1
    if not has_move:
        refuse(position.shape.engine, "Every safe cell is open, so there is no move to make.")
    return take_out_decided(position.shape, position.layout, position.shown, position.mines), safe


@inlined
def _search_each_move(
    position: Position, mines: int, first: int, wins: NDArray[np.float64], tries_all: bool
) -> None:
    """Fill in the chances of winning, from `first` on, until a search proves too long."""
    shown, engine, covered = position.shown, position.shape.engine, 0
    for seen in shown:
        covered += seen == COVERED
    if covered > MOST_CELLS:
        return
    # Without a rival's wins to beat, a search prunes less, so it is allowed more steps.
    endgame = new_endgame(engine, position.shape.neighbours, BEST.most_layouts, 4 * BEST.most_steps)
    layouts = list_position(endgame, shown, mines)
    for turn in range((1 + len(shown) * tries_all) * (layouts > 0)):
        cell = turn - 1 if turn else first
        if shown[cell] == COVERED and (cell != first or not turn):
            found = try_first(endgame, cell, EVERY_CELL, 0)
            if found < 0:
                return
            wins[cell] = found / layouts
            spend(engine, endgame.used[0].steps)
