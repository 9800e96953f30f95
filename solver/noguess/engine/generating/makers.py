"""Makes a request's boards, by whichever method it names.

reject   draws layouts until one passes
repair   draws a layout, and moves a few mines wherever play gets stuck
walk     moves the mines of a repaired board about until it has forgotten the repair
prune    draws a layout, and drops every given that can be spared
"""

from typing import Final, NamedTuple

import numpy as np
from numpy.typing import NDArray

from noguess.engine.arrays import NO_CELL, Givens, Layouts, copy, fill, toggle_bit
from noguess.engine.board import new_layout
from noguess.engine.cells import Words
from noguess.engine.generating.filtering import Filter, copy_ranges, new_filter, openings_work
from noguess.engine.generating.local_search import (
    allow_any_ease,
    are_equal,
    bring_into_range,
    say_walk,
)
from noguess.engine.generating.puzzles import deal, drop_one, prune
from noguess.engine.generating.reject import Unverified, reject
from noguess.engine.generating.repair import STATE_SIZE, Mender, repair
from noguess.engine.generating.stream import Sampler
from noguess.engine.generating.walk import walk
from noguess.engine.interface import (
    EASY,
    HARD,
    MEDIUM,
    PAPER_PUZZLE,
    PRUNE,
    RANDOM_START,
    REJECT,
    REPAIR,
    UNVERIFIED,
    WALK,
)
from noguess.engine.marks import entry_point, inlined, kernel
from noguess.engine.measures import DIFFICULTY, WORDS
from noguess.engine.memory import address_of, record_at
from noguess.engine.messages import say
from noguess.engine.player import Player, judge
from noguess.engine.players import new_table_player
from noguess.engine.rating.scores import LARGEST_STEP
from noguess.engine.referee import Referee, new_referee, play_by_table, remember, replaying
from noguess.engine.requests.keys import key_of_text, say_request
from noguess.engine.requests.request import Asked, Request, has_filters, is_set, needs_rating
from noguess.engine.shape import cell_count
from noguess.engine.status import NO_GUESS
from noguess.engine.table.state import FRONTIER, ONE_CLUE, TWO_CLUES
from noguess.engine.workspace import empty, matrix, new, spend, zeros

# A search that takes more steps counts as stuck, and the spot is repaired. Unlike the referee's
# budgets, this one decides which boards are made.
_REPAIR_BUDGET: Final = 200
# How many `repair` tries as they are, before it turns to local search.
_PLAIN_CANDIDATES: Final = 16
_NO_LIMIT: Final = 1 << 62
# On paper, a given that all of logic could spare takes ever longer to tell: seconds at 25x25, and
# minutes at 30x30. Past so many cells, givens are dropped only while the puzzle is at most hard.
_MOST_CELLS_PRUNED_IN_FULL: Final = 625


class Maker(NamedTuple):
    """A record that its method has no use for is at the address 0."""

    request: Request
    sampler: Sampler
    words: NDArray[np.uint8]  # Those of the key, up to the seed.
    layout: Words
    player: Player  # It passes just the layouts that are wanted. It is one of the next two.
    referee: Referee
    filter: Filter
    mender: Mender
    cells: NDArray[np.int32]  # Scratch for a walk or a puzzle.


@entry_point
def new_maker(request: Request) -> Maker:
    shape, asked, engine = request.shape, request.asked, request.shape.engine
    layout = new_layout(shape)
    paper = asked.puzzle == PAPER_PUZZLE
    referee, filter, mender = record_at(0, Referee), record_at(0, Filter), record_at(0, Mender)
    player, sampler = address_of(new(engine, Unverified(layout))), _new_sampler(request)
    if asked.method != UNVERIFIED:
        referee = new_referee(shape, layout, not asked.no_total, paper)
        if needs_rating(asked) or asked.every_opening or _is_pruned_in_part(request):
            # Only a puzzle keeps its total from the player.
            filter = new_filter(request, referee, not (asked.puzzle and asked.no_total))
        if asked.method in (REPAIR, WALK):
            mender = _new_mender(request, sampler, referee)
        if asked.method == WALK and not address_of(filter):
            referee = replaying(referee)
        player = address_of(filter) or address_of(referee)
    cells = empty(engine, len(shape.bits), np.int32)
    say_request(request)
    words = empty(engine, engine.length, np.uint8)
    copy(engine.text, words, len(words))
    maker = Maker(
        request, sampler, words, layout, record_at(player, Player), referee, filter, mender, cells
    )
    return new(engine, maker)


