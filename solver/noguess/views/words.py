"""Phrases that several views share."""

from collections.abc import Collection, Iterable

from noguess.model import wording
from noguess.model.board import Board, beginning_in_words
from noguess.model.position import Position
from noguess.model.shape import Cell, Shape, shape_of
from noguess.model.wording import MOST_NAMED

FLAGS_WOULD_HELP = "If the flags are right, there is a safe move: --trust-flags shows it."

_RULES = {
    "torus": "The edges wrap around.",
    "knight": "A number counts the mines a knight's move away.",
    "graph": "A number counts the mines joined to it by a line.",
}


def counted(count: int, noun: str) -> str:
    """Reports, unlike proofs, write "1,200 boards"."""
    return wording.counted(count, noun, separator=",")


def named(cells: Iterable[Cell]) -> str:
    return " ".join(f"{row},{column}" for row, column in cells)


def beginning_of(board: Board) -> str:
    """As in "3,4" or "12 givens on paper", to follow the word "from"."""
    if board.given is not None:
        return beginning_in_words(board)
    return named([board.start] if board.start else [])


def some_named(cells: Collection[Cell]) -> str:
    """The first few in reading order, and how many more there are."""
    rest = len(cells) - MOST_NAMED
    more = f" and {counted(rest, 'more cell')}" if rest > 0 else ""
    return named(sorted(cells)[:MOST_NAMED]) + more


def size_of(value: Board | Position) -> str:
    """As in "9x9 hex, 10 mines". A total that the player is not told is left out."""
    shape = shape_of(value)
    size = str(shape) if shape.is_grid else f"{shape} {shape.kind}"
    if shape.graph:
        size = f"Graph of {counted(shape.size, 'cell')}"
    total = None if isinstance(value, Board) and not value.tells_total else value.mines
    mines = "total not told" if total is None else counted(total, "mine")
    return f"{size}, {mines}"


def rule_of(shape: Shape) -> str:
    """Which cells are neighbours, if a picture alone does not tell."""
    return _RULES.get(shape.kind, "")
