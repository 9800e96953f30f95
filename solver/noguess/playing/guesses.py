"""The best move in a position."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from math import isnan

import numpy as np

from noguess.binding import structs
from noguess.deduction.analysis import flags_code
from noguess.deduction.last_resort import engine_for
from noguess.engine.interface import CHOICE, REASONS
from noguess.model.deadline import DEFAULT_TIMEOUT, Deadline, check_timeout
from noguess.model.errors import yes_or_no
from noguess.model.shape import Cell, ShapeLike, shape_of
from noguess.notation.positions import PositionLike, reading
from noguess.probability.probabilities import Probabilities, chances_in, trusts_flags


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
    position, shape, choice = found.position, shape_of(found.position), structs.struct(CHOICE)
    given = structs.of_position(position, flags_code(trusts_flags(found)))
    wins = np.empty(shape.size)
    with engine_for(shape, deadline) as engine:
        engine.call("guess", given, choice, wins)
    moves = np.flatnonzero(found.array < 1)
    by_cell = dict(zip(shape.cells(moves), wins[moves].tolist(), strict=True))
    return Guess(
        (choice("row"), choice("column")),
        choice("safety"),
        None if isnan(choice("win_chance")) else choice("win_chance"),
        REASONS[choice("reason") + 1],
        None if np.isnan(wins[moves]).any() else by_cell,
    )
