"""Many boards kept as arrays of bits: a Python object for each would cost more than the board."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, overload

import numpy as np
from numpy.typing import NDArray

from noguess.model.board import Board
from noguess.model.origin import Origin
from noguess.model.packing import Words, cell_bits
from noguess.model.shape import Cell, Shape

NO_START = -1


@dataclass(frozen=True, eq=False)
class PackedBoards(Sequence[Board]):
    """Boards of one shape, as kernels make them and as files are read and written.

    Their counts of mines may differ. Users never see this class: `Batch` is its public face.
    """

    shape: Shape
    words: Words  # (count, words): a packed layout in each row.
    starts: NDArray[np.int32]  # Cell numbers, or NO_START.
    indices: range | NDArray[np.int64]  # Each board's place in its seed's sequence.
    origin: Origin | None  # How every board was made, but for its index.
    ratings: Mapping[str, NDArray[Any]] = field(default_factory=dict)  # Further columns to write.

    @classmethod
    def of(cls, shape: Shape, words: Words, starts: NDArray[np.int32]) -> PackedBoards:
        """Boards that do not say how they were made."""
        return cls(shape, words, starts, range(len(words)), None)

    @property
    def mines(self) -> NDArray[np.int64]:
        """How many each board has."""
        counts: NDArray[np.int64] = np.bitwise_count(self.words).sum(axis=1, dtype=np.int64)
        return counts

    @property
    def index_array(self) -> NDArray[np.int64]:
        indices = self.indices
        if isinstance(indices, range):
            return np.arange(indices.start, indices.stop, indices.step, dtype=np.int64)
        return indices

    def with_start(self, start: Cell) -> PackedBoards:
        """The same mines from another start, or from none where it is a mine or off the board."""
        shape, starts = self.shape, np.full(len(self), NO_START, np.int32)
        if 0 <= start[0] < shape.height and 0 <= start[1] < shape.width:
            word, bit = divmod(int(cell_bits(shape)[shape.number(start)]), 64)
            starts[self.words[:, word] & np.uint64(1 << bit) == 0] = shape.number(start)
        return PackedBoards.of(shape, self.words, starts)

    def __len__(self) -> int:
        return len(self.words)

    @overload
    def __getitem__(self, at: int) -> Board: ...
    @overload
    def __getitem__(self, at: slice | NDArray[np.intp]) -> PackedBoards: ...
    def __getitem__(self, at: int | slice | NDArray[np.intp]) -> Board | PackedBoards:
        if isinstance(at, slice) or (isinstance(at, np.ndarray) and at.ndim):
            indices = self.indices[at] if isinstance(at, slice) else self.index_array[at]
            ratings = {key: column[at] for key, column in self.ratings.items()}
            arrays = self.words[at], self.starts[at], indices
            return PackedBoards(self.shape, *arrays, self.origin, ratings)
        origin = self.origin and replace(self.origin, index=int(self.indices[at]))
        start = self.shape.cell(int(self.starts[at])) if self.starts[at] != NO_START else None
        return Board(self.shape, self.words[at].tobytes(), start, origin)

    def __iter__(self) -> Iterator[Board]:
        return map(self.__getitem__, range(len(self)))

    def __setstate__(self, state: dict[str, Any]) -> None:
        if "_packed" in state:  # As release 0.1 pickled it.
            old = (state[key] for key in ("_shape", "_packed", "_starts", "_indices", "_origin"))
            state = vars(PackedBoards(*old))
        vars(self).update(state)
