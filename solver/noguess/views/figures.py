"""The few figures that every picture is made of, so that SVG and PNG draw the same thing."""

from __future__ import annotations

import enum
from collections.abc import Sequence
from typing import Literal, NamedTuple

from noguess.views.scene import Look

Point = tuple[float, float]


class Form(enum.StrEnum):
    """The outline of a cell."""

    SQUARE = "square"
    HEXAGON = "hexagon"
    ROUND = "round"


class Box(NamedTuple):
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
    """One line, whose baseline is at `y`."""

    x: float
    y: float
    words: str
    colour: str
    size: float
    bold: bool = False
    anchor: Literal["start", "middle", "end"] = "start"


class Tiles(NamedTuple):
    """Cells that look alike, by their top left corners. A format draws one, and copies it."""

    look: Look
    form: Form
    corners: Sequence[Point]


class Group(NamedTuple):
    """Figures that are scaled, and then moved."""

    x: float
    y: float
    figures: Sequence[Figure]
    scale: float = 1


Figure = Box | Polygon | Stroke | Text | Tiles | Group


def disc(x: float, y: float, radius: float, colour: str) -> Box:
    return Box(x - radius, y - radius, 2 * radius, 2 * radius, colour, radius)
