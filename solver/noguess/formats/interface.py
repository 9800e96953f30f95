"""What a format must say about itself to be written or read. `registry` lists them all."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import TYPE_CHECKING, Any, Protocol

from noguess.engine.interface import MAX_CELLS
from noguess.formats.source import Source
from noguess.model.board import Board
from noguess.model.errors import InputError
from noguess.model.position import Position
from noguess.model.shape import Shape
from noguess.notation.content import Found

if TYPE_CHECKING:
    from noguess.model.replay import Replay

# Boards as they arrived. A part is often packed, whose arrays are far quicker than its boards.
# They can be gone through more than once.
Parts = Iterable[Sequence[Board]]
# It gives bytes, or else whatever pieces its format's container takes.
Serialiser = Callable[[Parts], Iterable[Any]]


class Holds(Enum):
    """How many boards a file holds, and so what `Format.serialise` is given."""

    STREAM = auto()  # Any number, end to end: a block of boards at a time.
    ONE = auto()  # One. A batch becomes a folder.
    WHOLE = auto()  # Many, but nothing can be added to the file: all the parts at once.


class Keeps(Enum):
    """The most that a format keeps of a board. The user is told of the rest."""

    ORIGIN = auto()  # The mines, the start or givens, the rules, and how to make it again.
    GIVENS = auto()  # The mines, the start or givens, and the rules.
    START = auto()
    OPENING = auto()  # The mines, and the start only as the cells that it opens.
    MINES = auto()
    VIEW = auto()  # The cells that the start opens, but not the mines.
    CLUES = auto()  # Those cells as a paper puzzle, without the total.
    LOOKS = auto()  # A picture, from which nobody expects the board back.


class Container(Protocol):
    """Lays out a file that is more than its pieces end to end, as Parquet is with its footer."""

    def add(self, piece: Any, /) -> None: ...

    def close(self) -> None: ...


@dataclass(frozen=True)
class Format:
    name: str
    serialise: Serialiser
    holds: Holds
    keeps: Keeps
    extensions: tuple[str, ...] = ()  # Those that choose it.
    suffix: str = ".txt"  # For numbered files, if it has no extension of its own.
    serialise_position: Callable[[Position], bytes] | None = None
    binary: bool = False
    advice: str = ""  # For the user, once something has been written.
    # Why some boards or a position may not play as they were meant to, or else "".
    warning: Callable[[Sequence[Board] | Position], str] = lambda written: ""
    any_shape: bool = False  # Otherwise it knows only grids.
    holds_holes: bool = False  # Whether those grids may have holes, `S` cells and no total.
    one_size: bool = False  # Whether the boards of a file must all be of one size.
    holds_ratings: bool = False  # Whether it writes the `ratings` of PackedBoards.
    header: bytes = b""  # What a stream begins with.
    block_cells: int = 0  # If set, boards are compressed in blocks of about so many cells.
    container: Callable[[Callable[[bytes], None]], Container] | None = None
    prepare: Callable[[], object] = lambda: None  # Raises if a library that it needs is missing.
    most_boards: int | None = None
    least_cells: int = 1
    most_cells: int = MAX_CELLS
    most_columns: int = MAX_CELLS
    most_rows: int = MAX_CELLS

    def check_shape(self, shape: Shape) -> None:
        if not (shape.is_grid or self.any_shape):
            raise InputError(
                f"{self.name} knows only grids, and this is a {shape.kind} board. "
                "Choose a format that holds every shape, such as jsonl."
            )
        if shape.holes and not (self.any_shape or self.holds_holes):
            raise InputError(
                f"{self.name} knows only full rectangles, and this board has holes. "
                "Choose a format that holds outlines, such as jsonl."
            )
        if shape.size < self.least_cells:
            raise InputError(
                f"{shape} is too small for {self.name}, which needs {self.least_cells} cells. "
                "Choose another format, such as jsonl."
            )
        for count, most, unit in (
            (shape.width, self.most_columns, "columns"),
            (shape.height, self.most_rows, "rows"),
            (shape.size, self.most_cells, "cells"),
        ):
            if count > most:
                raise InputError(
                    f"{shape} is too big for {self.name}, which holds at most {most:,} {unit}. "
                    "Choose another format, such as jsonl."
                )

    def check_position(self, position: Position) -> None:
        if self.any_shape or self.holds_holes:
            return
        if any("S" in row for row in position.rows):
            raise InputError(
                f"{self.name} cannot hold a safe cell that shows no number. "
                "Choose another format, such as jsonl or puzzlink."
            )
        if position.mines is None:
            raise InputError(
                f"{self.name} must state the mine total, and this position has none. Give it with "
                "--mines N, or choose another format, such as jsonl or puzzlink."
            )

    def check_count(self, count: int) -> None:
        if self.most_boards is not None and count > self.most_boards:
            raise InputError(
                f"{self.name} holds at most {self.most_boards:,} boards. "
                "Write fewer, or choose another format, such as jsonl."
            )


@dataclass(frozen=True)
class Reader:
    recognises: Callable[[Source], bool]  # From its `head` or `first_lines` alone.
    read: Callable[[Source], Iterator[Found]]  # Raises only if nothing more can be read.
    # For a format that records games: each of them, or why it cannot be read.
    replays: "Callable[[Source], Iterable[Replay | InputError]] | None" = None


def each(serialise_board: Callable[[Board], bytes]) -> Serialiser:
    """A `Format.serialise` from a function that serialises one board."""
    return lambda parts: (serialise_board(board) for part in parts for board in part)
