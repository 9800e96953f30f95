"""Reading a batch many boards at a time. Its boards are spelled alike, so the first is a pattern.

Whatever does not fit the pattern is left to the general reader, which alone reports faults.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from noguess.formats.source import Source, lines_of, rejoined
from noguess.model import packing
from noguess.model.board import Board, origin_of
from noguess.model.packed import PackedBoards
from noguess.model.shape import shape_of
from noguess.notation.content import Found
from noguess.notation.lines import Line

# The gaps of a pattern, as `kernels.scanning` knows them.
START_ROW, START_COLUMN, INDEX, MINES, ROWS, ANY = map(chr, range(6))

BOARDS_BEFORE_SCANNING = 32  # Fewer are not worth loading a kernel.
_BYTES_AT_A_TIME = 1 << 20


class Scan(NamedTuple):
    text: str
    separator: str  # What goes between rows.
    board: Board  # One that fits it, and has what the gaps do not give.


class Feed:
    """The bytes of a UTF-8 source, to be taken a piece or a stack at a time."""

    def __init__(self, source: Source) -> None:
        self.line = 1  # The number of the next.
        self._stream = source.stream()
        self._buffer = bytearray()
        self._at = 0

    def peek(self, end: bytes, most: int) -> bytes | None:
        """The text through the next `end`, or all that is left. None if that is over `most`."""
        searched = 0
        while (found := self._buffer.find(end, self._at + searched)) < 0:
            searched = max(0, len(self._buffer) - self._at - len(end))
            if searched > most:
                return None
            if not self._fill():
                return bytes(self._buffer[self._at :])
        stop = found + len(end)
        return bytes(self._buffer[self._at : stop]) if stop - self._at <= most else None

    def skip(self, piece: bytes) -> None:
        self._at += len(piece)
        self.line += len(piece.splitlines())

    def skip_line(self) -> None:
        """However long it is."""
        while (found := self._buffer.find(b"\n", self._at)) < 0:
            self._at = len(self._buffer)
            if not self._fill():
                return
        self._at, self.line = found + 1, self.line + 1

    def rest(self) -> Iterator[Line]:
        return lines_of(rejoined(bytes(self._buffer[self._at :]), self._stream), "utf-8", self.line)

    def stacks(self, pattern: Scan, end: bytes) -> Iterator[Found]:
        """The boards that fit the pattern, up to the first that does not. Each ends with `end`."""
        from noguess.kernels.text.scanning import Scanner, scan_boards

        board, shape = pattern.board, shape_of(pattern.board)
        with_margin = (shape.height + 2) * (shape.width + 2)
        scanner = Scanner(
            shape.width,
            shape.height,
            packing.stride(shape),
            np.frombuffer(pattern.text.encode(), np.uint8),
            np.frombuffer(pattern.separator.encode(), np.uint8),
            np.array([*(board.start or (-1, -1)), board.index or 0, -1], np.int64),
            np.zeros(with_margin, np.uint8),
            np.full(with_margin, ord("."), np.uint8),
        )
        lines = pattern.text.count("\n") + pattern.separator.count("\n") * (shape.height - 1)
        shortest = len(pattern.text) - 1 + shape.size
        while self.peek(end, 2 * shortest + _BYTES_AT_A_TIME):
            text = np.frombuffer(self._buffer, np.uint8, offset=self._at)
            room = max(1, min(len(text), _BYTES_AT_A_TIME) // shortest)
            layouts = np.zeros((room, packing.word_count(shape)), np.uint64)
            starts, indices = np.empty(room, np.int32), np.empty(room, np.int64)
            count, length = scan_boards(scanner, text, layouts, starts, indices)
            if not count:
                return
            line, self._at, self.line = self.line, self._at + length, self.line + count * lines
            arrays = layouts[:count].copy(), starts[:count].copy(), indices[:count].copy()
            yield Found(line, PackedBoards(shape, *arrays, origin_of(board)))

    def _fill(self) -> bool:
        if not (piece := self._stream.read1(_BYTES_AT_A_TIME)):
            return False
        if self._at:  # An array may still be looking at the old one, which therefore cannot grow.
            self._buffer, self._at = self._buffer[self._at :], 0
        self._buffer += piece
        return True
