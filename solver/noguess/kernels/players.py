"""Sets up each kernel's arrays. A player is scratch space: one thread uses it at a time."""

import numpy as np
from numpy.typing import NDArray

from noguess.kernels.cells import Cells, Frame, Words
from noguess.kernels.table.play import TablePlayer
from noguess.kernels.table.state import COUNTERS, Table
from noguess.kernels.table.witness import Search
from noguess.kernels.vector.play import VectorPlayer
from noguess.kernels.vector.replay import MOST_STAGES, Replayer
from noguess.kernels.vector.witness import Branches

_FRAME_SIDES = (16, 32, 64)
_LEAST_PERIOD = 5  # On a narrower torus, the two wings of a pair of clues meet round the back.


def frame_for(lattice: str, height: int, width: int) -> Frame | None:
    """The smallest frame that holds a board, if any does. Each is compiled when first used."""
    is_torus = lattice == "torus"
    if max(height, width) > _FRAME_SIDES[-1] or (is_torus and min(height, width) < _LEAST_PERIOD):
        return None
    rows, columns = (min(side for side in _FRAME_SIDES if side >= n) for n in (height, width))
    return Frame(rows, columns, lattice, (height, width) if is_torus else None)


def vector_player(
    frame: Frame,
    cells: Words,
    bits: NDArray[np.int32],
    budget: int,
    uses_total: bool = True,
    paper: bool = False,
) -> VectorPlayer:
    """`cells` is the whole board, packed, and `bits` says where each cell is in it."""
    board = Cells(frame, int.from_bytes(cells.tobytes(), "little"))
    sets = _aligned(2 * frame.words * len(bits))
    branches = Branches(sets, np.empty(len(bits), np.int64), uses_total)
    witnesses = _aligned(frame.words * (len(bits) + 1))
    layout = _aligned(frame.words)
    layout[:] = 0
    return VectorPlayer(board, layout, bits, branches, witnesses, budget, paper)


def replayer(player: VectorPlayer) -> Replayer:
    words = player.frame.words
    stages, new_stages = _aligned(MOST_STAGES * words), _aligned(MOST_STAGES * words)
    count = np.zeros(1, np.int64)
    return Replayer(player, player.layout, _aligned(words), stages, count, new_stages)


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
    table = Table(
        neighbours=neighbours,
        kind=np.zeros(size, np.uint8),
        hidden=np.zeros((size, 2), np.int32),
        queues=np.zeros((3, size), np.int32),
        queued=np.zeros(size, np.uint8),
        counters=np.zeros(COUNTERS, np.int64),
        paper=paper,
    )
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
    return TablePlayer(table, search, padded_layout(words), bits, budget, holes)


def padded_layout(words: int) -> Words:
    """Room for a packed layout, padded to a power of two as `stream.draw` needs."""
    return np.zeros(1 << (words - 1).bit_length(), np.uint64)


def _aligned(words: int) -> Words:
    """Memory that starts on a cache line, so that no vector straddles two."""
    memory = np.empty(words + 8, np.uint64)
    skipped = -memory.__array_interface__["data"][0] % 64 // 8
    return memory[skipped : skipped + words]
