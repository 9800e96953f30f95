"""Paper puzzles as pages to print: one HTML file, in black on white, with the answers at the end.

Pages are laid out here, in millimetres, and the browser is only told where to break. Each page is
small enough for both A4 and Letter, so the file has the same pages on either.
"""

from collections.abc import Iterable, Iterator, Sequence
from importlib import resources
from itertools import takewhile
from string import Template
from typing import NamedTuple

import numpy as np

from noguess.model.board import Board, givens_of
from noguess.model.errors import InputError
from noguess.model.shape import shape_of
from noguess.views import svg
from noguess.views.figures import Form, Point, Stroke
from noguess.views.geometry import Geometry, boundary, geometry_of
from noguess.views.tiles import SIDE, corners_of, height_of
from noguess.views.words import rule_of, size_of

# In millimetres. sheet.html has the same figures.
_WIDTH, _HEIGHT = 184, 232  # What a page has for puzzles, below its heading.
_GAP, _CAPTION = 8, 6
_SMALLEST_CELL = 2.9

_BLEED = 2  # In a tile's units: room for the outer half of the line around a puzzle.
_RULES = (
    "Find the mines. Each number counts the mines in the {neighbours}, and is not a mine itself. "
    "There is one solution, and no need to guess."
)
_NEIGHBOURS = {
    "hex": "cells that touch it",
    "knight": "cells a knight's move away",
    "graph": "cells joined to it by a line",
}
_USUAL_NEIGHBOURS = "cells that touch it, even at a corner"


class _Section(NamedTuple):
    """The puzzles, or their answers."""

    title: str
    shows_mines: bool
    least_cell: float  # A page holds fewer puzzles before it makes a cell smaller than this.
    largest_cell: float
    grids: tuple[tuple[int, int], ...]  # The ways to divide a page, as (columns, rows), most first.


_GRIDS = ((3, 4), (2, 3), (2, 2), (1, 3), (1, 2), (2, 1), (1, 1))
_PUZZLES = _Section("Minesweeper", False, 6, 10, _GRIDS)
_ANSWERS = _Section("Answers", True, 3.2, 5, ((4, 5), (3, 4), (2, 4), *_GRIDS[1:]))


class _Puzzle(NamedTuple):
    number: int
    board: Board
    geometry: Geometry


def draw(boards: Sequence[Board]) -> str:
    """The file for these boards, each of which must be a paper puzzle with one solution."""
    shapes = set(map(shape_of, boards))
    geometries = {shape: geometry_of(shape, np.arange(shape.size)) for shape in shapes}
    puzzles = [
        _Puzzle(number, board, geometries[shape_of(board)])
        for number, board in enumerate(boards, 1)
    ]
    pages = [page for section in (_PUZZLES, _ANSWERS) for page in _pages(puzzles, section)]
    template = resources.files("noguess.views") / "assets" / "sheet.html"
    return Template(template.read_text(encoding="utf-8")).substitute(pages="\n".join(pages))


def _pages(puzzles: Sequence[_Puzzle], section: _Section) -> Iterator[str]:
    """Fill each page in turn with the finest grid in which the next puzzles are large enough.

    A page has one line of rules, so it also ends where the kind of shape changes.
    """
    while puzzles:
        kind = shape_of(puzzles[0].board).kind
        alike = (shape_of(one.board).kind == kind or section.shows_mines for one in puzzles)
        room = len(list(takewhile(bool, alike)))
        for grid in section.grids:
            chosen = puzzles[: min(grid[0] * grid[1], room)]
            if _cell_size(chosen, grid) >= section.least_cell:
                break
        # A page that is not full may have room for larger cells.
        roomy = [grid for grid in section.grids if grid[0] * grid[1] >= len(chosen)]
        grid = max(roomy, key=lambda grid: min(_cell_size(chosen, grid), section.largest_cell))
        yield _page(chosen, grid, section)
        puzzles = puzzles[len(chosen) :]


