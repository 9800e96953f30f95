"""A recorded game, and playing it back."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal, NamedTuple

import numpy as np

from noguess.model.board import Board
from noguess.model.errors import InputError
from noguess.model.position import Position
from noguess.model.revealing import position_on, reveal
from noguess.model.shape import Cell, Mask, shape_of

Ending = Literal["won", "lost", "unfinished"]


class Click(NamedTuple):
    """What a player asked for. It may do nothing, as a flag does on an open cell."""

    seconds: float
    action: Literal["open", "chord", "open-or-chord", "flag", "unflag"]
    cell: Cell


@dataclass(frozen=True)
class Replay:
    """A board and its clicks. The other fields are what the file says of the game.

    One click misread would change every judgement after it, so `Playback` holds the clicks to
    what the file says, and refuses a replay that contradicts itself.
    """

    board: Board
    clicks: tuple[Click, ...]
    endings: tuple[Ending, ...] = ("won", "lost", "unfinished")  # Those that the file allows.
    bbbv: int | None = None
    fault: InputError | None = None  # Why the clicks are of no use, though the board is.


class Playback:
    """The state of a replay's game, which `moves` advances. Arrays are by cell number."""

    def __init__(self, replay: Replay) -> None:
        if replay.fault:
            raise replay.fault
        self._replay, self._shape = replay, shape_of(replay.board)
        self._numbers = replay.board.numbers.ravel()
        self._is_zero = self._numbers == 0
        self._flagged = np.zeros(self._shape.size, np.bool_)
        self._safe_cells_left = self._shape.size - replay.board.mines
        self.covered = np.ones(self._shape.size, np.bool_)
        self.ending: Ending = "unfinished"
        self.clicks = 0

    @property
    def position(self) -> Position:
        return position_on(self._replay.board, ~self.covered, self._flagged & self.covered)

    def moves(self) -> Iterator[tuple[Click, list[int]]]:
        """Each click that opens something, and the cells that it is about to open, floods apart."""
        was_idle_right = False
        for click in self._replay.clicks:
            cell = self._shape.number(click.cell)
            cells = self._cells_to_open(click.action, cell)
            if self.ending != "unfinished":
                if cells:
                    raise _contradiction(f"play goes on after the game is {self.ending}")
                continue
            # A chord that begins with the right button is one click, unless that set a flag.
            self.clicks += not (was_idle_right and click.action == "chord")
            is_right = click.action in ("flag", "unflag")
            was_idle_right = is_right and not self.covered[cell]
            if is_right:
                self._flagged[cell] = click.action == "flag"
            elif cells:
                yield click, cells
                self._open(cells)
        self._check_against_file()

    def bbbv(self, among: Mask | bool = True) -> int:
        """The 3BV, or the part of it among some cells: openings, and numbers that border none."""
        unreached = np.ones(self._shape.size, np.bool_)
        openings = 0
        for zero in np.flatnonzero(self._is_zero & among).tolist():
            if unreached[zero]:
                reveal(self._shape, self._is_zero, unreached, zero)
                openings += 1
        borders_zero = self._shape.count_around(self._is_zero.reshape(self._shape.height, -1)) > 0
        return openings + int(np.count_nonzero((self._numbers > 0) & ~borders_zero.ravel() & among))

    def _cells_to_open(self, action: str, cell: int) -> list[int]:
        cells = [cell] if action in ("open", "open-or-chord") else []
        if action in ("chord", "open-or-chord") and not self.covered[cell]:
            around = self._shape.around(cell)
            if (self._flagged[around] & self.covered[around]).sum() == self._numbers[cell]:
                cells = sorted(map(int, around))
        return [each for each in cells if self.covered[each] and not self._flagged[each]]

    def _open(self, cells: list[int]) -> None:
        for cell in cells:
            if self._numbers[cell] < 0:
                self.ending = "lost"
            elif self.covered[cell]:
                self._safe_cells_left -= len(reveal(self._shape, self._is_zero, self.covered, cell))
        if not self._safe_cells_left and self.ending != "lost":
            self.ending = "won"

    def _check_against_file(self) -> None:
        if self._replay.bbbv not in (None, bbbv := self.bbbv()):
            raise _contradiction(
                f"it states a 3BV of {self._replay.bbbv}, and its board has {bbbv}"
            )
        if self.ending not in self._replay.endings:
            stated = " or ".join(self._replay.endings)
            raise _contradiction(f"the game was {stated}, but its clicks leave it {self.ending}")


def _contradiction(what: str) -> InputError:
    return InputError(
        f"The replay contradicts itself: {what}. It is damaged, or was played by other rules."
    )


def first_click(clicks: tuple[Click, ...]) -> Cell | None:
    """The cell of the first move, which can be told without playing the game."""
    is_flagged: dict[Cell, bool] = {}
    for _, action, cell in clicks:
        if action in ("flag", "unflag"):
            is_flagged[cell] = action == "flag"
        elif action == "open" and not is_flagged.get(cell):
            return cell
    return None


def position_before(replay: Replay, move: int | Literal["last"]) -> tuple[int, Position]:
    """A move's number, from 1, and what the player saw just before it.

    In an unfinished game, the last move is the one that was never made.
    """
    whole = Playback(replay)
    last = sum(1 for _ in whole.moves()) + (whole.ending == "unfinished")
    number = last if move == "last" else move
    if number > last:
        raise InputError(f"There is no move {number:,}: the last is {last:,}.")
    playback = Playback(replay)
    for each, _ in enumerate(playback.moves(), 1):
        if each == number:
            break
    return number, playback.position
