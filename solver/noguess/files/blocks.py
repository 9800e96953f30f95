"""Boards gathered into blocks, for formats that compress many at a time."""

from collections.abc import Iterator, Sequence

from noguess.formats.kinds import Format, Parts
from noguess.model.board import Board
from noguess.model.shape import shape_of

_PLAIN_BLOCK_CELLS = 1 << 22  # So that the text of a long batch is never all in memory.
_LEAST_CELLS = 128  # The rest of a board's record takes about this much room, however small it is.


class Blocks:
    def __init__(self, format: Format) -> None:
        self._gathers = format.block_cells > 0
        self.cells = self._room = format.block_cells or _PLAIN_BLOCK_CELLS
        self._parts: list[Sequence[Board]] = []

    def add(self, boards: Sequence[Board]) -> Iterator[Parts]:
        """The blocks that these boards, which are of one shape, make ready to be written."""
        cells = max(shape_of(boards[0]).size, _LEAST_CELLS)
        while boards:
            fit = -(-self._room // cells)
            part, boards = boards[:fit], boards[fit:]
            self._parts.append(part)
            self._room -= len(part) * cells
            if self._room <= 0 or not self._gathers:
                yield from self.flush()

    def flush(self) -> Iterator[Parts]:
        """The block that is not full yet, if it has any boards."""
        parts, self._parts, self._room = self._parts, [], self.cells
        if parts:
            yield parts
