"""Tables of neighbours: a row of cell numbers for each cell, padded with the spare cell `size`."""

import numpy as np
from numpy.typing import NDArray

from noguess.model.graph import Graph, sorted_pairs

Neighbours = NDArray[np.int32]

_KING = [(down, right) for down in (-1, 0, 1) for right in (-1, 0, 1) if down or right]
_KNIGHT = [(-2, -1), (-2, 1), (-1, -2), (-1, 2), (1, -2), (1, 2), (2, -1), (2, 1)]
_HEX = [(-1, -1), (-1, 0), (0, -1), (0, 1), (1, -1), (1, 0)]  # From an even row.

# The steps to a cell's neighbours, as (down, right), for each shape that is laid out in rows.
MOVES = {"grid": _KING, "torus": _KING, "hex": _HEX, "knight": _KNIGHT}


def of_lattice(width: int, height: int, kind: str) -> Neighbours:
    spare = width * height
    down, right = np.array(MOVES[kind], np.int32).T
    # The axes are the row, the column and the move.
    rows = np.arange(height, dtype=np.int32)[:, None, None]
    row, column = rows + down, np.arange(width, dtype=np.int32)[:, None] + right
    if kind == "hex":  # Odd rows sit half a cell to the right.
        column = column + rows % 2 * (down != 0)
    if kind == "torus":
        row, column = row % height, column % width
    # A step off the board comes to the spare cell or beyond.
    row_starts = np.where((row >= 0) & (row < height), row * width, spare)
    reached = row_starts + np.where((column >= 0) & (column < width), column, spare)
    table = np.full((spare + 1, len(down)), spare, np.int32)
    table[:spare] = np.minimum(reached, spare).reshape(spare, -1)
    if kind == "torus" and min(width, height) < 3:  # Some steps come round to the same cell.
        table[table == np.arange(spare + 1)[:, None]] = spare
        table.sort(axis=1)
        table[:, 1:][table[:, 1:] == table[:, :-1]] = spare
    return table


def of_graph(graph: Graph) -> Neighbours:
    cells, others = sorted_pairs(graph.edges.ravel(), graph.edges[:, ::-1].ravel()).T
    places = np.arange(len(cells)) - np.searchsorted(cells, cells)
    table = np.full((graph.nodes + 1, places.max(initial=0) + 1), graph.nodes, np.int32)
    table[cells, places] = others
    return table
