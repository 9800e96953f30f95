"""Rating a large board a tile at a time.

The clues of a step are linked, and tiles overlap by enough that any four linked clues are inner to
one of them. So the tiles together find every step of a round, unless the mine total takes part. It
can do so only near the end, and from there the table kernel takes over. So it does in a long play,
since it can pause.
"""

from typing import Final, NamedTuple

import numpy as np
from numpy.typing import NDArray

from noguess.engine.arrays import NO_CELL, Givens, bit_count
from noguess.engine.cells import Words, load, store
from noguess.engine.marks import case, inlined, kernel
from noguess.engine.rating import rater as any_rater
from noguess.engine.rating.measures import CellFacts, find_units
from noguess.engine.rating.table import play as by_table
from noguess.engine.rating.table.state import CONSTRAINTS
from noguess.engine.rating.tally import WORK, Tally, clear, note_stall
from noguess.engine.rating.vector.pairs import by_all_pairs
from noguess.engine.rating.vector.play import apply_one_clue
from noguess.engine.rating.vector.proofs import Scratch, find_unrefuted, proved_by
from noguess.engine.status import STEPS_PER_CALL
from noguess.engine.tiled import tiles as tiling
from noguess.engine.tiled.play import TiledPlayer, hand_over

_MOST_NEIGHBOURS: Final = 8


class TiledRater(NamedTuple):
    """A tile's stage is the size of the largest steps that it has been searched for."""

    player: TiledPlayer
    tally: Tally  # The same array as in `scratch` and `ending`.
    scratch: Scratch  # For one tile, which is not told the total.
    proofs: Words  # What tiles have proved in this round,
    provers: NDArray[np.int64]  # and which tiles those were.
    ending: by_table.TableRater


@case(any_rater.count_bbbv)
def count_bbbv(rater: TiledRater, facts: CellFacts) -> int:
    return find_units(facts, rater.player.layout)[0]


@case(any_rater.climb)
def climb(
    rater: TiledRater, givens: Givens, deepest: int, counts_stalls: bool, resumes: bool
) -> bool:
    """It pauses only once the table kernel has taken over."""
    if not resumes:
        player, ending = rater.player, rater.ending
        clear(rater.tally)
        tiling.open_givens(player.tiles, player.bits, givens)
        for tile in range(len(player.tiles.stages)):
            tiling.lay_tile(player.tiles, tile, player.layout, player.alone.paper)
        if _play(rater, deepest):
            return True
        hand_over(player, givens)
        ending.round.counters[CONSTRAINTS] = 2
    return by_table.climb(rater.ending, givens, deepest, counts_stalls, True)


@kernel
def _play(rater: TiledRater, deepest: int) -> bool:
    """Play in rounds. Returns False if it has stopped for the table kernel to go on."""
    tiles, tells_total, constraints = rater.player.tiles, rater.ending.round.tells_total, 2
    while True:
        rater.tally[WORK] += len(tiles.undecided) // 16
        if not _take_one_clue_steps(tiles, rater.tally):
            return False
        safe = mines = 0
        for word in range(len(tiles.undecided)):
            safe += bit_count(tiles.undecided[word] & ~rater.player.layout[word])
            mines += bit_count(tiles.undecided[word] & rater.player.layout[word])
        if (min(safe, mines) if tells_total else safe + mines * rater.scratch.paper) == 0:
            return True
        if constraints > deepest:
            note_stall(rater.tally, constraints)
            return True
        if tells_total and min(safe, mines) <= _MOST_NEIGHBOURS * (constraints - 1):
            return False
        if _take_steps(rater, constraints):
            note_stall(rater.tally, constraints)
            constraints = 2
        else:
            constraints += 1


@inlined
def _take_one_clue_steps(tiles: tiling.Tiles, tally: Tally) -> bool:
    """Returns False if the call has done its share of work."""
    tile = tiling.next_tile(tiles, 0, tiling.FRESH)
    while tile != NO_CELL and tally[WORK] < STEPS_PER_CALL:
        tally[WORK] += tiling.steps_per_visit(tiles)
        numbered, mines, undecided = tiling.in_play(tiles, tile)
        tiling.decide(tiles, tile, undecided ^ apply_one_clue(numbered, mines, undecided))
        tiles.stages[tile] = 1
        tile = tiling.next_tile(tiles, tile, tiling.FRESH)
    return tile == NO_CELL


@inlined
def _take_steps(rater: TiledRater, constraints: int) -> bool:
    """Find every step of this size before taking any, and say whether there was one."""
    tiles, count = rater.player.tiles, 0
    for tile in range(len(tiles.stages)):
        if tiles.stages[tile] < constraints:
            tiles.stages[tile] = constraints
            numbered, mines, undecided = tiling.in_play(tiles, tile)
            clues, safe, mines = numbered & ~undecided, undecided & ~mines, undecided & mines
            if constraints == 2:
                proved = by_all_pairs(clues, safe, mines) & undecided
            else:
                unrefuted = find_unrefuted(clues, safe, mines, rater.scratch)
                proved = proved_by(constraints, unrefuted, clues, safe, mines, rater.scratch)
            store(proved, rater.proofs, count)
            rater.provers[count] = tile
            count += bool(proved)
    for at in range(count):
        tiling.decide(tiles, rater.provers[at], load(tiles.like, rater.proofs, at))
    return count > 0
