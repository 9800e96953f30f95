"""What a reader finds in a text or a file: boards, positions and errors."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from types import MappingProxyType
from typing import Any, BinaryIO, Literal, NamedTuple

import numpy as np

from noguess.model.board import Board
from noguess.model.characters import from_numbers, to_rows
from noguess.model.errors import InputError
from noguess.model.packed import PackedBoards
from noguess.model.position import Position, codes_of, position_of
from noguess.model.revealing import open_at_first, position_on, reveal
from noguess.model.shape import Mask, ShapeLike, shape_of

Legend = Mapping[str, str]  # The meaning of each symbol.


class ReadOptions(NamedTuple):
    """What the user and the command say about an input."""

    format: str | None = None
    legend: Legend = MappingProxyType({})
    mines: int | None = None
    shape: str | None = None
    wants_position: bool = False  # If so, a board is of use only if it has a start.
    # The position to take from a replay, in place of its board: the one before this move.
    move: int | Literal["opening", "last"] | None = None
    leaves_unread: bool = False  # Whether a reader may give `Unread` in place of boards.


NO_OPTIONS = ReadOptions()


class View(NamedTuple):
    """A position, and what else its file says."""

    position: Position
    board: Board | InputError | None = None  # The mines behind it, or why they make no sense.
    legend: str = ""  # How its symbols were read, if it was typed.
    is_puzzle: bool = False  # Whether it stands for a board: the paper puzzle with these clues.
    move: int | None = None  # If it is from a replay, the move that comes next, counted from 1.

    @classmethod
    def of(cls, rows: Any, mines: Any, shape: ShapeLike = "grid") -> View:
        return cls(Position(rows, mines, shape))

    @classmethod
    def of_play(cls, board: Board, is_open: Mask, flagged: Mask | None = None) -> View:
        """A board with some cells open. If one click opens just those, that click is its start."""
        shape, numbers, is_open = shape_of(board), board.numbers.ravel(), is_open.ravel()
        flagged = np.zeros(shape.size, np.bool_) if flagged is None else flagged.ravel()
        if is_open.any() and board.start is None:
            zeros = is_open & (numbers == 0)
            first = int(np.argmax(zeros if zeros.any() else is_open))
            if (opened_by(board, first) == is_open).all():
                board = board.with_start(shape.cell(first))
        shown = np.where(is_open, numbers, np.int8(-1))
        return cls(position_of(shape, board.mines, shown, flagged), board)


@dataclass(frozen=True, repr=False, kw_only=True)
class Played(Board):
    """A board in the middle of a game, for the formats that hold its open cells as well."""

    position: Position


@dataclass(frozen=True)
class Unread:
    """Some records of a file, which any worker can read for itself."""

    path: str  # It is absolute.
    length: int  # Of the file, by which a worker knows that it has the same one.
    read: Callable[[BinaryIO, range], Iterator[Counted]]  # It must pickle.
    rows: range

    def __len__(self) -> int:
        return len(self.rows)

    def __getitem__(self, some: slice) -> Unread:
        return replace(self, rows=self.rows[some])


Content = Board | View | PackedBoards


class Found(NamedTuple):
    """What a reader made of the text that begins at a line. A binary file has only line 0."""

    line: int
    content: Content | InputError  # Or `Unread`, if the options allow it.


Counted = tuple[Found, int]  # With how many records it stands for.


class LineError(InputError):
    """A fault that is known to be on a later line than the one where its board begins."""

    line: int

    @classmethod
    def at(cls, line: int, message: object) -> LineError:
        error = cls(str(message))
        error.line = line
        return error


def noting(error: InputError, legend: str) -> InputError:
    """The same error, which now ends by saying how the symbols were read."""
    if legend:
        error.args = (f"{error} The symbols were read as {legend}; --legend can say otherwise.",)
    return error


def attempt(line: int, parse: Callable[..., Content], *given: Any) -> Found:
    try:
        return Found(line, parse(*given))
    except InputError as error:
        return Found(error.line if isinstance(error, LineError) else line, error)


def opened_by(board: Board, cell: int) -> Mask:
    """What a click opens. All is by cell number."""
    covered = np.ones(shape_of(board).size, np.bool_)
    reveal(shape_of(board), board.numbers.ravel() == 0, covered, cell)
    return ~covered


def seen(board: Board) -> Position:
    """What the player sees: the givens or the first click, unless the game has gone further."""
    if isinstance(board, Played):
        return board.position
    return position_on(board, open_at_first(board))


def marked_rows(board: Board, mine: str, safe: str, flagged_mine: str) -> tuple[str, ...]:
    """The rows that the player sees, with these letters for the covered cells."""
    position = seen(board)
    at_mines = np.where(codes_of(position) == ord("F"), ord(flagged_mine), ord(mine))
    return to_rows(from_numbers(position.numbers, np.where(board.layout, at_mines, ord(safe))))
