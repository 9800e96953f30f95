"""The text of one board, with gaps for what differs from one board of a batch to the next."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple, TypeGuard

import numpy as np

from noguess.formats.interface import Parts, Serialiser
from noguess.model import packing
from noguess.model.board import Board
from noguess.model.characters import HOLE
from noguess.model.packed import PackedBoards

# The gaps, as `engine.text.printing` knows them.
START, INDEX, MINES, ROWS = map(chr, range(1, 5))
_MARK = "\x7f"  # No template holds it, so it can show where a board's rows begin.

_BYTES_AT_A_TIME = 1 << 20
_ROOM_FOR_NUMBERS = 56  # A template holds each gap once at most.


class Template(NamedTuple):
    text: str
    separator: str  # What goes between rows.

    def fill(self, board: Board) -> bytes:
        text = self.text.replace(INDEX, str(board.index)).replace(MINES, str(board.mines))
        if board.start:
            text = text.replace(START, f"{board.start[0]},{board.start[1]}")
        return text.replace(ROWS, self.separator.join(board.rows)).encode()

    def fill_all(self, batch: PackedBoards) -> Iterator[bytes]:
        """What `fill` gives for each board, several whole boards at a time."""
        # A few boards are not worth loading a kernel, which knows only full grids.
        if len(batch) < 8 or not batch.shape.is_grid:
            yield from map(self.fill, batch)
            return
        if batch.shape.holes:
            yield from self._fill_with_holes(batch)
            return

        from noguess.engine.numbers import scratch_size
        from noguess.engine.text.printing import Printer, print_boards

        shape = batch.shape
        printer = Printer(
            shape.width,
            shape.height,
            packing.stride(shape),
            np.frombuffer(self.text.encode(), np.uint8),
            np.frombuffer(self.separator.encode(), np.uint8),
            np.zeros(scratch_size(shape.width, shape.height), np.uint8),
        )
        room = len(printer.template) + _ROOM_FOR_NUMBERS
        room += shape.height * (shape.width + len(printer.separator))
        step = min(len(batch), max(1, _BYTES_AT_A_TIME // room))
        text = np.empty(step * room, np.uint8)
        for at in range(0, len(batch), step):
            part = batch[at : at + step]
            layouts, starts = np.ascontiguousarray(part.words), np.ascontiguousarray(part.starts)
            indices = np.ascontiguousarray(part.index_array)
            yield text[: print_boards(printer, layouts, starts, indices, text)].tobytes()

    def _fill_with_holes(self, batch: PackedBoards) -> Iterator[bytes]:
        """A hole changes no number, so print full grids, and write the holes over them."""
        shape = batch.shape
        rows, columns = np.divmod(shape.hole_numbers, shape.width)
        holes = 1 + rows * (shape.width + len(self.separator)) + columns  # From the mark.
        marked = self._replace(text=self.text.replace(ROWS, _MARK + ROWS))
        for piece in marked.fill_all(replace(batch, shape=replace(shape, holes=b""))):
            text = np.frombuffer(bytearray(piece), np.uint8)
            text[np.flatnonzero(text == ord(_MARK))[:, None] + holes] = HOLE
            yield text.tobytes().replace(_MARK.encode(), b"")


def is_uniform(boards: Sequence[Board]) -> TypeGuard[PackedBoards]:
    """Whether they are arrays, and their records differ only in a template's gaps."""
    if isinstance(boards, PackedBoards) and boards and boards.givens is None:
        return bool(boards.is_started.all() or not boards.is_started.any())
    return False


def filled(template: Callable[[Board], Template]) -> Serialiser:
    """A `Format.serialise` from a function that gives a board's template."""

    def serialise(parts: Parts) -> Iterator[bytes]:
        for part in parts:
            if is_uniform(part):
                yield from template(part[0]).fill_all(part)
            else:
                yield from (template(board).fill(board) for board in part)

    return serialise