@inlined
def _new_mender(request: Request, sampler: Sampler, referee: Referee) -> Mender:
    shape, asked, engine = request.shape, request.asked, request.shape.engine
    uses_total = not (asked.no_total or asked.patterns)
    mender = Mender(
        new_table_player(shape, referee.layout, _REPAIR_BUDGET, uses_total, False),
        sampler,
        _top_rung(asked),
        # The page finds a saved game by making its board again, so walks and filtered boards must
        # stay. Care also leaves a dense board many more openings, and seldom do all of them work.
        asked.method == REPAIR and not has_filters(asked),
        referee,
        key=empty(engine, 1, np.uint64),
        state=empty(engine, STATE_SIZE, np.int64),
        around=zeros(engine, len(shape.neighbours), np.int32),
        steps=empty(engine, len(shape.bits), np.int32),
    )
    return new(engine, mender)


@inlined
def _new_sampler(request: Request) -> Sampler:
    shape, engine, pick_bits = request.shape, request.shape.engine, 1
    while shape.height * shape.stride - 1 >> pick_bits:
        pick_bits += 1
    sampler = Sampler(
        key=empty(engine, 1, np.uint64),
        mines=request.asked.mines,
        pick_bits=pick_bits,
        cells=shape.cells,
        bits=shape.bits,
        starts=request.starts,
        random_start=request.asked.start_rule == RANDOM_START,
        cleared=request.cleared,
        room=new_layout(shape),
    )
    return new(engine, sampler)


@entry_point
def use_seed(maker: Maker, seed: int) -> None:
    engine = maker.request.shape.engine
    engine.length = copy(maker.words, engine.text, len(maker.words))
    say(engine, " seed={}", seed)
    maker.sampler.key[0] = key_of_text(engine)


@entry_point
def pilot_succeeds(request: Request, boards: int, candidates: int) -> bool:
    """Whether `reject`, with a fixed seed, finds so many boards among so many candidates."""
    engine, top = request.shape.engine, request.shape.engine.top
    maker, starts = new_maker(request), empty(engine, boards, np.int32)
    layouts = matrix(engine, boards, len(request.shape.cells), np.uint64, False)
    use_seed(maker, 0)
    engine.candidates = 0
    succeeds = reject(engine, maker.player, maker.sampler, 0, layouts, starts, candidates)
    engine.top, engine.done, engine.candidates = top, 0, 0
    return succeeds


@entry_point
def make_boards(
    maker: Maker, first_index: int, layouts: Layouts, starts: NDArray[np.int32], givens: Layouts
) -> None:
    """Fill the layouts, and their `starts` or, for puzzles, their packed `givens`."""
    engine, method = maker.request.shape.engine, maker.request.asked.method
    if method in (REJECT, UNVERIFIED):
        reject(engine, maker.player, maker.sampler, first_index, layouts, starts, _NO_LIMIT)
        return
    for made in range(len(layouts)):
        index, candidate, is_made = first_index + made, 0, False
        while not is_made:
            engine.candidates += 1
            if method == PRUNE:
                is_made = _make_puzzle(maker, index, candidate, givens[made])
            else:
                is_made = _mend(maker, index, candidate, starts[made : made + 1])
            candidate += 1
        copy(maker.layout, layouts[made], layouts.shape[1])
        engine.done += 1


