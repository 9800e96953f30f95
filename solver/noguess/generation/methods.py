"""The ways of making boards, and which of them serves a request.

Costs are counted in cells played, never in seconds, so that the choice is the same on any machine.
"""

import functools
from dataclasses import replace
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray

from noguess.generation.impossible import refuse_impossible
from noguess.generation.request import PRESETS, PRUNE, Request, parse_spec
from noguess.engine.frames import can_be_framed
from noguess.model.deadline import DEFAULT_TIMEOUT, Deadline
from noguess.model.errors import GaveUpError
from noguess.model.packing import Words, word_count

_PRESETS = {parse_spec(preset) for preset in PRESETS}

_TABLE_COST = 8  # About how much more a cell costs the table kernel than the vector one.
_TILE_COST = 3  # The same, for a board that is played in tiles.
_RATING_COST = 8  # And how much more a walk costs if it must rate every move.
# Up to this density, nearly every move is settled by the tiles near it, whatever the board's size.
_LOCAL_DENSITY = 0.23
_LOCAL_COST = 8_000
# A pilot is a short trial run of `reject`, which shows whether it is affordable.
_QUICK_PILOT = 50_000_000  # A tenth of a second or so.
_LONGEST_PILOT = 800_000_000
_LONGEST_WALK = 1_000_000_000  # Well within the default timeout on a slow machine.
_PILOT_BOARDS = 4
_FEWEST_PROPOSALS = 256
_ROOMY_SIDE = 16


class Maker(Protocol):
    """Makes one seed's boards. It holds scratch space, so it belongs to one thread."""

    candidates: int  # How many layouts it has drawn so far.

    def fill(
        self, first_index: int, layouts: Words, beginnings: NDArray[Any], deadline: Deadline, /
    ) -> int:
        """Fill the arrays with boards, and return how many: fewer if one ran out of time.

        A board's beginning is its start or, for a puzzle, its packed givens.
        """


def maker_for(request: Request, seed: int) -> Maker:
    """A maker for a resolved request. Only the method that is used is imported."""
    if request.method == "reject":
        from noguess.generation.reject import Rejector

        return Rejector(request, seed)
    if request.method == PRUNE:
        from noguess.generation.puzzles import Pruner

        return Pruner(request, seed)
    from noguess.generation.repair import Repairer
    from noguess.generation.walk import RangeRepairer, Walker

    if request.method == "walk":
        return Walker(request, seed)
    is_steered = request.filters.bbbv or request.filters.needs_scoring
    return RangeRepairer(request, seed) if is_steered else Repairer(request, seed)


@functools.lru_cache(maxsize=4096)  # A game asks again for every first click.
def resolve(request: Request, timeout: float = DEFAULT_TIMEOUT) -> Request:
    """The request with nothing left to choose: a method in place of `auto`, and a walk's length."""
    refuse_impossible(request)
    if request.method == "auto":
        request = replace(request, method=_fairest_affordable(request, timeout))
    if request.method == "walk" and request.proposals is None:
        request = replace(request, proposals=usual_proposals(request))
    return request


def usual_proposals(request: Request) -> int:
    """The default length of a walk.

    On a roomy grid the bias is measured to fade long before a full walk ends, unless the board is
    very dense. Filters, holes and narrow sides make moves harder, so they get the full length.
    """
    shape, mines = request.shape, request.mines
    is_roomy = min(shape.height, shape.width) >= _ROOMY_SIDE and not shape.holes
    if shape.kind != "grid" or not is_roomy or request.filters:
        return full_proposals(request)
    each = max(4, 11_000 * mines**7 // shape.cell_count**7)
    return min(max(_FEWEST_PROPOSALS, each * mines), full_proposals(request))


def full_proposals(request: Request) -> int:
    """A length that suits any request. It grows with the density, since fewer moves are then kept.

    On a board that is mostly mines, it is in effect the safe cells that move.
    """
    size, mines = request.shape.cell_count, request.mines
    each = max(8, 500 * mines**3 // size**3)
    return max(_FEWEST_PROPOSALS, each * min(mines, size - mines))


def always_rejects(request: Request) -> bool:
    """Whether the method is `reject` from any start, with no need of a pilot.

    Every release makes the same boards for such a request, so another may resume its run.
    """
    is_preset = (request.shape, request.mines) in _PRESETS and not request.filters
    return request.method == "reject" or (request.method == "auto" and is_preset)


def _fairest_affordable(request: Request, timeout: float) -> str:
    if always_rejects(request):
        return "reject"
    layout_cost, proposal_cost = _costs(request)
    walk_cost = full_proposals(request) * proposal_cost
    # `reject` is affordable if it is quick, or at least no slower than a full walk.
    effort = min(max(_QUICK_PILOT, _PILOT_BOARDS * walk_cost), _LONGEST_PILOT)
    if request.filters.every_opening:  # The other methods too must try boards until one passes.
        effort = _LONGEST_PILOT
    if _pilot_succeeds(request, effort // layout_cost, timeout):
        return "reject"
    return "walk" if walk_cost <= _LONGEST_WALK else "repair"


def _costs(request: Request) -> tuple[int, int]:
    """What it costs to judge a random layout, and to judge one proposal of a walk.

    The costs decide a seed's boards, so they do not depend on which frames were compiled.
    """
    shape = request.shape
    is_framed = not shape.graph and can_be_framed(shape.kind, shape.height, shape.width)
    # No tile sees across the border of a torus, so the table kernel does most of its work.
    in_tiles = not (is_framed or shape.graph or shape.kind == "torus")
    each = 1 if is_framed else _TILE_COST if in_tiles else _TABLE_COST
    layout_cost = max(shape.size, 256) * each
    if request.filters.needs_rating:
        return layout_cost, layout_cost * _RATING_COST
    if in_tiles and request.mines <= _LOCAL_DENSITY * shape.cell_count:
        return layout_cost, min(layout_cost, _LOCAL_COST)
    return layout_cost, layout_cost


def _pilot_succeeds(request: Request, candidates: int, timeout: float) -> bool:
    """Whether `reject`, with a fixed seed, finds a few boards among so many candidates."""
    from noguess.generation.reject import Rejector

    rejector = Rejector(request, 0)
    layouts = np.empty((_PILOT_BOARDS, word_count(request.shape)), np.uint64)
    starts = np.empty(_PILOT_BOARDS, np.int32)
    made = rejector.fill(0, layouts, starts, Deadline(timeout), candidates)
    if made < _PILOT_BOARDS and rejector.candidates <= candidates:
        raise GaveUpError(
            f"Gave up on {request} after {timeout:g} s, while choosing a method. "
            "Name a method, or allow a longer timeout."
        )
    return rejector.candidates <= candidates
