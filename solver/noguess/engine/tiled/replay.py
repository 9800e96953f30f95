"""Judges a large layout that is much like a no-guess one, by playing only the tiles near a move.

`vector.replay` explains the idea and its words. Here no stage is stored. Each cell has the *time*
at which it was decided, and the cells of one time follow, without the total, from all earlier ones.
So any tile of any stage can be read off the times, and the rest of the board is never looked at.

A change is played from just before the time at which it is first touched, nearest tile first, until
it is absorbed. What that decides is *pencilled in* with the odd number before that time. If the
move is kept, it joins the cells of that time:

    before      2 2 4 4 6 6 8 8 10      a change is touched at time 6
    pencilled   2 2 4 4 5 5 5 8 10
    kept        2 2 4 4 6 6 6 8 10

The times so grow coarser, and are noted afresh after as many moves as there are tiles.

A change that is slow to be absorbed may be refuted instead. Knowing more never hurts, so a move
fails if play sticks although all but a few cells are taken as decided. First those are a *window*
around the change. But a lone 50:50 can often be settled by the total, while two cannot, so next
they also include the *endgame*: the cells, anywhere, for which the old proof needed the total. The
few moves that are neither absorbed nor refuted are played to the end.
"""

from typing import Final, NamedTuple

import numpy as np
from numpy.typing import NDArray

from noguess.engine import player as any_player
from noguess.engine.arrays import NO_CELL, Givens, Matrix, copy, has_bit, lowest_bit, toggle_bit
from noguess.engine.cells import Cells, Words, load, store
from noguess.engine.marks import case, inlined, kernel
from noguess.engine.status import NEEDS_GUESS, NO_GUESS, UNSETTLED
from noguess.engine.tiled import play as tiled
from noguess.engine.tiled import tiles as tiling
from noguess.engine.tiled.play import SEARCHED, TiledPlayer
from noguess.engine.tiled.tiles import BOARD, FRESH, INNER, SIDE, Tiles, kept
from noguess.engine.vector import play as vector
from noguess.engine.vector.neighbourhood import spread
from noguess.engine.vector.swaps import has_twin

_GIVEN: Final = 0
_FIRST: Final = 2
_NEVER: Final = 1 << 30

_QUICK_VISITS: Final = 4  # A change that takes more is slow to be absorbed.

# Places in `TiledReplayer.remembered`.
_MOVES_LEFT: Final = 0  # How many more may be kept before the times are noted afresh.
_PENCILLED: Final = 1
_STEPS: Final = 2
COUNTERS: Final = 3


class TiledReplayer(NamedTuple):
    """Used as `vector.replay.Replayer` is."""

    layout: Words  # The same array as `player.layout`.
    player: TiledPlayer
    middle: Cells  # The cells of a window whose neighbours are all in it.
    known: Words
    endgame: Words  # A plane, as it was when the times were noted.
    remembered: NDArray[np.int64]
    times: NDArray[np.int32]  # For each bit of a plane.
    pencilled: Matrix[np.int32]  # (cells, 2): a bit, and the time that it had.


@case(any_player.judge)
def judge(replayer: TiledReplayer, givens: Givens) -> tuple[int, int]:
    """For a game whose layout is at most one move from the known one."""
    player, counters, words = replayer.player, replayer.remembered, len(replayer.endgame)
    counters[_STEPS] = words // 8
    tiling.open_givens(player.tiles, player.bits, givens)
    if counters[_MOVES_LEFT] <= 0:
        _note_times(replayer)
    status = _judge_move(replayer, givens)
    if status == NO_GUESS:
        copy(replayer.layout, replayer.known, words)
        counters[_MOVES_LEFT] -= 1
    return status, int(counters[_STEPS])


@kernel
def _judge_move(replayer: TiledReplayer, givens: Givens) -> int:
    """Absorb the two changes in the order in which play comes to them."""
    one = other = NO_CELL
    for word in range(len(replayer.endgame)):
        changed = replayer.layout[word] ^ replayer.known[word]
        while changed:
            one, other = other, 64 * word + lowest_bit(changed)
            changed &= changed - np.uint64(1)
    if one == NO_CELL:
        return NO_GUESS
    for bit in (one, other):
        safe, mines, inner, undecided = _around(replayer, bit)
        if has_twin(safe, mines & inner, undecided):
            return NEEDS_GUESS

    early, late = _span(replayer, one)[0], _span(replayer, other)[0]
    if late < early:
        one, other, early, late = other, one, late, early
    replayer.remembered[_PENCILLED], time = 0, early - 1
    status = _absorb(replayer, one, time, givens)
    if status == NO_GUESS:
        status, time = _absorb(replayer, other, late - 1, givens), late - 1
    if status == UNSETTLED:
        status = _finish(replayer, time, givens)
        if status == NO_GUESS:
            replayer.remembered[_MOVES_LEFT] = 0  # It has another proof altogether.
    for at in range(replayer.remembered[_PENCILLED]):
        bit, before = replayer.pencilled[at, 0], replayer.pencilled[at, 1]
        replayer.times[bit] = replayer.times[bit] + 1 if status == NO_GUESS else before
    return status


