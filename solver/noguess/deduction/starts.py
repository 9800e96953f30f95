"""Finding every start from which a board is no-guess, without playing from each."""

import numpy as np

from noguess.deduction.engines import Play
from noguess.deduction.verdict import Outcome, PlayResult, Verdict
from noguess.model.board import Board
from noguess.model.deadline import Deadline
from noguess.model.errors import GaveUpError, InputError
from noguess.model.revealing import reveal
from noguess.model.shape import shape_of


def verify_any_start(board: Board, play: Play, deadline: Deadline) -> Verdict:
    """The verdict from the first start that works or, if none does, the one that gets furthest."""
    if board.paper:
        raise InputError("On paper the givens are all the clues, so there is no start to choose.")
    shape, numbers = shape_of(board), board.numbers.ravel()
    is_safe, is_zero = numbers >= 0, numbers == 0
    if not is_safe.any():
        raise InputError("Every cell of the board is a mine, so it has no start.")

    # A lone number proves a cell safe only if it is a zero, or if it accounts for every mine.
    untried = is_zero | (numbers == board.mines)
    if not untried.any():
        untried[is_safe.argmax()] = True
    works = np.zeros(shape.size, np.bool_)
    best: tuple[int, PlayResult] | None = None
    gave_up = False
    for start in np.flatnonzero(untried).tolist():
        if not untried[start]:
            continue
        result = play([start], deadline)
        if best is None or _shortfall(result) < _shortfall(best[1]):
            best = start, result
        if result.outcome is Outcome.NO_GUESS:  # Then so is every zero of the same opening.
            opened = reveal(shape, is_zero, np.ones(shape.size, np.bool_), start)
            works[start] = works[opened[is_zero[opened]]] = True
            untried &= ~works
        elif result.outcome is Outcome.NEEDS_GUESS:  # No cell that it opened can do any better.
            untried &= result.undecided
        try:
            if untried.any():
                deadline.check()
        except GaveUpError:
            gave_up = True
            break

    assert best is not None
    start, result = best
    starts = tuple(shape.cells(np.flatnonzero(works)))
    outcome = Outcome.GAVE_UP if gave_up else result.outcome
    return Verdict(board.with_start(shape.cell(start)), outcome, starts, result.undecided)


def _shortfall(result: PlayResult) -> int:
    return 0 if result.outcome is Outcome.NO_GUESS else int(np.count_nonzero(result.undecided))
