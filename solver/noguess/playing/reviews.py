"""Judging each move of a recorded game by what its player could have known."""

from dataclasses import dataclass, field

import numpy as np

from noguess.engine.interface import BLANK
from noguess.model.board import Board
from noguess.model.deadline import Deadline
from noguess.model.errors import InputError
from noguess.model.position import Position, position_of
from noguess.model.replay import Ending, Playback, Replay
from noguess.model.shape import Cell, shape_of
from noguess.playing.guesses import Guess, guess_from
from noguess.probability.probabilities import Probabilities, chances_in

KINDS = ("first", "proved", "forced-guess", "needless-guess", "blunder")


@dataclass(frozen=True)
class Move:
    """A click that opened something. `kind` is one of `KINDS`.

    `opens` holds the clicked `cell` or, for a chord, the covered cells around it that have no flag.
    `safety` is the exact chance, given what was visible, that none of those is a mine.
    """

    cell: Cell
    kind: str
    safety: float
    hit_mine: bool
    opens: tuple[Cell, ...]
    seconds: float  # Since the first move.


@dataclass(frozen=True)
class Review:
    """A game's moves, judged, and the figures by which players compare games.

    After a loss, `last_chances` are those of the position in which the last move was made. If no
    cell was safe there, `best_guess` is the move to have made.
    """

    board: Board = field(repr=False)
    moves: tuple[Move, ...] = field(repr=False)
    outcome: Ending
    clicks: int
    bbbv: int
    bbbv_solved: int
    last_chances: Probabilities | None = field(repr=False)
    best_guess: Guess | None = field(repr=False)

    @property
    def seconds(self) -> float:
        """From the first move to the last."""
        return self.moves[-1].seconds

    @property
    def bbbv_per_second(self) -> float | None:
        """None if the game took no time."""
        return self.bbbv_solved / self.seconds if self.seconds > 0 else None

    @property
    def efficiency(self) -> float:
        """The 3BV solved for each click, flags and wasted clicks included. Chords can pass 1."""
        return self.bbbv_solved / self.clicks


def judge(replay: Replay, deadline: Deadline) -> Review:
    shape, is_mine = shape_of(replay.board), replay.board.layout.ravel()
    playback = Playback(replay)
    moves: list[Move] = []
    # A cell that is proved safe stays so, and most moves therefore need no new count.
    is_proved = np.zeros(shape.size, np.bool_)
    found, began = None, 0.0
    for click, cells in playback.moves():
        deadline.check()
        if is_proved[cells].all():
            kind, safety = "proved", 1.0
        else:
            found = chances_in(playback.position, deadline)
            is_proved = found.array.ravel() == 0
            safety = _safety(found, cells, deadline)
            kind = _kind(safety, bool(is_proved[cells].all()), bool(is_proved.any()))
        if not moves:
            kind, began = "first", click.seconds
        hit_mine, opens = bool(is_mine[cells].any()), tuple(map(shape.cell, cells))
        seconds = round(click.seconds - began, 6)
        moves.append(Move(click.cell, kind, safety, hit_mine, opens, seconds))
    if not moves:
        raise InputError("No click in the replay opens a cell, so there is nothing to review.")

    last = found if playback.ending == "lost" else None
    return Review(
        replay.board,
        tuple(moves),
        playback.ending,
        playback.clicks,
        playback.bbbv(),
        playback.bbbv(~playback.covered),
        last,
        guess_from(last, deadline) if last and _had_to_guess(last) else None,
    )


def _kind(safety: float, is_proved: bool, had_safe_move: bool) -> str:
    if is_proved:
        return "proved"
    if safety == 0:
        return "blunder"
    return "needless-guess" if had_safe_move else "forced-guess"


def _had_to_guess(found: Probabilities) -> bool:
    return not found.safe_cells and bool((found.array < 1).any())


def _safety(found: Probabilities, cells: list[int], deadline: Deadline) -> float:
    """The chance that all these cells are safe.

    A chord opens its cells at once, and their chances are not independent. So by the chain rule,
    each is counted given that those before it are safe, though without seeing their numbers.
    """
    chances = found.array.ravel()
    doubtful = [cell for cell in cells if chances[cell] > 0]
    if not doubtful:
        return 1.0
    first, *rest = doubtful
    safety = 1 - float(chances[first])
    if not rest or safety == 0:
        return safety
    return safety * _safety(chances_in(_with_safe(found.position, first), deadline), rest, deadline)


def _with_safe(position: Position, cell: int) -> Position:
    shown = position.numbers.ravel()
    shown[cell] = BLANK
    return position_of(shape_of(position), position.mines, shown, np.zeros(len(shown), np.bool_))