@kernel
def _absorb(replayer: TiledReplayer, bit: int, time: int, givens: Givens) -> int:
    """Play on from this time: NO_GUESS if the change is absorbed, NEEDS_GUESS if it is refuted."""
    tiles, visits = replayer.player.tiles, 0
    _mark_all(tiles)
    while _span(replayer, bit)[1] > time:
        if visits == _QUICK_VISITS and _is_hopeless(replayer, bit):
            if _is_refuted(replayer, bit, givens):
                return NEEDS_GUESS
            _mark_all(tiles)  # That play has used the marks, and the plane.
            tiling.open_givens(tiles, replayer.player.bits, givens)
        tile = _nearest(tiles, bit)
        if tile == NO_CELL:
            return UNSETTLED
        _visit(replayer, replayer.layout, tile, time)
        visits += 1
    return NO_GUESS


@kernel
def _finish(replayer: TiledReplayer, time: int, givens: Givens) -> int:
    """The status of the whole layout, from where play stands at this time."""
    player, tiles = replayer.player, replayer.player.tiles
    if not tiled.begin(player, givens):
        return NEEDS_GUESS
    for tile in range(len(tiles.stages)):
        tiling.remove(tiles, tile, kept(tiles, tile, BOARD) & ~_after(replayer, tile, time))
    status, steps = tiled.finish(player, givens)
    replayer.remembered[_STEPS] += steps
    return status


@kernel
def _is_hopeless(replayer: TiledReplayer, bit: int) -> bool:
    """Whether the change has left cells in its window that only the total could decide."""
    player = replayer.player
    safe, mines, _, undecided = _around(replayer, bit)
    undecided &= ~_window(player.tiles, replayer.endgame, bit)
    return vector.play(player.in_view, safe, mines, undecided)[0] == NEEDS_GUESS


@kernel
def _is_refuted(replayer: TiledReplayer, bit: int, givens: Givens) -> bool:
    """Whether play sticks with only the window undecided, or else only that and the endgame."""
    player, tiles = replayer.player, replayer.player.tiles
    safe, mines, _, undecided = _around(replayer, bit)
    if vector.play(player.alone, safe, mines, undecided)[0] == NEEDS_GUESS:
        return True
    if not tiled.begin(player, givens):
        return True
    row, column = divmod(bit, tiles.stride)
    for word in range(len(replayer.endgame)):
        top, left = divmod(64 * word, tiles.stride)
        if abs(top - row) > SIDE // 2 or not -SIDE // 2 <= column - left < 64 + SIDE // 2:
            tiles.undecided[word] &= replayer.endgame[word]
    status, steps = tiled.finish(player, givens)
    replayer.remembered[_STEPS] += steps
    return status == NEEDS_GUESS


@kernel
def _around(replayer: TiledReplayer, bit: int) -> tuple[Cells, Cells, Cells, Cells]:
    """The safe cells of a window, its mines, its inner cells, and those of them not given."""
    player, tiles = replayer.player, replayer.player.tiles
    board, mines = _window(tiles, tiles.cells, bit), _window(tiles, player.layout, bit)
    inner = replayer.middle & ~spread(~board) if player.is_torus else replayer.middle
    return board & ~mines, mines, inner, _window(tiles, tiles.undecided, bit) & inner


