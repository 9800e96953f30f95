"""A position's solutions, as boards."""

import numpy as np

from noguess.binding import structs
from noguess.deduction.analysis import deduced, fitting_layout
from noguess.engine.interface import BLANK, COVERED, FLAG, IS_MINE, UNPROVED
from noguess.model.board import Board, words_of
from noguess.model.deadline import Deadline
from noguess.model.errors import InputError
from noguess.model.packing import pack
from noguess.model.position import Position, cells_where
from noguess.model.shape import shape_of


def solutions_of(position: Position, deadline: Deadline, trust_flags: bool) -> tuple[Board, ...]:
    """The one layout that fits, or two that differ. It raises `ClashError` if there is none."""
    (proved, layout), view = deduced(position, deadline, trust_flags), structs.view_of(position)
    layouts = [layout]
    if len(unproved := np.flatnonzero((layout != UNPROVED) & (proved == UNPROVED))):
        # Ask again, with one unproved cell fixed the other way. A trusted flag makes it a mine.
        view[(view == FLAG) & (proved != IS_MINE)] = COVERED
        view[unproved[0]] = BLANK if layout[unproved[0]] == IS_MINE else FLAG
        layouts.append(fitting_layout(position, deadline, True, view))
    shape = shape_of(position)
    packed = pack(shape, np.reshape(layouts, (-1, shape.height, shape.width)) == IS_MINE)
    return tuple(Board(shape, each.tobytes(), None) for each in packed)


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
    first, *others = solutions_of(position, deadline, trust_flags=False)
    packed = words_of(first).tobytes()
    given, tells_total = tuple(cells_where(position, numbers >= 0)), position.mines is not None
    board = Board(shape, packed, None, given=given, paper=True, tells_total=tells_total)
    return board, not others
