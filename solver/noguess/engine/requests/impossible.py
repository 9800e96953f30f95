"""Requests that no board can meet, where that is cheap to prove.

The beginning of the message is said first, and each check that fails finishes it.
"""

import numpy as np

from noguess.engine.arrays import Matrix, fill
from noguess.engine.flood import flood
from noguess.engine.interface import (
    EASY,
    GRAPH,
    GRID,
    KNIGHT,
    LATTICES,
    MAX_NEIGHBOURS,
    MEDIUM,
    OPENING_CLICK,
    TORUS,
    UNVERIFIED,
)
from noguess.engine.marks import entry_point, inlined, kernel
from noguess.engine.measures import BBBV, DIFFICULTY, MOSTS, OPENING, SCORE
from noguess.engine.messages import say, unsay
from noguess.engine.requests.request import Request, is_set
from noguess.engine.shape import cell_count, count_neighbours, say_spec
from noguess.engine.workspace import empty, refuse


@entry_point
def refuse_impossible(request: Request) -> None:
    shape, asked, engine = request.shape, request.asked, request.shape.engine
    if asked.method == UNVERIFIED:
        return
    say(engine, "No board of ")
    say_spec(shape, asked.mines)
    if not asked.puzzle:
        _check_it_can_begin(request)
        _check_it_is_joined_up(request)
    _check_bbbv(request)
    _check_opening(request)
    _check_effort(request)
    _check_hardness(request)
    unsay(engine)


@kernel
def _fewest(request: Request, table: Matrix[np.int32]) -> int:
    """The fewest cells that any of the starts has in its row of the table."""
    fewest = MAX_NEIGHBOURS
    for start in request.starts:
        fewest = min(fewest, count_neighbours(table, start))
    return fewest


@inlined
def _start_must_be_zero(request: Request) -> bool:
    """Whether play can only get going from a start that shows 0.

    A higher number proves nothing alone. With the total it does, if it touches every mine: the
    cells beyond it are then safe. And if the start is the only safe cell, nothing needs proving.
    """
    asked, others, by_total = request.asked, cell_count(request.shape) - 1, False
    for start in request.starts:
        by_total |= asked.mines <= count_neighbours(request.shape.neighbours, start) < others
    return bool(
        asked.first_click == OPENING_CLICK
        or (asked.mines < others and (asked.no_total != 0 or not by_total))
    )


@inlined
def _check_it_can_begin(request: Request) -> None:
    shape, mines, engine = request.shape, request.asked.mines, request.shape.engine
    if not _start_must_be_zero(request):
        return
    fit = cell_count(shape) - 1 - _fewest(request, shape.neighbours)
    if mines > fit:
        refuse(
            engine,
            " is no-guess: some mines must be next to the start, and its number then "
            "proves no cell safe. Use at most {} mines.",
            fit,
        )
    # Across a narrow board all cells have the same neighbours.
    across, widest = min(shape.width, shape.height), 3 if shape.lattice == TORUS else 2
    if shape.lattice <= TORUS and not len(shape.holes) and across <= widest and mines % across:
        say(
            engine,
            " is no-guess: no clue tells apart the {} cells across it, so they must be "
            "all mines or all safe. ",
            across,
        )
        refuse(
            engine,
            "Use an even number of mines." if across == 2 else "Use a multiple of three mines.",
        )


@inlined
def _check_it_is_joined_up(request: Request) -> None:
    """No clue sees the cells that no path joins to the start, so they are all safe or all mines."""
    shape, asked, engine = request.shape, request.asked, request.shape.engine
    if not (len(shape.holes) or shape.lattice in (KNIGHT, GRAPH)) or len(request.starts) > 1:
        return
    start, size, cells, top = request.starts[0], len(shape.bits), cell_count(shape), engine.top
    is_zero, covered = empty(engine, size, np.bool_), empty(engine, size, np.bool_)
    fill(is_zero, True)
    fill(covered, True)
    joined = flood(shape.neighbours, is_zero, covered, start, empty(engine, size, np.int32))
    room, engine.top = joined - 1 - count_neighbours(request.cleared, start), top
    if asked.mines < cells - joined and (asked.mines > room or asked.no_total):
        say(
            engine,
            " is no-guess: paths of neighbours join the start at {},{} to only ",
            start // shape.width,
            start % shape.width,
        )
        refuse(
            engine,
            "{} of the other {} cells, and nothing could tell the rest apart. Try another start.",
            joined - 1,
            cells - 1,
        )