@kernel
def _window(tiles: Tiles, plane: Words, bit: int) -> Cells:
    """The part of a plane that is centred on a cell. It begins at an even row, as hexes must."""
    row, column = divmod(bit, tiles.stride)
    top, left = row // 2 * 2 - SIDE // 2, max(column - SIDE // 2, 0)
    in_row = np.uint64((1 << min(SIDE, tiles.stride - left)) - 1)
    overhang = np.uint64(max(SIDE // 2 - column, 0))
    for at in range(SIDE):
        tiles.rows[at] = 0
        if 0 <= top + at < tiles.height:
            cells = tiling.bits_from(plane, (top + at) * tiles.stride + left)
            tiles.rows[at] = (cells & in_row) << overhang
    return load(tiles.like, tiles.rows, 0)


@kernel
def _span(replayer: TiledReplayer, bit: int) -> tuple[int, int]:
    """The times at which a change at this cell is first touched, and at which it is absorbed."""
    player, tiles = replayer.player, replayer.player.tiles
    row, column = divmod(bit, tiles.stride)
    cell = row * (len(player.bits) // tiles.height) + column
    first = last = int(replayer.times[bit])
    for other in player.by_table.table.neighbours[cell]:
        if other < len(player.bits):
            time = replayer.times[player.bits[other]]
            first, last = min(first, time), max(last, time)
    return max(first, _FIRST), last if has_bit(player.layout, bit) else replayer.times[bit]


@kernel
def _note_times(replayer: TiledReplayer) -> None:
    """Play the whole of the known layout, with a time for each visit to a tile."""
    tiles, times = replayer.player.tiles, replayer.times
    for bit in range(len(times)):
        times[bit] = _NEVER if has_bit(tiles.undecided, bit) else _GIVEN
    _mark_all(tiles)
    replayer.remembered[_PENCILLED], time = 0, _FIRST
    tile = tiled.next_to_try(tiles, 0)
    while tile != NO_CELL:
        _visit(replayer, replayer.known, tile, time)
        tile, time = tiled.next_to_try(tiles, tile), time + 2
    copy(tiles.undecided, replayer.endgame, len(replayer.endgame))
    for at in range(replayer.remembered[_PENCILLED]):
        toggle_bit(replayer.endgame, replayer.pencilled[at, 0])
    replayer.remembered[_MOVES_LEFT] = len(tiles.stages)


@kernel
def _visit(replayer: TiledReplayer, layout: Words, tile: int, time: int) -> None:
    """Play a tile as it stands at this time, and give that time to the cells that are decided."""
    player, tiles, counters = replayer.player, replayer.player.tiles, replayer.remembered
    mines, before = tiling.read(tiles, layout, tile), _after(replayer, tile, time)
    decided, steps = tiled.try_tile(player, tile, kept(tiles, tile, INNER) & ~mines, mines, before)
    counters[_STEPS] += steps
    store(decided, tiles.rows, 0)
    for row in range(tiling.rows_of(tiles, tile)):
        left, cells = tiles.corners[tile] + row * tiles.stride, np.uint64(tiles.rows[row])
        while cells:
            bit, at = left + lowest_bit(cells), counters[_PENCILLED]
            replayer.pencilled[at, 0], replayer.pencilled[at, 1] = bit, replayer.times[bit]
            replayer.times[bit], counters[_PENCILLED] = time, at + 1
            cells &= cells - np.uint64(1)


@kernel
def _after(replayer: TiledReplayer, tile: int, time: int) -> Cells:
    """The cells of a tile that are still undecided after this time."""
    tiles = replayer.player.tiles
    for row in range(tiling.rows_of(tiles, tile)):
        left, cells = np.uint64(tiles.corners[tile] + row * tiles.stride), np.uint32(0)
        for column in range(SIDE):
            is_later = replayer.times[left + np.uint64(column)] > np.int32(time)
            cells = np.uint32(cells | np.uint32(is_later) << np.uint32(column))
        tiles.rows[row] = cells
    return load(tiles.like, tiles.rows, 0) & kept(tiles, tile, BOARD)


@kernel
def _nearest(tiles: Tiles, bit: int) -> int:
    """The nearest tile with more to try, or NO_CELL. One that needs the search seems farther."""
    row, column = divmod(bit, tiles.stride)
    nearest, least = NO_CELL, _NEVER
    for first in range(0, len(tiles.stages), tiles.across):
        down = abs(tiles.corners[first] // tiles.stride + SIDE // 2 - row)
        for along in range(tiles.across):
            stage = tiles.stages[first + along]
            distance = down + abs(tiles.corners[along] + SIDE // 2 - column) + stage * SIDE
            if stage < SEARCHED and distance < least:
                nearest, least = first + along, distance
    return nearest


@inlined
def _mark_all(tiles: Tiles) -> None:
    for tile in range(len(tiles.stages)):
        tiles.stages[tile] = FRESH
