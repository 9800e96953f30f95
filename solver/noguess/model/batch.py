"""Many boards from one request, kept as bits: a Python object for each would cost more than it."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any, Self, overload

import numpy as np
from numpy.typing import NDArray

from noguess.model.board import Board
from noguess.model.origin import Origin
from noguess.model.packing import Words, unpack
from noguess.model.shape import Mask, Shape


@dataclass(frozen=True, eq=False, repr=False)
class Batch(Sequence[Board]):
    """A sequence of boards, as `generate_many` returns it."""

    _shape: Shape
    _mines: int
    _packed: Words  # (count, words)
    _starts: NDArray[np.int32]  # Cell numbers.
    _indices: range | NDArray[np.int64]  # An array if repeats were left out.
    _origin: Origin  # That of every board, but for the index.

    @property
    def layouts(self) -> Mask:
        """A new (count, height, width) array that is true at the mines."""
        return unpack(self._shape, self._packed)

    @property
    def starts(self) -> NDArray[np.int32]:
        """A new (count, 2) array of each board's start, as row and column."""
        return np.stack(np.divmod(self._starts, self._shape.width), axis=1)

    @property
    def seed(self) -> int:
        return self._origin.seed

    def __len__(self) -> int:
        return len(self._indices)

    @overload
    def __getitem__(self, at: int) -> Board: ...

    @overload
    def __getitem__(self, at: slice) -> Batch: ...

    def __getitem__(self, at: int | slice) -> Board | Batch:
        if isinstance(at, slice):
            return self._part(at)
        origin = replace(self._origin, index=int(self._indices[at]))
        start = self._shape.cell(self._starts[at])
        return Board(self._shape, self._packed[at].tobytes(), start, origin)

    def _part(self, at: Any) -> Self:
        """The boards at a slice or, if the indices are an array, at an array of places."""
        return replace(
            self, _packed=self._packed[at], _starts=self._starts[at], _indices=self._indices[at]
        )

    def __iter__(self) -> Iterator[Board]:
        return map(self.__getitem__, range(len(self)))

    def __eq__(self, other: object) -> bool:
        return self._content() == other._content() if isinstance(other, Batch) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._content())

    def _content(self) -> tuple[Shape, bytes, bytes]:
        return self._shape, self._packed.tobytes(), self._starts.tobytes()

    def __repr__(self) -> str:
        return f"<Batch of {len(self):,} boards, {self._shape.spec(self._mines)}, seed {self.seed}>"

    def _repr_svg_(self) -> str:
        from noguess.views.notebook import svg_of

        return svg_of(self)