@inlined
def _check_bbbv(request: Request) -> None:
    shape, asked = request.shape, request.asked
    if not is_set(asked, BBBV):
        return
    if asked.ranges[BBBV, 1] < 1:
        refuse(shape.engine, " has a 3BV of 0: it takes a click to open anything.")
    # Each safe cell takes a click at most, and the start's opening is one click for all its cells.
    most = cell_count(shape) - asked.mines - _fewest(request, request.cleared)
    if shape.lattice == GRID and not len(shape.holes):
        # Every click but one is owed to a cell that is next to a mine: a lone number to itself, and
        # an opening to the number left of its first zero, or else above it. Only an opening that
        # begins at the first cell has no such number.
        most = min(most, 8 * asked.mines + 1)
    if asked.ranges[BBBV, 0] > most:
        refuse(shape.engine, " has a 3BV above {}. Ask for a lower one.", most)


@inlined
def _check_opening(request: Request) -> None:
    shape, asked, engine = request.shape, request.asked, request.shape.engine
    if not is_set(asked, OPENING):
        return
    if asked.puzzle:
        unsay(engine)
        refuse(engine, "A puzzle begins from its givens, so there is no opening to ask for.")
    low, high = asked.ranges[OPENING, 0], asked.ranges[OPENING, 1]
    # A number opens only itself. A zero opens its neighbours too.
    may_be_number = low <= 1 <= high and asked.first_click != OPENING_CLICK
    least, most = 1 + _fewest(request, shape.neighbours), cell_count(shape) - asked.mines
    if high < least and (_start_must_be_zero(request) or not may_be_number):
        refuse(engine, " opens so few cells: a zero at the start opens at least {}.", least)
    if low > most:
        refuse(engine, " opens more than {} cells: the others are mines.", most)


@inlined
def _check_effort(request: Request) -> None:
    shape, asked, engine = request.shape, request.asked, request.shape.engine
    if asked.ranges[SCORE, 0] > MOSTS[SCORE]:
        refuse(engine, " has a score above {,}.", MOSTS[SCORE])
    if asked.ranges[SCORE, 0] > 0 and not asked.puzzle and _opens_at_once(request):
        refuse(engine, " has a score above 0: the first click opens every safe cell.")
    if asked.patterns and shape.lattice not in (GRID, TORUS):
        say(engine, " calls for a pattern: they are named on a grid or a torus, and its shape is ")
        say(engine, LATTICES[shape.lattice])
        refuse(engine, ".")
    easiest, hardest = asked.ranges[DIFFICULTY, 0], asked.ranges[DIFFICULTY, 1]
    if asked.patterns and is_set(asked, DIFFICULTY) and not easiest <= MEDIUM <= hardest:
        refuse(engine, " has that difficulty and is finished by patterns: such a board is medium.")


@kernel
def _opens_at_once(request: Request) -> bool:
    safe = cell_count(request.shape) - request.asked.mines
    return not request.asked.mines or _fewest(request, request.cleared) == safe - 1


@inlined
def _check_hardness(request: Request) -> None:
    shape, asked, engine = request.shape, request.asked, request.shape.engine
    if not asked.patterns and asked.ranges[DIFFICULTY, 0] <= EASY:
        return
    if _opens_at_once(request):
        say(engine, " is harder than easy: ")
        refuse(
            engine,
            "its givens leave nothing to work out."
            if asked.puzzle
            else "the first click opens every safe cell.",
        )
    is_line = shape.lattice == GRID and not len(shape.holes) and min(shape.width, shape.height) == 1
    if is_line and request.cleared.shape[1]:
        refuse(
            engine,
            " is harder than easy: in a single line, each clue decides its one covered cell.",
        )
