"""The two engines, behind one way of playing a board."""

import numpy as np

from noguess.binding import structs
from noguess.deduction.last_resort import engine_for
from noguess.deduction.verdict import OUTCOMES, Outcome, PlayResult
from noguess.model.board import Board, givens_of
from noguess.model.deadline import Deadline
from noguess.model.errors import GaveUpError
from noguess.model.revealing import numbers_in_play
from noguess.model.shape import shape_of

ENGINES = ("fast", "sat")


def play(board: Board, engine: str, deadline: Deadline) -> PlayResult:
    """Play a board from its start or its givens."""
    return _play_fast(board, deadline) if engine == "fast" else _play_blind(board, deadline)


def _play_fast(board: Board, deadline: Deadline) -> PlayResult:
    undecided = np.empty(shape_of(board).size, np.bool_)
    try:
        with engine_for(shape_of(board), deadline) as engine:
            return PlayResult(
                OUTCOMES[engine.call("verify", structs.of_board(board), undecided)], undecided
            )
    except GaveUpError:
        return PlayResult(Outcome.GAVE_UP, undecided)


def _play_blind(board: Board, deadline: Deadline) -> PlayResult:
    from noguess.deduction.blind import BlindPlayer

    numbers: list[int] = numbers_in_play(board).tolist()
    is_safe = board.numbers.ravel() >= 0

    def open_cell(cell: int) -> int:
        if not is_safe[cell]:
            raise RuntimeError(f"noguess has a bug: it opened a mine on {board!r}.")
        return numbers[cell]

    player = BlindPlayer(
        shape_of(board), board.mines if board.tells_total else None, open_cell, deadline
    )
    try:
        player.play(givens_of(board))
        outcome = Outcome.NEEDS_GUESS
    except GaveUpError:
        outcome = Outcome.GAVE_UP
    # A game is won when every safe cell is open. On paper the mines must be known too.
    undecided = np.array(player.knowledge.is_undecided[:-1], np.bool_)
    needs_mines = board.paper and not board.tells_total
    is_won = not (undecided if needs_mines else undecided & is_safe).any()
    return PlayResult(Outcome.NO_GUESS if is_won else outcome, undecided)
