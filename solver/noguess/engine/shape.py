"""A caller's shape, checked and laid out for kernels: which cells exist, and which touch."""

from typing import Final, NamedTuple

import numpy as np
from numpy.typing import NDArray

from noguess.engine.arrays import Matrix, has_bit, sort, toggle_bit
from noguess.engine.cells import Words
from noguess.engine.interface import (
    GRAPH,
    GRID,
    HEX,
    LATTICES,
    MAX_CELLS,
    MAX_NEIGHBOURS,
    SHAPED,
    TORUS,
    Engine,
)
from noguess.engine.marks import entry_point, inlined, kernel
from noguess.engine.memory import array_at
from noguess.engine.messages import say
from noguess.engine.workspace import (
    callers_array,
    empty,
    matrix,
    new,
    optional_array,
    refuse,
    zeros,
)

# For each lattice, the steps to a cell's neighbours as (down, right). A hex's six steps are those
# from an even row.
_KING = [(down, right) for down in (-1, 0, 1) for right in (-1, 0, 1) if down or right]
_HEX = [(-1, -1), (-1, 0), (0, -1), (0, 1), (1, -1), (1, 0), (0, 0), (0, 0)]
_KNIGHT = [(-2, -1), (-2, 1), (-1, -2), (-1, 2), (1, -2), (1, 2), (2, -1), (2, 1)]
_MOVES: Final = np.array([_KING, _KING, _HEX, _KNIGHT], np.int8)
_REACH: Final = 2  # The furthest that any of them goes.


class Shape(NamedTuple):
    """A hole keeps its cell number, but is nobody's neighbour and has none."""

    engine: Engine
    width: int
    height: int
    lattice: int
    stride: int  # The bits to a row of a packed layout. Seeds depend on it, so its rule must stay.
    neighbours: Matrix[np.int32]  # (size + 1, most), padded with the spare cell `size`.
    bits: NDArray[np.int32]  # Where each cell number is in a packed layout.
    cells: Words  # The packed layout that has every cell, and no hole.
    holes: NDArray[np.int32]
    edges: NDArray[np.int32]


@inlined
def cell_count(shape: Shape) -> int:
    return len(shape.bits) - len(shape.holes)


@inlined
def is_hole(shape: Shape, cell: int) -> bool:
    return not has_bit(shape.cells, shape.bits[cell])


@kernel
def count_neighbours(neighbours: Matrix[np.int32], cell: int) -> int:
    count = 0
    for other in neighbours[cell]:
        count += other != len(neighbours) - 1
    return count


