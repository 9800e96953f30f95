"""Requests that no board can meet, where that is cheap to prove."""

import numpy as np
from numpy.typing import NDArray

from noguess.generation.filter_limits import why_unmet
from noguess.generation.request import Request
from noguess.model.errors import InputError
from noguess.model.revealing import reveal


def refuse_impossible(request: Request) -> None:
    reason = _nothing_after_the_start(request) or _split_twins(request) or _cut_off(request)
    if reason:
        raise InputError(f"No board of {request} is no-guess: {reason}")
    if reason := why_unmet(request):
        raise InputError(f"No board of {request.shape.spec(request.mines)} {reason}")


def _split_twins(request: Request) -> str | None:
    """Across a narrow board all cells have the same neighbours, so no clue tells them apart."""
    shape = request.shape
    across = min(shape.width, shape.height)
    alike = (shape.kind, across) in (("grid", 2), ("torus", 2), ("torus", 3))
    if not alike or request.mines % across == 0 or not _start_must_be_zero(request):
        return None
    return (
        f"no clue tells apart the {across} cells across it, so they must be all mines or all safe. "
        f"Use {'an even number of' if across == 2 else 'a multiple of three'} mines."
    )


def _nothing_after_the_start(request: Request) -> str | None:
    if request.first_click == "opening" or not _start_must_be_zero(request):
        return None
    fit = request.shape.size - 1 - _around_starts(request).min()
    if request.mines <= fit:
        return None
    return (
        "some mines must be next to the start, and its number then proves no cell safe. "
        f"Use at most {fit} mines."
    )


def _cut_off(request: Request) -> str | None:
    """No clue sees the cells that no path joins to the start, so they are all safe or all mines."""
    shape, mines = request.shape, request.mines
    if shape.kind not in ("knight", "graph") or len(request.starts) > 1:
        return None
    start, covered = int(request.starts[0]), np.ones(shape.size, np.bool_)
    joined = len(reveal(shape, covered.copy(), covered, start))  # As if every cell were a zero.
    room = joined - 1 - np.count_nonzero(request.cleared[start] != shape.size)
    if mines >= shape.size - joined or (mines <= room and not request.filters.no_total):
        return None
    row, column = shape.cell(start)
    return (
        f"paths of neighbours join the start at {row},{column} to only {joined - 1} of the other "
        f"{shape.size - 1} cells, and nothing could tell the rest apart. Try another start."
    )


def _start_must_be_zero(request: Request) -> bool:
    """Any other number proves a cell safe only if it accounts for every mine, and the cell is not
    its neighbour. Nothing needs proving if the start is the only safe cell."""
    if request.first_click == "opening":
        return True
    others, around = request.shape.size - 1, _around_starts(request)
    by_total = (
        not request.filters.no_total and ((request.mines <= around) & (around < others)).any()
    )
    return not by_total and request.mines < others


def _around_starts(request: Request) -> NDArray[np.intp]:
    """How many neighbours each start has."""
    shape = request.shape
    counts: NDArray[np.intp] = (shape.neighbours[request.starts] != shape.size).sum(axis=1)
    return counts
