"""Sets up each kernel's arrays. A player is scratch space: one thread uses it at a time."""

import numpy as np
from numpy.typing import NDArray

from noguess.engine.cells import Cells, Frame, Words, unpack
from noguess.engine.table.play import TablePlayer
from noguess.engine.table.state import new_table
from noguess.engine.table.witness import Search
from noguess.engine.tiled import replay as tiled_replay
from noguess.engine.tiled import tiles
from noguess.engine.tiled.play import TiledPlayer
from noguess.engine.tiled.replay import TiledReplayer
from noguess.engine.tiled.tiles import SIDE
from noguess.engine.vector.play import VectorPlayer
from noguess.engine.vector.replay import MOST_STAGES, Replayer
from noguess.engine.vector.witness import Branches

PlainPlayer = VectorPlayer | TiledPlayer | TablePlayer  # One with no filter.

_TILE_BUDGET = 5_000  # Nodes for one visit to a tile. Play elsewhere may settle what that does not.


def vector_player(
    frame: Frame,
    cells: Words,
    stride: int,
    bits: NDArray[np.int32],
    budget: int,
    uses_total: bool = True,
    paper: bool = False,
) -> VectorPlayer:
    """`cells` is the whole board, packed, and `bits` says where each cell is in it."""
    board = Cells(frame, int.from_bytes(cells.tobytes(), "little"))
    if stride < frame.columns:
        board, bits = unpack(board, cells, stride), bits + bits // stride * (frame.columns - stride)
    sets = _aligned(2 * frame.words * len(bits))
    branches = Branches(sets, np.empty(len(bits), np.int64), uses_total)
    witnesses = _aligned(frame.words * (len(bits) + 1))
    layout = _aligned(frame.words)
    layout[:] = 0
    return VectorPlayer(layout, board, stride, bits, branches, witnesses, budget, paper)


def tiled_player(
    lattice: str,
    is_cell: NDArray[np.bool_],
    cells: Words,
    stride: int,
    budget: int,
    by_table: TablePlayer,
) -> TiledPlayer:
    """`is_cell` is the board as (height, width), and `cells` is the same, packed."""
    frame = Frame(SIDE, SIDE, "grid" if lattice == "torus" else lattice)
    reach = _reach(lattice)
    # Four clues in a chain must be inner to one tile, or a rating would miss their step.
    tops, lefts = (range(0, max(side - 8 * reach, 1), SIDE - 8 * reach) for side in is_cell.shape)
    board = np.pad(is_cell, (0, SIDE))
    sets = np.zeros((len(tops), len(lefts), tiles.SETS, SIDE, SIDE), np.bool_)
    for row, top in enumerate(tops):
        for column, left in enumerate(lefts):
            sets[row, column, : tiles.INNER + 1] = board[top : top + SIDE, left : left + SIDE]
    inner = sets[:, :, tiles.INNER]
    inner[1:, :, :reach] = inner[:-1, :, -reach:] = False
    inner[:, 1:, :, :reach] = inner[:, :-1, :, -reach:] = False
    if lattice == "torus":
        bottom, right = len(is_cell) - 1 - tops[-1], is_cell.shape[1] - 1 - lefts[-1]
        inner[0, :, 0] = inner[:, 0, :, 0] = inner[-1, :, bottom] = inner[:, -1, :, right] = False
    plane = np.concatenate([cells, np.zeros(1, np.uint64)])
    tiling = tiles.Tiles(
        like=Cells(frame, 0),
        corners=np.add.outer(np.array(tops) * stride, lefts).ravel(),
        across=len(lefts),
        stride=stride,
        height=len(is_cell),
        cells=plane,
        undecided=plane.copy(),
        sets=np.packbits(sets, bitorder="little").view(np.uint64),
        stages=np.zeros(len(tops) * len(lefts), np.uint8),
        rows=np.zeros(SIDE, np.uint32),
    )
    budget = min(budget, _TILE_BUDGET)
    one_tile = np.zeros(0, np.uint64), SIDE, np.zeros(SIDE * SIDE, np.int32), budget
    uses_total, paper = by_table.search.uses_total, by_table.table.paper
    in_view, alone = (vector_player(frame, *one_tile, each, paper) for each in (False, uses_total))
    return TiledPlayer(
        padded_layout(len(plane)),
        tiling,
        by_table.bits,
        in_view,
        alone,
        by_table,
        lattice == "torus",
    )


def _reach(lattice: str) -> int:
    """How many rows or columns away a neighbour can be."""
    return 2 if lattice == "knight" else 1


def replayer(player: VectorPlayer | TiledPlayer) -> Replayer | TiledReplayer:
    if isinstance(player, TiledPlayer):
        words, frame = len(player.tiles.cells), player.alone.frame
        reach = _reach(frame.lattice)
        middle = np.packbits(
            np.pad(np.ones((SIDE - 2 * reach,) * 2, np.bool_), reach), None, "little"
        )
        return TiledReplayer(
            player.layout,
            player,
            middle=Cells(frame, int.from_bytes(middle.tobytes(), "little")),
            known=np.zeros_like(player.layout),
            endgame=np.zeros(words, np.uint64),
            remembered=np.zeros(tiled_replay.COUNTERS, np.int64),
            times=np.zeros(64 * words, np.int32),
            pencilled=np.zeros((len(player.bits), 2), np.int32),
        )
    words = player.frame.words
    stages, new_stages = _aligned(MOST_STAGES * words), _aligned(MOST_STAGES * words)
    count = np.zeros(1, np.int64)
    return Replayer(player.layout, player, _aligned(words), stages, count, new_stages)


def remember(replayer: Replayer | TiledReplayer) -> None:
    """Tell a replayer that its layout is no-guess. It works out the proof when it needs it."""
    replayer.known[:], replayer.remembered[0] = replayer.layout, 0


def table_player(
    neighbours: NDArray[np.int32],
    words: int,
    bits: NDArray[np.int32],
    budget: int,
    uses_total: bool,
    holes: NDArray[np.int32],
    paper: bool = False,
) -> TablePlayer:
    size = len(neighbours)
    search = Search(
        fate=np.zeros(size, np.uint8),
        excess=np.zeros(size, np.int32),
        trail=np.zeros(size, np.int32),
        fitted_at=np.zeros(size, np.int32),
        frontier=np.zeros(size, np.int32),
        cleared_in=np.zeros(size, np.int64),
        change=np.zeros(size, np.int32),
        uses_total=uses_total,
    )
    return TablePlayer(
        padded_layout(words), new_table(neighbours, paper), search, bits, budget, holes
    )


def padded_layout(words: int) -> Words:
    """Room for a packed layout, padded to a power of two as `stream.draw` needs."""
    return np.zeros(1 << (words - 1).bit_length(), np.uint64)


def _aligned(words: int) -> Words:
    """Memory that starts on a cache line, so that no vector straddles two."""
    memory = np.empty(words + 8, np.uint64)
    skipped = -memory.__array_interface__["data"][0] % 64 // 8
    return memory[skipped : skipped + words]
