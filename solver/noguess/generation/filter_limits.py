"""Filters that no board can meet, where that is cheap to prove."""

import numpy as np
from numpy.typing import NDArray

from noguess.generation.request import Request
from noguess.model.filters import DIFFICULTIES


def why_unmet(request: Request) -> str | None:
    """What no board of the request's size has, and the way out."""
    return _bbbv_out_of_reach(request) or _too_hard(request)


def _bbbv_out_of_reach(request: Request) -> str | None:
    if not request.filters.bbbv:
        return None
    low, high = request.filters.bbbv
    if high < 1:
        return "has a 3BV of 0: it takes a click to open anything."
    most = _most_bbbv(request)
    return f"has a 3BV above {most}. Ask for a lower one." if low > most else None


def _most_bbbv(request: Request) -> int:
    shape, mines = request.shape, request.mines
    # Each safe cell takes a click at most, and the start's opening is one click for all its cells.
    most = shape.size - mines - int(_count_cleared(request).min())
    if shape.is_grid:
        # Every click but one is owed to a cell that is next to a mine: a lone number to itself, and
        # an opening to the number left of its first zero, or else above it. Only an opening that
        # begins at the first cell has no such number.
        most = min(most, 8 * mines + 1)
    return most


def _too_hard(request: Request) -> str | None:
    filters, shape, mines = request.filters, request.shape, request.mines
    if not filters.difficulty or filters.difficulty[0] == DIFFICULTIES[0]:
        return None
    if not mines or (_count_cleared(request) == shape.size - 1 - mines).all():
        return "is harder than easy: the first click opens every safe cell."
    if shape.is_grid and min(shape.width, shape.height) == 1 and request.first_click == "opening":
        return "is harder than easy: in a single line, each clue decides its one covered cell."
    return None


def _count_cleared(request: Request) -> NDArray[np.intp]:
    """For each start, how many neighbours are kept clear with it."""
    return np.asarray(
        np.count_nonzero(request.cleared[request.starts] != request.shape.size, axis=1)
    )
