"""Requests that no board can meet, where that is cheap to prove."""

import numpy as np

from noguess.generation.request import Request
from noguess.generation.to_order_limits import why_unmet
from noguess.model.errors import InputError


def refuse_impossible(request: Request) -> None:
    reason = _split_twins(request) or _nothing_after_the_start(request)
    if reason:
        raise InputError(f"No board of {request} is no-guess: {reason}")
    if reason := why_unmet(request):
        raise InputError(f"No board of {request.shape.spec(request.mines)} {reason}")


def _split_twins(request: Request) -> str | None:
    """Across a narrow board all cells have the same neighbours, so no clue tells them apart."""
    shape = request.shape
    across = min(shape.width, shape.height)
    alike = (shape.kind, across) in (("grid", 2), ("torus", 2), ("torus", 3))
    if not alike or request.first_click != "opening" or request.mines % across == 0:
        return None
    return (
        f"no clue tells apart the {across} cells across it, so they must be all mines or all safe. "
        f"Use {'an even number of' if across == 2 else 'a multiple of three'} mines."
    )


def _nothing_after_the_start(request: Request) -> str | None:
    """One number proves a cell safe only if it is a zero, or if it accounts for every mine."""
    shape, mines = request.shape, request.mines
    if request.first_click == "opening" or mines == shape.size - 1:
        return None
    around = np.count_nonzero(shape.neighbours[request.starts] != shape.size, axis=1)
    elsewhere = shape.size - 1 - around
    if ((mines <= elsewhere) | (mines <= around)).any():
        return None
    return (
        "some mines must be next to the start, and its number then proves no cell safe. "
        f"Use at most {elsewhere.max()} mines."
    )
