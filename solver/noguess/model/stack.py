"""Many boards as arrays, from anywhere."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import overload

import numpy as np
from numpy.typing import NDArray

from noguess.model.board import Board
from noguess.model.origin import Origin
from noguess.model.packing import Words, cell_bits
from noguess.model.shape import Cell, Shape


@dataclass(frozen=True, eq=False)
class Stack(Sequence[Board]):
    """Boards of one shape, kept as bits as a Batch's are. Their counts of mines may differ."""

    _shape: Shape
    _packed: Words  # (count, words)
    _starts: NDArray[np.int32]  # Cell numbers, or -1 for no start.
    _indices: NDArray[np.int64]  # Of use only with an origin.
    _origin: Origin | None  # That of every board, but for the index.

    @classmethod
    def of(cls, shape: Shape, packed: Words, starts: NDArray[np.int32]) -> Stack:
        """Boards that do not say how they were made."""
        return cls(shape, packed, starts, np.zeros(len(packed), np.int64), None)

    @property
    def mines(self) -> NDArray[np.int64]:
        """How many each board has."""
        counts: NDArray[np.int64] = np.bitwise_count(self._packed).sum(axis=1, dtype=np.int64)
        return counts

    def with_start(self, start: Cell) -> Stack:
        """The same mines from another start, or from none where it is a mine or off the board."""
        shape, starts = self._shape, np.full(len(self), -1, np.int32)
        if 0 <= start[0] < shape.height and 0 <= start[1] < shape.width:
            word, bit = divmod(int(cell_bits(shape)[shape.number(start)]), 64)
            starts[self._packed[:, word] & np.uint64(1 << bit) == 0] = shape.number(start)
        return replace(self, _starts=starts, _origin=None)

    def __len__(self) -> int:
        return len(self._packed)

    @overload
    def __getitem__(self, at: int) -> Board: ...

    @overload
    def __getitem__(self, at: slice) -> Stack: ...

    def __getitem__(self, at: int | slice) -> Board | Stack:
        if isinstance(at, slice):
            arrays = self._packed[at], self._starts[at], self._indices[at]
            return Stack(self._shape, *arrays, self._origin)
        origin = self._origin and replace(self._origin, index=int(self._indices[at]))
        start = self._shape.cell(self._starts[at]) if self._starts[at] >= 0 else None
        return Board(self._shape, self._packed[at].tobytes(), start, origin)

    def __iter__(self) -> Iterator[Board]:
        return map(self.__getitem__, range(len(self)))
