"""The job of playing one seed's ordinary boards with one strategy, as it is sent to each worker."""

import pkgutil
import threading
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from noguess.binding import structs
from noguess.deduction.analysis import deduced
from noguess.deduction.last_resort import engine_for
from noguess.engine.counting.space import Records, record
from noguess.engine.guessing.choice import Strategy
from noguess.engine.guessing.play import RESULT, play_games
from noguess.engine.interface import IS_SAFE
from noguess.generation.ordinary import ordinary_boards
from noguess.generation.request import Request
from noguess.model import packing
from noguess.model.board import Board
from noguess.model.deadline import Deadline
from noguess.model.errors import GaveUpError, InputError, NoGuessError, brief
from noguess.model.packed import PackedBoards
from noguess.model.position import Position, cells_where
from noguess.model.shape import Cell, shape_of
from noguess.model.starts import GAME
from noguess.parallel.pool import Worker
from noguess.playing.game import Game
from noguess.playing.strategies import STRATEGIES

# A user's strategy. It returns a cell, or something with one as `.cell`, or None if it is stuck.
Chooser = Callable[[Position], Any]

_RESULT_IN_PYTHON = record(int32="won guesses stuck")  # Only a user's strategy can be stuck.


class Played(NamedTuple):
    won: bool
    guesses: int  # Its moves that were not proved safe.
    is_stuck: bool
    # The first time that it passed over a provable cell: the move's number, what it saw and chose.
    miss: tuple[int, Position, Cell | None] | None = None


@dataclass(frozen=True)
class Match:
    request: Request
    seed: int
    strategy: Strategy | Chooser | str  # A name is looked up by the worker that plays it.
    timeout: float  # For each game.

    @property
    def cells(self) -> int:
        return self.request.shape.size

    def worker(self) -> Worker[Records]:
        strategy = find_strategy(self.strategy)
        play: Callable[[PackedBoards, Deadline], Records]
        if isinstance(strategy, Strategy):
            play = partial(play_compiled, strategy)
        else:
            play = partial(_play_in_python, strategy)

        def work(indices: range, cancelled: threading.Event | None) -> Records:
            deadline = Deadline(self.timeout, cancelled)
            batches = ordinary_boards(self.request, self.seed, indices)
            return np.concatenate([play(boards, deadline) for boards in batches])

        return work


def find_strategy(strategy: object) -> Strategy | Chooser:
    """What a user named: a strategy of ours, MODULE:FUNCTION, or the function itself."""
    found = STRATEGIES.get(strategy, strategy) if isinstance(strategy, str) else strategy
    if isinstance(found, str) and ":" in found:
        try:
            found = pkgutil.resolve_name(found)
        except (Exception, SystemExit) as error:  # Importing runs the user's code.
            raise InputError(
                f"Cannot load the strategy {brief(strategy)}: {_told(error)}"
            ) from error
    if not (isinstance(found, Strategy) or callable(found)):
        raise InputError(
            f"The strategy must be {', '.join(STRATEGIES)} or a function, named as "
            f"MODULE:FUNCTION, not {brief(strategy)}."
        )
    return found


def play_compiled(
    strategy: Strategy,
    boards: PackedBoards,
    deadline: Deadline,
    guessed: NDArray[np.int32] | None = None,
) -> Records:
    """A RESULT for each board. A row of `guessed` takes a game's guesses, as cell numbers."""
    layouts = packing.unpack(boards.shape, boards.words).reshape(len(boards), -1)
    results, rules = np.zeros(len(boards), RESULT), structs.of_rules(boards.shape, GAME)
    guessed = np.empty((len(boards), 0), np.int32) if guessed is None else guessed
    with engine_for(boards.shape, deadline) as engine:
        try:
            engine.state["done"] = 0
            deadline.restart()
            deadline.check()
            engine.call(play_games, rules, strategy, layouts, boards.given_cells, results, guessed)
        except GaveUpError as error:
            error.args = (f"Game {boards.indices[int(engine.state['done'])]}: {error}",)
            raise
    return results


def _play_in_python(choose: Chooser, boards: PackedBoards, deadline: Deadline) -> Records:
    results = np.zeros(len(boards), _RESULT_IN_PYTHON)
    for result, board, index in zip(results, boards, boards.indices, strict=True):
        deadline.restart()
        try:
            result.won, result.guesses, result.stuck, _ = play_one(choose, board, deadline)
        except NoGuessError as error:
            error.args = (f"Game {index}: {error}",)
            raise
    return results


def play_one(choose: Chooser, board: Board, deadline: Deadline) -> Played:
    """From the board's start or its givens."""
    game, guesses, moves, miss = Game(board), 0, 0, None
    safe: frozenset[Cell] = frozenset()
    if board.start is not None:
        game.open(board.start)
    while not (game.won or game.lost):
        deadline.check()
        cell, moves = _ask(choose, position := game.position), moves + 1
        if cell not in safe:  # What is proved stays proved, so most moves need no search.
            safe = cells_where(position, deduced(position, deadline)[0] == IS_SAFE)
            if safe and cell not in safe and not miss:
                miss = moves, position, cell
        if cell is None:
            return Played(False, guesses, True, miss)
        guesses += cell not in safe
        game.open(cell)
    return Played(game.won, guesses, False, miss)


def _ask(choose: Chooser, position: Position) -> Cell | None:
    try:
        answer = choose(position)
    except GaveUpError:
        raise
    except (Exception, SystemExit) as error:  # Its exit status would pass for ours.
        raise InputError(f"The strategy failed: {_told(error)}") from error
    if answer is None:
        return None
    row, column = shape_of(position).check(getattr(answer, "cell", answer), "strategy's cell")
    if position.rows[row][column] != "H":
        raise InputError(f"The strategy chose {row},{column}, which is already open.")
    return row, column


def _told(error: BaseException) -> str:
    return f"{type(error).__name__}: {error}"
