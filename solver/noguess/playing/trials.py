"""The job of playing chosen boards with one strategy, as it is sent to each worker."""

import threading
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby

import numpy as np

from noguess.deduction.gathering import kind_of
from noguess.engine.guessing.choice import Strategy
from noguess.explaining.hints import Hint, hint_in
from noguess.model.board import Board, rules_of
from noguess.model.deadline import Deadline
from noguess.model.errors import InputError, NoGuessError
from noguess.model.packed import PackedBoards
from noguess.model.position import Position
from noguess.model.shape import Cell
from noguess.model.starts import GAME
from noguess.playing.matches import Chooser, Played, find_strategy, play_compiled, play_one

Numbered = tuple[int, Board]  # A game's number, from 0, and its started board.


@dataclass(frozen=True)
class Miss:
    """The first move of a game at which a cell was provably safe, and the strategy took none.

    `game` counts from 0, and `move` from 1 after the first click. `cell` is what it opened instead,
    or None if it was stuck. `hint` is the easiest way to a safe cell in that `position`.
    """

    game: int
    move: int
    position: Position = field(repr=False)
    cell: Cell | None
    timeout: float = field(repr=False, compare=False)

    @property
    def hint(self) -> Hint:
        return hint_in(self.position, Deadline(self.timeout))


def play_boards(
    strategy: Chooser | str,
    seconds: float,
    games: Sequence[Numbered],
    cancelled: threading.Event | None,
) -> list[Played]:
    found, deadline, played = find_strategy(strategy), Deadline(seconds, cancelled), list[Played]()
    if isinstance(found, Strategy):
        for _, alike in groupby(games, lambda game: kind_of(game[1])):
            numbers, boards = zip(*alike, strict=True)
            if rules_of(boards[0]) != GAME:
                raise InputError(
                    f"Game {numbers[0]}: {strategy} cannot play on paper, or without the mine "
                    "total. Give a strategy of your own."
                )
            packed = replace(PackedBoards.packing(boards), indices=np.array(numbers))
            results = play_compiled(found, packed, deadline)[["won", "guesses"]].tolist()
            played += (Played(bool(won), guesses, False) for won, guesses in results)
        return played
    for number, board in games:
        deadline.restart()
        try:
            played.append(play_one(found, board, deadline))
        except NoGuessError as error:
            error.args = (f"Game {number}: {error}",)
            raise
    return played