def _cell_size(puzzles: Sequence[_Puzzle], grid: tuple[int, int]) -> float:
    """The width of the largest cells with which each puzzle fits one part of a page so divided."""
    columns, rows = grid
    across = (_WIDTH - _GAP * (columns - 1)) / columns
    down = (_HEIGHT - _GAP * (rows - 1)) / rows - _CAPTION
    extents = (_extent(puzzle.geometry) for puzzle in puzzles)
    return SIDE * min(min(across / width, down / height) for width, height in extents)


def _extent(geometry: Geometry) -> tuple[int, int]:
    return geometry.width + 2 * _BLEED, geometry.height + 2 * _BLEED


def _page(puzzles: Sequence[_Puzzle], grid: tuple[int, int], section: _Section) -> str:
    shape = shape_of(puzzles[0].board)
    rules = _RULES.format(neighbours=_NEIGHBOURS.get(shape.kind, _USUAL_NEIGHBOURS))
    if shape.kind == "torus":
        rules += f" {rule_of(shape)}"
    figures = "\n".join(_figure(puzzle, grid, section) for puzzle in puzzles)
    return (
        f"<section><header><h1>{section.title}</h1>"
        f"<p>{'' if section.shows_mines else rules}</p></header>\n"
        f'<div style="--columns:{grid[0]};--rows:{grid[1]}">\n{figures}\n</div></section>'
    )


def _figure(puzzle: _Puzzle, grid: tuple[int, int], section: _Section) -> str:
    cell = min(_cell_size([puzzle], grid), section.largest_cell)
    if cell < _SMALLEST_CELL:
        raise InputError(
            f"Puzzle {puzzle.number} ({size_of(puzzle.board)}) is too big for a sheet: its cells "
            f"would be {cell:.1f} mm wide. Choose another format, such as svg."
        )
    width, height = _extent(puzzle.geometry)
    size = f'width="{width * cell / SIDE:.2f}mm" height="{height * cell / SIDE:.2f}mm"'
    facts = "" if section.shows_mines else size_of(puzzle.board)
    return (
        f"<figure><figcaption><b>{puzzle.number}</b> {facts}</figcaption>"
        f'<svg {size} viewBox="{-_BLEED} {-_BLEED} {width} {height}">'
        f"{_empty_cells(puzzle)}{_contents(puzzle, section.shows_mines)}</svg></figure>"
    )


def _empty_cells(puzzle: _Puzzle) -> str:
    shape, geometry = shape_of(puzzle.board), puzzle.geometry
    if geometry.form is Form.ROUND:
        lines = [figure for figure in geometry.backdrop if isinstance(figure, Stroke)]
        nodes = (_circle("node", middle, SIDE / 2) for middle in _middles(geometry))
        return _path("thin", (line.points for line in lines)) + "".join(nodes)
    places = geometry.corners[~shape.is_hole]
    corners = np.array(corners_of(geometry.form))
    cells = (places[:, None] + [*corners, corners[0]]).tolist()
    edge = "thick dashed" if shape.kind == "torus" else "thick"
    return _path("thin", cells) + _path(edge, boundary(geometry.form, places))


def _contents(puzzle: _Puzzle, shows_mines: bool) -> str:
    """The givens, zeros too, and perhaps the mines."""
    board, middles = puzzle.board, _middles(puzzle.geometry)
    numbers = board.numbers.ravel().tolist()
    givens = [
        '<text x="{:g}" y="{:g}">{}</text>'.format(*middles[cell], numbers[cell])
        for cell in givens_of(board)
    ]
    mines = np.flatnonzero(board.layout).tolist() if shows_mines else []
    return "".join([*givens, *(_circle("mine", middles[cell], 9) for cell in mines)])


def _middles(geometry: Geometry) -> list[Point]:
    return [(x + SIDE / 2, y + height_of(geometry.form) / 2) for x, y in geometry.corners.tolist()]


def _circle(style: str, middle: Point, radius: float) -> str:
    return f'<circle class="{style}" cx="{middle[0]:g}" cy="{middle[1]:g}" r="{radius:g}"/>'


def _path(style: str, lines: Iterable[Iterable[Point]]) -> str:
    moves = "".join(f"M{svg.points_of(line)}" for line in lines)
    return f'<path class="{style}" d="{moves}"/>'
