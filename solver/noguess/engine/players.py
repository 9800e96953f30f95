"""Sets up each kernel's player in the workspace."""

from typing import Final

import numpy as np
from numpy.typing import NDArray

from noguess.engine.arrays import Matrix, copy, fill
from noguess.engine.cells import SIDES, Words
from noguess.engine.frames import TILE, frame_number
from noguess.engine.interface import GRID, KNIGHT, TORUS, Engine
from noguess.engine.marks import entry_point, inlined, kernel
from noguess.engine.memory import address_of, array_at, cells_in
from noguess.engine.shape import Shape
from noguess.engine.table.play import TablePlayer
from noguess.engine.table.state import COUNTERS, Table
from noguess.engine.table.witness import Search
from noguess.engine.tiled import replay as tiled_replay
from noguess.engine.tiled.play import TiledPlayer
from noguess.engine.tiled.replay import TiledReplayer
from noguess.engine.tiled.tiles import BOARD, INNER, SETS, SIDE, Tiles, bits_from
from noguess.engine.vector.play import VectorPlayer
from noguess.engine.vector.replay import MOST_STAGES, Replayer
from noguess.engine.vector.witness import Branches
from noguess.engine.workspace import empty, matrix, new, zeros

# Nodes for one visit to a tile. Play elsewhere may settle what that does not.
_TILE_BUDGET: Final = 5_000


@entry_point
def new_table(engine: Engine, neighbours: Matrix[np.int32], paper: bool) -> Table:
    size = len(neighbours)
    table = Table(
        neighbours=neighbours,
        kind=zeros(engine, size, np.uint8),
        hidden=matrix(engine, size, 2, np.int32, True),
        queues=matrix(engine, 3, size, np.int32, False),
        queued=zeros(engine, size, np.uint8),
        decided=empty(engine, size, np.int32),
        counters=zeros(engine, COUNTERS, np.int64),
        paper=paper,
    )
    return new(engine, table)


@entry_point
def new_table_player(
    shape: Shape, layout: Words, budget: int, uses_total: bool, paper: bool
) -> TablePlayer:
    engine, size = shape.engine, len(shape.neighbours)
    search = Search(
        fate=zeros(engine, size, np.uint8),
        excess=zeros(engine, size, np.int32),
        trail=empty(engine, size, np.int32),
        fitted_at=empty(engine, size, np.int32),
        frontier=empty(engine, size, np.int32),
        cleared_in=empty(engine, size, np.int64),
        change=zeros(engine, size, np.int32),
        uses_total=uses_total,
    )
    table = new_table(engine, shape.neighbours, paper)
    return new(
        engine, TablePlayer(layout, table, new(engine, search), shape.bits, budget, shape.holes)
    )


@inlined
def words_in(sides: int) -> int:
    return SIDES[sides][0] * SIDES[sides][1] // 64


@entry_point
def new_vector_player(shape: Shape, sides: int, by_table: TablePlayer) -> VectorPlayer:
    """One with the table player's layout and rules, in a frame with these SIDES."""
    engine, columns = shape.engine, SIDES[sides][1]
    board = zeros(engine, words_in(sides) + 2, np.uint64)
    bits = empty(engine, len(shape.bits), np.int32)
    board[-2], board[-1] = shape.height, shape.width
    for row in range(shape.height):
        for cell in range(row * shape.width, (row + 1) * shape.width):
            bits[cell] = cell + row * (columns - shape.width)
        in_row = shape.cells[row * shape.stride >> 6] >> np.uint64(row * shape.stride & 63)
        in_row &= ~np.uint64(0) >> np.uint64(64 - shape.width)
        board[row * columns >> 6] |= in_row << np.uint64(row * columns & 63)
    frame, uses_total = frame_number(shape.lattice, sides), by_table.search.uses_total
    return _vector_player(
        engine, frame, board, shape.stride, bits, engine.vector_budget, uses_total, by_table
    )


@kernel
def _vector_player(
    engine: Engine,
    frame: int,
    board: Words,
    stride: int,
    bits: NDArray[np.int32],
    budget: int,
    uses_total: bool,
    by_table: TablePlayer,
) -> VectorPlayer:
    words, cells = len(board) - 2, len(bits)
    branches = Branches(
        empty(engine, 2 * words * cells, np.uint64), empty(engine, cells, np.int64), uses_total
    )
    player = VectorPlayer(
        by_table.layout[:words],
        cells_in(frame, board),
        stride,
        bits,
        new(engine, branches),
        empty(engine, words * (cells + 1), np.uint64),
        budget,
        by_table.table.paper,
    )
    return new(engine, player, frame)


