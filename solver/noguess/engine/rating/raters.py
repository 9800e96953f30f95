"""Sets up each kernel's arrays. They are scratch space: one thread uses them at a time."""

import numpy as np
from numpy.typing import NDArray

from noguess.engine.players import PlainPlayer
from noguess.engine.rating.bit_tree import bit_tree
from noguess.engine.rating.effort import EFFORT, MOST_COUNTED
from noguess.engine.rating.measures import CellFacts
from noguess.engine.rating.rater import Rater, Scorer
from noguess.engine.rating.scores import LARGEST_STEP
from noguess.engine.rating.table import scoring
from noguess.engine.rating.table.counting import Covers
from noguess.engine.rating.table.groups import GROUPS, Groups
from noguess.engine.rating.table.patterns import Grid
from noguess.engine.rating.table.play import TableRater
from noguess.engine.rating.table.state import COUNTERS, Round
from noguess.engine.rating.tally import TALLY
from noguess.engine.rating.tiled import TiledRater
from noguess.engine.rating.vector.play import VectorRater
from noguess.engine.rating.vector.proofs import SETS_PER_CHOICE, Scratch
from noguess.engine.rating.vector.scoring import VectorScorer
from noguess.engine.rating.zini import ZiniState
from noguess.engine.tiled.play import TiledPlayer
from noguess.engine.vector.play import VectorPlayer


def rater_for(player: PlainPlayer, tells_total: bool = True) -> Rater:
    """A rater that plays `player.layout`, and shares the player's scratch space.

    Its steps may use the total if that is told, even where the player does without it.
    """
    if isinstance(player, TiledPlayer):
        return _tiled_rater(player, tells_total)
    tally = np.zeros(TALLY, np.int64)
    if isinstance(player, VectorPlayer):
        sets = max(LARGEST_STEP * SETS_PER_CHOICE, 2 * MOST_COUNTED)
        choices = np.empty(sets * player.frame.words, np.uint64)
        return VectorRater(
            player, tally, Scratch(player.branches, choices, tally, player.paper, tells_total)
        )

    size, degree = player.table.neighbours.shape
    # A witness flips cells that the chosen clues see, and no more again to keep the total.
    most_flips = 2 * (LARGEST_STEP * degree + 1)
    groups = Groups(
        free=np.zeros(GROUPS, np.int64),
        flips=np.zeros(GROUPS, np.int64),
        excess=np.zeros(LARGEST_STEP, np.int64),
        trail=np.zeros((most_flips + GROUPS, 2), np.int64),
    )
    round = Round(
        counters=np.zeros(COUNTERS, np.int64),
        left=np.zeros(2, np.int64),
        interior=np.zeros(2, np.int64),
        frontier=np.zeros(size, np.int32),
        shared=np.zeros((size, 2), np.int32),
        signature=np.zeros(size, np.uint8),
        flipped=np.zeros(most_flips, np.int32),
        options=np.zeros((LARGEST_STEP, most_flips * degree), np.int32),
        untried=np.zeros(LARGEST_STEP + 1, np.int64),
        groups=groups,
        tells_total=tells_total,
    )
    return TableRater(player, tally, round)


def _tiled_rater(player: TiledPlayer, tells_total: bool) -> Rater:
    ending, one_tile = rater_for(player.by_table, tells_total), rater_for(player.in_view, False)
    assert isinstance(ending, TableRater) and isinstance(one_tile, VectorRater)
    if player.is_torus:  # No tile sees the steps that cross its border.
        return ending
    count, scratch = len(player.tiles.stages), one_tile.scratch._replace(tally=ending.tally)
    proofs = np.empty(count * player.tiles.like.frame.words, np.uint64)
    return TiledRater(player, ending.tally, scratch, proofs, np.empty(count, np.int64), ending)


def scorer_for(player: PlainPlayer, tells_total: bool, grid: Grid) -> Scorer:
    """A scorer that shares the player's scratch space. A large board is scored by its table."""
    rater = rater_for(player.by_table if isinstance(player, TiledPlayer) else player, tells_total)
    effort = np.zeros(EFFORT, np.int64)
    if isinstance(rater, VectorRater):
        return VectorScorer(rater, effort)
    assert isinstance(rater, TableRater)
    size, degree = rater.player.table.neighbours.shape
    covers = Covers(
        counted=np.zeros(MOST_COUNTED * degree, np.int32),
        chosen=np.zeros((MOST_COUNTED, 2), np.int64),
        times=np.zeros(size, np.int64),
    )
    is_zero, is_seen = np.zeros((2, size), np.bool_)
    counters = np.zeros(scoring.COUNTERS, np.int64)
    return scoring.TableScorer(rater, effort, grid, covers, is_zero, is_seen, counters)


def facts_for(
    neighbours: NDArray[np.int32], bits: NDArray[np.int32], holes: NDArray[np.int32]
) -> CellFacts:
    size = len(neighbours)
    return CellFacts(
        neighbours=neighbours.view(np.uint32),
        bits=bits.view(np.uint32),
        kind=np.zeros(size, np.uint8),
        numbers=np.zeros(size, np.uint8),
        region=np.zeros(size, np.int32),
        queue=np.zeros(size, np.uint32),
        units=np.zeros(size, np.int32),
        holes=holes,
    )


def zini_state_for(width: int, height: int, degree: int) -> ZiniState:
    cells = np.arange(width * height, dtype=np.int32)
    rank_bits = len(cells).bit_length()
    return ZiniState(
        by_column=cells.reshape(height, width).T.flatten().view(np.uint32),
        rank=cells.reshape(width, height).T.flatten(),
        premium=np.zeros(len(cells) + 1, np.int32),
        done=np.zeros(len(cells) + 1, np.bool_),
        offers=bit_tree((degree + 1) << rank_bits),
        rank_bits=rank_bits,
    )
