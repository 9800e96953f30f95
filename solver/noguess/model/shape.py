"""Which cells exist, and which are neighbours.

Users name a cell as (row, column). Inside, it is often its *cell number*, `row * width + column`.
"""

from __future__ import annotations

import functools
import operator
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray

from noguess.engine.interface import MAX_CELLS
from noguess.model import neighbours
from noguess.model.errors import InputError, brief, one_of, whole_number
from noguess.model.graph import Graph

Cell = tuple[int, int]
Mask = NDArray[np.bool_]
ShapeLike = Any  # What users pass as `shape`: one of KINDS, or a networkx graph.

KINDS = tuple(neighbours.MOVES)


@dataclass(frozen=True)
class Shape:
    """Rows of cells, and a rule for their neighbours. A graph is one row: node i is cell (0, i).

    An *outline* is a shape with holes. A hole keeps its cell number, but it is nobody's neighbour,
    has no neighbours, and never holds a mine.
    """

    width: int
    height: int
    kind: str = "grid"  # One of KINDS, or "graph".
    graph: Graph | None = None
    holes: bytes = b""  # A bit for each cell number, or nothing if there is no hole.

    @classmethod
    def of(cls, width: int, height: int, shape: ShapeLike) -> Shape:
        """The shape that a user named, at this size."""
        if isinstance(shape, Shape):
            shape = shape.argument
        graph = as_graph(shape)
        if graph is None:
            return cls(width, height, one_of(shape, "shape", KINDS))
        if (width, height) != (graph.nodes, 1):
            raise InputError(
                f"A graph is one row with a cell for each node, so {graph.nodes}x1, "
                f"not {width}x{height}."
            )
        return cls(width, height, "graph", graph)

    @classmethod
    def from_fields(cls, record: Mapping[str, Any]) -> Shape:
        """The shape in a record that states its width and height."""
        width, height = (whole_number(record.get(key), key) for key in ("width", "height"))
        shape = cls.of(width, height, shape_argument(record, width))
        if "holes" not in record:
            return shape
        is_hole = np.unpackbits(
            np.frombuffer(bytes.fromhex(record["holes"]), np.uint8), count=shape.size
        )
        return shape.with_holes(is_hole.view(np.bool_))

    def fields(self) -> dict[str, Any]:
        """Its keys in a record, in their order."""
        fields = {"shape": self.kind, "width": self.width, "height": self.height}
        return {**fields, "edges": self.graph.edges.tolist()} if self.graph else fields

    def fields_with_holes(self) -> dict[str, Any]:
        """Its keys where there are no rows to show the holes, as in a stopped run's plan."""
        return self.fields() | ({"holes": self.holes.hex()} if self.holes else {})

    def with_holes(self, is_hole: Mask) -> Shape:
        """The same rows, with holes where the array is true and nowhere else."""
        if not is_hole.any():
            return replace(self, holes=b"") if self.holes else self
        if self.graph:
            raise InputError("A graph has no holes. Leave those nodes out of it.")
        if is_hole.all():
            raise InputError("The outline is all holes. It needs at least one cell.")
        return replace(self, holes=np.packbits(is_hole).tobytes())

    def __post_init__(self) -> None:
        if self.width < 1 or self.height < 1:
            raise InputError(f"A board needs at least one row and one column, and {self} has not.")
        if self.size > MAX_CELLS:
            raise InputError(f"{self} is {self.size:,} cells, and the limit is {MAX_CELLS:,}.")

    def __str__(self) -> str:
        return f"{self.width}x{self.height}"

    @property
    def argument(self) -> str | Graph:
        """What to pass as `shape` to get this one again, but for its holes."""
        return self.graph or self.kind

    @property
    def is_grid(self) -> bool:
        return self.kind == "grid"

    @property
    def is_full_grid(self) -> bool:
        """Whether it is a grid with no holes."""
        return self.is_grid and not self.holes

    @property
    def highest_number(self) -> int:
        """The highest number that text about this shape may hold: 8, but for some graphs."""
        return max(8, self.neighbours.shape[1]) if self.graph else 8

    def spec(self, mines: int) -> str:
        """The size and the number of mines, as a message names them."""
        return f"{self}/{mines}" if self.is_grid else f"{self}/{mines} {self.kind}"

    @property
    def size(self) -> int:
        """How many cell numbers there are, holes included."""
        return self.width * self.height

    @property
    def cell_count(self) -> int:
        """How many cells there are, holes left out."""
        return self.size - int.from_bytes(self.holes).bit_count()

    @property
    def hole_numbers(self) -> NDArray[np.int32]:
        return np.flatnonzero(self.is_hole if self.holes else ()).astype(np.int32)

    @property
    def is_hole(self) -> Mask:
        """A new array, by cell number."""
        if not self.holes:
            return np.zeros(self.size, np.bool_)
        return np.unpackbits(np.frombuffer(self.holes, np.uint8), count=self.size).view(np.bool_)

    @property
    def outline(self) -> Mask | None:
        """What to pass as `outline` to get its holes again."""
        return ~self.is_hole.reshape(self.height, self.width) if self.holes else None

    @property
    def centre(self) -> Cell:
        """The middle cell or, if that is a hole, the first of those nearest to it."""
        row, column = self.height // 2, self.width // 2
        if not self.holes:
            return row, column
        cells = np.flatnonzero(~self.is_hole)
        distances = np.hypot(cells // self.width - row, cells % self.width - column)
        return self.cell(cells[distances.argmin()])

    @property
    def neighbours(self) -> NDArray[np.int32]:
        """Cell numbers, (size + 1, k), padded with the spare cell `size`. Shared: never write."""
        return _neighbour_table(self)

    def check(self, cell: Any, role: str = "cell") -> Cell:
        """A user's cell as plain ints, or an error that calls it by its `role`."""
        try:
            row, column = map(operator.index, cell)
        except (TypeError, ValueError):
            raise InputError(
                f"The {role} must be (row, column) in whole numbers, not {brief(cell)}."
                + self._about_nodes
            ) from None
        if not (0 <= row < self.height and 0 <= column < self.width):
            raise InputError(
                f"The {role} {brief(row)},{brief(column)} is off the {self} board. Cells are "
                f"ROW,COL, with rows from 0 to {self.height - 1} and columns from 0 to "
                f"{self.width - 1}.{self._about_nodes}"
            )
        byte, bit = divmod(self.number((row, column)), 8)
        if self.holes and self.holes[byte] << bit & 0x80:
            raise InputError(f"The {role} {row},{column} is a hole in the outline, not a cell.")
        return row, column

    @property
    def _about_nodes(self) -> str:
        return " A graph's node is the cell (0, list(graph).index(node))." if self.graph else ""

    def number(self, cell: Cell) -> int:
        return cell[0] * self.width + cell[1]

    def cell(self, number: int) -> Cell:
        return divmod(int(number), self.width)

    def cells(self, numbers: NDArray[np.integer[Any]]) -> Iterable[Cell]:
        rows, columns = np.divmod(numbers, self.width)
        return zip(rows.tolist(), columns.tolist(), strict=True)

    def around(self, number: int) -> list[int]:
        """The cell numbers of a cell's neighbours."""
        spare = self.size
        return [other for other in self.neighbours[number].tolist() if other != spare]

    def count_around(self, marked: Mask) -> NDArray[np.uint8]:
        """How many of each cell's neighbours are marked. Both arrays are (height, width)."""
        if self.holes or not self.is_grid:
            seen = np.append(marked.ravel(), False)[self.neighbours[:-1]]
            counts: NDArray[np.uint8] = seen.sum(axis=1, dtype=np.uint8)
            return counts.reshape(self.height, self.width)
        padded = np.zeros((self.height + 2, self.width + 2), np.uint8)
        padded[1:-1, 1:-1] = marked
        across = padded[:, :-2] + padded[:, 1:-1] + padded[:, 2:]
        block: NDArray[np.uint8] = across[:-2] + across[1:-1] + across[2:]
        return block - padded[1:-1, 1:-1]


def with_outline(shape: Shape, outline: Mask | None) -> Shape:
    """The shape with a user's outline, which is true for a cell."""
    if outline is None:
        return shape
    if outline.shape != (shape.height, shape.width):
        height, width = outline.shape
        raise InputError(f"The outline is {width}x{height}, but the board is {shape}.")
    return shape.with_holes(~outline)


def as_graph(shape: ShapeLike) -> Graph | None:
    """The graph that a user gave as a shape, if it was one."""
    if isinstance(shape, Graph):
        return shape
    is_graph = hasattr(shape, "is_directed") and not isinstance(shape, type)
    return Graph.from_networkx(shape) if is_graph else None


def shape_argument(record: Mapping[str, Any], width: int) -> ShapeLike:
    """What to pass as `shape` for a record whose rows are `width` long."""
    kind = one_of(record.get("shape", "grid"), "shape", (*KINDS, "graph"))
    return Graph.from_edges(width, record.get("edges")) if kind == "graph" else kind


def parse_cell(text: str, role: str, other_choices: str = "") -> Cell:
    """A cell as people type it. Whether it is on the board is for `Shape.check` to say."""
    found = re.fullmatch(r"[(\[]? ?(-?\d{1,18}) ?, ?(-?\d{1,18}) ?[)\]]?", text.strip())
    if not found:
        raise InputError(
            f"Cannot read the {role} {brief(text)}. Write ROW,COL, as in 3,4{other_choices}."
        )
    return int(found[1]), int(found[2])


@functools.lru_cache(maxsize=8)
def _neighbour_table(shape: Shape) -> NDArray[np.int32]:
    if shape.graph:
        return neighbours.of_graph(shape.graph)
    table = neighbours.of_lattice(shape.width, shape.height, shape.kind)
    if shape.holes:
        is_hole = np.append(shape.is_hole, False)
        table[is_hole[table] | is_hole[:, None]] = shape.size
    return table


class Shaped(Protocol):
    """A board or a position."""

    @property
    def _shape(self) -> Shape: ...


def shape_of(value: Shaped) -> Shape:
    """A value's cells and neighbours. Its own `shape` is only the name that users pass around."""
    return value._shape
