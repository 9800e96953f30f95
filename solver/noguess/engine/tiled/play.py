"""Judges a layout tile by tile.

Tiles that finish the board prove it no-guess. To prove that it needs a guess, one tile is played as
if all the cells outside it were decided already: knowing more never hurts, so if that play sticks,
the real one must. The few layouts that neither settles are finished by the table kernel.
"""

from typing import Final, NamedTuple

import numpy as np
from numpy.typing import NDArray

from noguess.engine import player as any_player
from noguess.engine.arrays import NO_CELL, Givens, bit_count, copy, has_bit
from noguess.engine.cells import Cells, Words, size
from noguess.engine.marks import case, entry_point, inlined, kernel
from noguess.engine.status import NEEDS_GUESS, NO_GUESS, PAUSED, STEPS_PER_CALL, UNSETTLED
from noguess.engine.table import play as table
from noguess.engine.table import state
from noguess.engine.tiled import tiles as tiling
from noguess.engine.tiled.tiles import FRESH, INNER, MINES, NUMBERED, Tiles, kept
from noguess.engine.vector import play as vector
from noguess.engine.vector.rules import apply_rules
from noguess.engine.vector.swaps import has_twin

# A tile's later stages.
_RULES_TRIED: Final = 1
SEARCHED: Final = 2


class TiledPlayer(NamedTuple):
    layout: Words  # The plane of the mines.
    tiles: Tiles
    bits: NDArray[np.int32]
    in_view: vector.VectorPlayer  # Plays a tile as the real player sees it, so without the total.
    alone: vector.VectorPlayer  # Plays a tile as if it were all that is left.
    by_table: table.TablePlayer
    is_torus: bool


@case(any_player.judge)
def judge(player: TiledPlayer, givens: Givens) -> tuple[int, int]:
    if not begin(player, givens):
        return NEEDS_GUESS, len(player.layout)
    return finish(player, givens)


@kernel
def finish(player: TiledPlayer, givens: Givens) -> tuple[int, int]:
    """As `judge`, from where play stands."""
    steps = play(player)
    status = verdict(player)
    if status == UNSETTLED:
        by_table = player.by_table
        hand_over(player, givens)
        status = table.play(by_table.table, by_table.search, by_table.budget)
        steps += len(player.bits) + by_table.table.counters[state.STEPS]
    return UNSETTLED if status == PAUSED else status, steps


@case(any_player.has_no_twin)
def begin(player: TiledPlayer, givens: Givens) -> bool:
    """Lay out every tile, unless a twin turns up. Returns whether none did."""
    tiles = player.tiles
    tiling.open_givens(tiles, player.bits, givens)
    for tile in range(len(tiles.stages)):
        numbered, mines, undecided = tiling.lay_tile(tiles, tile, player.layout, player.alone.paper)
        inner = kept(tiles, tile, INNER)
        if has_twin(numbered, mines & inner, undecided & inner):
            return False
    return True


@kernel
def play(player: TiledPlayer) -> int:
    """Go on until no tile proves anything, and return the steps taken. The search goes last.

    It stops sooner once it has done a call's share of work, as only the table kernel can pause.
    """
    tiles, steps = player.tiles, 0
    tile = next_to_try(tiles, 0)
    while tile != NO_CELL and steps < STEPS_PER_CALL:
        numbered, mines, undecided = tiling.in_play(tiles, tile)
        decided, taken = try_tile(player, tile, numbered, mines, undecided)
        tiling.remove(tiles, tile, decided)
        tile, steps = next_to_try(tiles, tile), steps + taken
    return steps


@inlined
def next_to_try(tiles: Tiles, after: int) -> int:
    tile = tiling.next_tile(tiles, after, FRESH)
    return tiling.next_tile(tiles, after, _RULES_TRIED) if tile == NO_CELL else tile


@kernel
def try_tile(
    player: TiledPlayer, tile: int, numbered: Cells, mines: Cells, before: Cells
) -> tuple[Cells, int]:
    """Take a tile to its next stage. Returns the cells that this proves, and the steps taken."""
    stage, nodes = player.tiles.stages[tile], 0
    if stage == FRESH:
        undecided = apply_rules(numbered, mines, before)
    else:
        undecided, nodes = _search(player.in_view, numbered, mines, before)
    if before ^ undecided:
        tiling.mark_changed(player.tiles, tile)
    player.tiles.stages[tile] = stage + 1 if undecided & ~mines else SEARCHED
    return before ^ undecided, tiling.steps_per_visit(player.tiles) + 2 * nodes


@inlined
def _search(
    player: vector.VectorPlayer, numbered: Cells, mines: Cells, undecided: Cells
) -> tuple[Cells, int]:
    """What is left of a tile after the whole ladder, and the nodes that were visited."""
    budget, witnesses = player.budget, 0
    while undecided & ~mines:
        proved, _, budget, witnesses = vector.prove_safe(
            player, numbered, mines, undecided, budget, witnesses
        )
        if budget < 0 or not proved:
            break
        undecided = apply_rules(numbered, mines, undecided ^ proved)
    return undecided, player.budget - budget


@kernel
def verdict(player: TiledPlayer) -> int:
    """What can be said where play has stopped."""
    tiles, status = player.tiles, NO_GUESS
    needs_mines = player.alone.paper and not player.alone.branches.uses_total
    left = 0
    for word in tiles.undecided:
        left += bit_count(word)
    for tile in range(len(tiles.stages)):
        mines, undecided = kept(tiles, tile, MINES), tiling.read(tiles, tiles.undecided, tile)
        if undecided if needs_mines else undecided & ~mines:
            numbered, inner = kept(tiles, tile, NUMBERED), kept(tiles, tile, INNER)
            alone, _ = vector.play(player.alone, numbered, mines, undecided & inner)
            if alone == NEEDS_GUESS or size(undecided & inner) == left:  # Then it is all there is.
                return alone
            status = UNSETTLED
    return status


@entry_point
def hand_over(player: TiledPlayer, givens: Givens) -> None:
    """Put the table kernel where the tiles have got to."""
    by_table, cells = player.by_table, player.by_table.table
    copy(player.layout, by_table.layout, len(player.tiles.cells) - 1)
    table.lay_mines(by_table)
    proved_safe = state.BLANK if cells.paper else state.CLUE
    for cell, bit in enumerate(player.bits):
        if not has_bit(player.tiles.undecided, bit) and state.is_undecided(cells, cell):
            cells.kind[cell] = state.PROVED_MINE if cells.kind[cell] == state.MINE else proved_safe
    for cell in givens:
        if cell != NO_CELL:
            cells.kind[cell] = state.CLUE
    state.begin(cells, givens[:0])
    cells.counters[state.STEPS] = 0
    for cell in range(len(player.bits)):
        state.enqueue(cells, state.ONE_CLUE, cell, state.is_live(cells, cell))
