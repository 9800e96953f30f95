"""Where the cells of each shape go. Pictures and the page share it."""

from collections import Counter
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from noguess.model.errors import InputError
from noguess.model.shape import Shape
from noguess.views import graphs, palette
from noguess.views.figures import Box, Figure, Form, Point, Stroke, Text
from noguess.views.limits import LONGEST_SIDE
from noguess.views.scene import Numbers
from noguess.views.tiles import HEXAGON_PITCH, SIDE, corners_of, height_of

_NODE_MARGIN = 8
_NAME_SIZE = 10


@dataclass(frozen=True, eq=False)
class Geometry:
    form: Form
    corners: NDArray[np.intp]  # The top left of each cell's tile, as x and y.
    width: int
    height: int
    columns: dict[int, float]  # For the rulers: the middle of each column, and of each row.
    rows: dict[int, float]
    backdrop: list[Figure]  # What lies behind the cells.


def form_of(shape: Shape) -> Form:
    return {"hex": Form.HEXAGON, "graph": Form.ROUND}.get(shape.kind, Form.SQUARE)


def geometry_of(shape: Shape, cells: Numbers) -> Geometry:
    """Places some of a shape's cells. Unless it is a graph, they must make a rectangle."""
    if shape.kind == "graph":
        return _of_graph(shape, cells)
    geometry = geometry_of_rows(shape, cells)
    # Walls tell a hole from an open zero. The cells are drawn over them, and hide their inner half.
    has_walls = shape.holes and shape.kind != "torus" and len(cells) == shape.size
    walls = boundary(geometry.form, geometry.corners[~shape.is_hole]) if has_walls else []
    return replace(geometry, backdrop=[Stroke(wall, palette.FAINT_INK, 4) for wall in walls])


def boundary(form: Form, places: NDArray[np.intp]) -> list[tuple[Point, Point]]:
    """The edge of the area that squares or hexagons at these places cover, as line segments.

    A side is on the edge when only one of the cells has it.
    """
    corners = corners_of(form)
    sides = [sorted(side) for side in zip(corners, (*corners[1:], corners[0]), strict=True)]
    cells_with = Counter(
        ((x + x1, y + y1), (x + x2, y + y2))
        for x, y in places.tolist()
        for (x1, y1), (x2, y2) in sides
    )
    return [side for side, count in cells_with.items() if count == 1]


def geometry_of_rows(shape: Shape, cells: Numbers) -> Geometry:
    """That of any shape but a graph, with no backdrop."""
    rows, columns = np.divmod(cells, shape.width)
    if max(rows[-1] - rows[0], columns[-1] - columns[0]) >= LONGEST_SIDE:
        raise InputError(
            f"A picture holds at most {LONGEST_SIDE} rows and {LONGEST_SIDE} columns, "
            f"and this board is {shape.width}x{shape.height}. Use the text format."
        )
    form = form_of(shape)
    x, y = (columns - columns[0]) * SIDE, (rows - rows[0]) * SIDE
    middles = x + SIDE // 2
    if form is Form.HEXAGON:
        x, y = x + rows % 2 * (SIDE // 2), (rows - rows[0]) * HEXAGON_PITCH
        middles += rows[0] % 2 * SIDE // 2  # The ruler follows the top row.
    return Geometry(
        form,
        np.stack([x, y]).T,
        int(x.max()) + SIDE,
        int(y.max()) + height_of(form),
        dict(zip(columns.tolist(), middles.tolist(), strict=True)),
        dict(zip(rows.tolist(), (y + height_of(form) // 2).tolist(), strict=True)),
        [],
    )


def _of_graph(shape: Shape, cells: Numbers) -> Geometry:
    if len(cells) > LONGEST_SIDE:
        raise InputError(
            f"A picture holds a graph of at most {LONGEST_SIDE:,} cells, "
            f"and this one has {len(cells):,}. Use the jsonl format."
        )
    place = {cell: at for at, cell in enumerate(cells.tolist())}
    edges = tuple(
        (at, place[other])
        for cell, at in place.items()
        for other in shape.around(cell)
        if other > cell and other in place
    )
    corners = graphs.lay_out(len(cells), edges) + _NODE_MARGIN
    middles = [(x, y) for x, y in (corners + SIDE / 2).tolist()]
    backdrop: list[Figure] = [
        Stroke((middles[one], middles[other]), palette.EDGE, 1.5) for one, other in edges
    ]
    for cell, (x, y) in zip(place, middles, strict=True):
        name, top = f"0,{cell}", y + SIDE / 2
        length = 6 * len(name) + 2
        backdrop.append(Box(x - length / 2, top, length, _NAME_SIZE + 2, palette.PAPER, 4))
        backdrop.append(Text(x, top + 10, name, palette.FAINT_INK, _NAME_SIZE, anchor="middle"))
    width, height = (corners.max(axis=0) + SIDE + _NODE_MARGIN).tolist()
    return Geometry(Form.ROUND, corners, width, height + _NAME_SIZE, {}, {}, backdrop)
