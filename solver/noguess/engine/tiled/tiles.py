"""Where the tiles are, and how a tile's cells are read from a packed plane and written back."""

from typing import Final, NamedTuple

import numpy as np
from numpy.typing import NDArray

from noguess.engine.arrays import NO_CELL, Givens, copy, toggle_bit
from noguess.engine.cells import Cells, Words, load, store
from noguess.engine.marks import inlined, kernel

SIDE: Final = 32

# The sets that are kept for each tile. The last two are those of the layout in hand.
BOARD: Final = 0
INNER: Final = 1
MINES: Final = 2
NUMBERED: Final = 3
SETS: Final = 4

FRESH: Final = 0  # The stage of a tile that has changed since anything was tried on it.


class Tiles(NamedTuple):
    """Tiles are numbered in reading order. A *plane* is a packed layout with a spare word."""

    like: Cells  # Any set in a tile's frame.
    corners: NDArray[np.int64]  # For each tile, the bit of its top left cell in a plane.
    across: int  # How many tiles there are to a row.
    stride: int
    height: int  # Of the board.
    cells: Words  # The plane of every cell of the board,
    undecided: Words  # and that of the cells which play has not decided.
    sets: Words
    stages: NDArray[np.uint8]  # For each tile, how much has been tried on it since it changed.
    rows: NDArray[np.uint32]  # Scratch, for one tile.


@inlined
def kept(tiles: Tiles, tile: int, which: int) -> Cells:
    return load(tiles.like, tiles.sets, SETS * tile + which)


@inlined
def rows_of(tiles: Tiles, tile: int) -> int:
    return min(SIDE, tiles.height - int(tiles.corners[tile]) // tiles.stride)


@kernel
def read(tiles: Tiles, plane: Words, tile: int) -> Cells:
    for row in range(rows_of(tiles, tile)):
        tiles.rows[row] = bits_from(plane, tiles.corners[tile] + row * tiles.stride)
    return load(tiles.like, tiles.rows, 0) & kept(tiles, tile, BOARD)


@inlined
def bits_from(plane: Words, bit: int) -> np.uint64:
    """The 64 bits of a plane that begin at this one."""
    word, shift = np.uint64(bit) >> np.uint64(6), np.uint64(bit) & np.uint64(63)
    spill = plane[word + np.uint64(1)] << np.uint64(1) << (np.uint64(63) - shift)
    return np.uint64(plane[word] >> shift | spill)


@inlined
def decide(tiles: Tiles, tile: int, cells: Cells) -> None:
    """Take some of a tile's cells out of the undecided plane, and mark what that may change."""
    if cells:
        mark_changed(tiles, tile)
        remove(tiles, tile, cells)


@kernel
def remove(tiles: Tiles, tile: int, cells: Cells) -> None:
    if not cells:
        return
    plane = tiles.undecided
    store(cells, tiles.rows, 0)
    for row in range(rows_of(tiles, tile)):
        bit = np.uint64(tiles.corners[tile] + row * tiles.stride)
        word, shift, gone = bit >> np.uint64(6), bit & np.uint64(63), np.uint64(tiles.rows[row])
        plane[word] &= ~(gone << shift)
        plane[word + np.uint64(1)] &= ~(gone >> np.uint64(1) >> (np.uint64(63) - shift))


@inlined
def open_givens(tiles: Tiles, bits: NDArray[np.int32], givens: Givens) -> None:
    copy(tiles.cells, tiles.undecided, len(tiles.cells))
    for cell in givens:
        if cell != NO_CELL:
            toggle_bit(tiles.undecided, bits[cell])


@inlined
def lay_tile(tiles: Tiles, tile: int, layout: Words, paper: bool) -> tuple[Cells, Cells, Cells]:
    """As the vector kernel's `begin`, for one tile, once the givens are open."""
    board, mines = kept(tiles, tile, BOARD), read(tiles, layout, tile)
    undecided = read(tiles, tiles.undecided, tile)
    numbered = board & ~(undecided if paper else mines)
    store(mines, tiles.sets, SETS * tile + MINES)
    store(numbered, tiles.sets, SETS * tile + NUMBERED)
    tiles.stages[tile] = FRESH
    return numbered, mines, undecided


@inlined
def in_play(tiles: Tiles, tile: int) -> tuple[Cells, Cells, Cells]:
    """A tile's cells that can serve as clues once open, its mines, and its undecided cells."""
    usable = kept(tiles, tile, NUMBERED) & kept(tiles, tile, INNER)
    return usable, kept(tiles, tile, MINES), read(tiles, tiles.undecided, tile)


@inlined
def mark_changed(tiles: Tiles, tile: int) -> None:
    """The tile and those that overlap it are worth another look."""
    row, column = divmod(tile, tiles.across)
    for other_row in range(max(row - 1, 0), min(row + 2, len(tiles.stages) // tiles.across)):
        for other in range(max(column - 1, 0), min(column + 2, tiles.across)):
            tiles.stages[other_row * tiles.across + other] = FRESH


@inlined
def next_tile(tiles: Tiles, after: int, stage: int) -> int:
    """The next tile, going round, that has not got past this stage; or NO_CELL if none."""
    for tile in range(after + 1, len(tiles.stages)):
        if tiles.stages[tile] <= stage:
            return tile
    for tile in range(after + 1):
        if tiles.stages[tile] <= stage:
            return tile
    return NO_CELL


@inlined
def steps_per_visit(tiles: Tiles) -> int:
    """About what it costs to find the next tile and apply the rules to it."""
    return 20 + len(tiles.stages) // 128
