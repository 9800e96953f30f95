"""The easiest of the starts that work."""

import numpy as np
from numpy.typing import NDArray

from noguess.deduction.starts import verify_any_start
from noguess.deduction.verdict import OUTCOMES, Outcome
from noguess.engine import status
from noguess.engine.rating.scores import DEPTH, HARD_STALLS, STALLS
from noguess.model.board import Board, words_of
from noguess.model.deadline import Deadline
from noguess.model.errors import GaveUpError
from noguess.model.revealing import reveal
from noguess.model.shape import Cell, shape_of
from noguess.rating.engine import RatingEngine
from noguess.rating.table import NEEDS_TOTAL, STATUS, Table, empty_table

_EASE = [DEPTH, NEEDS_TOTAL, HARD_STALLS, STALLS]  # What makes a start easier, in order.
_CELLS_PER_ROUND = 1 << 16  # The clock is read between rounds.


def play_easiest(
    engine: RatingEngine, board: Board, seconds: float
) -> tuple[Board, tuple[Cell, ...], Table]:
    """The board with its easiest start, all the starts that work, and a table of its one row.

    If no start works, the board has the one that gets furthest.
    """
    deadline, shape = Deadline(seconds), shape_of(board)
    verdict = verify_any_start(board, "fast", deadline)
    working = verdict.starts or ()
    unrated = empty_table(1)
    unrated[0, STATUS] = OUTCOMES.index(verdict.outcome)
    if verdict.outcome is not Outcome.NO_GUESS:
        return verdict.board, working, unrated

    starts = _one_for_each_opening(board, working)
    table = empty_table(len(starts))
    table[:, STATUS] = status.UNSETTLED
    step = max(1, _CELLS_PER_ROUND // shape.size)
    try:
        for at in range(0, len(starts), step):
            deadline.check()
            some = starts[at : at + step]
            layouts = np.tile(words_of(board), (len(some), 1))
            engine.play(layouts, some, table[at : at + step], Deadline(seconds))
    except GaveUpError:
        pass
    if (table[:, STATUS] != status.NO_GUESS).any():  # An unrated start might be the easiest.
        unrated[0, STATUS] = status.UNSETTLED
        return verdict.board, working, unrated
    easiest = np.lexsort(table[:, _EASE[::-1]].T)[0]
    return board.with_start(shape.cell(starts[easiest])), working, table[[easiest]]


def _one_for_each_opening(board: Board, starts: tuple[Cell, ...]) -> NDArray[np.int32]:
    """The starts as cell numbers, with one zero for each opening: the rest give the same game."""
    shape = shape_of(board)
    is_zero, covered = board.numbers.ravel() == 0, np.ones(shape.size, np.bool_)
    distinct = []
    for start in map(shape.number, starts):
        if not is_zero[start] or covered[start]:
            distinct.append(start)
            if is_zero[start]:
                reveal(shape, is_zero, covered, start)
    return np.array(distinct, np.int32)
