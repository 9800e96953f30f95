"""The drawing primitives that every picture is made of.

`canvas` and `tiles` describe a picture as a list of these, and `svg` and `png` each render that
list, so the two formats cannot disagree. x runs right and y down, and a cell is 32 units wide.
"""

from __future__ import annotations

import enum
from collections.abc import Sequence
from typing import Literal, NamedTuple

from noguess.views.scene import Look

Point = tuple[float, float]


class Form(enum.StrEnum):
    """What a cell is drawn as."""

    SQUARE = "square"
    HEXAGON = "hexagon"
    ROUND = "round"


class Box(NamedTuple):
    """A filled rectangle, with corners rounded to `radius`."""

    x: float
    y: float
    width: float
    height: float
    colour: str
    radius: float = 0


class Polygon(NamedTuple):
    points: tuple[Point, ...]
    colour: str


class Stroke(NamedTuple):
    """A line through some points, with round ends and corners."""

    points: tuple[Point, ...]
    colour: str
    width: float


class Text(NamedTuple):
    """One line of text, whose baseline is at `y`."""

    x: float
    y: float
    words: str
    colour: str
    size: float
    bold: bool = False
    anchor: Literal["start", "middle", "end"] = "start"


class Tiles(NamedTuple):
    """All the cells that have one look. A renderer draws the tile once, and copies it to each."""

    look: Look
    form: Form
    corners: Sequence[Point]  # The top left of each.


class Group(NamedTuple):
    """Figures that are scaled, and then moved."""

    x: float
    y: float
    figures: Sequence[Figure]
    scale: float = 1


Figure = Box | Polygon | Stroke | Text | Tiles | Group


def disc(x: float, y: float, radius: float, colour: str) -> Box:
    return Box(x - radius, y - radius, 2 * radius, 2 * radius, colour, radius)
