"""The two engines, behind one way of playing a board."""

from collections.abc import Callable

import numpy as np

from noguess.deduction.blind import BlindPlayer
from noguess.deduction.per_thread import engine_for
from noguess.deduction.verdict import Outcome, PlayResult
from noguess.model.board import Board, words_of
from noguess.model.deadline import Deadline
from noguess.model.errors import GaveUpError
from noguess.model.shape import shape_of

ENGINES = ("fast", "sat")

Play = Callable[[int, Deadline], PlayResult]


def player_of(board: Board, engine: str) -> Play:
    """A function that plays the board from any safe cell, given by its cell number."""
    return _fast_player(board) if engine == "fast" else _blind_player(board)


def _fast_player(board: Board) -> Play:
    from noguess.deduction.fast import FastEngine

    engine = engine_for(FastEngine, shape_of(board))
    return lambda start, deadline: engine.play(words_of(board), start, deadline)


def _blind_player(board: Board) -> Play:
    numbers: list[int] = board.numbers.ravel().tolist()

    def open_cell(cell: int) -> int:
        if numbers[cell] < 0:
            raise RuntimeError(f"noguess has a bug: it opened a mine on {board!r}.")
        return numbers[cell]

    def play(start: int, deadline: Deadline) -> PlayResult:
        player = BlindPlayer(shape_of(board), board.mines, open_cell, deadline)
        try:
            player.play(start)
            outcome = Outcome.NO_GUESS if player.knowledge.finished else Outcome.NEEDS_GUESS
        except GaveUpError:
            outcome = Outcome.GAVE_UP
        return PlayResult(outcome, np.array(player.knowledge.is_undecided[:-1], np.bool_))

    return play
