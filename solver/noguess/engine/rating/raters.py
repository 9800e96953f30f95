"""Sets up each kernel's raters and scorers in the workspace. They share their player's scratch."""

import numpy as np

from noguess.engine.frames import TILE
from noguess.engine.interface import GRID, TORUS, Engine
from noguess.engine.marks import entry_point, kernel
from noguess.engine.memory import address_of, array_at
from noguess.engine.players import words_in
from noguess.engine.rating.effort import EFFORT, MOST_COUNTED
from noguess.engine.rating.measures import CellFacts
from noguess.engine.rating.scores import LARGEST_STEP
from noguess.engine.rating.table import scoring
from noguess.engine.rating.table.counting import Covers
from noguess.engine.rating.table.groups import GROUPS, Groups
from noguess.engine.rating.table.patterns import Grid
from noguess.engine.rating.table.play import TableRater
from noguess.engine.rating.table.scoring import TableScorer
from noguess.engine.rating.table.state import COUNTERS, Round
from noguess.engine.rating.tally import TALLY, Tally
from noguess.engine.rating.tiled import TiledRater
from noguess.engine.rating.vector.play import VectorRater
from noguess.engine.rating.vector.proofs import SETS_PER_CHOICE, Scratch
from noguess.engine.rating.vector.scoring import VectorScorer
from noguess.engine.shape import Shape
from noguess.engine.table.play import TablePlayer
from noguess.engine.tiled.play import TiledPlayer
from noguess.engine.vector.play import VectorPlayer
from noguess.engine.workspace import empty, matrix, new, zeros


@entry_point
def new_table_rater(engine: Engine, player: TablePlayer, tells_total: bool) -> TableRater:
    """Its steps may use the total if that is told, even where the player does without it."""
    size, degree = player.table.neighbours.shape
    # A witness flips cells that the chosen clues see, and no more again to keep the total.
    most_flips = 2 * (LARGEST_STEP * degree + 1)
    groups = Groups(
        free=zeros(engine, GROUPS, np.int64),
        flips=zeros(engine, GROUPS, np.int64),
        excess=zeros(engine, LARGEST_STEP, np.int64),
        trail=matrix(engine, most_flips + GROUPS, 2, np.int64, False),
    )
    round = Round(
        counters=zeros(engine, COUNTERS, np.int64),
        left=zeros(engine, 2, np.int64),
        interior=zeros(engine, 2, np.int64),
        frontier=empty(engine, size, np.int32),
        shared=matrix(engine, size, 2, np.int32, True),
        signature=zeros(engine, size, np.uint8),
        flipped=empty(engine, most_flips, np.int32),
        options=matrix(engine, LARGEST_STEP, most_flips * degree, np.int32, False),
        untried=zeros(engine, LARGEST_STEP + 1, np.int64),
        groups=new(engine, groups),
        tells_total=tells_total,
    )
    return new(engine, TableRater(player, zeros(engine, TALLY, np.int64), new(engine, round)))


@entry_point
def new_grid(shape: Shape) -> Grid:
    width = shape.width if shape.lattice in (GRID, TORUS) else 0
    return new(shape.engine, Grid(width, shape.height, shape.lattice == TORUS))


@entry_point
def new_table_scorer(shape: Shape, rater: TableRater) -> TableScorer:
    engine, (size, degree) = shape.engine, shape.neighbours.shape
    covers = Covers(
        counted=empty(engine, MOST_COUNTED * degree, np.int32),
        chosen=matrix(engine, MOST_COUNTED, 2, np.int64, False),
        times=zeros(engine, size, np.int64),
    )
    scorer = TableScorer(
        rater,
        zeros(engine, EFFORT, np.int64),
        new_grid(shape),
        new(engine, covers),
        is_zero=empty(engine, size, np.bool_),
        is_seen=empty(engine, size, np.bool_),
        counters=zeros(engine, scoring.COUNTERS, np.int64),
    )
    return new(engine, scorer)


@entry_point
def new_vector_scorer(
    engine: Engine, player: VectorPlayer, frame: int, like: TableScorer
) -> VectorScorer:
    """One that keeps its tally and its effort where the table's scorer does."""
    tally = like.rater.tally
    scratch = _new_scratch(engine, player, tally, like.rater.round.tells_total)
    rater = new(engine, VectorRater(player, tally, scratch), frame)
    return new(engine, VectorScorer(rater, like.effort), frame)


@entry_point
def new_tiled_rater(
    engine: Engine, player: TiledPlayer, frame: int, ending: TableRater
) -> TiledRater:
    count = len(player.tiles.stages)
    scratch = _new_scratch(engine, player.in_view, ending.tally, False)
    proofs = empty(engine, count * words_in(TILE), np.uint64)
    provers = empty(engine, count, np.int64)
    return new(engine, TiledRater(player, ending.tally, scratch, proofs, provers, ending), frame)


@kernel
def _new_scratch(engine: Engine, player: VectorPlayer, tally: Tally, tells_total: bool) -> Scratch:
    sets = max(LARGEST_STEP * SETS_PER_CHOICE, 2 * MOST_COUNTED)
    choices = empty(engine, sets * len(player.layout), np.uint64)
    return new(engine, Scratch(player.branches, choices, tally, player.paper, tells_total))


@entry_point
def new_facts(shape: Shape) -> CellFacts:
    engine, size = shape.engine, len(shape.neighbours)
    facts = CellFacts(
        neighbours=array_at(address_of(shape.neighbours), shape.neighbours.shape, np.uint32),
        bits=array_at(address_of(shape.bits), size - 1, np.uint32),
        kind=empty(engine, size, np.uint8),
        numbers=empty(engine, size, np.uint8),
        region=empty(engine, size, np.int32),
        queue=empty(engine, size, np.uint32),
        units=empty(engine, size, np.int32),
        holes=shape.holes,
    )
    return new(engine, facts)
