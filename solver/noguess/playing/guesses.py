"""The best move in a position."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from noguess.engine.interface import COVERED
from noguess.engine.counting.space import SILENT
from noguess.engine.guessing import choice, endgame
from noguess.model.deadline import DEFAULT_TIMEOUT, Deadline, check_timeout
from noguess.model.errors import InputError, yes_or_no
from noguess.model.position import Position, total_of
from noguess.model.shape import Cell, Mask, ShapeLike, shape_of
from noguess.notation.positions import PositionLike, reading
from noguess.playing.strategies import BEST, guesser_for
from noguess.probability.probabilities import Probabilities, chances_in

_PROVED = -1  # In place of one of the guesser's rules.
_REASONS = {
    _PROVED: "No layout that fits has a mine there, so no guess is needed.",
    choice.SEALED: "No later clue can reach this part of the board, so it must be guessed some "
    "time. Every way to play it was tried, and none clears it more often.",
    choice.SEARCHED: "Every way to play on was tried, and none wins more often.",
    choice.FREE: "If it is a mine, it is half of a 50:50 that no clue can ever split. So trying it "
    "now costs nothing, and may show something.",
    choice.SCORED: "Of the safer cells, it has the best balance of safety and of what its number "
    "may lead to. This is an estimate: there are too many layouts to try every way to play on.",
    choice.PLAYED_OUT: "The most promising cells were each played out on every layout that fits, "
    "and it won the most. This is an estimate: later guesses simply took the safest cell.",
    choice.SAFEST: "No cell is safer, and looking further ahead was of no help here.",
}
_ESTIMATES = (choice.SCORED, choice.PLAYED_OUT, choice.SAFEST)


@dataclass(frozen=True)
class Guess:
    """A cell to open, its exact chance of being safe, and the reason for it in words.

    `win_chance` is the exact chance of winning if play from here is perfect, and `win_chances` has
    the same for every cell that might be safe. Each is None where there is too much to search.
    """

    cell: Cell
    safety: float
    win_chance: float | None
    reason: str
    win_chances: Mapping[Cell, float] | None = field(repr=False, hash=False)


def best_guess(
    position: PositionLike,
    mines: int | None = None,
    *,
    shape: ShapeLike = None,
    legend: str | None = None,
    trust_flags: bool = False,
    timeout: float | None = DEFAULT_TIMEOUT,
) -> Guess:
    """Choose the cell that gives the best chance of winning: a safe one, if any is proved safe.

    It takes what `probabilities` takes, and likewise counts every layout that fits as equally
    likely. The choice depends on the position alone. It is optimal where few layouts remain.
    """
    deadline, trust_flags = Deadline(check_timeout(timeout)), yes_or_no(trust_flags, "trust_flags")
    with reading(position, mines, shape, legend) as seen:
        return guess_from(chances_in(seen, deadline, trust_flags), deadline)


def guess_from(found: Probabilities, deadline: Deadline) -> Guess:
    """`best_guess`, for a caller that already has the position's chances."""
    position, chances = found.position, found.array.ravel()
    shape, proved_mines = shape_of(position), found.array == 1
    if not (chances < 1).any():
        raise InputError("Every safe cell is open, so there is no move to make.")
    shown, mines = _without(position, proved_mines)
    if (chances == 0).any():
        cell, rule = int(np.argmax(chances == 0)), _PROVED
    else:
        guesser = guesser_for(shape, BEST)
        guesser.survey.shown[:], guesser.survey.chances[:] = shown, chances
        cell, rule = choice.choose_guess(guesser, mines)

    wins = {} if rule in _ESTIMATES else _win_chances(position, shown, mines, cell, deadline)
    is_whole = len(wins) == np.count_nonzero(shown == COVERED)
    return Guess(
        shape.cell(cell),
        float(1 - chances[cell]),
        wins.get(cell),
        _REASONS[rule],
        {shape.cell(each): wins[each] for each in sorted(wins)} if is_whole else None,
    )


def _without(position: Position, proved_mines: Mask) -> tuple[NDArray[np.int8], int]:
    """The guesser's view, and its total."""
    numbers = position.numbers
    lacking = numbers - shape_of(position).count_around(proved_mines).astype(np.int8)
    shown = np.where(numbers >= 0, lacking, np.where(proved_mines, np.int8(SILENT), numbers))
    return shown.ravel(), total_of(position) - int(proved_mines.sum())


def _win_chances(
    position: Position, shown: NDArray[np.int8], mines: int, first: int, deadline: Deadline
) -> dict[int, float]:
    """By cell number, from `first` on, until a search proves too long."""
    covered = np.flatnonzero(shown == COVERED).tolist()
    if len(covered) > endgame.MOST_CELLS:
        return {}
    # Without a rival's wins to beat, a search prunes less, so it is allowed more steps.
    search = endgame.new_endgame(
        shape_of(position).neighbours, BEST.most_layouts, 4 * BEST.most_steps
    )
    layouts, found = endgame.list_position(search, shown, mines), {}
    for cell in dict.fromkeys([first, *covered] if layouts else []):
        deadline.check()
        if (wins := endgame.wins_after(search, cell, endgame.EVERY_CELL)) < 0:
            break
        found[cell] = wins / layouts
    return found
