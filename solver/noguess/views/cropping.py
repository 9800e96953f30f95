"""Crops a scene that is too big for a screen or a notebook to the part that matters."""

from dataclasses import replace

import numpy as np

from noguess.model.shape import Shape
from noguess.views.scene import Mark, Numbers, Scene

_MOST_NODES = 150


def to_fit(scene: Scene, most_rows: int, most_columns: int) -> Scene:
    """The scene or, if it is too big, as much as fits around its marked cells."""
    shape = scene.shape
    if shape.kind == "graph":
        if shape.size <= _MOST_NODES:
            return scene
        return replace(scene, shown=_nearest_nodes(shape, _focus(scene)))
    rows, columns = np.divmod(_focus(scene), shape.width)
    window = _span(rows, shape.height, most_rows), _span(columns, shape.width, most_columns)
    return replace(scene, shown=_rectangle(shape, *window))


def close_up(scene: Scene, least_rows: int, least_columns: int) -> Scene:
    """Crop to the marked cells and their neighbours, but to no less than the given size."""
    shape = scene.shape
    cells = _with_neighbours(shape, _focus(scene))
    if shape.kind == "graph":
        return replace(scene, shown=np.sort(cells[:_MOST_NODES]))
    rows, columns = np.divmod(cells, shape.width)
    window = (
        _span(places, length, max(least, int(np.ptp(places)) + 1))
        for places, length, least in (
            (rows, shape.height, least_rows),
            (columns, shape.width, least_columns),
        )
    )
    return replace(scene, shown=_rectangle(shape, *window))


def in_words(scene: Scene) -> str:
    """Which part is shown, as in "rows 0 to 9 and columns 20 to 39"."""
    if scene.shape.kind == "graph":
        return f"{len(scene.shown):,} of the {scene.shape.size:,} cells"
    (top, left), (bottom, right) = map(scene.shape.cell, scene.shown[[0, -1]])
    return f"rows {top} to {bottom} and columns {left} to {right}"


def _focus(scene: Scene) -> Numbers:
    """The cells to keep in view.

    They are those of a step, if the scene shows one. Failing that they are the frontier, then the
    undecided cells, then the start, and at last the first cell.
    """
    shape, marks = scene.shape, scene.marks
    is_clue = ~np.isin(scene.faces, list(b"HFS*~")).reshape(shape.height, shape.width)
    on_frontier = (scene.faces == ord("H")) & (shape.count_around(is_clue).ravel() > 0)
    in_step = np.isin(marks, (Mark.CLUE, Mark.SAFE, Mark.MINE))
    in_step[[cell for group in scene.groups.values() for cell in group]] = True
    for chosen in (
        in_step,
        on_frontier,
        marks == Mark.UNDECIDED,
        marks == Mark.START,
    ):
        if chosen.any():
            return np.flatnonzero(chosen)
    return np.flatnonzero(~shape.is_hole)[:1]


def _span(places: Numbers, length: int, most: int) -> range:
    """Choose at most `most` of `length` rows, or columns.

    They are centred on `places` if those all fit, and otherwise on the first of them.
    """
    low, high = int(places.min()), int(places.max())
    middle = (low + high + 1) // 2 if high - low < most else int(places[0])
    first = max(0, min(middle - most // 2, length - most))
    return range(first, min(length, first + most))


def _rectangle(shape: Shape, rows: range, columns: range) -> Numbers:
    cells: Numbers = np.add.outer(np.array(rows) * shape.width, np.array(columns)).ravel()
    return cells


def _with_neighbours(shape: Shape, cells: Numbers) -> Numbers:
    return np.concatenate([cells, np.setdiff1d(shape.neighbours[cells], [*cells, shape.size])])


def _nearest_nodes(shape: Shape, cells: Numbers) -> Numbers:
    """Grow `cells` breadth first, to as many nodes as a picture shows."""
    while len(cells) < _MOST_NODES and len(more := _with_neighbours(shape, cells)) > len(cells):
        cells = more
    return np.sort(cells[:_MOST_NODES])
