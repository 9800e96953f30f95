"""The two engines, behind one way of playing a board."""

from collections.abc import Callable

import numpy as np

from noguess.deduction.blind import BlindPlayer
from noguess.deduction.per_thread import engine_for
from noguess.deduction.verdict import Outcome, PlayResult
from noguess.model.board import Board, words_of
from noguess.model.deadline import Deadline
from noguess.model.errors import GaveUpError
from noguess.model.revealing import numbers_in_play
from noguess.model.shape import shape_of
from noguess.model.starts import rules_of

ENGINES = ("fast", "sat")

Play = Callable[[list[int], Deadline], PlayResult]


def player_of(board: Board, engine: str) -> Play:
    """A function that plays the board from any safe givens, listed by cell number."""
    return _fast_player(board) if engine == "fast" else _blind_player(board)


def _fast_player(board: Board) -> Play:
    from noguess.deduction.fast import FastEngine

    engine = engine_for(FastEngine, shape_of(board), rules_of(board))
    return lambda givens, deadline: engine.play(words_of(board), givens, deadline)


def _blind_player(board: Board) -> Play:
    numbers: list[int] = numbers_in_play(board).tolist()
    is_safe = board.numbers.ravel() >= 0

    def open_cell(cell: int) -> int:
        if not is_safe[cell]:
            raise RuntimeError(f"noguess has a bug: it opened a mine on {board!r}.")
        return numbers[cell]

    def play(givens: list[int], deadline: Deadline) -> PlayResult:
        player = BlindPlayer(
            shape_of(board), board.mines if board.tells_total else None, open_cell, deadline
        )
        try:
            player.play(givens)
            outcome = Outcome.NEEDS_GUESS
        except GaveUpError:
            outcome = Outcome.GAVE_UP
        # A game is won when every safe cell is open. On paper the mines must be known too.
        undecided = np.array(player.knowledge.is_undecided[:-1], np.bool_)
        needs_mines = board.paper and not board.tells_total
        is_won = not (undecided if needs_mines else undecided & is_safe).any()
        return PlayResult(Outcome.NO_GUESS if is_won else outcome, undecided)

    return play
