"""Reading a batch many boards at a time. Its boards are written alike, so one is a model.

Whatever does not fit the model is left to the general reader, which alone reports faults.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from noguess.formats.cursor import Cursor
from noguess.model import packing
from noguess.model.board import Board, origin_of
from noguess.model.packed import PackedBoards
from noguess.model.shape import shape_of
from noguess.notation.content import Found

# The gaps of a `Form`, as `engine.text.scanning` knows them.
START_ROW, START_COLUMN, INDEX, MINES, ROWS, ANY = map(chr, range(6))

BOARDS_BEFORE_SCANNING = 32  # Fewer are not worth loading a kernel.
_BYTES_AT_A_TIME = 1 << 20


class Form(NamedTuple):
    """The text of a board, with gaps for what may differ in the boards that follow it."""

    text: str
    separator: str  # What goes between rows.
    board: Board  # A board written in this form. The others share its shape and origin.


def can_scan(board: Board) -> bool:
    """Whether it may be a model. The kernel knows neither holes, other shapes nor givens."""
    return shape_of(board).is_full_grid and board.given is None


def scan(
    cursor: Cursor, form: Form, end: str, at_a_time: int = _BYTES_AT_A_TIME
) -> Iterator[Found]:
    """The boards that fit the form, up to the first that does not. Each ends with `end`."""
    from noguess.engine.text.scanning import Scanner, scan_boards

    board, shape = form.board, shape_of(form.board)
    with_margin = (shape.height + 2) * (shape.width + 2)
    scanner = Scanner(
        shape.width,
        shape.height,
        packing.stride(shape),
        np.frombuffer(form.text.encode(), np.uint8),
        np.frombuffer(form.separator.encode(), np.uint8),
        np.array([*(board.start or (-1, -1)), board.index or 0, -1], np.int64),
        np.zeros(with_margin, np.uint8),
        np.full(with_margin, ord("."), np.uint8),
    )
    lines = form.text.count("\n") + form.separator.count("\n") * (shape.height - 1)
    shortest = len(form.text) - 1 + shape.size
    while cursor.peek(end, 2 * shortest + at_a_time):
        ahead = cursor.text[cursor.at : cursor.at + 2 * shortest + at_a_time]
        text = np.frombuffer(ahead.encode("ascii", "replace"), np.uint8)  # A byte a character.
        room = max(1, min(len(text), at_a_time) // shortest)
        layouts = np.zeros((room, packing.word_count(shape)), np.uint64)
        starts, indices = np.empty(room, np.int32), np.empty(room, np.int64)
        count, length = scan_boards(scanner, text, layouts, starts, indices)
        if not count:
            return
        line, cursor.at, cursor.line = cursor.line, cursor.at + length, cursor.line + count * lines
        arrays = layouts[:count].copy(), starts[:count].copy(), indices[:count].copy()
        yield Found(line, PackedBoards(shape, *arrays, origin_of(board)))
