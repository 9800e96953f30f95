"""The starts from which a board is no-guess."""

from contextlib import suppress

import numpy as np

from noguess.binding import structs
from noguess.deduction.engines import play
from noguess.deduction.last_resort import engine_for
from noguess.deduction.verdict import OUTCOMES, Outcome, Verdict
from noguess.engine.interface import FIRST_START
from noguess.model.board import Board
from noguess.model.deadline import Deadline
from noguess.model.errors import GaveUpError, InputError
from noguess.model.revealing import reveal
from noguess.model.shape import shape_of


def verify_any_start(
    board: Board, engine: str, deadline: Deadline, finds_all: bool = True, which: int = FIRST_START
) -> Verdict:
    """The verdict from the first start that works or, if none does, the one that gets furthest.

    Unless it `finds_all`, it stops at the first that works, and the verdict lists no `starts`.
    """
    if engine == "sat" and not board.paper:
        return _try_each_blind(board, deadline)
    shape, given, outcome = shape_of(board), structs.of_board(board), Outcome.GAVE_UP
    undecided, works = np.zeros((2, shape.size), np.bool_)
    with suppress(GaveUpError), engine_for(shape, deadline) as fast:
        outcome = OUTCOMES[
            fast.call("find_start", given, which, undecided, works if finds_all else None)
        ]
    starts = tuple(shape.cells(np.flatnonzero(works))) if finds_all else None
    return Verdict(
        board.with_start((given("start_row"), given("start_column"))), outcome, starts, undecided
    )


def _try_each_blind(board: Board, deadline: Deadline) -> Verdict:
    """Knowing more never proves less, so a failed play answers for every start that it opens."""
    shape, numbers = shape_of(board), board.numbers.ravel()
    # A lone number proves a cell safe only if it is a zero, or if it accounts for every mine.
    hopeful = np.flatnonzero((numbers == 0) | (numbers == board.mines)).tolist()
    if not (starts := hopeful or np.flatnonzero(numbers >= 0)[:1].tolist()):
        raise InputError("Every cell of the board is a mine, so it has no start.")
    works, untried = np.zeros(shape.size, np.bool_), np.ones(shape.size, np.bool_)
    best, fewest_left, outcome = None, shape.size + 1, Outcome.NEEDS_GUESS
    for start in (start for start in starts if untried[start]):
        outcome, undecided = play(started := board.with_start(shape.cell(start)), "sat", deadline)
        if (left := int(undecided.sum()) * (outcome is not Outcome.NO_GUESS)) < fewest_left:
            best, fewest_left = (started, undecided), left
        if outcome is Outcome.GAVE_UP:
            break
        if outcome is Outcome.NEEDS_GUESS:
            untried &= undecided
        else:  # Every zero of the same opening gives the same game.
            opened = reveal(shape, numbers == 0, np.ones(shape.size, np.bool_), start)
            same = [start, *opened[numbers[opened] == 0]]
            works[same], untried[same] = True, False
    assert best
    if outcome is not Outcome.GAVE_UP and works.any():
        outcome = Outcome.NO_GUESS
    return Verdict(best[0], outcome, tuple(shape.cells(np.flatnonzero(works))), best[1])