@entry_point
def read_shape(engine: Engine, address: int) -> Shape:
    """That of the request, board or position at this address."""
    given = array_at(address, 1, SHAPED)[0]
    width, height, lattice = given.width, given.height, given.lattice
    size = width * height
    if width < 1 or height < 1:
        refuse(
            engine,
            "A board needs at least one row and one column, and {}x{} has not.",
            width,
            height,
        )
    if size > MAX_CELLS:
        refuse(engine, "{}x{} is {,} cells, and the limit is 1,000,000.", width, height, size)
    if not GRID <= lattice <= GRAPH:
        refuse(engine, "There is no lattice {}.", lattice)
    if lattice != GRAPH and given.edge_count:
        refuse(engine, "Only a graph has edges. Set the lattice to NOGUESS_GRAPH, or give none.")
    if lattice == GRAPH and (height != 1 or given.holes or given.edge_count < 0):
        refuse(
            engine, "A graph is one row with a cell for each node, no holes, and 0 edges or more."
        )
    stride = 16 if width <= 16 else 32 if width <= 32 else (width + 63) // 64 * 64
    bits = empty(engine, size, np.int32)
    cells = zeros(engine, (height * stride + 63) // 64, np.uint64)
    _lay_out_cells(width, height, stride, bits, cells)

    edges = bits[:0]
    if lattice == GRAPH and given.edge_count:
        edges = callers_array(engine, given.edges, 2 * given.edge_count, np.int32, "The edges")
    neighbours = (
        _of_graph(engine, size, edges)
        if lattice == GRAPH
        else _of_lattice(engine, width, height, lattice)
    )
    holes = _cut_holes(engine, optional_array(given.holes, size, np.uint8), neighbours)
    for hole in holes:
        toggle_bit(cells, bits[hole])
    return new(
        engine, Shape(engine, width, height, lattice, stride, neighbours, bits, cells, holes, edges)
    )


@inlined
def _lay_out_cells(
    width: int, height: int, stride: int, bits: NDArray[np.int32], cells: Words
) -> None:
    for row in range(height):
        in_row = bits[row * width :]
        for column in range(width):
            in_row[column] = row * stride + column
        for column in range(0, width, 64):
            bit = row * stride + column
            run = ~np.uint64(0) >> np.uint64(max(column + 64 - width, 0))
            cells[bit >> 6] |= run << np.uint64(bit & 63)


@kernel
def _of_lattice(engine: Engine, width: int, height: int, lattice: int) -> Matrix[np.int32]:
    spare, degree = width * height, 6 if lattice == HEX else 8
    neighbours = matrix(engine, spare + 1, degree, np.int32, False)
    reach = _REACH if lattice > HEX else 1
    for row in range(height):
        for column in range(width):
            cell = row * width + column
            if reach < column < width - reach and reach <= row < height - reach:
                # Away from the border, the cell to the left shows the way.
                for at in range(degree):
                    neighbours[cell, at] = neighbours[cell - 1, at] + 1
                continue
            for at in range(degree):
                down, right = _MOVES[lattice, at, 0], _MOVES[lattice, at, 1]
                is_shifted = lattice == HEX and row & 1 and down != 0  # Odd rows sit to the right.
                to_row, to_column = row + down, column + right + (1 if is_shifted else 0)
                if lattice == TORUS:
                    to_row, to_column = to_row % height, to_column % width
                is_on_board = 0 <= to_row < height and 0 <= to_column < width
                neighbours[cell, at] = to_row * width + to_column if is_on_board else spare
            if lattice == TORUS and min(width, height) < 3:
                _drop_repeats(neighbours[cell], cell, spare)
    for at in range(degree):
        neighbours[spare, at] = spare
    return neighbours


@inlined
def _drop_repeats(around: NDArray[np.int32], cell: int, spare: int) -> None:
    """On a narrow torus, some steps come round to the same cell."""
    for at in range(len(around)):
        around[at] = spare if around[at] == cell else around[at]
    sort(around)
    for at in range(len(around) - 1, 0, -1):
        around[at] = spare if around[at] == around[at - 1] else around[at]


@kernel
def _of_graph(engine: Engine, nodes: int, edges: NDArray[np.int32]) -> Matrix[np.int32]:
    degrees, most, last = zeros(engine, nodes, np.int32), 1, -1
    for at in range(0, len(edges), 2):
        one, other = int(edges[at]), int(edges[at + 1])
        if not (0 <= one < other < nodes and one * nodes + other > last):
            refuse(
                engine,
                "Edge {} is out of place. Edges are pairs of nodes below {}, the lower first, "
                "sorted and without repeats.",
                at // 2,
                nodes,
            )
        last = one * nodes + other
        for node in (one, other):
            degrees[node] += 1
            most = max(most, degrees[node])
            if most > MAX_NEIGHBOURS:
                refuse(
                    engine,
                    "Node {} of the graph has more than {} neighbours.",
                    node,
                    MAX_NEIGHBOURS,
                )
    neighbours = matrix(engine, nodes + 1, most, np.int32, False)
    for node in range(nodes + 1):
        for at in range(most):
            neighbours[node, at] = nodes
    for at in range(len(edges) - 1, -1, -1):
        degrees[edges[at]] -= 1
        neighbours[edges[at], degrees[edges[at]]] = edges[at ^ 1]
    return neighbours


@kernel
def _cut_holes(
    engine: Engine, marks: NDArray[np.uint8], neighbours: Matrix[np.int32]
) -> NDArray[np.int32]:
    """Returns their cell numbers."""
    holes, count, spare = empty(engine, len(marks), np.int32), 0, len(neighbours) - 1
    for cell in range(len(marks)):
        holes[count] = cell
        count += marks[cell] != 0
        for at, other in enumerate(neighbours[cell]):
            if other != spare and (marks[cell] or marks[other]):
                neighbours[cell, at] = spare
    if count == spare:
        refuse(engine, "The outline is all holes. It needs at least one cell.")
    return holes[:count]


@entry_point
def read_start(shape: Shape, row: int, column: int) -> int:
    """The cell number of a caller's start."""
    engine = shape.engine
    if not (0 <= row < shape.height and 0 <= column < shape.width):
        say(engine, "The start {},{} is off the ", row, column)
        say(engine, "{}x{} board. Cells are ROW,COL, with ", shape.width, shape.height)
        refuse(
            engine, "rows from 0 to {} and columns from 0 to {}.", shape.height - 1, shape.width - 1
        )
    if is_hole(shape, row * shape.width + column):
        refuse(engine, "The start {},{} is a hole in the outline, not a cell.", row, column)
    return row * shape.width + column


@entry_point
def say_spec(shape: Shape, mines: int) -> None:
    """As in "9x9/10 hex". It begins a seed's key, so it must stay."""
    say(shape.engine, "{}x{}/{}", shape.width, shape.height, mines)
    if shape.lattice != GRID:
        say(shape.engine, " ")
        say(shape.engine, LATTICES[shape.lattice])
