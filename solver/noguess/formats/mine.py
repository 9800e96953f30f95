"""JSMinesweeper's `.mine`: a position, which may also show where the covered mines are."""

from noguess.formats.interface import Format, Holds, Keeps, Reader, each
from noguess.model.board import Board
from noguess.model.position import Position, total_of
from noguess.model.shape import Shape, shape_of
from noguess.notation import mine
from noguess.notation.content import marked_rows


def _serialise(board: Board) -> bytes:
    return _serialised(shape_of(board), board.mines, marked_rows(board, "?", "H", "F"))


def _serialise_position(position: Position) -> bytes:
    return _serialised(shape_of(position), total_of(position), position.rows)


def _serialised(shape: Shape, mines: int, rows: tuple[str, ...]) -> bytes:
    return "\n".join([f"{shape.width}x{shape.height}x{mines}", *rows, ""]).encode()


MINE = Format(
    "mine",
    each(_serialise),
    Holds.ONE,
    Keeps.OPENING,
    (".mine",),
    serialise_position=_serialise_position,
)
READER = Reader(
    lambda source: mine.recognises(source.first_lines),
    lambda source: mine.read_lines(source.lines(), source.options),
)