@inlined
def _make_puzzle(maker: Maker, index: int, candidate: int, packed: Words) -> bool:
    """Pruning makes a puzzle harder, so whether it is hard enough is judged only at the end."""
    shape, filter, engine = maker.request.shape, maker.filter, maker.request.shape.engine
    top, order = engine.top, maker.cells[: cell_count(shape) - maker.sampler.mines]
    givens = empty(engine, len(order), np.int32)
    deal(shape, maker.sampler, index, candidate, maker.layout, order)
    is_in_part = _is_pruned_in_part(maker.request)
    if address_of(filter):
        allow_any_ease(filter)
    if is_in_part:
        filter.ranges[DIFFICULTY, 1] = LARGEST_STEP
    passes = prune(engine, maker.player, order, givens)
    if address_of(filter) and not are_equal(filter.ranges, filter.wanted):
        copy_ranges(filter.wanted, filter.ranges)
        if is_in_part and filter.wanted[DIFFICULTY, 0] > LARGEST_STEP:
            # Each given that is left keeps it from being extreme, or from being solved at all.
            passes = passes and drop_one(engine, maker.player, givens)
        else:
            passes = passes and _passes(maker, givens)
    fill(packed, 0)
    for cell in givens:
        if cell != NO_CELL:
            toggle_bit(packed, int(shape.bits[cell]))
    engine.top = top
    return passes


@kernel
def _is_pruned_in_part(request: Request) -> bool:
    asked, is_large = request.asked, cell_count(request.shape) > _MOST_CELLS_PRUNED_IN_FULL
    has_limit = is_set(asked, DIFFICULTY) and asked.ranges[DIFFICULTY, 1] <= HARD
    return bool(is_large and asked.puzzle == PAPER_PUZZLE and not (has_limit or asked.patterns))


@inlined
def _mend(maker: Maker, index: int, candidate: int, start: Givens) -> bool:
    asked, filter, engine = maker.request.asked, maker.filter, maker.request.shape.engine
    if not repair(engine, maker.mender, index, candidate, start):
        return False
    if asked.method == REPAIR and not _is_steered(asked, candidate):
        return not has_filters(asked) or _passes(maker, start)
    if address_of(filter) and not (
        openings_work(filter, start)
        and bring_into_range(filter, maker.sampler, maker.cells, start, index, candidate)
    ):
        return False
    say_walk(engine, maker.sampler, index, candidate)
    walk_from(maker, start, key_of_text(engine), asked.proposals)
    # The walk's shortcuts are checked by another kernel.
    if play_by_table(maker.request.shape, maker.referee.by_table, start) != NO_GUESS:
        raise RuntimeError
    return True


@entry_point
def walk_from(maker: Maker, start: Givens, key: np.uint64, proposals: int) -> None:
    """Walk from `maker.layout`, which must pass."""
    remember(maker.referee)
    engine, sampler = maker.request.shape.engine, maker.sampler
    walk(engine, maker.player, sampler, maker.cells, key, start, proposals if sampler.mines else 0)


@inlined
def _top_rung(asked: Asked) -> int:
    """With patterns, single clues must do for now. Local search then brings in a pattern."""
    hardest = EASY if asked.patterns else asked.ranges[DIFFICULTY, 1]
    return ONE_CLUE if hardest == EASY else TWO_CLUES if hardest == MEDIUM else FRONTIER


@inlined
def _is_steered(asked: Asked, candidate: int) -> bool:
    """Repair alone hits only the usual values of a measure, and never a pattern."""
    has_range = False
    for measure in range(DIFFICULTY + 1, len(WORDS)):
        has_range |= is_set(asked, measure)
    return bool(asked.patterns) or (has_range and candidate >= _PLAIN_CANDIDATES)


@kernel
def _passes(maker: Maker, givens: Givens) -> bool:
    status, steps = judge(maker.player, givens)
    spend(maker.request.shape.engine, steps)
    return status == NO_GUESS
