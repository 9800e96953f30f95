"""The boards of one request, as users get them."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, overload

import numpy as np
from numpy.typing import NDArray

from noguess.model.board import Board
from noguess.model.notebook import Drawable
from noguess.model.packed import PackedBoards
from noguess.model.packing import unpack
from noguess.model.shape import Mask


@dataclass(frozen=True, eq=False, repr=False)
class Batch(Sequence[Board], Drawable):
    """A sequence of boards, as `generate_many` and `sample` return it."""

    _boards: PackedBoards
    _mines: int | None  # None if it varies.

    @property
    def layouts(self) -> Mask:
        """A new (count, height, width) array that is true at the mines."""
        return unpack(self._boards.shape, self._boards.words)

    @property
    def starts(self) -> NDArray[np.int32]:
        """A new (count, 2) array of each board's start, as row and column; -1 if it has none."""
        starts = self._boards.starts[:, None]
        return np.where(starts < 0, starts, np.hstack(np.divmod(starts, self._boards.shape.width)))

    @property
    def given(self) -> Mask:
        """A new (count, height, width) array that is true at each board's givens, or its start."""
        return self._boards.is_given

    @property
    def seed(self) -> int:
        assert self._boards.origin
        return self._boards.origin.seed

    def __len__(self) -> int:
        return len(self._boards)

    @overload
    def __getitem__(self, at: int) -> Board: ...
    @overload
    def __getitem__(self, at: slice) -> Batch: ...
    def __getitem__(self, at: int | slice) -> Board | Batch:
        return Batch(self._boards[at], self._mines) if isinstance(at, slice) else self._boards[at]

    def __iter__(self) -> Iterator[Board]:
        return iter(self._boards)

    def __eq__(self, other: object) -> bool:
        return self._content() == other._content() if isinstance(other, Batch) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._content())

    def _content(self) -> tuple[object, ...]:
        boards = self._boards
        return boards.shape, boards.rules, boards.words.tobytes(), boards.given_cells.tobytes()

    def __repr__(self) -> str:
        shape = self._boards.shape
        spec = shape if self._mines is None else shape.spec(self._mines)
        return f"<Batch of {len(self):,} boards, {spec}, seed {self.seed}>"

    def __setstate__(self, state: dict[str, Any]) -> None:
        if "_packed" in state:  # Release 0.1 kept the arrays here.
            boards = PackedBoards.__new__(PackedBoards)
            boards.__setstate__(state)
            state = {"_boards": boards, "_mines": state["_mines"]}
        vars(self).update(state)


def packed_in(batch: Batch) -> PackedBoards:
    return batch._boards
