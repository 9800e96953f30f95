"""A position's solutions, as boards."""

import numpy as np

from noguess.deduction.analysis import Analysis
from noguess.deduction.constraints import Layout
from noguess.model.board import Board
from noguess.model.characters import BLANK
from noguess.model.deadline import Deadline
from noguess.model.errors import InputError
from noguess.model.packing import pack
from noguess.model.position import Position, cells_where
from noguess.model.shape import Shape, shape_of


def solutions_of(position: Position, deadline: Deadline, trust_flags: bool) -> tuple[Board, ...]:
    """The one layout that fits, or two that differ. It raises `ClashError` if there is none."""
    analysis, shape = Analysis(position, deadline, trust_flags), shape_of(position)
    layouts = (analysis.layout, analysis.another_layout())
    return tuple(Board(shape, _packed(shape, each), None) for each in layouts if each is not None)


def as_puzzle(position: Position, deadline: Deadline) -> tuple[Board, bool]:
    """The position as a paper puzzle with a solution as its mines, and whether it is the only one.

    Its numbers are the givens. A safe cell that shows no number tells nothing and needs no proof,
    so it becomes a hole. Flags count for nothing. It raises `ClashError` if there is no solution.
    """
    numbers, shape = position.numbers, shape_of(position)
    if shape.graph and (numbers == BLANK).any():
        raise InputError(
            "A paper puzzle on a graph cannot have a safe cell with no number. "
            "Leave that node out of the graph, or ask solve or hint."
        )
    shape = shape.with_holes(numbers == BLANK)
    analysis = Analysis(position, deadline)
    packed = _packed(shape, analysis.layout)
    given, tells_total = tuple(cells_where(position, numbers >= 0)), position.mines is not None
    board = Board(shape, packed, None, given=given, paper=True, tells_total=tells_total)
    return board, analysis.another_layout() is None


def _packed(shape: Shape, mines: Layout) -> bytes:
    layout = np.zeros((1, shape.height, shape.width), np.bool_)
    layout.put(list(mines), True)
    return pack(shape, layout).tobytes()
