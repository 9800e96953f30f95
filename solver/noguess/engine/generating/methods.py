"""Which of the ways of making boards serves a request.

Costs are counted in cells played, never in seconds, so that the choice is the same on any machine.
"""

from typing import Final

import numpy as np

from noguess.engine.frames import can_be_framed
from noguess.engine.generating.makers import pilot_succeeds
from noguess.engine.interface import (
    AT_CELL,
    AUTO,
    GRAPH,
    GRID,
    PRESETS,
    REJECT,
    REPAIR,
    TORUS,
    UNSET,
    WALK,
)
from noguess.engine.marks import entry_point, inlined, kernel
from noguess.engine.measures import OPENING
from noguess.engine.requests.impossible import refuse_impossible
from noguess.engine.requests.keys import key_of_text, say_request
from noguess.engine.requests.request import Request, has_filters, is_set, needs_rating
from noguess.engine.shape import cell_count, count_neighbours

_PRESETS: Final = tuple(PRESETS.values())
_TABLE_COST: Final = 8  # About how much more a cell costs the table kernel than the vector one.
_TILE_COST: Final = 3  # The same, for a board that is played in tiles.
_RATING_COST: Final = 8  # And how much more a walk costs if it must rate every move.
# Up to this density, nearly every move is settled by the tiles near it, whatever the board's size.
_LOCAL_DENSITY: Final = 0.23
_LOCAL_COST: Final = 8_000

# A pilot is a short trial run of `reject`, which shows whether it is affordable.
_QUICK_PILOT: Final = 50_000_000  # A tenth of a second or so.
_LONGEST_PILOT: Final = 800_000_000
_LONGEST_WALK: Final = 1_000_000_000  # Well within the default timeout on a slow machine.
_PILOT_BOARDS: Final = 4
_ROOM_TO_SPARE: Final = 8

_FEWEST_PROPOSALS: Final = 256
_ROOMY_SIDE: Final = 16


@entry_point
def choose_method(request: Request) -> None:
    """Leave nothing to choose: put a method in place of AUTO, and give a walk its length."""
    asked = request.asked
    refuse_impossible(request)
    if asked.method == AUTO:
        is_plain = _is_plain_preset(request) or _is_easy_from_a_corner(request)
        asked.method = REJECT if is_plain else _remembered_method(request, 1)
    if asked.method == WALK and asked.proposals == UNSET:
        asked.proposals = _usual_proposals(request)


@inlined
def _is_plain_preset(request: Request) -> bool:
    shape, found = request.shape, False
    for width, height, mines in _PRESETS:
        found |= width == shape.width and height == shape.height and mines == request.asked.mines
    return (
        found and shape.lattice == GRID and not len(shape.holes) and not has_filters(request.asked)
    )


@inlined
def _is_easy_from_a_corner(request: Request) -> bool:
    """A game asks again for every first click, and this spares each a pilot of its own.

    A corner opens least. If `reject` has room to spare from there, it is affordable from anywhere.
    """
    shape, asked = request.shape, request.asked
    row, column = asked.start_row, asked.start_column
    is_centre = row == shape.height // 2 and column == shape.width // 2
    is_plain = shape.lattice != GRAPH and not len(shape.holes) and not is_set(asked, OPENING)
    if asked.start_rule != AT_CELL or is_centre or not is_plain:
        return False
    start = request.starts[0]
    if count_neighbours(shape.neighbours, start) < count_neighbours(shape.neighbours, 0):
        return False  # It opens less still, so a click on the corner may leave the mines no room.
    asked.start_row = asked.start_column = request.starts[0] = 0
    is_easy = _remembered_method(request, _ROOM_TO_SPARE) == REJECT
    asked.start_row, asked.start_column, request.starts[0] = row, column, start
    return is_easy


@kernel
def _remembered_method(request: Request, margin: int) -> int:
    engine = request.shape.engine
    say_request(request)
    key = np.int64(key_of_text(engine)) + margin
    remembered = engine.methods[key % len(engine.methods)]
    if remembered[0] != key:
        remembered[0], remembered[1] = key, _fairest_affordable(request, margin)
    return int(remembered[1])


@kernel
def _usual_proposals(request: Request) -> int:
    """The default length of a walk.

    On a roomy grid the bias is measured to fade long before a full walk ends, unless the board is
    very dense. Filters, holes and narrow sides make moves harder, so they get the full length.
    """
    shape, mines = request.shape, request.asked.mines
    full = full_proposals(cell_count(shape), mines)
    is_roomy = min(shape.height, shape.width) >= _ROOMY_SIDE and not len(shape.holes)
    if shape.lattice != GRID or not is_roomy or has_filters(request.asked):
        return full
    each = max(4, _scaled(11_000, mines / cell_count(shape), 7))
    return min(max(_FEWEST_PROPOSALS, each * mines), full)


@kernel
def full_proposals(cells: int, mines: int) -> int:
    """A length that suits any request. It grows with the density, since fewer moves are then kept.

    On a board that is mostly mines, it is in effect the safe cells that move.
    """
    return max(
        _FEWEST_PROPOSALS, max(8, _scaled(500, mines / cells, 3)) * min(mines, cells - mines)
    )


@inlined
def _scaled(factor: int, density: float, power: int) -> int:
    """factor * density ** power, rounded down, but not for a mere error of rounding."""
    product = float(factor)
    for _ in range(power):
        product *= density
    return int(product + 1e-10)


@inlined
def _fairest_affordable(request: Request, margin: int) -> int:
    """`reject` must be affordable `margin` times over."""
    layout_cost, proposal_cost = _costs(request)
    walk_cost = full_proposals(cell_count(request.shape), request.asked.mines) * proposal_cost
    # `reject` is affordable if it is quick, or at least no slower than a full walk.
    effort = min(max(_QUICK_PILOT, _PILOT_BOARDS * walk_cost), _LONGEST_PILOT)
    if request.asked.every_opening:  # The other methods too must try boards until one passes.
        effort = _LONGEST_PILOT
    if pilot_succeeds(request, _PILOT_BOARDS, effort // layout_cost // margin):
        return REJECT
    return WALK if _usual_proposals(request) * proposal_cost <= _LONGEST_WALK else REPAIR


@inlined
def _costs(request: Request) -> tuple[int, int]:
    """What it costs to judge a random layout, and to judge one proposal of a walk.

    The costs decide a seed's boards, so they do not depend on which frames were compiled.
    """
    shape = request.shape
    is_framed = can_be_framed(shape.lattice, shape.height, shape.width)
    # No tile sees across the border of a torus, so the table kernel does most of its work.
    in_tiles = not is_framed and shape.lattice not in (GRAPH, TORUS)
    each = 1 if is_framed else _TILE_COST if in_tiles else _TABLE_COST
    layout_cost = max(len(shape.bits), 256) * each
    if needs_rating(request.asked):
        return layout_cost, layout_cost * _RATING_COST
    if in_tiles and request.asked.mines <= _LOCAL_DENSITY * cell_count(shape):
        return layout_cost, min(layout_cost, _LOCAL_COST)
    return layout_cost, layout_cost
