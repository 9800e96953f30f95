"""A player whose verdicts are never UNSETTLED.

It asks the quickest kernel that suits the shape. What that leaves unsettled goes to the table
kernel, which can pass a hard cell by and come back to it. What that too leaves goes to counting.
Each is exact, so the budgets decide only who answers, never what the answer is.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from noguess.engine import player as any_player
from noguess.engine.arrays import Givens, copy, fill
from noguess.engine.cells import SIDES, Words
from noguess.engine.counting.settling import settle_table
from noguess.engine.frames import can_be_framed, frame_number, is_compiled
from noguess.engine.interface import GRAPH, Engine
from noguess.engine.marks import case, entry_point, inlined
from noguess.engine.memory import address_of, record_at
from noguess.engine.native.blocks import tag_of
from noguess.engine.player import Player
from noguess.engine.players import (
    new_replayer,
    new_table_player,
    new_tiled_player,
    new_tiled_replayer,
    new_vector_player,
    tile_frame,
)
from noguess.engine.shape import Shape
from noguess.engine.status import NEEDS_GUESS, NO_GUESS, PAUSED, UNSETTLED
from noguess.engine.table.play import TablePlayer, lay_mines, play
from noguess.engine.table.state import FRONTIER, STEPS, begin, decide, dequeue
from noguess.engine.tiled.play import TiledPlayer
from noguess.engine.tiled.tiles import SIDE
from noguess.engine.vector.play import VectorPlayer
from noguess.engine.workspace import new, poll

BY_TABLE, BY_VECTORS, BY_TILES = range(3)

_VECTOR_PLAYER, _TILED_PLAYER = tag_of(VectorPlayer), tag_of(TiledPlayer)


class Referee(NamedTuple):
    layout: Words  # The same array as its players'.
    quick: Player
    by_table: TablePlayer
    shape: Shape
    kind: int  # Of the quick player.
    frame: int
    # These two are a replayer's, if the quick player is one. Otherwise they are empty.
    known: Words
    remembered: NDArray[np.int64]


@inlined
def can_use(engine: Engine, tag: int, frame: int) -> bool:
    """Whether this library, on this processor, can play records of this class in this frame."""
    return bool(engine.uses_vectors) and is_compiled(tag | frame << 8 | engine.tag)


@entry_point
def new_referee(shape: Shape, layout: Words, uses_total: bool, paper: bool) -> Referee:
    engine, frame, sides = shape.engine, tile_frame(shape), _smallest_sides(shape)
    by_table = new_table_player(shape, layout, engine.table_budget, uses_total, paper)
    kind, quick = BY_TABLE, address_of(by_table)
    is_large = shape.lattice != GRAPH and max(shape.width, shape.height) > SIDE
    if sides < len(SIDES):
        kind, frame = BY_VECTORS, frame_number(shape.lattice, sides)
        quick = address_of(new_vector_player(shape, sides, by_table))
    elif is_large and can_use(engine, _TILED_PLAYER, frame):
        kind, quick = BY_TILES, address_of(new_tiled_player(shape, by_table))
    none = layout[:0], by_table.table.counters[:0]
    return new(
        engine,
        Referee(layout, record_at(quick, Player), by_table, shape, kind, frame, none[0], none[1]),
    )


@inlined
def _smallest_sides(shape: Shape) -> int:
    """The place in SIDES of the smallest frame that serves, or else the length of that."""
    for sides in range(len(SIDES) * can_be_framed(shape.lattice, shape.height, shape.width)):
        holds = SIDES[sides][0] >= shape.height and SIDES[sides][1] >= shape.width
        if holds and can_use(shape.engine, _VECTOR_PLAYER, frame_number(shape.lattice, sides)):
            return sides
    return len(SIDES)


@entry_point
def replaying(referee: Referee) -> Referee:
    """The same, but quicker for layouts that are each one move from the last that it passed."""
    shape, quick = referee.shape, address_of(referee.quick)
    known, remembered = referee.known, referee.remembered
    if referee.kind == BY_VECTORS:
        whole = new_replayer(shape.engine, record_at(quick, VectorPlayer), referee.frame)
        quick, known, remembered = address_of(whole), whole.known, whole.remembered
    elif referee.kind == BY_TILES:
        tiled = new_tiled_replayer(shape, record_at(quick, TiledPlayer))
        quick, known, remembered = address_of(tiled), tiled.known, tiled.remembered
    player, kind, frame = record_at(quick, Player), referee.kind, referee.frame
    return new(
        shape.engine,
        Referee(referee.layout, player, referee.by_table, shape, kind, frame, known, remembered),
    )


@inlined
def remember(referee: Referee) -> None:
    """Tell any replayer that the layout is no-guess. It works out the proof when it needs it."""
    copy(referee.layout, referee.known, len(referee.known))
    fill(referee.remembered[:1], 0)


@case(any_player.judge)
def judge(referee: Referee, givens: Givens) -> tuple[int, int]:
    status, steps = any_player.judge(referee.quick, givens)
    if status == UNSETTLED:
        status = play_by_table(referee.shape, referee.by_table, givens)
        if status == NO_GUESS:
            remember(referee)
    return status, steps


@entry_point
def play_by_table(shape: Shape, player: TablePlayer, givens: Givens) -> int:
    """After NEEDS_GUESS, the table's undecided cells are exactly those that cannot be proved."""
    lay_mines(player)
    begin(player.table, givens)
    return play_to_the_end(shape, player)


@entry_point
def play_to_the_end(shape: Shape, player: TablePlayer) -> int:
    status = play_further(shape, player, PAUSED)
    while status in (PAUSED, UNSETTLED):
        status = play_further(shape, player, status)
    return status


@entry_point
def play_further(shape: Shape, player: TablePlayer, status: int) -> int:
    """Go on from where the table stands, having last given this status, for one share of work."""
    table = player.table
    if status == UNSETTLED:
        if not settle_table(shape, table, player.search.uses_total, False):
            return NEEDS_GUESS
        while table.counters[FRONTIER]:
            decide(table, dequeue(table, FRONTIER))
    table.counters[STEPS] = 0
    status = play(table, player.search, player.budget)
    if status in (PAUSED, UNSETTLED):
        poll(shape.engine)
    return status