@inlined
def tile_frame(shape: Shape) -> int:
    """A torus is tiled as a grid."""
    return frame_number(GRID if shape.lattice == TORUS else shape.lattice, TILE)


@inlined
def _reach(shape: Shape) -> int:
    """How many rows or columns away a neighbour can be."""
    return 2 if shape.lattice == KNIGHT else 1


@entry_point
def new_tiled_player(shape: Shape, by_table: TablePlayer) -> TiledPlayer:
    engine, frame = shape.engine, tile_frame(shape)
    nothing = zeros(engine, words_in(TILE) + 2, np.uint64)
    bits = zeros(engine, SIDE * SIDE, np.int32)
    budget, uses_total = min(engine.vector_budget, _TILE_BUDGET), by_table.search.uses_total
    player = TiledPlayer(
        by_table.layout,
        _new_tiles(shape, nothing),
        shape.bits,
        _vector_player(engine, frame, nothing, SIDE, bits, budget, False, by_table),
        _vector_player(engine, frame, nothing, SIDE, bits, budget, uses_total, by_table),
        by_table,
        shape.lattice == TORUS,
    )
    return new(engine, player, frame)


@kernel
def _new_tiles(shape: Shape, nothing: Words) -> Tiles:
    engine, reach, words = shape.engine, _reach(shape), len(shape.cells) + 1
    # Four clues in a chain must be inner to one tile, or a rating would miss their step.
    step = SIDE - 8 * reach
    down = max(shape.height - 8 * reach - 1, 0) // step + 1
    across = max(shape.width - 8 * reach - 1, 0) // step + 1
    plane, corners = zeros(engine, words, np.uint64), empty(engine, down * across, np.int64)
    copy(shape.cells, plane, len(shape.cells))
    sets = zeros(engine, down * across * SETS * words_in(TILE), np.uint64)
    rows = array_at(address_of(sets), (down * across, SETS, SIDE), np.uint32)
    for tile in range(down * across):
        top, left = tile // across * step, tile % across * step
        corners[tile] = top * shape.stride + left
        inner_rows = _inner(shape, top, shape.height, tile // across == down - 1)
        inner_columns = _inner(shape, left, shape.width, tile % across == across - 1)
        for row in range(min(SIDE, shape.height - top)):
            on_board = np.int64(bits_from(plane, corners[tile] + row * shape.stride))
            on_board &= (1 << min(SIDE, shape.width - left)) - 1
            rows[tile, BOARD, row] = on_board
            rows[tile, INNER, row] = on_board & inner_columns if inner_rows >> row & 1 else 0
    tiles = Tiles(
        like=cells_in(tile_frame(shape), nothing),
        corners=corners,
        across=across,
        stride=shape.stride,
        height=shape.height,
        cells=plane,
        undecided=zeros(engine, words, np.uint64),
        sets=sets,
        stages=zeros(engine, down * across, np.uint8),
        rows=zeros(engine, SIDE, np.uint32),
    )
    return new(engine, tiles)


@kernel
def _inner(shape: Shape, first: int, side: int, is_last: bool) -> int:
    """A bit for each row of a tile, or column, whose neighbours are all in it."""
    border = 1 if shape.lattice == TORUS else 0
    low = _reach(shape) if first else border
    high = side - first - border if is_last else SIDE - _reach(shape)
    return max((1 << high) - (1 << low), 0)


@entry_point
def new_replayer(engine: Engine, player: VectorPlayer, frame: int) -> Replayer:
    words = len(player.layout)
    replayer = Replayer(
        player.layout,
        player,
        known=empty(engine, words, np.uint64),
        stages=empty(engine, MOST_STAGES * words, np.uint64),
        remembered=zeros(engine, 1, np.int64),
        new_stages=empty(engine, MOST_STAGES * words, np.uint64),
    )
    return new(engine, replayer, frame)


@entry_point
def new_tiled_replayer(shape: Shape, player: TiledPlayer) -> TiledReplayer:
    engine, words, reach = shape.engine, len(player.tiles.cells), _reach(shape)
    middle = zeros(engine, words_in(TILE) + 2, np.uint64)
    rows = array_at(address_of(middle), SIDE, np.uint32)
    fill(rows[reach : SIDE - reach], (1 << SIDE - reach) - (1 << reach))
    replayer = TiledReplayer(
        player.layout,
        player,
        middle=cells_in(tile_frame(shape), middle),
        known=zeros(engine, len(player.layout), np.uint64),
        endgame=zeros(engine, words, np.uint64),
        remembered=zeros(engine, tiled_replay.COUNTERS, np.int64),
        times=zeros(engine, 64 * words, np.int32),
        pencilled=matrix(engine, len(player.bits), 2, np.int32, False),
    )
    return new(engine, replayer, tile_frame(shape))
