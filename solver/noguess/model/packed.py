"""Many boards kept as arrays of bits: a Python object for each would cost more than the board."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, overload

import numpy as np
from numpy.typing import NDArray

from noguess.model.board import Board, givens_of, rules_of, words_of
from noguess.model.errors import InputError
from noguess.model.origin import Origin
from noguess.model.packing import Words, pack_cells, unpack
from noguess.model.shape import Mask, Shape, shape_of
from noguess.model.starts import GAME, Beginning, Rules, is_several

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
    givens: Words | None = None  # Each board's, packed as its layout is. None has a start then.
    rules: Rules = GAME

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

    @classmethod
    def packing(cls, boards: Sequence[Board]) -> PackedBoards:
        """Boards of one shape and rules, without their origins. All or none must have givens."""
        shape, words = shape_of(boards[0]), np.stack([words_of(board) for board in boards])
        starts = [shape.number(board.start) if board.start else NO_START for board in boards]
        packed = cls.of(shape, words, np.array(starts, np.int32))
        if boards[0].given is None:
            return packed
        givens = np.concatenate([pack_cells(shape, givens_of(board)) for board in boards])
        return replace(packed, givens=givens, rules=rules_of(boards[0]))

    @classmethod
    def generated(
        cls,
        shape: Shape,
        words: Words,
        beginnings: NDArray[Any],
        indices: range | NDArray[np.int64],
        origin: Origin,
    ) -> PackedBoards:
        """Boards as they were made. The origin says whether they are puzzles, and by what rules."""
        if not origin.filters.puzzle:
            return cls(shape, words, beginnings, indices, origin)
        starts = np.full(len(words), NO_START, np.int32)
        return cls(shape, words, starts, indices, origin, {}, beginnings, origin.filters.rules)

    @property
    def beginnings(self) -> NDArray[Any]:
        """The packed givens or, if there are none, the starts."""
        return self.starts if self.givens is None else self.givens

    @property
    def is_started(self) -> Mask:
        """Whether each has a start or givens."""
        found: Mask = (self.starts != NO_START) | (self.givens is not None)
        return found

    @property
    def is_given(self) -> Mask:
        """A new (count, height, width) array that is true at each board's givens, or its start."""
        shape = self.shape
        if self.givens is not None:
            return unpack(shape, self.givens)
        is_start = self.starts[:, None] == np.arange(shape.size)
        return np.reshape(is_start, (-1, shape.height, shape.width))

    @property
    def given_cells(self) -> NDArray[np.int32]:
        """(count, most): the cell numbers that each begins from, padded with NO_START."""
        if self.givens is None:
            return self.starts[:, None]
        boards, cells = np.nonzero(unpack(self.shape, self.givens).reshape(-1, self.shape.size))
        places = np.arange(len(boards)) - np.searchsorted(boards, boards)
        listed = np.full((len(self), places.max(initial=0) + 1), NO_START, np.int32)
        listed[boards, places] = cells
        return listed

    def with_start(self, start: Beginning) -> PackedBoards:
        """The same mines from a start or from givens.

        A board is left with no start if that is not a safe cell of it. With givens, all are.
        """
        shape, starts = self.shape, np.full(len(self), NO_START, np.int32)
        cells: Any = start if is_several(start) else [start]
        try:
            numbers = [shape.number(shape.check(cell)) for cell in cells]
        except InputError:
            return PackedBoards.of(shape, self.words, starts)
        opened = pack_cells(shape, numbers)
        is_safe = ~(self.words & opened).any(axis=1)
        moved = PackedBoards.of(shape, self.words, starts)
        if not is_several(start) and self.rules == GAME:
            starts[is_safe] = numbers[0]
        elif is_safe.all():
            return replace(moved, givens=opened.repeat(len(self), axis=0), rules=self.rules)
        return moved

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
            givens = None if self.givens is None else self.givens[at]
            return PackedBoards(self.shape, *arrays, self.origin, ratings, givens, self.rules)
        origin = self.origin and replace(self.origin, index=int(self.indices[at]))
        start = self.shape.cell(int(self.starts[at])) if self.starts[at] != NO_START else None
        given = None
        if self.givens is not None:
            is_given = unpack(self.shape, self.givens[at][None])
            given = tuple(self.shape.cells(np.flatnonzero(is_given)))
        return Board(self.shape, self.words[at].tobytes(), start, origin, given, *self.rules)

    def __iter__(self) -> Iterator[Board]:
        return map(self.__getitem__, range(len(self)))

    def __setstate__(self, state: dict[str, Any]) -> None:
        if "_packed" in state:  # As release 0.1 pickled it.
            old = (state[key] for key in ("_shape", "_packed", "_starts", "_indices", "_origin"))
            state = vars(PackedBoards(*old))
        vars(self).update(state)
