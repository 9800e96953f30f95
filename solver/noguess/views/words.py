"""Phrases that several views share."""

from collections.abc import Collection, Iterable
from functools import partial

from noguess.model import wording
from noguess.model.board import Board
from noguess.model.position import Position
from noguess.model.shape import Cell, Shape, shape_of
from noguess.model.starts import beginning_in_words
from noguess.model.wording import MOST_NAMED

FLAGS_WOULD_HELP = "If the flags are right, there is a safe move: --trust-flags shows it."

_RULES = {
    "torus": "The edges wrap around.",
    "knight": "A number counts the mines a knight's move away.",
    "graph": "A number counts the mines joined to it by a line.",
}

counted = partial(wording.counted, separator=",")  # Reports, unlike proofs, write "1,200 boards".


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
    size = f"Graph of {counted(shape.size, 'cell')}" if shape.graph else f"{shape} {shape.kind}"
    total = None if isinstance(value, Board) and not value.tells_total else value.mines
    mines = "total not told" if total is None else counted(total, "mine")
    return f"{size.removesuffix(' grid')}, {mines}"


def rule_of(shape: Shape) -> str:
    """Which cells are neighbours, if a picture alone does not tell."""
    return _RULES.get(shape.kind, "")
