"""Phrases that several views share."""

from collections.abc import Iterable

from noguess.model.board import Board
from noguess.model.position import Position
from noguess.model.shape import Cell, Shape, shape_of

_RULES = {
    "torus": "The edges wrap around.",
    "knight": "A number counts the mines a knight's move away.",
    "graph": "A number counts the mines joined to it by a line.",
}


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def named(cells: Iterable[Cell]) -> str:
    return " ".join(f"{row},{column}" for row, column in cells)


def size_of(value: Board | Position) -> str:
    """As in "9x9 hex, 10 mines"."""
    shape = shape_of(value)
    size = f"Graph of {counted(shape.size, 'cell')}" if shape.graph else f"{shape} {shape.kind}"
    mines = "total not told" if value.mines is None else counted(value.mines, "mine")
    return f"{size.removesuffix(' grid')}, {mines}"


def rule_of(shape: Shape) -> str:
    """Which cells are neighbours, if a picture alone does not tell."""
    return _RULES.get(shape.kind, "")
