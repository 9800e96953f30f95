"""Requests that no board can meet, where that is cheap to prove."""

import numpy as np
from numpy.typing import NDArray

from noguess.generation.request import Request
from noguess.model.errors import InputError
from noguess.model.filters import DIFFICULTIES, MAX_SCORE, SHAPES_WITH_PATTERNS
from noguess.model.revealing import reveal


def refuse_impossible(request: Request) -> None:
    if not request.filters.puzzle and (reason := _why_stuck(request)):
        raise InputError(f"No board of {request} is no-guess: {reason}")
    if reason := why_unmet(request):
        raise InputError(f"No board of {request.shape.spec(request.mines)} {reason}")


def _why_stuck(request: Request) -> str | None:
    """Why no board can be finished from a first click, if that is so."""
    return _nothing_after_the_start(request) or _split_twins(request) or _cut_off(request)


def why_unmet(request: Request) -> str | None:
    """Why no board can pass the filters, if that is so. It ends the sentence "No board of..."."""
    return _bbbv_out_of_reach(request) or _no_such_effort(request) or _too_hard(request)


def _split_twins(request: Request) -> str | None:
    """Across a narrow board all cells have the same neighbours, so no clue tells them apart."""
    shape = request.shape
    across = min(shape.width, shape.height)
    alike = not shape.holes and (shape.kind, across) in (("grid", 2), ("torus", 2), ("torus", 3))
    if not alike or request.mines % across == 0 or not _start_must_be_zero(request):
        return None
    return (
        f"no clue tells apart the {across} cells across it, so they must be all mines or all safe. "
        f"Use {'an even number of' if across == 2 else 'a multiple of three'} mines."
    )


def _nothing_after_the_start(request: Request) -> str | None:
    if request.first_click == "opening" or not _start_must_be_zero(request):
        return None
    fit = request.shape.cell_count - 1 - _around_starts(request).min()
    if request.mines <= fit:
        return None
    return (
        "some mines must be next to the start, and its number then proves no cell safe. "
        f"Use at most {fit} mines."
    )


def _cut_off(request: Request) -> str | None:
    """No clue sees the cells that no path joins to the start, so they are all safe or all mines."""
    shape, mines = request.shape, request.mines
    if not (shape.holes or shape.kind in ("knight", "graph")) or len(request.starts) > 1:
        return None
    start, covered = int(request.starts[0]), np.ones(shape.size, np.bool_)
    joined = len(reveal(shape, covered.copy(), covered, start))  # As if every cell were a zero.
    room = joined - 1 - np.count_nonzero(request.cleared[start] != shape.size)
    if mines >= shape.cell_count - joined or (mines <= room and not request.filters.no_total):
        return None
    row, column = shape.cell(start)
    return (
        f"paths of neighbours join the start at {row},{column} to only {joined - 1} of the other "
        f"{shape.cell_count - 1} cells, and nothing could tell the rest apart. Try another start."
    )


def _start_must_be_zero(request: Request) -> bool:
    """Whether play can only get going from a start that shows 0.

    A higher number proves nothing alone. With the total it does, if it touches every mine: the
    cells beyond it are then safe. And if the start is the only safe cell, nothing needs proving.
    """
    if request.first_click == "opening":
        return True
    others, around = request.shape.cell_count - 1, _around_starts(request)
    by_total = (
        not request.filters.no_total and ((request.mines <= around) & (around < others)).any()
    )
    return not by_total and request.mines < others


def _around_starts(request: Request) -> NDArray[np.intp]:
    """How many neighbours each start has."""
    shape = request.shape
    counts: NDArray[np.intp] = (shape.neighbours[request.starts] != shape.size).sum(axis=1)
    return counts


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
    most = shape.cell_count - mines - int(_count_cleared(request).min())
    if shape.is_full_grid:
        # Every click but one is owed to a cell that is next to a mine: a lone number to itself, and
        # an opening to the number left of its first zero, or else above it. Only an opening that
        # begins at the first cell has no such number.
        most = min(most, 8 * mines + 1)
    return most


def _no_such_effort(request: Request) -> str | None:
    filters, kind = request.filters, request.shape.kind
    if filters.score and filters.score[0] > MAX_SCORE:
        return f"has a score above {MAX_SCORE:,}."
    if filters.score and filters.score[0] and not filters.puzzle and _opens_at_once(request):
        return "has a score above 0: the first click opens every safe cell."
    if filters.pattern and kind not in SHAPES_WITH_PATTERNS:
        return f"calls for a pattern: they are named on a grid or a torus, and its shape is {kind}."
    easiest, hardest = map(DIFFICULTIES.index, filters.difficulty or ("easy", "extreme"))
    if filters.pattern and not easiest <= DIFFICULTIES.index("medium") <= hardest:
        return "has that difficulty and is finished by patterns: such a board is medium."
    return None


def _opens_at_once(request: Request) -> bool:
    safe = request.shape.cell_count - request.mines
    return not request.mines or bool((_count_cleared(request) == safe - 1).all())


def _too_hard(request: Request) -> str | None:
    filters, shape = request.filters, request.shape
    if not filters.pattern and (not filters.difficulty or filters.difficulty[0] == DIFFICULTIES[0]):
        return None
    if _opens_at_once(request):
        why = (
            "its givens leave nothing to work out"
            if filters.puzzle
            else "the first click opens every safe cell"
        )
        return f"is harder than easy: {why}."
    is_line = shape.is_full_grid and min(shape.width, shape.height) == 1
    if is_line and request.first_click == "opening":
        return "is harder than easy: in a single line, each clue decides its one covered cell."
    return None


def _count_cleared(request: Request) -> NDArray[np.intp]:
    """For each start, how many neighbours are kept clear with it."""
    return np.asarray(
        np.count_nonzero(request.cleared[request.starts] != request.shape.size, axis=1)
    )
